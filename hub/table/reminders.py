"""Remind the table of a forgotten turn, less and less often."""

from hub.games.lines import Line
from hub.table.dialogue import Dialogue

FIRST_SECONDS = 30  # of quiet; each later wait is twice the last
MOST_REMINDERS = 6  # by then the table has been left, perhaps for the night


class Reminders:
    """Reminds a player who keeps the table waiting. Anything that the hub says starts the wait again."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.next_event: float | None = None
        self._dialogue = dialogue
        self._given = 0

    def begin_again(self) -> None:
        self._given = 0
        self.next_event = None

    def advance(self, now: float, reminder: Line | None) -> None:
        if reminder is None or not self._dialogue.is_quiet or self._given == MOST_REMINDERS:
            self.next_event = None
        elif self.next_event is None:
            self.next_event = now + FIRST_SECONDS * 2**self._given
        elif now >= self.next_event:
            self._given += 1
            self.next_event = None
            self._dialogue.remind(reminder)
            self._dialogue.advance(now)
