"""Turn a USB speaker up. ALSA starts a card that it has not seen before at -20 dB, which is too soft for a room."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

CARDS = Path("/proc/asound")
ANSWER_SECONDS = 3
PLAYS = re.compile(r"^Simple mixer control (.*)\n  Capabilities:.* pvolume", re.MULTILINE)
INPUTS = re.compile(r"mic|line|sidetone", re.IGNORECASE)  # played back, these would howl


def turn_up(device: str) -> None:
    """To 0 dB, so that the hub's own volume is the only one. A card that is built in is left as its owner has it."""
    card = re.search(r"CARD=(\w+)", device)
    if card is None or not (CARDS / card[1] / "usbid").exists():
        return
    with suppress(OSError, subprocess.SubprocessError):  # it plays all the same
        for control in PLAYS.findall(_amixer(card[1], "scontents")):
            if not INPUTS.search(control):
                _amixer(card[1], "sset", control, "playback", "0dB", "unmute")


def _amixer(card: str, *arguments: str) -> str:
    command = ["amixer", "-c", card, *arguments]
    return subprocess.run(command, capture_output=True, errors="replace", timeout=ANSWER_SECONDS).stdout
