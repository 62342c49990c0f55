"""Find a sound device that somebody can hear, turn it up, and play on it with aplay."""

import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from hardware.audio.sounds import RATE, SoundClip
from hardware.errors import HardwareError

OVERRUN_SECONDS = 3.0  # a player that runs this much longer than its clip is stuck
LOOK_SECONDS = 0.005
FIX = "Check its cable, and speaker.device against 'aplay -L'."
PIPE_BYTES = 4096  # the least there can be, so that what is written is soon heard
MOST_AHEAD_SECONDS = 0.3  # of the clock, for a device that takes sound as fast as it is given
CLOCK_SLACK = 0.99  # so that ours never holds back a real one
DISPLAYS = Path("/sys/class/drm")
PI_JACK = "CARD=Headphones"  # it plays whether or not anything is plugged in
NO_SPEAKER = "No speaker was found. Plug in a USB speaker, or let a browser speak (on the page)."
CARDS = Path("/proc/asound")
ANSWER_SECONDS = 3
PLAYS = re.compile(r"^Simple mixer control (.*)\n  Capabilities:.* pvolume", re.MULTILINE)
INPUTS = re.compile(r"mic|line|sidetone", re.IGNORECASE)  # played back, these would howl


def find_device() -> str:
    """For when the settings name none: a USB card first, and HDMI last, if it has a display."""
    if not shutil.which("aplay"):
        raise HardwareError("aplay is missing, so the hub is silent. Install it: sudo apt install alsa-utils")
    if (session := os.environ.get("XDG_RUNTIME_DIR")) and Path(session, "pipewire-0").exists():
        return "default"  # on a desktop the sound server holds the cards
    cards = _cards()
    plain = [name for name, about in cards.items() if "hdmi" not in about and PI_JACK not in name]
    if plain:
        return min(plain, key=lambda name: "usb" not in cards[name])
    on_hdmi = [name for name, about in cards.items() if "hdmi" in about]
    for name, has_display in zip(on_hdmi, _displays(), strict=False):
        if has_display:
            return name.replace("plughw:", "sysdefault:").partition(",")[0]  # plughw cannot feed a Pi's HDMI
    if jack := next((name for name in cards if PI_JACK in name), None):
        raise HardwareError(f'{NO_SPEAKER} For one in the jack, set speaker.device = "{jack}".')
    raise HardwareError(NO_SPEAKER)


def _cards() -> dict[str, str]:
    """Each device's name, and all that is said of it."""
    try:
        listing = _output_of("aplay", "-L")
    except (OSError, subprocess.SubprocessError) as error:
        raise HardwareError(NO_SPEAKER) from error
    lines = [*listing.splitlines(), ""]
    return {name: f"{name} {lines[at + 1]}".lower() for at, name in enumerate(lines) if name.startswith("plughw:")}


def _displays() -> list[bool]:
    """Whether each HDMI socket has one."""
    return [status.read_text().strip() == "connected" for status in sorted(DISPLAYS.glob("card*-HDMI-*/status"))]


def turn_up(device: str) -> None:
    """To 0 dB, so that the hub's own volume is the only one. A card that is built in is left as its owner has it.

    ALSA starts a USB card that it has not seen before at -20 dB, which is too soft for a room.
    """
    card = re.search(r"CARD=(\w+)", device)
    if card is None or not (CARDS / card[1] / "usbid").exists():
        return
    with suppress(OSError, subprocess.SubprocessError):  # it plays all the same
        for control in PLAYS.findall(_output_of("amixer", "-c", card[1], "scontents")):
            if not INPUTS.search(control):
                _output_of("amixer", "-c", card[1], "sset", control, "playback", "0dB", "unmute")


def _output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, errors="replace", timeout=ANSWER_SECONDS).stdout


class Alsa:
    """One device, which plays one clip at a time."""

    def __init__(self, device: str) -> None:
        self.device = device

    def probe(self) -> None:
        """Raises HardwareError unless it takes a moment of silence."""
        silence = SoundClip(np.zeros(RATE // 50))
        self.play(silence.wav(), silence.seconds, lambda: False)

    def play(self, wav: bytes, seconds: float, is_cut: Callable[[], bool]) -> None:
        quiet = subprocess.DEVNULL
        try:
            with NamedTemporaryFile(prefix="mafia-hub-", suffix=".wav") as file:
                file.write(wav)
                file.flush()
                command = ["aplay", "-q", "-D", self.device, file.name]
                self._see_out(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet), seconds, is_cut)
        except OSError as error:
            raise _not_run(error) from error

    def _see_out(self, player: subprocess.Popen[bytes], seconds: float, is_cut: Callable[[], bool]) -> None:
        overdue = time.monotonic() + seconds + OVERRUN_SECONDS
        try:
            while player.poll() is None:
                if is_cut():
                    return
                if time.monotonic() > overdue:
                    raise HardwareError(f"The speaker {self.device} is stuck. {FIX}")
                time.sleep(LOOK_SECONDS)
        finally:
            player.kill()
            with suppress(subprocess.TimeoutExpired):
                player.wait(1)
        if player.returncode:
            raise HardwareError(f"The speaker {self.device} does not play. {FIX}")


class AlsaStream:
    """An aplay that is fed as it plays. The device's own pace sets ours."""

    def __init__(self, device: str) -> None:
        self._device = device
        self._played_until = time.monotonic()
        command = ["aplay", "-q", "-D", device, "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)]
        command += ["--buffer-time", "100000", "--period-time", "20000"]
        quiet = subprocess.DEVNULL
        try:
            self._player = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, pipesize=PIPE_BYTES
            )
        except OSError as error:
            raise _not_run(error) from error

    def write(self, frames: bytes) -> None:
        """16-bit mono at RATE. Waits until the device wants more, or raises HardwareError."""
        pipe = self._player.stdin
        assert pipe is not None
        now = time.monotonic()
        self._played_until = max(now, self._played_until) + len(frames) / 2 / RATE * CLOCK_SLACK
        time.sleep(max(0, self._played_until - now - MOST_AHEAD_SECONDS))
        try:
            if not select.select([], [pipe], [], OVERRUN_SECONDS)[1]:
                raise HardwareError(f"The speaker {self._device} is stuck. {FIX}")
            pipe.write(frames)
        except (OSError, ValueError) as error:
            raise HardwareError(f"The speaker {self._device} does not play. {FIX}") from error

    def close(self) -> None:
        self._player.kill()
        with suppress(subprocess.TimeoutExpired, OSError):
            self._player.communicate(timeout=1)


def _not_run(error: OSError) -> HardwareError:
    return HardwareError(f"aplay cannot be run ({error.strerror}). Install alsa-utils.")
