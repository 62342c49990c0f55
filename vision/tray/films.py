"""Run the watcher over a film on the film's own clock, with no game to say what is due."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vision.arrays import Shot
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Sighting
from vision.tray.detector import Detector
from vision.tray.watcher import Watcher


@dataclass(frozen=True)
class FilmedThrow:
    """A throw, and the frame at which it was reported."""

    frame: int
    faces: list[int]
    sure: bool


def throws_in(shots: Iterable[Shot], reader: Reader, expect: int | None = None) -> Iterator[FilmedThrow]:
    watcher, index = None, 0
    for index, (fetch, now) in enumerate(shots):
        if watcher is None:
            watcher = Watcher(Detector(reader), fetch(), now, fresh=True)
            watcher.await_throw(Awaited(0, expect))
        elif not watcher.dozes(now):
            yield from _reported(watcher, watcher.see(fetch(), now), index, expect)
    if watcher is not None:
        yield from _reported(watcher, watcher.finish(), index, expect)


def _reported(watcher: Watcher, sighting: Sighting | None, index: int, expect: int | None) -> Iterator[FilmedThrow]:
    if sighting and sighting.reading.dice:
        watcher.await_throw(Awaited(sighting.ticket + 1, expect))
        if expect or sighting.concern is not Concern.MOVED:  # with no count to go by, they are likelier old than new
            yield FilmedThrow(index, sighting.reading.faces, sighting.reading.sure(expect) and not sighting.concern)
