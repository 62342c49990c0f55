"""The one road for every press, wired or from a phone: see whether it counts, and then do what it means."""

from dataclasses import dataclass

from hub.games.lines import line
from hub.games.moves import Move
from hub.games.refusals import Refused
from hub.games.seating import Who, sitter
from hub.games.view import Menu
from hub.referee.input.meanings import SeatMeanings
from hub.referee.input.timing import DoubleTapDetector, MashDetector, PressTiming
from hub.referee.presence import Presence
from hub.referee.press import Answer, Counts, Meaning, Press
from hub.table.table import Table


@dataclass(frozen=True)
class _LastSecret:
    """A seat's latest secret press, which may turn out to be the start of a hold."""

    began: float
    takes_back: Move | None


class Buttons:
    """Takes each press, drops it if it is late, early or doubled, and otherwise does what it means."""

    def __init__(self, table: Table, meanings: SeatMeanings, presence: Presence) -> None:
        self.meanings = meanings
        self._table = table
        self._presence = presence
        self._timing = PressTiming(table)
        self._double_taps = DoubleTapDetector()
        self._mashing = MashDetector()
        self._secret_presses: dict[int, _LastSecret] = {}

    @property
    def occasion(self) -> str:
        """What a phone sends back with a press."""
        return self._timing.occasion.name

    def are_ready(self, seat: int) -> bool:
        """Whether a phone's tap would count, or be taken for a late one."""
        return self._table.is_secret or self._timing.occasion.is_settled_for(seat, self._table.now)

    def advance(self, now: float) -> None:
        self._timing.notice(now)

    def menu(self, seat: int) -> Menu | None:
        if answers := self.meanings.answers_to_tap(seat):
            return answers.menu
        own = self._table.seat(seat) if self._table.playing else None
        return own.menu if own else None

    def choices(self, seat: int) -> list[Move]:
        """All that the seat's phone may tap, besides its two buttons."""
        menu = self.menu(seat)
        hand = self._table.step.view.hand if self._table.playing else None
        moves = [choice.move for choice in menu.choices] if menu else []
        return moves + hand.moves if hand and hand.who.seat == seat else moves

    def take(self, press: Press) -> None:
        """Raises StorageError if what it did cannot be saved. Only a phone's press can be refused."""
        self._timing.notice(self._table.now)
        began = self._table.now if press.began is None else press.began
        # A secret choice names its own meaning, so it cannot go stale.
        is_secret_choice = press.choice is not None and self._table.is_secret
        if not press.is_hold and self._timing.is_stale(press) and not is_secret_choice:
            raise Refused(line("refused.moved_on"))
        if press.choice is not None:
            self._choose(press.seat, press.choice)
        elif not press.is_hold and self._table.is_secret:
            self._take_secret(press, began)
        else:
            self._take_in_the_open(press, began)
        self._timing.notice(self._table.now, mover=press.seat)

    def _choose(self, seat: int, chosen: str) -> None:
        move = next((move for move in self.choices(seat) if move.choice_id == chosen), None)
        if move is None:
            raise Refused(line("refused.moved_on"))
        if isinstance(move, Answer) and (answers := self.meanings.answers_to_tap(seat)):
            _, do = answers.labelled[move.number]
            do()
        else:
            self._table.act(move)

    def _take_secret(self, press: Press, began: float) -> None:
        if self._double_taps.is_repeat(press, began, self._table.now, is_secret=True):
            return
        meaning = self._tapped(press)
        self._secret_presses[press.seat] = _LastSecret(began, meaning.takes_back)
        if meaning.do:
            meaning.do()

    def _take_in_the_open(self, press: Press, began: float) -> None:
        if self._mashing.is_resting(press.seat, self._table.now):
            return
        is_an_answer = False
        try:
            self._presence.pressed(press.seat)
            if press.is_hold:
                self._hold(press, began)
            else:
                is_an_answer = self._tap(press, began)
        except Refused:
            self._table.dialogue.tell(line("cannot"))
        if not is_an_answer and self._mashing.note_idle_press(press.seat, self._table.now):
            who = sitter(self._table.step.seating, press.seat) or Who(press.seat)
            self._table.dialogue.tell(line("rest", who=who).aside())

    def _tap(self, press: Press, began: float) -> bool:
        """Says whether it answered something."""
        meaning = self._tapped(press)
        is_repeat = self._double_taps.is_repeat(press, began, self._table.now, is_secret=False)
        if meaning.do is None or (is_repeat and meaning.counts is not Counts.EACH):
            return False
        if self._timing.is_early(press, meaning.counts, began):
            self._table.dialogue.bring_forward()
            if meaning.if_early:
                meaning.if_early()
            return False
        if self._timing.is_late(press, meaning.counts, began):
            return False
        meaning.do()
        return meaning.counts in (Counts.EACH, Counts.ONCE_HEARD)

    def _hold(self, press: Press, began: float) -> None:
        secret = self._secret_presses.pop(press.seat, None)
        has_counted = secret is not None and secret.began == began
        do = self.meanings.of_hold(press.seat, press.yes)
        if do is None:
            if not has_counted and not self._table.is_secret and not self._timing.is_stale(press):
                self._tap(press, began)  # it is only a slow finger
        elif not self._timing.is_late_hold(press, began):
            if has_counted and secret and secret.takes_back and self._table.is_secret:
                self._table.submit_secret(secret.takes_back)
            do()

    def _tapped(self, press: Press) -> Meaning:
        yes, no = self.meanings.of_taps(press.seat)
        return yes if press.yes else no
