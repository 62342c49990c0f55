"""What stands in for aplay, espeak-ng, a neural voice and a listener."""

import os
import threading
import wave

import numpy as np

from hardware.audio.sounds import SoundClip

HDMI = "null\nplughw:CARD=vc4hdmi0,DEV=0\n    vc4-hdmi-0, MAI PCM i2s-hifi-0\n"
JACK = "plughw:CARD=Headphones,DEV=0\n    bcm2835 Headphones, bcm2835 Headphones\n"
USB = "plughw:CARD=Device,DEV=0\n    USB2.0 Device, USB Audio\n"
APLAY = """#!/bin/sh
case $1 in
  -L) cat "$(dirname "$0")/cards"; exit ;;
esac
cd "$(dirname "$0")"
[ -e hang ] && exec sleep 100
[ -e fail ] && exit 1
[ "$4" != -t ] || { echo "$3 stream" >>played; exec cat >streamed; }
cp "$4" played.wav
echo "$3 $(wc -c <"$4")" >>played
"""
ESPEAK = """#!/bin/sh
[ "$1" != -q ] || exit
cat >>"$(dirname "$0")/spoken"
for file; do :; done
cp "$(dirname "$0")/click.wav" "$file"
"""


def fake_sound(folder, *, espeak=True):
    """The PATH on which they are found. A file named `hang` or `fail` in the folder makes aplay do so.

    The file `cards` is what it lists, and `streamed` what it was last fed.
    """
    folder.mkdir(exist_ok=True)
    for name, text in {"aplay": APLAY, **({"espeak-ng": ESPEAK} if espeak else {})}.items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    (folder / "cards").write_text(HDMI + USB)
    with wave.open(str(folder / "click.wav"), "wb") as clip:
        clip.setparams((1, 2, 22050, 0, "NONE", ""))
        clip.writeframes(b"\x00\x10" * 100)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


class Ears:
    """An output that takes no time, and keeps what it was given."""

    def __init__(self):
        self.wavs = []

    def play(self, wav, seconds, is_cut):
        self.wavs.append(wav)


class Mumbler:
    """A synthesiser whose clip is as long as its text. It holds each text in `slow` until it is interrupted."""

    name = "mumbler"

    def __init__(self, slow=()):
        self.begun = []
        self.slow = set(slow)
        self._interrupted = threading.Event()

    def render(self, text):
        self._interrupted.clear()
        self.begun.append(text)
        if text in self.slow and self._interrupted.wait(30):
            return None
        return SoundClip(np.full(100 * len(text), 0.5)).wav()

    def interrupt(self):
        self._interrupted.set()

    close = interrupt
