"""Open the speaker, look for it again while it is missing, and report when it fails."""

import shutil
import threading
from pathlib import Path

from hardware.seats import HardwareError
from hardware.speaker import Speaker, find_device
from hardware.voices import Espeak, Piper
from hub.games.lines import Line, line
from hub.referee.referee import Referee
from hub.settings import Settings

RETRY_SECONDS = 4.0


def open_speaker(settings: Settings) -> Speaker:
    speaker = settings.speaker
    device = speaker.device or find_device()
    if speaker.piper_model:
        return Speaker(Piper(speaker.piper_program, Path(speaker.piper_model).expanduser()), device, speaker.volume)
    if not shutil.which("espeak-ng"):
        raise HardwareError("espeak-ng is missing, so the hub is silent. Install it: sudo apt install espeak-ng")
    return Speaker(Espeak(speaker.voice or settings.language, speaker.speed), device, speaker.volume)


class VoiceSupervisor:
    """The table's voice: the speaker, unless a page has taken over. A game with secrets pauses if it fails."""

    def __init__(self, settings: Settings) -> None:
        self.speaking_page: str | None = None
        self._settings = settings
        self._speaker: Speaker | None = None
        self._why_missing: str | None = None
        self._failures_seen = 0
        self._stopping = threading.Event()
        self._searcher = threading.Thread(target=self._search, name="speaker search", daemon=True)

    @property
    def has_speaker(self) -> bool:
        return self._speaker is not None

    @property
    def is_speaking_for_the_table(self) -> bool:
        return self.has_speaker and self.speaking_page is None

    @property
    def busy(self) -> bool:
        return self._speaker is not None and self._speaker.busy

    @property
    def notice(self) -> Line | None:
        fault = self._speaker.fault if self._speaker else self._why_missing
        return line("notice.speaker", detail=fault) if fault and self.speaking_page is None else None

    def hand_to(self, page: str | None) -> None:
        """None hands it back to the speaker."""
        self.speaking_page = page

    def prepare(self, text: str) -> None:
        if self._speaker:
            self._speaker.prepare(text)

    def say(self, text: str) -> None:
        if self._speaker:
            self._speaker.say(text)

    def stop(self) -> None:
        if self._speaker:
            self._speaker.stop()

    def start(self) -> None:
        if self._settings.speaker.kind == "auto" and not self._open():
            self._searcher.start()

    def close(self) -> None:
        self._stopping.set()
        speaker = self._speaker
        self._speaker = None
        if speaker:
            speaker.close()

    def mind(self, referee: Referee, now: float) -> None:
        table = referee.table
        speaker = self._speaker
        if speaker is None:
            return
        speaker.volume = referee.volume.percent
        # A resumed game is given one line in which to find the speaker mended.
        has_failed_again = self.notice is not None and speaker.failures != self._failures_seen
        self._failures_seen = speaker.failures
        if has_failed_again and table.playing and table.playing.has_secrets:
            table.dialogue.drop_all()
            table.halt(line("fault.speaker"))
        speaker.night = self.is_speaking_for_the_table and table.playing is not None and table.step.view.is_dark

    def _open(self) -> bool:
        try:
            self._speaker = open_speaker(self._settings)
        except HardwareError as error:
            self._why_missing = str(error)
        return self.has_speaker

    def _search(self) -> None:
        while not self._stopping.wait(RETRY_SECONDS) and not self._open():
            pass
