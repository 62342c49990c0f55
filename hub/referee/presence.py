"""Know who is really at the table, and clear the seats of those who have gone."""

from collections.abc import Collection
from contextlib import suppress

from hub.errors import StorageError
from hub.games.moves import Abandon, Clear, Sit
from hub.games.seating import Who
from hub.table.table import Table

GONE_AFTER_SECONDS = 3 * 3600


class Presence:
    """Tracks who is really at the table.

    A sign of life is an open press, sitting down, or a game that starts or is played to its end.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._step = table.step
        self._last_sign: dict[Who, float] = {}
        self._switched_on: float | None = None

    @property
    def here(self) -> tuple[Who, ...]:
        """Those who would be in a game started from the seats."""
        self._follow_the_table()
        return tuple(who for who in self._table.step.seating if who in self._last_sign)

    @property
    def next_event(self) -> float | None:
        step = self._table.step
        if step.is_under_way or self._table.storage_fault:
            return None
        return min(map(self._gone_at, step.seating), default=None)

    def advance(self, now: float) -> None:
        if self._switched_on is None:
            self._switched_on = now
        self._follow_the_table()
        if self.next_event is not None and now >= self.next_event:
            with suppress(StorageError):
                self._clear([who for who in self._table.step.seating if now >= self._gone_at(who)])

    def vouch_for(self, seats: Collection[int]) -> None:
        self._last_sign |= {who: self._table.now for who in self._table.step.seating if who.seat in seats}

    def pressed(self, seat: int) -> None:
        """The first press after switching on clears the wired seats: whoever sits there now may be anyone."""
        table = self._table
        if not table.step.is_under_way:
            self._follow_the_table()
            absent = [who for who in table.step.seating if who not in self._last_sign]
            self._clear([who for who in absent if who.seat not in table.equipment.on_phones])
        self.vouch_for([seat])

    def _follow_the_table(self) -> None:
        before = self._step
        step = self._step = self._table.step
        if step is before:
            return
        has_started = step.game_number != before.game_number
        is_played_out = before.is_under_way and not step.is_under_way and not isinstance(step.move, Abandon)
        seats = [who.seat for who in step.seating if has_started or is_played_out or who not in before.seating]
        self.vouch_for([*seats, step.move.seat] if isinstance(step.move, Sit) else seats)
        self._last_sign = {who: at for who, at in self._last_sign.items() if who in step.seating}

    def _gone_at(self, who: Who) -> float:
        return self._last_sign.get(who, self._switched_on or 0.0) + GONE_AFTER_SECONDS

    def _clear(self, gone: list[Who]) -> None:
        if gone:
            self._table.submit(Clear(tuple(who.seat for who in gone)))
