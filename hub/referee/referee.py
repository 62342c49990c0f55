"""Keep the table, the lobby, the buttons, the throws and the phones in step."""

from collections.abc import Callable

from hub.games.lines import Line, line
from hub.games.view import Light
from hub.language.catalogue import Catalogue
from hub.referee.input.buttons import Buttons
from hub.referee.input.gestures import Gestures
from hub.referee.input.meanings import SeatMeanings
from hub.referee.lobby.lobby import Lobby
from hub.referee.lobby.menu import SpokenMenu
from hub.referee.lobby.names import RememberedNames
from hub.referee.lobby.preferences import USUAL, TableLanguage, Volume
from hub.referee.lobby.starter import GameStarter
from hub.referee.phones.claims import SeatClaims
from hub.referee.phones.hosts import HostRequests
from hub.referee.phones.phones import Phones
from hub.referee.power import Power, PowerState
from hub.referee.presence import Presence
from hub.referee.throws.duplicates import EchoGuard
from hub.referee.throws.throws import Throws
from hub.store.journal import Journal
from hub.table.table import Equipment, Table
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
        has_wired_seats: bool = True,
    ) -> None:
        self.has_camera = True
        self.computers: tuple[int, ...] = ()
        self._has_wired_seats = has_wired_seats
        self.table = table
        self.throws = throws
        self.language = TableLanguage(table, journal, catalogue)
        self.power = Power(table, cut_power)
        self.phones = Phones(table, journal)
        self.claims = SeatClaims(table, self.phones)
        self.hosts = HostRequests(table)
        self.presence = Presence(table)
        self.volume = Volume(table.dialogue, journal, volume)
        self._regulars = RememberedNames(
            table, journal, strangers=lambda: catalogue.show(line("computer_names")).split()
        )
        starting = GameStarter(table, journal, self.presence)
        self._lobby = Lobby(
            table,
            SpokenMenu(table, starting, self._regulars, self.volume, self.language, self.power),
            starting,
            self.phones,
        )
        self.buttons = Buttons(table, SeatMeanings(table, self._lobby, throws, directions, self.power), self.presence)
        self.gestures = Gestures(table, self.buttons)
        self.echoes = EchoGuard(table)

    def advance(self, now: float) -> None:
        self._equip_table()
        self.table.advance(now)
        self.buttons.advance(now)
        self._regulars.advance()
        self.gestures.advance(now)
        self.echoes.advance(now)
        self.presence.advance(now)
        self.phones.advance()
        self.claims.advance(now)
        self._equip_table()
        if self.power.stage is PowerState.ON:
            self._lobby.advance(now)
        self.power.advance(now)
        self.table.advance(now)  # to begin whatever those have given it to say
        self.buttons.advance(now)

    @property
    def next_event(self) -> float | None:
        parts = (self.table, self.gestures, self._lobby, self.presence, self.claims)
        return soonest(*(part.next_event for part in parts))

    @property
    def lights(self) -> dict[int, Light]:
        if self.power.stage is not PowerState.ON:
            return {}
        if self.table.step.is_showing_seats:
            return {who.seat: "on" for who in self.presence.here}
        return self.table.lights

    @property
    def wired_lights(self) -> dict[int, Light]:
        """By the number of each seat's buttons."""
        return {self.table.step.buttons_at(seat): light for seat, light in self.lights.items()}

    def _equip_table(self) -> None:
        on_phones = tuple(sorted(self.phones.seats.values()))
        is_switching_off = self.power.stage is not PowerState.ON
        self.table.equipment = Equipment(
            on_phones, self.has_camera, self._has_wired_seats, is_switching_off, self.computers
        )
