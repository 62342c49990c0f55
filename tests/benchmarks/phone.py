"""How soon a throw that Chromium films and sends over https is scored, and at what rate it sends.

The baseline is the same film, read from a file. Both go by the real clock. Usage: phone [THROWS].
"""

import re
import shutil
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from tests.benchmarks.footage import SHAPE, stages
from tests.support.browsers import launched
from tests.support.films import FPS
from tests.support.hubs import Hub, events, eventually
from tests.support.looping import THROWS, as_fake_camera, looping_film

NO_SEATS = ("--seats", "none", "--speaker", "none")
DICE = {"game": "dice", "players": ["Ana", "Ben"], "options": {"first_seat": 1}}
WATCH = """
window.throwsRested = [];
const speck = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const play = HTMLVideoElement.prototype.play;
HTMLVideoElement.prototype.play = function () {
  let wasWhite = false;
  const look = () => {
    const shownAt = Date.now() / 1000;
    speck.drawImage(this, 2, 2, 4, 4, 0, 0, 1, 1);
    const isWhite = speck.getImageData(0, 0, 1, 1).data[1] > 128;
    if (isWhite !== wasWhite) throwsRested.push(shownAt);
    wasWhite = isWhite;
    this.requestVideoFrameCallback(look);
  };
  this.requestVideoFrameCallback(look);
  return play.call(this);
};
const send = fetch;
window.bytes = 0;
window.frames_sent = 0;
window.fetch = (path, options) => {
  bytes += options.body.size;
  frames_sent += 1;
  return send(path, options);
};
"""


def scores(stream, throws):
    """The time of each, which must be right."""
    times = []
    for _, state in islice((event for event in events(stream) if event[1].get("last")), throws):
        times.append(time.time())
        assert tuple(state["last"]["faces"]) in THROWS
    return times


def report(title, times, rests):
    delays = [at - max(rest for rest in rests if rest < at) for at in times]
    print(f"{title}: scored a median {median(delays):.2f} s after rest:", *(f"{delay:.2f}" for delay in delays))


def by_phone(folder, jpegs, throws):
    options = as_fake_camera(jpegs, folder / "film.mjpeg")
    with (
        Hub(folder / "phone", "--camera", "phone", *NO_SEATS) as hub,
        launched(shutil.which("chromium"), *options) as browser,
    ):
        phone = browser.page(hub, key=False)
        phone.add_init_script(WATCH)
        phone.goto(eventually(lambda: re.search(r"https://\S+", hub.log.read_text()))[0])
        began = time.time()
        with hub.open("/api/events") as stream:
            hub.act("start", **DICE)
            times = scores(stream, throws)
        report("phone", times, phone.evaluate("throwsRested"))
        sent, frames = phone.evaluate("[bytes, frames_sent]")
        seconds = time.time() - began
        print(f"it sent {frames / seconds:.0f} frames and {sent * 8e-6 / seconds:.1f} Mbit a second")


def from_a_file(folder, jpegs, rests, throws):
    writer = cv2.VideoWriter(str(folder / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), FPS, SHAPE[::-1])
    for jpeg in jpegs * (throws // len(rests) + 1):
        writer.write(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
    writer.release()
    with Hub(folder / "file", "--camera", folder / "film.avi", *NO_SEATS) as hub, hub.open("/api/events") as stream:
        began = time.time()
        hub.act("start", **DICE)
        laps = [began + lap * len(jpegs) / FPS for lap in range(throws)]
        report("file", scores(stream, throws), [lap + rest for lap in laps for rest in rests])


def main(throws=12):
    jpegs, rests = looping_film(stages()["wood"])
    with TemporaryDirectory() as folder:
        by_phone(Path(folder), jpegs, throws)
        from_a_file(Path(folder), jpegs, rests, throws)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
