"""Show a film to the tray's camera on a script's simulated clock."""

from collections.abc import Callable, Iterator

from hub.throws import Throws
from vision.arrays import Frame
from vision.tray.camera import TrayCamera

Shot = tuple[Callable[[], Frame], float]  # a way to fetch a frame, and its time in the film


class Projector:
    """Each frame falls due at its own time stamp, counted from `start`."""

    def __init__(self, shots: Iterator[Shot], start: float, camera: TrayCamera, throws: Throws) -> None:
        self.camera = camera
        self._shots = shots
        self._start = start
        self._throws = throws
        self._next = next(shots, None)

    @property
    def next_event(self) -> float | None:
        return None if self._next is None else round(self._start + self._next[1], 6)

    def advance(self, now: float) -> None:
        while self._next is not None and (due := self.next_event) is not None and due <= now:
            self.camera.await_throw(self._throws.awaited)
            sighting = self.camera.see(self._next[0](), due)
            self._next = next(self._shots, None)
            if sighting is None and self._next is None:
                sighting = self.camera.finish()
            if sighting:
                self._throws.sighted(sighting)
            self._throws.mind_camera(self.camera.fault)

    def read_now(self) -> bool:
        self.camera.await_throw(self._throws.awaited)
        sighting = self.camera.read_now()
        if sighting:
            self._throws.sighted(sighting)
        return self.camera.frame is not None
