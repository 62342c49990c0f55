"""Peak memory of `serve` on a 720p clip and on one ten times as long, beside `serve` with no camera. Linux only.

It needs ffmpeg.
"""

import re
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.footage import TURN_SECONDS, stages, write_clip
from tests.support.hubs import Hub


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
        status = Path(f"/proc/{hub.process.pid}/status").read_text()
    return f"{int(re.search(r'VmHWM:.*?([0-9]+)', status)[1]) * 1024 / 1e6:.0f} MB, {scored} throws scored"


with TemporaryDirectory() as name:
    folder = Path(name)
    print("no camera:", peak(folder / "bare", "none", 3))
    seconds = TURN_SECONDS * len(write_clip(folder / "once.mp4", stages()["wood"]))
    for repeats in (1, 10):
        clip = folder / f"{repeats}.mp4"
        looped = ["-stream_loop", str(repeats - 1), "-i", folder / "once.mp4", "-c", "copy", clip]
        subprocess.run(["ffmpeg", "-v", "error", *looped], check=True)
        print(f"720p, {seconds * repeats} s:", peak(folder / f"data{repeats}", clip, seconds * repeats + 2))
