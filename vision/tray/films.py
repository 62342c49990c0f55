"""Run the watcher over a film on the film's own clock, with no game to say what is due."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vision.arrays import Shot
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Sighting
from vision.tray.watcher import Watcher


@dataclass(frozen=True)
class FilmedThrow:
    """A throw, and the frame at which it was reported."""

    frame: int
    faces: list[int]
    sure: bool


def throws_in(shots: Iterable[Shot], reader: Reader, expect: int | None = None) -> Iterator[FilmedThrow]:
    watcher = Watcher(reader, fresh=True, trusting=True)
    watcher.await_throw(Awaited(0, expect))

    def filmed(sighting: Sighting | None, index: int) -> Iterator[FilmedThrow]:
        if sighting and sighting.reading.dice and sighting.concern not in (Concern.NOT_THROWN, Concern.SHAKEN):
            watcher.await_throw(Awaited(sighting.ticket + 1, expect))
            yield FilmedThrow(index, sighting.reading.faces, sighting.reading.sure(expect) and not sighting.concern)

    frame, index = None, 0
    for index, (fetch, now) in enumerate(shots):
        if not watcher.dozes(now):
            frame = fetch()
            yield from filmed(watcher.see(frame, now), index)
    if frame is not None:
        yield from filmed(watcher.finish(frame), index)
