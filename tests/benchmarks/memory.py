"""Peak memory of `serve` on a 720p clip and on one ten times as long, beside `serve` with no camera. Linux only.

Last is a night of Mafia in each place, with the camera on, the neural voice and music. It needs ffmpeg.
"""

import os
import re
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from hub.games.mafia.state import PLACES
from tests.benchmarks.footage import TURN_SECONDS, stages, write_clip
from tests.support.hubs import Hub
from tests.support.sound import fake_sound
from tests.support.transcripts import GUESTS
from tests.support.voices import data_with_the_voice


def peak(data, camera, seconds):
    """Each throw is taken back as soon as it is scored, so that five dice are always due."""
    scored = 0
    with Hub(data, "--camera", camera, "--seats", "mock", "--speaker", "none") as hub:
        hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1})
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(0.2)
            if hub.state()["throws"]:
                scored += bool(hub.act("undo"))
        return f"{megabytes(hub.process.pid):.0f} MB, {scored} throws scored"


def megabytes(pid):
    return int(re.search(r"VmHWM:.*?([0-9]+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def with_everything(folder, camera):
    os.environ["PATH"] = fake_sound(folder / "bin", espeak=False)
    with Hub(data_with_the_voice(folder / "spoken"), "--camera", camera, "--seats", "mock", "--speaker", "auto") as hub:
        hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1})
        time.sleep(2 * TURN_SECONDS)
        for place in PLACES:
            hub.act("abandon")
            hub.act("start", game="mafia", players=GUESTS, options={"place": place})
            time.sleep(30)
        assert (folder / "bin/streamed").stat().st_size
        tasks = Path(f"/proc/{hub.process.pid}/task").glob("*/children")
        helpers = sum(megabytes(pid) for task in tasks for pid in task.read_text().split())
        return f"hub {megabytes(hub.process.pid):.0f} MB, voice and player {helpers:.0f} MB"


with TemporaryDirectory() as name:
    folder = Path(name)
    print("no camera:", peak(folder / "bare", "none", 3))
    seconds = TURN_SECONDS * len(write_clip(folder / "once.mp4", stages()["wood"]))
    for repeats in (1, 10):
        clip = folder / f"{repeats}.mp4"
        looped = ["-stream_loop", str(repeats - 1), "-i", folder / "once.mp4", "-c", "copy", clip]
        subprocess.run(["ffmpeg", "-v", "error", *looped], check=True)
        print(f"720p, {seconds * repeats} s:", peak(folder / f"data{repeats}", clip, seconds * repeats + 2))
    print("camera, voice and music:", with_everything(folder, clip))
