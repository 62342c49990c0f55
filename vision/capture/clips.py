"""Read video files."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.arrays import Frame, Shot
from vision.errors import VisionError

MOST_PIXELS = 4096 * 2304
SHORTEST_SIDE = 64
LONGEST_GAP = 600  # seconds between two frames


class Clip:
    """A video file. Iterating gives each frame with its time in seconds, by the file's own time stamps."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise VisionError(f"There is no video file {path}. Check its name.")
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # we name the fault ourselves
        self.played = 0
        self._path = path
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        if self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise VisionError(f"{path} is larger than 4K. Save it at 1080p or less.")
        readable, self._frame = self._capture.read()
        if not readable:
            raise VisionError(f"{path} is not a video that can be read, or is damaged. Save it as MP4 (H.264).")
        height, width = self._frame.shape[:2]
        if min(width, height) < SHORTEST_SIDE:
            raise VisionError(f"{path} is {width} x {height} pixels, too small to show dice. Save it at 480p or more.")
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.fps = rate if 1 <= rate <= 500 else 30.0
        self.length = self._frames_to_show()

    @property
    def was_cut_short(self) -> bool:
        """Once it has been played."""
        return self.played < 0.9 * self.length - 5

    def __iter__(self) -> Iterator[tuple[Frame, float]]:
        return ((fetch(), now) for fetch, now in self.on_demand())

    def on_demand(self) -> Iterator[Shot]:
        """The same, but a frame is converted to colours only if it is fetched, which is half of decoding."""
        more, now = True, 0.0
        stamp = self._stamp()
        try:
            while more:
                yield self._fetch, now
                more = self._capture.grab()
                self.played += 1
                earlier, stamp = stamp, self._stamp()
                if more and stamp - earlier > LONGEST_GAP:
                    gap = f"{(stamp - earlier) / 60:.0f} minutes pass between two frames"
                    raise VisionError(f"{self._path} is damaged, or no film of play: {gap}. Save it as MP4 (H.264).")
                # A raw stream has no time stamps, and those of joined files start again.
                now += stamp - earlier if stamp > earlier else 1 / self.fps
            if self.was_cut_short:
                message = "%s ended after %d of %d frames. It may be damaged or cut short."
                logging.warning(message, self._path, self.played, self.length)
        finally:
            self._capture.release()

    def _frames_to_show(self) -> int:
        """A trimmed video still counts the frames that it hides, but its bit rate goes by the length that is left."""
        stored = max(0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        kilobits_a_second = self._capture.get(cv2.CAP_PROP_BITRATE)
        if kilobits_a_second <= 0:
            return int(stored)
        seconds = self._path.stat().st_size * 8 / 1000 / kilobits_a_second
        return round(min(stored, seconds * self.fps))

    def _stamp(self) -> float:
        return self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000

    def _fetch(self) -> Frame:
        if self.played:
            whole, frame = self._capture.retrieve()
            self._frame = frame if whole else self._frame
        return self._frame
