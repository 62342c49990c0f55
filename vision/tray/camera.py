"""The camera over the tray, with no thread or clock: whole frames in, sightings and faults out."""

import math
from dataclasses import replace

from vision.arrays import Frame
from vision.capture.pictures import as_jpeg
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Fault, Sighting
from vision.tray.calibration import Area, Calibration, within
from vision.tray.detector import Detector
from vision.tray.faults import MOVED, ViewCheck
from vision.tray.watcher import TrayState, Watcher

ANOTHER_LEAN = 0.08  # the sine of an angle; less is not worth a write to the disk


class TrayCamera:
    """Cuts the tray out of each frame for the watcher, and learns the calibration as it goes."""

    def __init__(self, reader: Reader, calibration: Calibration, *, fresh: bool = False) -> None:
        self.calibration = calibration
        self.frame: Frame | None = None
        self._detector = Detector(reader)
        self._watcher: Watcher | None = None  # none until the first frame of each way of cutting the tray out
        self._fresh = fresh
        self._awaited: Awaited | None = None
        self._view = ViewCheck()

    @property
    def fault(self) -> Fault | None:
        return self._view.fault

    @property
    def state(self) -> TrayState:
        return self._watcher.state if self._watcher else TrayState.MOVING

    @property
    def die_pixels(self) -> float | None:
        """The width of a die, once one has been seen."""
        return self._detector.die_size

    @property
    def sees_blur(self) -> bool:
        return self._watcher is not None and self._watcher.sees_blur

    def await_throw(self, awaited: Awaited | None) -> None:
        self._awaited = awaited
        if self._watcher:
            self._watcher.await_throw(awaited)

    def mark(self, area: Area | None) -> None:
        self.calibration = replace(self.calibration, area=area, scene=None)
        self._view = ViewCheck()
        self._start_again()

    def dozes(self, now: float) -> bool:
        """Whether a frame of this moment would go unseen, and so need not be decoded."""
        return self._watcher is not None and self._watcher.dozes(now)

    def see(self, frame: Frame, now: float) -> Sighting | None:
        width = frame.shape[1]
        if self.frame is not None and self.frame.shape != frame.shape:  # a phone has been turned
            self.mark(None)
        self.frame = frame
        if self.dozes(now):
            return None
        tray = within(frame, self.calibration.area)
        if self._watcher is None:
            share = self.calibration.die_share
            self._detector.start_from(share and share * width, self.calibration.lean, tray.shape)
            self._watcher = Watcher(self._detector, tray, now, fresh=self._fresh)
            self._watcher.await_throw(self._awaited)
            self._fresh = False
        sighting = self._pictured(self._watcher.see(tray, now))
        if sighting:
            self._learn_lean(tray.shape)
        if size := self.die_pixels:
            self.calibration = replace(self.calibration, die_share=round(size / width, 4))
        was_fault, area = self.fault, self.calibration.area
        self.calibration = self._view.check(frame, now, self.calibration, bare=self._watcher.sees_a_bare_tray)
        if self.calibration.area != area or (self.fault is MOVED and was_fault is not MOVED):
            self._start_again()
        return sighting

    def read_now(self) -> Sighting | None:
        return self._pictured(self._watcher.read_now()) if self._watcher else None

    def finish(self) -> Sighting | None:
        """The film has ended."""
        return self._pictured(self._watcher.finish()) if self._watcher else None

    def _start_again(self) -> None:
        """The view is another, so nothing that was known of places in it holds."""
        self._watcher = None
        self.calibration = replace(self.calibration, lean=None)

    def _learn_lean(self, shape: tuple[int, ...]) -> None:
        lean, stored = self._detector.lean_in(shape), self.calibration.lean
        if lean and (stored is None or math.dist(lean, stored) > ANOTHER_LEAN):
            self.calibration = replace(self.calibration, lean=(round(lean[0], 2), round(lean[1], 2)))

    def _pictured(self, sighting: Sighting | None) -> Sighting | None:
        if not (sighting and self._watcher and sighting.reading.dice) or sighting.concern is Concern.UNCHANGED:
            return sighting
        frame = self._watcher.frame_read
        return replace(sighting, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))
