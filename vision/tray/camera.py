"""The camera over the tray, with no thread or clock: whole frames in, sightings and faults out."""

from dataclasses import replace

from vision.arrays import Frame
from vision.capture.pictures import as_jpeg
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Fault, Sighting
from vision.tray.calibration import Area, Calibration, within
from vision.tray.faults import Unrest, ViewCheck
from vision.tray.watcher import TrayState, Watcher


class TrayCamera:
    """Cuts the tray out of each frame for the watcher, and learns the calibration as it goes."""

    def __init__(self, reader: Reader, calibration: Calibration, *, fresh: bool = False) -> None:
        self.calibration = calibration
        self.watcher = Watcher(reader, fresh=fresh)
        self.frame: Frame | None = None
        self._awaited: Awaited | None = None
        self._view = ViewCheck()
        self._unrest = Unrest()

    @property
    def fault(self) -> Fault | None:
        return self._view.fault or self._unrest.fault

    def await_throw(self, awaited: Awaited | None) -> None:
        if awaited is None or awaited != self._awaited:
            self._unrest.excuse()
        self._awaited = awaited
        self.watcher.await_throw(awaited)

    def mark(self, area: Area | None) -> None:
        self.calibration = replace(self.calibration, area=area, scene=None)
        self._view = ViewCheck()
        self.watcher.look_afresh()

    def see(self, frame: Frame, now: float) -> Sighting | None:
        watcher, width = self.watcher, frame.shape[1]
        if self.frame is None and self.calibration.die_share:
            watcher.looks.die_size = self.calibration.die_share * width
        if self.frame is not None and self.frame.shape != frame.shape:  # a phone has been turned
            self.mark(None)
        self.frame = frame
        sighting = self._pictured(watcher.see(within(frame, self.calibration.area), now))
        if watcher.books is not None and watcher.books.activity.now == now:
            self._unrest.follow(watcher.books.activity)
        checked = self._view.check(frame, now, self.calibration, bare=watcher.state is TrayState.EMPTY)
        if checked.area != self.calibration.area:
            watcher.look_afresh()
        size = watcher.looks.die_size
        self.calibration = replace(checked, die_share=round(size / width, 4)) if size else checked
        return sighting

    def read_now(self) -> Sighting | None:
        if self.frame is None:
            return None
        return self._pictured(self.watcher.read_now(within(self.frame, self.calibration.area)))

    def finish(self) -> Sighting | None:
        """The film has ended."""
        if self.frame is None:
            return None
        return self._pictured(self.watcher.finish(within(self.frame, self.calibration.area)))

    def _pictured(self, sighting: Sighting | None) -> Sighting | None:
        books = self.watcher.books
        if sighting is None or books is None or not sighting.reading.dice or sighting.concern is Concern.UNCHANGED:
            return sighting
        frame = books.frame_read
        return replace(sighting, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))
