"""Processor time of the watcher and the reader, beside OpenCV's blob detector and decoding alone. One thread."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from tests.benchmarks.footage import trays, write_clip
from vision.capture.clips import Clip
from vision.reader.reader import Reader
from vision.tray.films import throws_in


def seconds(job, repeats):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return median(times)


def measure(name, tray, file):
    thrown, blobs, reader = write_clip(file, tray), cv2.SimpleBlobDetector.create(), Reader()
    seen = [(throw.faces, throw.sure) for throw in throws_in(Clip(file).on_demand(), reader)]
    assert seen == [(faces, True) for faces in thrown]
    decoding = seconds(lambda: sum(1 for _ in Clip(file)), 3)
    watching = seconds(lambda: list(throws_in(Clip(file).on_demand(), Reader())), 3)
    blobbing = seconds(lambda: [blobs.detect(frame) for frame, _ in Clip(file)], 1)
    print(
        f"{name}: clip: decoding {decoding:.2f} s, blob detector {blobbing:.2f} s, watcher {watching:.2f} s "
        f"({watching / decoding:.2f} x decoding, {watching / blobbing:.3f} x blob detector)"
    )
    frame = tray.picture(tray.lay([1, 3, 4, 5, 6], np.random.default_rng(0)))
    jobs = (lambda: blobs.detect(frame), lambda: reader.read(frame, tray.size))
    in_turn = [[seconds(job, 1) for job in jobs] for _ in range(60)]  # so that both meet the same noise
    blob, known = np.median(in_turn, axis=0)
    cold = seconds(lambda: reader.read(frame), 5)
    print(f"{name}: frame: blob detector {blob * 1e3:.1f} ms, reader {known * 1e3:.1f} ms, or {cold * 1e3:.0f} ms cold")


cv2.setNumThreads(1)
print("OpenCV", cv2.__version__)
with TemporaryDirectory() as folder:
    for surface, one in trays().items():
        measure(surface, one, Path(folder) / "clip.mp4")
