"""Tell identical devices apart, by asking a player to press."""

from collections.abc import Mapping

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

    @property
    def asked(self) -> Who | None:
        """The player whose press is waited for."""
        return self._wanted[2] if self._wanted else None

    def follow(self, players: Mapping[int, Who]) -> None:
        """Ask about the next device that is undecided."""
        choices = (known for choices in self._roster.undecided.values() for known in choices)
        pairs = ((known, pair) for known in choices for pair in known.pairs if pair.number in players)
        wanted = next(((known, pair, players[pair.number]) for known, pair in pairs), None)
        if wanted != self._wanted:
            self._wanted = wanted
            if self._is_asking:
                self._dialogue.withdraw_question()
            self.ask()

    def pressed(self, source: Input, key: int, now: float) -> Known | None:
        """Which an undecided device has shown itself to be, if any."""
        if self._wanted is None or not self._is_asking:
            self.ask()
            return None
        known, pair, _ = self._wanted
        is_answer = known in self._roster.undecided[source] and key == pair.yes and self._dialogue.was_heard_by(now)
        return known if is_answer else None

    def ask(self) -> None:
        question = self._dialogue.question
        if self.asked and (question is None or question.is_menu) and not self._table.is_secret:
            asking = line("usb.which", who=self.asked)
            self._question = Question(asking, lambda: None, hint=None, among=NO_SEAT, seconds=PATIENCE_SECONDS)
            self._dialogue.ask(self._question)

    @property
    def _is_asking(self) -> bool:
        return self._question is not None and self._dialogue.question is self._question
