"""Play lines through ALSA, one clip at a time, with the night's sound between them."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
import wave
from collections import OrderedDict, deque
from contextlib import suppress
from pathlib import Path

from hardware.seats import HardwareError
from hardware.sounds import at_volume, night_sound
from hardware.voices import Synthesiser

KEPT_CLIPS = 80
OVERRUN_SECONDS = 3.0  # a player that runs this much longer than its clip is stuck


def find_device() -> str:
    """The ALSA device to use when the settings name none: a USB card first, and HDMI last."""
    if not shutil.which("aplay"):
        raise HardwareError("aplay is missing, so the hub is silent. Install it: sudo apt install alsa-utils")
    try:
        cards = subprocess.run(["aplay", "-l"], capture_output=True, text=True, timeout=3, check=False)
        listing = subprocess.run(["aplay", "-L"], capture_output=True, text=True, timeout=3, check=False).stdout
    except subprocess.TimeoutExpired:
        return "default"  # the first line played will show what is wrong
    if "no soundcards" in cards.stderr:
        raise HardwareError("No sound card was found. Plug in a USB speaker, or let a browser speak (on the page).")
    if (session := os.environ.get("XDG_RUNTIME_DIR")) and Path(session, "pipewire-0").exists():
        return "default"  # on a desktop the sound server holds the cards
    lines = [*listing.splitlines(), ""]
    named = [(name, f"{name} {lines[at + 1]}".lower()) for at, name in enumerate(lines) if name.startswith("plughw:")]
    named.sort(key=lambda card: ("usb" not in card[1], "hdmi" in card[1]))
    return named[0][0] if named else "default"


class Speaker:
    """`say` returns at once; `busy` falls when the line has ended or failed, and `fault` tells which."""

    def __init__(self, synthesiser: Synthesiser, device: str, volume: int = 100) -> None:
        self.fault: str | None = None
        self.failures = 0
        self.night = False
        self.device = device
        self.volume = volume  # per cent
        self._synthesiser = synthesiser
        self._folder = Path(tempfile.mkdtemp(prefix="mafia-hub-"))
        self._clips: OrderedDict[str, tuple[bytes, float]] = OrderedDict()
        self._ahead: deque[str] = deque(maxlen=24)
        self._lines: deque[str] = deque()
        self._given = 0  # lines, since the start
        self._ended = 0
        self._stopped = 0  # so many are no longer wanted
        self._rendering = threading.Lock()
        self._closed = False
        self._news = threading.Condition()
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._play_all, self._render_ahead)]
        for thread in self._threads:
            thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._lines)

    def prepare(self, text: str) -> None:
        if text:
            self._post(self._ahead, text)

    def say(self, text: str) -> None:
        self._given += 1
        self._post(self._lines, text)

    def stop(self) -> None:
        """Cut short all that it has been given to say."""
        self._stopped = self._given

    def close(self) -> None:
        self._closed = True
        self._threads[0].join(1)
        self._synthesiser.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _post(self, queue: deque[str], text: str) -> None:
        with self._news:
            queue.append(text)
            self._news.notify_all()

    def _clip(self, text: str) -> tuple[bytes, float]:
        if (clip := self._clips.get(text)) is None:
            with self._rendering:
                clip = self._clips.get(text) or self._render(text)
                self._clips[text] = clip
                if len(self._clips) > KEPT_CLIPS:
                    self._clips.popitem(last=False)
        return clip

    def _render(self, text: str) -> tuple[bytes, float]:
        file = self._folder / "render.wav"
        try:
            file.unlink(missing_ok=True)
            self._synthesiser.render(text, file)
            return at_volume(file.read_bytes(), 100)  # which also shows that it is a sound file
        except (OSError, EOFError, wave.Error) as error:
            raise HardwareError(f"The voice made no sound file ({error}). Is the temporary folder full?") from error

    def _render_ahead(self) -> None:
        while not self._closed:
            with self._news:
                self._news.wait_for(lambda: self._ahead, 0.5)
            if self._lines and self._lines[0] not in self._clips:
                time.sleep(0.01)  # the line that is due goes first
            elif self._ahead:
                with suppress(HardwareError):  # it is reported if the line is ever said
                    self._clip(self._ahead.popleft())

    def _play_all(self) -> None:
        while not self._closed:
            with self._news:
                self._news.wait_for(lambda: self._lines, 0.1)
            speaking = bool(self._lines)
            try:
                if speaking:
                    wav, _ = self._clip(self._lines[0])
                    self._play(*at_volume(wav, self.volume), gives_way=False)
                    self.fault = None
                elif self.night and not self.fault:
                    self._play(*at_volume(night_sound(), self.volume), gives_way=True)
            except HardwareError as error:
                self.fault, self.failures = str(error), self.failures + 1
            if speaking:
                self._ended += 1
                self._lines.popleft()

    def _play(self, wav: bytes, seconds: float, *, gives_way: bool) -> None:
        file, fix = self._folder / "play.wav", "Check its cable, and speaker.device against 'aplay -L'."
        try:
            file.write_bytes(wav)
            quiet = subprocess.DEVNULL
            player = subprocess.Popen(
                ["aplay", "-q", "-D", self.device, str(file)], stdin=quiet, stdout=quiet, stderr=quiet
            )
        except OSError as error:
            raise HardwareError(f"aplay cannot be run ({error.strerror}). Install alsa-utils.") from error
        began = time.monotonic()
        try:
            while player.poll() is None:
                if self._closed or self._ended < self._stopped or (gives_way and (self._lines or not self.night)):
                    return
                if time.monotonic() > began + seconds + OVERRUN_SECONDS:
                    raise HardwareError(f"The speaker {self.device} is stuck. {fix}")
                time.sleep(0.01)
        finally:
            player.kill()
            with suppress(subprocess.TimeoutExpired):
                player.wait(1)
        if player.returncode:
            raise HardwareError(f"The speaker {self.device} does not play. {fix}")
