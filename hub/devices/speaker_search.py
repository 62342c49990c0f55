"""Keep looking for the best speaker, on a thread of its own."""

import threading
from subprocess import TimeoutExpired

from hardware.audio.alsa import Alsa, find_device, turn_up
from hardware.errors import HardwareError
from hub.settings import SpeakerSettings

RETRY_SECONDS = 3.0


def open_device(settings: SpeakerSettings) -> Alsa:
    device = Alsa(settings.device or find_device())
    device.probe()
    turn_up(device.device)
    return device


class SpeakerSearch:
    """A search for the best speaker, which goes on in the background.

    `found` is a device that has played, and has not failed since. Otherwise `why_missing` says what is wrong.
    """

    def __init__(self, settings: SpeakerSettings) -> None:
        self.found: Alsa | None = None
        self.why_missing: str | None = None
        self._settings = settings
        self._stopping = threading.Event()

    def start(self) -> None:
        self._look()
        threading.Thread(target=self._search, name="speaker search", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()

    def lose(self, why: str) -> None:
        self.why_missing = why
        self.found = None

    def _search(self) -> None:
        while not self._stopping.wait(RETRY_SECONDS):
            self._look()

    def _look(self) -> None:
        found = self.found
        try:
            if found is None or found.device != (self._settings.device or find_device()):
                self.found = open_device(self._settings)
                self.why_missing = None
        except HardwareError as error:
            is_only_slow = isinstance(error.__cause__, TimeoutExpired)  # a busy computer is late with its list
            if found is None or not is_only_slow:
                self.lose(str(error))
