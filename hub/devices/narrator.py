"""A person who reads the hub's lines aloud from their phone, and taps when each is said."""

from hub.language.announcer import LETTERS_A_SECOND

PATIENCE_SECONDS = 12  # beyond twice a line's likely length; then they are taken to have gone


class Narrator:
    """The person who narrates, if anybody does. They are known by `sender`, which no page is told."""

    def __init__(self) -> None:
        self.page: str | None = None  # by which their own page knows itself
        self.sender: str | None = None
        self.is_on = False  # a game that they can narrate is being played
        self.line_number = 0
        self.is_reading = False
        self._now = 0.0
        self._due = 0.0

    def take_over(self, page: str, sender: str) -> None:
        self.page = page
        self.sender = sender

    def step_down(self) -> None:
        self.page = None
        self.sender = None

    def give(self, text: str) -> None:
        self.line_number += 1
        self.is_reading = True
        self._due = self._now + 2 * len(text) / LETTERS_A_SECOND + PATIENCE_SECONDS

    def has_said(self, line_number: int) -> None:
        """A late or doubled tap is for a line that has gone."""
        if line_number == self.line_number:
            self.is_reading = False

    def advance(self, now: float) -> None:
        self._now = now
        if self.is_reading and now >= self._due:
            self.step_down()
