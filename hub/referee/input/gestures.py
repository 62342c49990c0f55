"""Turn a wired button's edges into presses."""

from contextlib import suppress
from dataclasses import dataclass

from hub.errors import StorageError
from hub.referee.input.buttons import Buttons
from hub.referee.press import Press
from hub.table.table import Table

HOLD_SECONDS = 1.5


@dataclass(frozen=True)
class _Down:
    """A button that is down, and may yet be a hold."""

    at: float
    has_counted: bool


class Gestures:
    """Turns a wired button's edges into taps and holds.

    A tap counts as it is released. A secret one counts as it goes down, which ties it to the name being called.
    """

    def __init__(self, table: Table, buttons: Buttons) -> None:
        self._table = table
        self._buttons = buttons
        self._down: dict[tuple[int, bool], _Down] = {}

    @property
    def next_event(self) -> float | None:
        return min((down.at + HOLD_SECONDS for down in self._down.values()), default=None)

    def edge(self, buttons: int, yes: bool, is_down: bool, now: float) -> None:
        """`buttons` is the pair's number, as it is wired."""
        seat = self._table.step.seat_with(buttons)
        is_secret = self._table.is_secret
        if is_down:
            self._down[seat, yes] = _Down(now, has_counted=is_secret)
            if is_secret:
                self._take(Press(seat, yes, began=now))
            return
        down = self._down.pop((seat, yes), None)
        if down and not down.has_counted and not is_secret:
            self._take(Press(seat, yes, began=down.at))

    def advance(self, now: float) -> None:
        for (seat, yes), down in list(self._down.items()):
            if now >= down.at + HOLD_SECONDS:
                del self._down[seat, yes]
                self._take(Press(seat, yes, is_hold=True, began=down.at))

    def forget(self) -> None:
        """The seats have failed: presses under way will never be released."""
        self._down.clear()

    def _take(self, press: Press) -> None:
        with suppress(StorageError):  # the table has said so
            self._buttons.take(press)
