"""Notice a throw that two people both enter, so that it does not count for the next player too."""

from math import inf

from hub.games.lines import line
from hub.games.moves import UNNOTED, Throw
from hub.games.refusals import Refused
from hub.games.view import Thrown
from hub.table.table import Table

ECHO_SECONDS = 10


class EchoGuard:
    """Refuses, once, a throw that is like the one that somebody else, or the camera, has just entered."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last = table.step.view.last
        self._scored_at = -inf
        self._now = 0.0
        self._knowing: set[str] = set()  # who entered the last throw, or has been told of it

    def advance(self, now: float) -> None:
        self._now = now
        step = self._table.step
        if step.view.last != self._last:
            self._last = step.view.last
            self._scored_at = now if isinstance(step.move, Throw) else -inf
            self._knowing = set()

    def check(self, throw: Throw, sender: str) -> None:
        due = self._table.due
        is_fresh = self._now - self._scored_at < ECHO_SECONDS
        if due and self._last and is_fresh and sender not in self._knowing and _is_like(throw, self._last):
            self._knowing.add(sender)
            raise Refused(line("refused.entered_already", thrower=self._last.who, who=due.who))

    def note_sender(self, sender: str) -> None:
        """Of the throw that has just been scored."""
        self.advance(self._now)
        self._knowing.add(sender)


def _is_like(throw: Throw, last: Thrown) -> bool:
    """A face that nobody noted may have been any that is not counted."""
    if not throw.faces:
        counts = [(getattr(throw, one.field) or 0, last.faces.count(one.face)) for one in last.counted]
        return bool(counts) and all(given == thrown for given, thrown in counts)
    if UNNOTED in last.faces:
        counted = [one.face for one in last.counted]
        return sorted(face if face in counted else UNNOTED for face in throw.faces) == sorted(last.faces)
    return sorted(throw.faces) == sorted(last.faces)
