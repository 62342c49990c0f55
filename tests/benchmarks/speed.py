"""Processor time of watching film, beside decoding it, and of the reader beside OpenCV's blob detector. One thread.

Usage: speed [VIDEO...]. Each video is first saved again as 720p H.264, which needs ffmpeg.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from tests.benchmarks.footage import stages, write_clip
from tests.support.films import Film
from vision.capture.clips import Clip
from vision.reader.reader import Reader
from vision.tray.films import throws_in

# As many pixels as 1280 x 720, in the video's own shape.
TO_720P = "scale='2*trunc(sqrt(921600*iw/ih)/2)':-2"


def as_720p(video, file):
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", video, "-an", "-vf", TO_720P, file], check=True)
    return file


def in_turn(jobs, repeats):
    """The median seconds of each job. They take turns, so that all meet the same noise."""
    times = np.zeros((repeats, len(jobs)))
    for repeat, index in np.ndindex(times.shape):
        began = time.process_time()
        jobs[index]()
        times[repeat, index] = time.process_time() - began
    return np.median(times, axis=0)


def time_watching(name, file, reader):
    def watch():
        return list(throws_in(Clip(file).on_demand(), reader))

    throws = watch()
    decoding, watching = in_turn([lambda: sum(1 for _ in Clip(file)), watch], 5)
    print(f"{name}: {len(throws)} thrown; decoding {decoding:.2f} s, watching {watching / decoding:.2f} x that")
    return throws, np.array([decoding, watching])


def time_reading(name, stage, reader):
    frame = Film(0, stage).lay(1, 3, 4, 5, 6).rest().picture
    size, blobs = stage.camera.die_pixels, cv2.SimpleBlobDetector.create()
    blob, known = in_turn([lambda: blobs.detect(frame), lambda: reader.read(frame, size)], 60) * 1e3
    (cold,) = in_turn([lambda: reader.read(frame)], 5) * 1e3
    print(f"{name}: one frame: blob detector {blob:.1f} ms, reader {known:.1f} ms, or {cold:.0f} ms with no size known")


def main(*videos):
    cv2.setNumThreads(1)
    print("OpenCV", cv2.__version__)
    reader, total = Reader(), np.zeros(2)
    with TemporaryDirectory() as folder:
        file = Path(folder) / "clip.mp4"
        for video in videos:
            total += time_watching(Path(video).name, as_720p(video, file), reader)[1]
        if videos:
            print(f"all videos: watching takes {total[1] / total[0]:.2f} x decoding")
        for surface, stage in stages().items():
            thrown = write_clip(video := Path(folder) / "simulated.mp4", stage)
            throws, _ = time_watching(f"simulated {surface}", as_720p(video, file), reader)
            assert [(throw.faces, throw.sure) for throw in throws] == [(faces, True) for faces in thrown]
            time_reading(f"simulated {surface}", stage, reader)


if __name__ == "__main__":
    main(*sys.argv[1:])
