"""Frames that a phone sends, one JPEG at a time."""

import io
import threading
import time

import cv2
import numpy as np
from PIL import Image

from vision.arrays import Frame
from vision.capture.sources import Source
from vision.errors import VisionError
from vision.reading import Fault

LONGEST_SIDE = 1920
SHORTEST_SIDE = 120
SILENT_SECONDS = 3.0
SILENT = Fault("phone", "No pictures are coming from the phone over the tray. Wake it, or scan its code again.")


def decoded(jpeg: bytes) -> Frame:
    """Its size is taken from its header, before any memory is spent on it."""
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
    """A phone as a source of frames.

    It keeps only the newest frame, and listens to one phone until that falls silent.
    """

    def __init__(self) -> None:
        self._fresh = threading.Condition()
        self._newest: tuple[Frame, float] | None = None
        self._sender: str | None = None
        self._heard_at = -np.inf

    @property
    def fault(self) -> Fault | None:
        return SILENT if time.monotonic() - self._heard_at > SILENT_SECONDS else None

    def listen_to(self, sender: str) -> None:
        with self._fresh:
            self._sender = sender
            self._heard_at = time.monotonic()

    def receive(self, sender: str, frame: Frame) -> bool:
        """Says whether it was taken."""
        with self._fresh:
            if sender != self._sender and not self.fault:
                return False
            self._sender = sender
            self._heard_at = time.monotonic()
            self._newest = frame, self._heard_at
            self._fresh.notify()
        return True

    def next(self, wanted: bool) -> tuple[Frame, float] | None:
        with self._fresh:
            self._fresh.wait_for(lambda: self._newest is not None, 0.2)
            newest = self._newest
            self._newest = None
        return newest
