"""Where the tray's frames come from: a live camera, a video file, the rendered tray or a phone."""

import io
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Frame
from vision.capture.backlog import Backlog
from vision.capture.cameras import Camera
from vision.capture.clips import Clip
from vision.errors import VisionError
from vision.reading import Fault
from vision.render.tray import FPS, Tray

WAIT_SECONDS = 0.2
RETRY_SECONDS = 2.0
HUNG_SECONDS = 4.0
OPENING_SECONDS = 20.0
FROZEN_SECONDS = 3.0
HUNG = Fault("frozen", "The camera has hung, and is being opened again. If it stays so, replug it.")
FROZEN = Fault("frozen", "The camera repeats one picture, and is being opened again. Check its cable.")
LONGEST_SIDE = 1920
SHORTEST_SIDE = 120
SILENT_SECONDS = 3.0
SILENT = Fault("phone", "No pictures are coming from the phone over the tray. Wake it, or scan its code again.")


class Source:
    """Gives frames, one at a time, to the camera's thread."""

    ended = False

    @property
    def fault(self) -> Fault | None:
        return None

    def next(self, wanted: bool) -> tuple[Frame, float] | None:
        """The next frame and its time, or None after a short wait. `wanted` says that a throw is awaited."""
        raise NotImplementedError

    def refocus(self) -> None:
        """Only a source with a lens that it can move does anything."""

    def close(self) -> None:
        """Only a source that holds something open does anything."""


class LiveSource(Source):
    """Reads constantly on a thread of its own, so that each frame is stamped with its true time.

    A camera that `is_noisy` never gives one picture twice unless it is stuck. A compressed stream does.
    """

    fault: Fault | None = None

    def __init__(self, open_camera: Callable[[], Camera], *, is_noisy: bool = True) -> None:
        self._open = open_camera
        self._is_noisy = is_noisy
        self._backlog: Backlog[Frame] = Backlog()
        self._stop = threading.Event()
        self._blurred = threading.Event()
        self._begin()

    def next(self, wanted: bool) -> tuple[Frame, float] | None:
        shot = self._backlog.take(WAIT_SECONDS)
        if shot is None and time.monotonic() > self._deadline:
            self.fault = HUNG
            self._stop.set()  # the stuck thread cannot be killed, only left behind
            self._begin()
        return shot

    def refocus(self) -> None:
        self._blurred.set()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(1)

    def _begin(self) -> None:
        self._stop, self._deadline = threading.Event(), time.monotonic() + OPENING_SECONDS
        self._thread = threading.Thread(target=self._run, args=(self._stop,), daemon=True)
        self._thread.start()

    def _run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._deadline = time.monotonic() + OPENING_SECONDS
            try:
                camera = self._open()
                try:
                    self._grab(camera, stop)
                finally:
                    camera.close()
            except VisionError as error:
                self.fault = self.fault if stop.is_set() else Fault("unplugged", str(error))
            self._deadline = time.monotonic() + OPENING_SECONDS
            stop.wait(RETRY_SECONDS)

    def _grab(self, camera: Camera, stop: threading.Event) -> None:
        last, changed_at = camera.frame(), time.monotonic()
        while not stop.is_set():
            self._deadline = time.monotonic() + HUNG_SECONDS
            if self._blurred.is_set():
                self._blurred.clear()
                camera.refocus()
            frame, now = camera.frame(), time.monotonic()
            is_pitch_black = not frame[::16].any()
            if not self._is_noisy or is_pitch_black or not np.array_equal(frame[::16], last[::16]):
                changed_at, self.fault = now, None
            elif now - changed_at > FROZEN_SECONDS:
                self.fault = FROZEN
                return
            self._backlog.put(frame, now)
            last = frame


class ClipSource(Source):
    """Plays once, at the clip's own speed, from when a throw is first awaited. No frame is skipped."""

    def __init__(self, path: Path) -> None:
        self._frames = iter(Clip(path))
        self._began: float | None = None

    def next(self, wanted: bool) -> tuple[Frame, float] | None:
        if self._began is None and wanted:
            self._began = time.monotonic()
        shot = None if self._began is None else next(self._frames, None)
        if self._began is None or shot is None:
            self.ended = self._began is not None
            time.sleep(0.03)
            return None
        time.sleep(max(0, self._began + shot[1] - time.monotonic()))
        return shot


class TraySource(Source):
    """The rendered tray, into which the virtual table throws."""

    def __init__(self) -> None:
        self._tray = Tray.of_the_demo()
        self._frame = self._tray.empty
        self._film: Iterator[Frame] | None = None
        self._frames = 0
        self._due = time.monotonic()

    @property
    def busy(self) -> bool:
        return self._film is not None

    def throw(self, count: int) -> None:
        rng = np.random.default_rng()
        self._film = self._tray.film(rng.integers(1, 7, count).tolist(), rng)

    def next(self, wanted: bool) -> tuple[Frame, float] | None:
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / FPS
        if (film := self._film) is not None:
            frame = next(film, None)
            if frame is not None:
                self._frame = frame
            elif self._film is film:
                self._film = None
        self._frames += 1
        return self._frame, self._frames / FPS


def decoded(jpeg: bytes) -> Frame:
    """A phone's frame. Its size is taken from its header, before any memory is spent on it."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            sides = image.size
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise VisionError("A frame must be a JPEG.") from error
    if max(sides) > LONGEST_SIDE or min(sides) < SHORTEST_SIDE:
        raise VisionError(f"Each side of a frame must have {SHORTEST_SIDE} to {LONGEST_SIDE} pixels.")
    frame: Frame | None = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if frame is None:
        raise VisionError("That frame is damaged.")
    return frame


class PhoneSource(Source):
    """A phone as a source of frames. It listens to one phone until that falls silent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._backlog: Backlog[Frame] = Backlog()
        self._sender: str | None = None
        self._heard_at = -np.inf

    @property
    def fault(self) -> Fault | None:
        return SILENT if time.monotonic() - self._heard_at > SILENT_SECONDS else None

    def listen_to(self, sender: str) -> None:
        with self._lock:
            self._sender = sender
            self._heard_at = time.monotonic()

    def receive(self, sender: str, frame: Frame) -> bool:
        """Says whether it was taken."""
        with self._lock:
            if sender != self._sender and not self.fault:
                return False
            self._sender = sender
            self._heard_at = time.monotonic()
            self._backlog.put(frame, self._heard_at)
        return True

    def next(self, wanted: bool) -> tuple[Frame, float] | None:
        return self._backlog.take(WAIT_SECONDS)
