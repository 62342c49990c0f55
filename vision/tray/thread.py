"""The camera's thread: it takes frames from a source, and hands sightings on."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from vision.capture.pictures import as_jpeg
from vision.capture.sources import Source
from vision.reading import Awaited, Fault, Sighting
from vision.tray.calibration import Area, Calibration
from vision.tray.camera import TrayCamera
from vision.tray.watcher import TrayState

BLURRED_SECONDS = 0.5  # a lens that hunts by itself has found the dice by then
REFOCUS_EVERY = 8.0


class CameraThread:
    """The thread that watches the camera.

    Other threads set `awaited`, call its methods, and read `fault`, `state` and `calibration`.
    """

    def __init__(self, source: Source, camera: TrayCamera, on_sighting: Callable[[Sighting], None]) -> None:
        self.source = source
        self.awaited: Awaited | None = None
        self.state = TrayState.MOVING
        self._camera = camera
        self._on_sighting = on_sighting
        self._read_asked = threading.Event()
        self._marked: tuple[Area | None, ...] = ()  # an area that waits to be taken up
        self._refocus_at: float | None = None
        self._finished = False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    @property
    def fault(self) -> Fault | None:
        return self.source.fault or self._camera.fault

    @property
    def calibration(self) -> Calibration:
        """With the area last marked, even if no frame has been cut by it yet."""
        calibration, marked = self._camera.calibration, self._marked
        return replace(calibration, area=marked[-1]) if marked else calibration

    @property
    def die_pixels(self) -> float | None:
        """The width of a die, once one has been seen."""
        return self._camera.die_pixels

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(3)
        self.source.close()

    def read_now(self) -> bool:
        """Says whether there is a picture to read."""
        if self._camera.frame is None or self.source.fault:
            return False
        self._read_asked.set()
        return True

    def mark(self, area: Area | None) -> None:
        self._marked = (area,)

    def snapshot(self) -> bytes | None:
        frame = self._camera.frame
        return None if frame is None or self.source.fault else as_jpeg(frame, 800)

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self.step()
            except Exception:  # one bad frame must not blind the hub for the evening
                logging.exception("The camera's thread skipped a frame.")
                self._stop.wait(1)

    def step(self) -> None:
        shot = self.source.next(self.awaited is not None)
        self._camera.await_throw(self.awaited)
        if marked := self._marked:
            self._camera.mark(marked[-1])
            if self._marked is marked:
                self._marked = ()
        if shot:
            self._hand_on(self._camera.see(*shot))
            self._mind_focus(shot[1])
        elif self.source.ended and not self._finished:
            self._finished = True
            self._hand_on(self._camera.finish())
        if self._read_asked.is_set():
            self._read_asked.clear()
            self._hand_on(self._camera.read_now())
        self.state = self._camera.state

    def _hand_on(self, sighting: Sighting | None) -> None:
        if sighting:
            self._on_sighting(sighting)

    def _mind_focus(self, now: float) -> None:
        """An empty tray gives a lens nothing to focus on, so the time to focus is when blurred dice lie in it."""
        if not self._camera.sees_blur:
            self._refocus_at = None
        elif self._refocus_at is None:
            self._refocus_at = now + BLURRED_SECONDS
        elif now >= self._refocus_at:
            self._refocus_at = now + REFOCUS_EVERY
            self.source.refocus()
