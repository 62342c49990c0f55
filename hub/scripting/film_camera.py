"""Show a film to the tray's camera on a script's simulated clock."""

from collections.abc import Iterator

from hub.referee.throws.throws import Throws
from vision.arrays import Shot
from vision.reader.reader import Reader
from vision.reading import Sighting
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera


class FilmCamera:
    """A script's camera. Each frame falls due at its own time stamp; with no film there is no picture."""

    def __init__(self) -> None:
        self._camera: TrayCamera | None = None
        self._shots: Iterator[Shot] = iter(())
        self._next: Shot | None = None
        self._start = 0.0
        self._is_read_asked = False

    @property
    def next_event(self) -> float | None:
        return None if self._next is None else round(self._start + self._next[1], 6)

    def load(self, shots: Iterator[Shot], reader: Reader, now: float) -> None:
        """In place of any other film."""
        self._camera = TrayCamera(reader, Calibration())
        self._shots = shots
        self._next = next(shots, None)
        self._start = now

    def read_now(self) -> bool:
        self._is_read_asked = self._camera is not None and self._camera.frame is not None
        return self._is_read_asked

    def advance(self, throws: Throws, now: float) -> None:
        camera = self._camera
        if camera is None:
            return
        if self._is_read_asked:
            self._is_read_asked = False
            camera.await_throw(throws.awaited)
            _hand_on(camera.read_now(), throws)
        while self._next is not None and (due := self.next_event) is not None and due <= now:
            fetch, _ = self._next
            camera.await_throw(throws.awaited)
            sighting = None if camera.dozes(due) else camera.see(fetch(), due)
            self._next = next(self._shots, None)
            if sighting is None and self._next is None:
                sighting = camera.finish()
            _hand_on(sighting, throws)
            throws.report_camera_fault(camera.fault)


def _hand_on(sighting: Sighting | None, throws: Throws) -> None:
    if sighting:
        throws.sighted(sighting)
