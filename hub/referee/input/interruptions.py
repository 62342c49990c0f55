"""Undoing, joining, leaving and ending from the seats. No one seat can spoil a game for the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from hub.games.lines import Line, line
from hub.games.moves import Abandon, Join, Leave, Move, Undo
from hub.games.seating import Who, sitter
from hub.referee.power import Power
from hub.referee.throws.mending import undo_and_guess
from hub.table.dialogue import Question
from hub.table.plan import last_deed
from hub.table.table import Table


class Interruptions:
    """Asks the table about undoing, joining, leaving and ending.

    In a game for little ones these are for the grown-up's seat, or for the page if there is none.
    """

    def __init__(self, table: Table, power: Power) -> None:
        self._power = power
        self._table = table
        self._dialogue = table.dialogue

    def may_ask(self, seat: int) -> bool:
        return seat == self._grown_up if self._table.step.is_for_little_ones else self._table.has_a_say(seat)

    def may_pause(self, seat: int) -> bool:
        return self.may_ask(seat) or (self._table.is_spectator(seat) and not self._table.step.is_for_little_ones)

    def may_resume(self, seat: int) -> bool:
        """A game can pause by itself, so some seat must always be able to go on."""
        return self.may_pause(seat) or (self._grown_up is None and self._table.has_a_say(seat))

    @property
    def _grown_up(self) -> int | None:
        grown_up = self._table.step.grown_up
        return grown_up.seat if grown_up else None

    def ask_to_undo(self, seat: int, or_else: Callable[[], None] | None = None) -> None:
        """`or_else` is what the asker may have wanted instead."""

        def declined() -> None:
            if or_else and self._dialogue.answerer == seat:
                or_else()

        asking = line("ask.undo", deed=last_deed(self._table.step))
        if seat == self._grown_up:
            self._dialogue.ask(Question(asking, partial(self._do, Undo(), seat), declined, seat=seat))
        else:
            self._ask_another(asking, Undo(), seat, declined)

    def offer_ways_out(self, seat: int) -> None:
        """First to leave, then to end the game, and then to switch off and go on another day."""
        step = self._table.step
        leaver = next((one.who for one in step.view.players if one.who.seat == seat), Who(seat))
        let_end = partial(self._ask_another, line("ask.let_end"), Abandon(), seat)
        confirm = partial(self._power.confirm, is_alone=len(step.seating) == 1)
        off = Question(line("power.ask_in_a_game"), confirm, seat=seat)
        ask_off = partial(self._dialogue.ask, off) if self._power.can_switch_off else None
        ask_to_end = partial(self._dialogue.ask, Question(line("ask.end", who=leaver), let_end, ask_off, seat=seat))
        if "leave" not in step.view.moves or not self._table.has_a_say(seat):
            ask_to_end()
            return
        ask_leave = partial(self._ask_another, line("ask.let_leave", who=leaver), Leave(seat), seat)
        self._dialogue.ask(Question(line("ask.leave", who=leaver), ask_leave, ask_to_end, seat=seat))

    def ask_to_join(self, seat: int) -> None:
        """Whoever has left may be coming back, and has their score again under their own name."""
        step = self._table.step
        waiting = sitter(step.seating, seat)
        seated = {who.name for who in step.seating}
        leavers = [one.who for one in step.view.players if one.who.name and one.who.name not in seated]
        leavers.sort(key=lambda who: who.seat != seat)
        self._offer_names(waiting or Who(seat), [] if waiting else leavers)

    def _offer_names(self, newcomer: Who, leavers: Sequence[Who]) -> None:
        seat = newcomer.seat
        step = self._table.step
        answerer = self._grown_up or seat
        if leavers:
            asking = line("ask.rejoin", who=leavers[0])
            join = partial(self._table.submit, Join(seat, leavers[0].name))
            self._dialogue.ask(Question(asking, join, partial(self._offer_names, newcomer, leavers[1:]), seat=answerer))
            return
        asking = line("ask.join", who=newcomer)
        if answerer != seat:
            asking = line("ask.let_join", starter=sitter(step.seating, answerer), who=newcomer)
        join = partial(self._table.submit, Join(seat, newcomer.name))
        self._dialogue.ask(Question(asking, join, seat=answerer))

    def _ask_another(self, asking: Line, move: Move, asker: int, no: Callable[[], None] | None = None) -> None:
        do = partial(self._do, move, asker)
        undone = self._table.step.undoes if isinstance(move, Undo) else None
        leaver = undone.seat if isinstance(undone, Leave) else None
        self._dialogue.ask(Question(asking, do, no, hint=line("hint.another_seat"), asker=asker, leaver=leaver))

    def _do(self, move: Move, asker: int) -> None:
        if isinstance(move, Undo):
            undo_and_guess(self._table, (asker, self._dialogue.answerer or asker))
        else:
            self._table.submit(move)
