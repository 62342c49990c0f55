"""Decide whether a press answers what is being asked now, or something earlier, or something not yet heard."""

from dataclasses import dataclass
from math import inf

from hub.referee.press import Counts, Press
from hub.table.table import Table

SLOWEST_REACTION = 2.1


@dataclass(frozen=True)
class Occasion:
    """A stretch of time in which the buttons keep their meaning."""

    key: object
    name: str = ""  # by which a phone says what it was showing
    since: float = -inf
    mover: int | None = None  # the seat whose press began it, which cannot be late for the last one

    def is_settled_for(self, seat: int, at: float) -> bool:
        """Whether a press at that time cannot have been meant for the occasion before."""
        return at >= self.since + (0 if seat == self.mover else SLOWEST_REACTION)


class Hearing:
    """Taps go by the prompt and the question. Holds go only by whether the game is paused."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._count = 0
        self.occasion = Occasion(self._key(), self._name())
        self._pause = Occasion(table.step.paused)

    def notice(self, now: float, mover: int | None = None) -> None:
        """Call it after anything that may have moved the table on."""
        if self._key() != self.occasion.key:
            self._count += 1
            self.occasion = Occasion(self._key(), self._name(), now, mover)
        if self._table.step.paused != self._pause.key:
            self._pause = Occasion(self._table.step.paused, since=now, mover=mover)

    def is_stale(self, press: Press) -> bool:
        return press.shown not in (None, self.occasion.name)

    def is_late(self, press: Press, counts: Counts, began: float) -> bool:
        return counts is not Counts.ALWAYS and not self.occasion.is_settled_for(press.seat, began)

    def is_early(self, press: Press, counts: Counts, began: float) -> bool:
        return counts is Counts.ONCE_HEARD and press.shown is None and not self._table.dialogue.was_heard_by(began)

    def is_late_hold(self, press: Press, began: float) -> bool:
        """Two people who ask for a pause, or for its end, get it once."""
        return not self._pause.is_settled_for(press.seat, began)

    def _key(self) -> object:
        return self._table.prompt_number, self._table.dialogue.question

    def _name(self) -> str:
        return f"{self._table.step.moment}.{self._count}"  # the count alone starts again with the hub
