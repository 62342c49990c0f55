"""Between games: people sit down, and once nobody has for a while, the menu opens."""

from enum import Enum, auto
from functools import partial

from hub.games.lines import line
from hub.games.moves import Abandon, Clear, Sit, Stand
from hub.games.seating import sitter
from hub.referee.lobby.menu import SpokenMenu
from hub.referee.lobby.starter import GameStarter
from hub.referee.phones.phones import Phones
from hub.referee.press import NO_MEANINGS, Counts, Meaning, Meanings
from hub.table.dialogue import Question
from hub.table.table import Table

GATHERING_SECONDS = 4.0  # of quiet, after someone sits or stands
AFTER_A_GAME_SECONDS = 2.0


class LobbyState(Enum):
    """Where the lobby has got to."""

    PLAYING = auto()
    RESULT = auto()  # a game or a drill has ended, and late presses from it do nothing
    GATHERING = auto()
    CHOOSING = auto()  # the menu is open, or a YES would open it


class Lobby:
    """The table between games.

    Nothing starts while people are still sitting down: whoever comes or goes closes the menu.
    """

    def __init__(self, table: Table, menu: SpokenMenu, starting: GameStarter, phones: Phones) -> None:
        self._phones = phones
        self.next_event: float | None = None
        self._table = table
        self._dialogue = table.dialogue
        self._menu = menu
        self._starting = starting
        self._stage = LobbyState.PLAYING if table.step.is_under_way else LobbyState.GATHERING
        self._step = table.step
        self._has_sat_by_button = False
        self._counted = 0  # how many the table was last told there are

    def is_seated(self, seat: int) -> bool:
        return sitter(self._table.step.seating, seat) is not None

    def advance(self, now: float) -> None:
        if self._table.step is not self._step:
            self._follow_the_table()
        is_waiting = self._stage in (LobbyState.RESULT, LobbyState.GATHERING)
        if not is_waiting or not self._dialogue.is_quiet or self._dialogue.question:
            self.next_event = None
        elif self.next_event is None:
            self.next_event = now + (GATHERING_SECONDS if self._stage is LobbyState.GATHERING else AFTER_A_GAME_SECONDS)
        elif now >= self.next_event:
            self._open_menu()

    def meanings(self, seat: int) -> Meanings:
        """While no question is open, and for an empty seat always."""
        if not self.is_seated(seat):
            return Meaning(line("button.sit"), partial(self._sit, seat), Counts.ALWAYS), Meaning()
        if self._stage in (LobbyState.PLAYING, LobbyState.RESULT):
            return NO_MEANINGS
        stand = Meaning(line("button.stand"), partial(self._table.submit, Stand(seat)))
        if self._stage is LobbyState.GATHERING or not self._has_a_menu:
            return Meaning(), stand
        return Meaning(line("button.hear_games"), self._ask_for_menu), stand

    def ask_to_stand(self, seat: int) -> None:
        asking = line("ask.stand", who=sitter(self._table.step.seating, seat))
        self._dialogue.ask(Question(asking, partial(self._table.submit, Stand(seat)), seat=seat))

    @property
    def _has_a_menu(self) -> bool:
        """Where everyone came by the page, its host chooses the game."""
        return self._table.equipment.has_wired_seats or self._has_sat_by_button

    def _sit(self, seat: int) -> None:
        self._has_sat_by_button = True
        self._table.submit(Sit(seat))

    def _follow_the_table(self) -> None:
        before = self._step
        step = self._step = self._table.step
        self.next_event = None
        if step.is_under_way:
            self._stage = LobbyState.PLAYING
        elif step.has_just_ended:
            self._stage = LobbyState.RESULT
        elif isinstance(step.move, Clear):
            self._stage = LobbyState.CHOOSING  # in silence: it may be the middle of the night
        elif not self._dialogue.question:  # else the menu itself has given somebody a name
            self._stage = LobbyState.GATHERING
        is_proper_game = step.rules is not None and not step.rules.is_drill
        if is_proper_game or isinstance(step.move, Abandon) or step.seating != before.seating:
            self._starting.forget()

    def _ask_for_menu(self) -> None:
        if len(self._starting.players) == 1:
            self._menu.open_for_one()
        else:
            self._open_menu()

    def _open_menu(self) -> None:
        self._stage = LobbyState.CHOOSING
        self.next_event = None
        if away := [who for who in self._starting.players if who.seat in self._phones.away]:
            self._dialogue.tell(line("phone.away", players=away))
        if not self._has_a_menu:
            return
        here = len(self._starting.players)
        if here < 2:
            self._dialogue.advise(line("lobby.more") if here else line("lobby.empty"))
            return
        if here != self._counted:
            self._counted = here
            self._dialogue.tell(line("lobby.count", count=here))
        if not self._starting.ask_to_go_on():
            self._menu.open()
