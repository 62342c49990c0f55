"""Games that can no longer be undone. Each keeps its last step, which is all that its recap and records need."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hub.store.ledger import LOSS, Ledger, size_of
from hub.store.packing import squeezed, unsqueezed

GAME = "game:"


@dataclass(frozen=True)
class Kept:
    """A game as it is stored."""

    number: int
    day: str
    last_step: str  # as JSON


class Past:
    """Its files are first read when they are needed, so that a hub starts as quickly with many games as with none."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._ledger: Ledger | None = None

    @property
    def ledger(self) -> Ledger:
        self._ledger = self._ledger or Ledger(self._paths)
        return self._ledger

    @property
    def kept_aside(self) -> list[str]:
        return self._ledger.kept_aside if self._ledger else []

    @property
    def has_lost_some(self) -> bool:
        return LOSS in self.ledger.entries

    @property
    def copies_differ(self) -> bool:
        """As far as can be told without reading them."""
        return len({size_of(path) for path in self._paths}) > 1

    def mend(self) -> None:
        if self.ledger.entries or self.ledger.damaged:
            self.ledger.mend()

    def newest_first(self) -> Iterator[Kept]:
        numbers = [int(name.removeprefix(GAME)) for name in self.ledger.entries if name.startswith(GAME)]
        return (self._kept(number) for number in sorted(numbers, reverse=True))

    def add(self, games: Sequence[Kept], untouched: Mapping[str, str]) -> None:
        """`untouched` are entries that this release cannot read, and so may not drop."""
        self.ledger.put({**entries_of(games), **untouched})

    def _kept(self, number: int) -> Kept:
        day, last_step = unsqueezed(self.ledger.entries[f"{GAME}{number}"]).split("\n", 1)
        return Kept(number, day, last_step)


def entries_of(games: Sequence[Kept]) -> dict[str, str]:
    return {f"{GAME}{game.number}": squeezed(f"{game.day}\n{game.last_step}") for game in games}
