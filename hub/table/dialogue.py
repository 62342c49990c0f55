"""What the hub is saying to the table: news, the standing prompt, and the open question."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hub.games.lines import Line
from hub.language.announcer import Announcer
from hub.table.timers import soonest

VOID_WHEN_PLAY_MOVES = ("tray.", "paused")  # to obey one of these afterwards would be wrong


@dataclass(frozen=True, eq=False)
class Question:
    """Takes over the buttons until it is answered, lapses, or the game moves on."""

    line: Line
    yes: Callable[[], None]
    no: Callable[[], None] | None = None
    seat: int | None = None  # the only one that may answer, and only once it has been heard
    seconds: float | None = 20


class Dialogue:
    """Everything that the hub says goes through here."""

    def __init__(self, announcer: Announcer) -> None:
        self.question: Question | None = None
        self._announcer = announcer
        self._standing_prompt: tuple[Line, ...] = ()
        self._question_lapses: float | None = None
        self._now = 0.0

    @property
    def is_quiet(self) -> bool:
        return self._announcer.is_quiet

    @property
    def next_event(self) -> float | None:
        return soonest(self._announcer.until, self._question_lapses if self.question else None)

    def advance(self, now: float) -> None:
        self._now = now
        self._announcer.advance(now)
        if self.question is None or self.question.seconds is None:
            return
        if self._question_lapses is None:
            if self.is_quiet:
                self._question_lapses = now + self.question.seconds
        elif now >= self._question_lapses:
            self.question = None

    def tell(self, *news: Line) -> None:
        self._announcer.tell(news)

    def prompt(self, *lines: Line) -> None:
        """Say these in place of any prompt that is still waiting."""
        self._announcer.prompt(lines)

    def repeat_prompt(self) -> None:
        self._announcer.prompt(self._standing_prompt)

    def interrupt(self) -> None:
        """Stop short in any prompt or question, because something more pressing follows."""
        self.question = None
        self._announcer.cut_prompt()

    def drop_all(self) -> None:
        """Whatever is waiting to be said is out of date."""
        self._announcer.drop_all()

    def ask(self, question: Question) -> None:
        self.question = question
        self._question_lapses = None
        self._announcer.prompt([question.line])
        self._announcer.advance(self._now)

    def answer(self, yes: bool) -> None:
        question = self.question
        if question is None:
            return
        self.question = None
        self._announcer.drop_prompts()
        if yes:
            question.yes()
        elif question.no:
            question.no()
        else:
            self.repeat_prompt()

    def begin_game(self) -> None:
        self._announcer.forget()

    def follow(self, news: Iterable[Line], prompt: tuple[Line, ...], *, has_moved: bool) -> None:
        """The table has taken a step, which closes any question."""
        self.question = None
        self._standing_prompt = prompt
        if has_moved:
            self._announcer.cut_prompt(*VOID_WHEN_PLAY_MOVES)
        self._announcer.tell(news)
        if has_moved:
            self.repeat_prompt()

    def rehearse(self, lines: Callable[[], Iterable[Line]]) -> None:
        """Have a voice get these ready. With none, they are not even worked out."""
        if self._announcer.voice:
            for line in lines():
                self._announcer.rehearse(line)
