"""Run the watcher over a film on the film's own clock."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from vision.arrays import Frame
from vision.reader.reader import Reader
from vision.tray.watcher import Awaited, Sighting, Watcher


@dataclass(frozen=True)
class FilmedThrow:
    frame: int
    faces: list[int]
    sure: bool


def throws_in(
    frames: Iterable[tuple[Frame | Callable[[], Frame], float]], reader: Reader, expect: int | None = None
) -> Iterator[FilmedThrow]:
    def filmed(sighting: Sighting, index: int) -> FilmedThrow:
        watcher.await_throw(Awaited(sighting.ticket + 1, expect))
        return FilmedThrow(index, sighting.reading.faces, sighting.reading.sure(expect) and not sighting.catch)

    watcher, index = Watcher(reader, fresh=True), 0
    watcher.await_throw(Awaited(0, expect))
    for index, (frame, now) in enumerate(frames):
        if watcher.lookout.dozes(now):
            continue
        if sighting := watcher.see(frame() if callable(frame) else frame, now):
            yield filmed(sighting, index)
    if sighting := watcher.finish():
        yield filmed(sighting, index)
