"""Keep the table, the lobby, the throws and the phones in step."""

from collections.abc import Callable

from hub.games.view import Light
from hub.referee.buttons import Buttons
from hub.referee.gestures import Gestures
from hub.referee.lobby import Lobby
from hub.referee.phones import Phones
from hub.referee.throws import Throws
from hub.table.table import Table
from hub.table.timers import soonest


class Referee:
    """All of a hub that needs no thread: it is given the time, presses and sightings."""

    def __init__(self, table: Table, throws: Throws, phones: Phones, address: Callable[[], str | None]) -> None:
        self.table = table
        self.throws = throws
        self.phones = phones
        self._lobby = Lobby(table)
        self.buttons = Buttons(table, self._lobby, throws, address)
        self.gestures = Gestures(self.buttons)

    def advance(self, now: float) -> None:
        self.table.advance(now)
        self.gestures.advance(now)
        self._lobby.advance(now)
        self.phones.advance()
        self.table.advance(now)  # to begin whatever those have given it to say

    @property
    def next_event(self) -> float | None:
        return soonest(self.table.next_event, self.gestures.next_event, self._lobby.next_event)

    @property
    def lights(self) -> dict[int, Light]:
        if self._lobby.is_showing_seats:
            return {who.seat: "on" for who in self.table.step.seating}
        return self.table.lights
