"""Tell identical devices apart, by asking a player to press."""

from collections.abc import Mapping, Sequence

from hardware.seats.usb.inputs import Input
from hub.devices.usb_seats.roster import Known, Pair, Roster
from hub.devices.usb_seats.teacher import NO_SEAT
from hub.games.lines import line
from hub.games.seating import Who
from hub.table.dialogue import Question
from hub.table.table import Table

PATIENCE_SECONDS = 60


class TwinSorter:
    """Asks one player at a time for a YES. The device that it comes from is that player's.

    `players` are those who need their buttons, by the buttons' numbers.
    """

    def __init__(self, table: Table, roster: Roster) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._roster = roster
        self._wanted: tuple[Known, Pair, Who] | None = None
        self._question: Question | None = None

    def follow(self, players: Mapping[int, Who]) -> None:
        """Ask about the next device that is undecided."""
        choices = (known for choices in self._roster.undecided.values() for known in choices)
        pairs = ((known, pair) for known in choices for pair in known.pairs if pair.number in players)
        wanted = next(((known, pair, players[pair.number]) for known, pair in pairs), None)
        if wanted != self._wanted:
            self._wanted = wanted
            if self._is_asking:
                self._dialogue.withdraw_question()
            self._ask()

    def pressed(self, source: Input, key: int, now: float) -> Known | None:
        """Which an undecided device has shown itself to be, if any."""
        if self._wanted is None or not self._is_asking:
            self._ask()
            return None
        known, pair, _ = self._wanted
        is_answer = known in self._roster.undecided[source] and key == pair.yes and self._dialogue.was_heard_by(now)
        return known if is_answer else None

    def check_plugs(self, unchecked: Sequence[Known], players: Mapping[int, Who]) -> None:
        """A game with secrets has come back, and its handsets may have been packed away since.

        Twins go by their ports meanwhile, so a table that has touched nothing may just go on.
        """
        if not unchecked:
            return
        known, *others = unchecked
        at = next((at for at, pair in enumerate(known.pairs) if pair.number in players), None)
        twins = [other for other in unchecked if other.model == known.model and len(other.pairs) == len(known.pairs)]
        if at is None or len(twins) == 1:
            self.check_plugs(others, players)
            return
        by_seat = {self._table.step.seat_with(twin.pairs[at].number): twin for twin in twins if twin.pairs[at].number}

        def take_answer() -> None:
            self._roster.swap(known, by_seat[self._dialogue.answerer or 0])
            self.check_plugs(others, players)

        asking = line("usb.which", who=players[known.pairs[at].number])
        self._dialogue.ask(Question(asking, take_answer, hint=None, among=tuple(by_seat), seconds=PATIENCE_SECONDS))

    @property
    def _is_asking(self) -> bool:
        return self._question is not None and self._dialogue.question is self._question

    def _ask(self) -> None:
        question = self._dialogue.question
        if self._wanted and (question is None or question.is_menu) and not self._table.is_secret:
            asking = line("usb.which", who=self._wanted[2])
            self._question = Question(asking, lambda: None, hint=None, among=NO_SEAT, seconds=PATIENCE_SECONDS)
            self._dialogue.ask(self._question)
