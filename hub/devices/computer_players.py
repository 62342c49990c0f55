"""Computer players for the virtual table. Each game says what its own do; here they sit down and press."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from hub.errors import StorageError
from hub.games.lines import line
from hub.games.moves import Clear, Move, Sit, Stand, Throw
from hub.games.refusals import Refused
from hub.games.seating import SEATS, Who, sitter
from hub.games.view import SeatView
from hub.language.catalogue import Catalogue
from hub.referee.press import Press
from hub.referee.referee import Referee
from hub.store.journal import Journal
from hub.table.table import LOT_BITS, Table
from vision.capture.sources import TraySource

THINK_AGAIN_SECONDS = 5.0  # if what they did has not moved the game on


@dataclass(frozen=True)
class _PlannedMove:
    """What a computer player has made up its mind to do, and when."""

    at: float
    seat: int
    move: Move


class ComputerPlayers:
    """The computer players at the table.

    They can do only what a seat's buttons and menu offer. With no rendered tray, they throw by lot.
    A game with one of them, or with a rendered throw, is a trial. Unless they `are_welcome`, they only finish theirs.
    """

    def __init__(
        self,
        table: Table,
        journal: Journal,
        catalogue: Catalogue,
        tray: Callable[[], TraySource | None],
        lots: Random,
        *,
        are_welcome: bool = True,
    ) -> None:
        self.are_welcome = are_welcome
        self._table = table
        self._journal = journal
        self._catalogue = catalogue
        self._tray = tray
        self._lots = lots
        self._players = {Who(*who) for who in journal.note("bots").get("players", [])}
        self._prompt_number: int | None = None
        self._thrown_for: int | None = None  # the number of the prompt
        self._plans: list[_PlannedMove] = []
        self._think_at = 0.0

    @property
    def seats(self) -> list[int]:
        return [who.seat for who in self._table.step.seating if self._table.step.by_buttons(who) in self._players]

    def fill(self, players: int) -> None:
        """Seat or unseat computer players until the table has so many."""
        table = self._table
        if table.step.is_under_way:
            raise Refused(line("refused.computers_in_a_game"))
        while len(table.step.seating) > players and self.seats:
            table.submit(Stand(self.seats[-1]))
        while len(table.step.seating) < players:
            self._seat_one()
        table.dialogue.drop_all()

    def throw(self) -> None:
        """For whoever is to throw, person or computer."""
        due = self._table.due
        tray = self._tray()
        if tray is None:
            raise Refused(line("refused.no_rendered_tray"))
        if due is None:
            raise Refused(line("refused.no_throw_due"))
        if not tray.busy or self._thrown_for != self._table.prompt_number:  # a film goes on after its dice are scored
            self._journal.mark_as_trial()
            self._thrown_for = self._table.prompt_number
            tray.throw(due.count)

    def update(self, referee: Referee, now: float) -> None:
        table = self._table
        with suppress(StorageError):  # it is tried again at the next tick
            self._keep_apart_from_real_games()
        referee.computers = tuple(self.seats)
        referee.presence.vouch_for(referee.computers)
        if self._prompt_number != table.prompt_number:
            self._prompt_number = table.prompt_number
            self._plans = []
            self._think_at = now
        if not table.playing or not table.dialogue.is_quiet:
            return
        if not self._plans and now >= self._think_at:
            self._plans = sorted(self._thought_up(now), key=lambda planned: planned.at)
            self._think_at = max((planned.at for planned in self._plans), default=now) + THINK_AGAIN_SECONDS
        if self._plans and now >= self._plans[0].at:
            with suppress(Refused, StorageError):
                self._run(self._plans.pop(0), referee)

    def _keep_apart_from_real_games(self) -> None:
        table = self._table
        if self.seats and table.step.is_under_way:
            self._journal.mark_as_trial()
        elif self.seats and not self.are_welcome and not table.storage_fault:
            table.submit(Clear(tuple(self.seats)))
        elif not self.seats and self._players and not table.step.undoes:
            self._journal.mend_past()  # an earlier release's trials are told by these players
            self._keep(set())  # or a person with that name would be taken for one

    def _keep(self, players: set[Who]) -> None:
        self._journal.keep_note("bots", {"players": [[who.seat, who.name] for who in players]})
        self._players = players

    def _seat_one(self) -> None:
        seating = self._table.step.seating
        seat = next(seat for seat in SEATS if sitter(seating, seat) is None)
        newcomers = (Who(seat, name) for name in self._catalogue.show(line("computer_names")).split())
        newcomer = next(new for new in newcomers if not any(new.is_namesake_of(who) for who in seating))
        known_as = self._table.step.by_buttons(newcomer)
        self._keep({who for who in self._players if who.seat != known_as.seat} | {known_as})
        self._table.submit(Sit(seat, newcomer.name))

    def _thought_up(self, now: float) -> list[_PlannedMove]:
        table = self._table
        plans = []
        for seat in self.seats:
            own = table.seat(seat)
            lot = self._lots.getrandbits(LOT_BITS)
            if own and table.playing and (intent := table.playing.bot(table.step.view, seat, own, lot)):
                plans.append(_PlannedMove(now + intent.seconds, seat, intent.move))
        return plans

    def _run(self, planned: _PlannedMove, referee: Referee) -> None:
        own = self._table.seat(planned.seat)
        due = self._table.due
        if planned.move == Throw(()) and self._tray():
            self.throw()
        elif planned.move == Throw(()) and due:
            self._table.submit(Throw(tuple(self._lots.choices(range(1, 7), k=due.count))))
        elif own and not self._table.dialogue.question:
            referee.buttons.take(_press_for(planned, own))


def _press_for(planned: _PlannedMove, own: SeatView) -> Press:
    if planned.move in (own.yes.does, own.no.does):
        return Press(planned.seat, yes=planned.move == own.yes.does)
    return Press(planned.seat, choice=planned.move.choice_id)
