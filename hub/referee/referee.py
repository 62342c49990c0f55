"""Keep the table, the lobby, the buttons, the throws and the phones in step."""

from collections.abc import Callable

from hub.games.lines import Line, line
from hub.games.view import Light
from hub.language.catalogue import Catalogue
from hub.referee.buttons import Buttons
from hub.referee.claims import Claims
from hub.referee.echoes import EchoGuard
from hub.referee.gestures import Gestures
from hub.referee.hosts import Hosts
from hub.referee.language import TableLanguage
from hub.referee.lobby import Lobby
from hub.referee.meanings import SeatMeanings
from hub.referee.menu import Menu
from hub.referee.names import Regulars
from hub.referee.phones import Phones
from hub.referee.power import Power, Stage
from hub.referee.presence import Presence
from hub.referee.starting import Starting
from hub.referee.throws import Throws
from hub.referee.volume import USUAL, Volume
from hub.store.journal import Journal
from hub.table.table import Table
from hub.table.timers import soonest


class Referee:
    """All of a hub that needs no thread: it is given the time, presses and sightings."""

    def __init__(
        self,
        table: Table,
        throws: Throws,
        journal: Journal,
        catalogue: Catalogue,
        directions: Callable[[], list[Line]],
        volume: int = USUAL,
        cut_power: Callable[[], None] | None = None,
    ) -> None:
        self.table = table
        self.throws = throws
        self.language = TableLanguage(table, journal, catalogue)
        self.power = Power(table, cut_power)
        self.phones = Phones(table, journal)
        self.claims = Claims(table, self.phones)
        self.hosts = Hosts(table)
        self.presence = Presence(table)
        self.volume = Volume(table.dialogue, journal, volume)
        self._regulars = Regulars(table, journal, strangers=lambda: catalogue.show(line("computer_names")).split())
        starting = Starting(table, journal, self.presence)
        self._lobby = Lobby(
            table, Menu(table, starting, self._regulars, self.volume, self.language, self.power), starting
        )
        self.buttons = Buttons(table, SeatMeanings(table, self._lobby, throws, directions, self.power), self.presence)
        self.gestures = Gestures(table, self.buttons)
        self.echoes = EchoGuard(table)

    def advance(self, now: float) -> None:
        self.table.advance(now)
        self.buttons.advance(now)
        self._regulars.advance()
        self.gestures.advance(now)
        self.echoes.advance(now)
        self.presence.advance(now)
        self.phones.advance(now)
        if self.power.stage is Stage.ON:
            self._lobby.advance(now)
        self.power.advance(now)
        self.table.advance(now)  # to begin whatever those have given it to say
        self.buttons.advance(now)

    @property
    def next_event(self) -> float | None:
        parts = (self.table, self.gestures, self._lobby, self.presence)
        return soonest(*(part.next_event for part in parts))

    @property
    def lights(self) -> dict[int, Light]:
        if self.power.stage is not Stage.ON:
            return {}
        if self.table.step.is_showing_seats:
            return {who.seat: "on" for who in self.presence.here}
        return self.table.lights

    @property
    def wired_lights(self) -> dict[int, Light]:
        """By the number of each seat's buttons."""
        return {self.table.step.buttons_at(seat): light for seat, light in self.lights.items()}
