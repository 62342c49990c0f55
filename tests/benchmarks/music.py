"""How soon a line is heard with music under it and with none, through the real aplay and a sound server of its own.

It needs alsa-utils, pulseaudio, pulseaudio-utils and libasound2-plugins. The line is a whistle above all of the music.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from hardware.audio.alsa import Alsa
from hardware.audio.clip_cache import ClipCache
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.sounds import FULL_SCALE, RATE, SoundClip
from hardware.audio.speaker import Music, Speaker
from tests.support.hubs import eventually

BLOCK = RATE // 200
WHISTLE = np.sin(2 * np.pi * 8000 * np.arange(RATE // 2) / RATE)


class Whistler:
    name = "whistler"

    def render(self, text):
        return SoundClip(0.7 * WHISTLE).after_silence(0.1).wav()  # as a voice begins

    def interrupt(self):
        pass

    close = interrupt


class Microphone:
    """Notes when each block came out of the server, how loud it was, and whether it had the whistle."""

    def __init__(self, recorder):
        self.blocks = []
        threading.Thread(target=self._listen, args=[recorder.stdout], daemon=True).start()

    def _listen(self, stream):
        while len(frames := stream.read(2 * BLOCK)) == 2 * BLOCK:
            samples = np.frombuffer(frames, "<i2") / FULL_SCALE
            self.blocks.append((time.monotonic(), np.abs(samples).max(), np.abs(np.diff(samples, 3)).mean() > 0.8))

    def since(self, moment):
        return [block for block in self.blocks.copy() if block[0] > moment]


def started(opened, *command, **options):
    process = opened.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    opened.callback(process.terminate)
    return process


def measure(speaker, device, microphone, lines):
    rng = Random(0)
    waits = []
    for _ in range(lines):
        time.sleep(rng.uniform(0.3, 1.5))
        asked = time.monotonic()
        speaker.say("A line.", None, device)
        eventually(lambda: not speaker.busy)
        time.sleep(0.3)
        waits.append(next(at for at, _, is_whistle in microphone.since(asked) if is_whistle) - asked)
    return f"a median of {1000 * median(waits):.0f} ms, and at most {1000 * max(waits):.0f}"


def main(lines=30):
    with ExitStack() as opened:
        socket = Path(opened.enter_context(TemporaryDirectory())) / "pulse"
        os.environ |= {"PULSE_SERVER": f"unix:{socket}", "HOME": str(socket.parent)}
        modules = [f"module-native-protocol-unix socket={socket} auth-anonymous=1", f"module-null-sink rate={RATE}"]
        started(opened, "pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules))
        eventually(socket.exists)
        recording = ["-d", "null.monitor", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=5"]
        microphone = Microphone(started(opened, "parec", *recording, stdout=subprocess.PIPE))
        speaker = opened.enter_context(closing(Speaker(SpeechRenderer(Whistler(), ClipCache(None)))))
        device = Alsa("pulse")
        time.sleep(3)
        print("with no music:", measure(speaker, device, microphone, int(lines)))
        speaker.music = Music("village", device)
        time.sleep(3)
        began = time.monotonic()
        print("over music:", measure(speaker, device, microphone, int(lines)))
        levels = [level for _, level, _ in microphone.since(began)]
        print(f"silent blocks of 5 ms in {time.monotonic() - began:.0f} s of music: {levels.count(0)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
