"""The camera's thread: frames in, sightings and faults out."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from vision.arrays import Frame
from vision.capture.pictures import as_jpeg
from vision.capture.sources import Fault, Source
from vision.reader.reader import Reader
from vision.tray.calibration import Area, Calibration, has_moved, scene_of, within
from vision.tray.watcher import Awaited, Sighting, TrayState, Watcher

CHECK_SECONDS = 0.5
DARKEST = 14
PATIENCE = 6  # checks in a row that must agree, so that a passing hand is no fault
MOVED: Fault = "moved", "The camera has moved. Check its view, and mark the tray again if you had marked it."
DARK: Fault = "dark", "The camera sees only darkness. Put a lamp by the tray, or uncover the lens."
COVERED: Fault = "covered", "Something covers the camera. Take it away."


class Eye:
    """Other threads set `awaited`, call its methods, and read `fault`, `state` and `calibration`."""

    def __init__(
        self, source: Source, calibration: Calibration, on_sighting: Callable[[Sighting], None], *, fresh: bool = False
    ) -> None:
        self.source, self.calibration = source, calibration
        self.awaited: Awaited | None = None
        self._on_sighting = on_sighting
        self._watcher = Watcher(Reader(), fresh=fresh)
        self._frame: Frame | None = None
        self._view_fault: Fault | None = None
        self._suspected: tuple[Fault | None, int] = None, 0
        self._checked_at = float("-inf")
        self._read_now = self._marked = False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    @property
    def fault(self) -> Fault | None:
        return self.source.fault or self._view_fault

    @property
    def state(self) -> TrayState:
        return self._watcher.state

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(3)
        self.source.close()

    def read_now(self) -> bool:
        self._read_now = self._frame is not None and self.source.fault is None
        return self._read_now

    def mark(self, area: Area | None) -> None:
        self.calibration, self._marked = replace(self.calibration, area=area, scene=None), True

    def snapshot(self) -> bytes | None:
        frame = self._frame
        return None if frame is None or self.source.fault else as_jpeg(frame, 800)

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self.step()
            except Exception:  # one bad frame must not blind the hub for the evening
                logging.exception("The camera's thread skipped a frame.")
                self._stop.wait(1)

    def step(self) -> None:
        shot, watcher = self.source.next(self.awaited is not None), self._watcher
        watcher.await_throw(self.awaited)
        if self._marked:
            self._marked, self._view_fault = False, None
            watcher.look_afresh()
        if shot:
            if self._frame is None and self.calibration.die_share:
                watcher.lookout.die_size = self.calibration.die_share * shot[0].shape[1]
            self._frame, now = shot
            self._report(watcher.see(self._tray(self._frame), now))
            if now - self._checked_at >= CHECK_SECONDS:
                self._checked_at = now
                self._check(self._frame)
        elif self.source.ended:
            self._report(watcher.finish())
        if self._read_now and self._frame is not None:
            self._read_now = False
            self._report(watcher.read_now(self._tray(self._frame)))

    def _tray(self, frame: Frame) -> Frame:
        return within(frame, self.calibration.area)

    def _report(self, sighting: Sighting | None) -> None:
        frame = self._watcher.sighted_frame
        if sighting and frame is not None and sighting.catch != "unchanged":
            sighting = replace(sighting, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))
        if sighting:
            self._on_sighting(sighting)

    def _check(self, frame: Frame) -> None:
        size, scene = self._watcher.lookout.die_size, scene_of(frame)
        if size and (share := round(size / frame.shape[1], 4)) != self.calibration.die_share:
            self.calibration = replace(self.calibration, die_share=share)
        known, bare = self.calibration.scene, self._watcher.state == "empty"
        suspect = _spoiler(scene, known) or (MOVED if bare and known and has_moved(known, scene) else None)
        run = self._suspected[1] + 1 if suspect is self._suspected[0] else 1
        self._suspected = suspect, run
        if suspect is None and bare and known is None and run >= 2:
            self.calibration = replace(self.calibration, scene=scene)
        if suspect is MOVED and run == PATIENCE:
            # An area marked for the old view could hide dice, so the whole picture is read until it is marked again.
            if self.calibration.area:
                self._watcher.look_afresh()
            self.calibration = replace(self.calibration, area=None, scene=scene)
        if suspect is not None and run >= PATIENCE:
            self._view_fault = suspect
        elif suspect is None and (self._view_fault is not MOVED or run > 20 * PATIENCE):
            self._view_fault = None


def _spoiler(scene: str, known: str | None) -> Fault | None:
    """Darkness or blankness, unless the tray has always looked so."""
    now, usual = bytes.fromhex(scene), bytes.fromhex(known or "")
    if max(now) < DARKEST and (not usual or max(usual) >= DARKEST):
        return DARK
    contrast = max(usual) - min(usual) if usual else 0
    return COVERED if contrast > 16 and max(now) - min(now) < 0.2 * contrast else None
