"""Run the watcher over a film on the film's own clock, with no game to say what is due."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vision.arrays import Shot
from vision.reader.reader import Reader
from vision.reading import Awaited, Concern, Sighting, Trouble
from vision.tray.detector import Detector
from vision.tray.watcher import Watcher

ONE_THROW = 1.0  # seconds within which dice are of the same throw, if there is no count to go by


@dataclass(frozen=True)
class FilmedThrow:
    """A throw, and the frame at which it was reported."""

    frame: int
    faces: list[int]
    sure: bool
    trouble: Trouble | None = None

    def joined(self, rest: "FilmedThrow") -> "FilmedThrow":
        faces = sorted(self.faces + rest.faces)
        return FilmedThrow(rest.frame, faces, self.sure and rest.sure, self.trouble or rest.trouble)


def throws_in(shots: Iterable[Shot], reader: Reader, expect: int | None = None) -> Iterator[FilmedThrow]:
    held, held_at = None, 0.0
    for now, throw in _looks(shots, reader, expect):
        if held and (expect or now - held_at > ONE_THROW):
            yield held
            held = None
        if throw:
            held, held_at = held.joined(throw) if held else throw, now
    if held:
        yield held


def _looks(shots: Iterable[Shot], reader: Reader, expect: int | None) -> Iterator[tuple[float, FilmedThrow | None]]:
    """The time of each look at the film, and what it has brought."""
    watcher, index, now = None, 0, 0.0
    for index, (fetch, now) in enumerate(shots):
        if watcher is None:
            watcher = Watcher(Detector(reader), fetch(), now, fresh=True)
            watcher.await_throw(Awaited(0, expect))
        elif not watcher.dozes(now):
            yield now, _reported(watcher, watcher.see(fetch(), now), index, expect)
    if watcher is not None:
        yield now, _reported(watcher, watcher.finish(), index, expect)


def _reported(watcher: Watcher, sighting: Sighting | None, index: int, expect: int | None) -> FilmedThrow | None:
    if not (sighting and sighting.reading.dice):
        return None
    watcher.await_throw(Awaited(sighting.ticket + 1, expect))
    if not expect and sighting.concern is Concern.MOVED:  # with no count to go by, they are likelier old than new
        return None
    reading = sighting.reading
    return FilmedThrow(index, reading.faces, reading.sure(expect) and not sighting.concern, reading.trouble)
