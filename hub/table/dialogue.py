"""What the hub is saying to the table: news, the standing prompt, and the open question."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from hub.games.lines import Line, line
from hub.language.announcer import Announcer, Utterance
from hub.table.coach import Coach
from hub.table.timers import soonest

YES_OR_NO = line("hint.yes_or_no")
BETWEEN_ALTERNATIVES_SECONDS = 1.0  # with the next one's words, time enough for the slowest press
AFTER_THE_LAST_SECONDS = 2.5


@dataclass(frozen=True)
class Alternative:
    """One of several answers that the hub offers in turn. `label` is for a phone, which shows them all."""

    asking: Line
    label: Line
    take: Callable[[], None]


@dataclass(frozen=True, eq=False)
class Question:
    """Takes over the buttons until it is answered, lapses, or the game moves on."""

    line: Line
    yes: Callable[[], None]
    no: Callable[[], None] | None = None
    hint: Line | None = YES_OR_NO  # how to answer; nobody need wait for it
    seat: int | None = None  # the only one that may answer
    among: tuple[int, ...] = ()  # if there are any, only these may, whether or not they are taken
    asker: int | None = None  # this seat's YES is not enough
    leaver: int | None = None  # this seat may answer, although it is empty
    seconds: float | None = 20
    is_menu: bool = False  # the lobby's, which the page has its own buttons for
    is_about_a_throw: bool = False  # it stands while that throw is due; a grown-up in charge alone may answer
    alternatives: tuple[Alternative, ...] = ()

    @classmethod
    def in_turn(cls, alternatives: Sequence[Alternative], among: tuple[int, ...]) -> "Question":
        """It goes before any news. YES takes the last alternative that was heard, and NO hurries on to the next."""
        first = alternatives[0]
        return cls(first.asking, first.take, hint=None, among=among, seconds=None, alternatives=tuple(alternatives))

    @property
    def is_for_certain_seats(self) -> bool:
        return bool(self.seat or self.among)


class Dialogue:
    """The table's prompts, questions and news.

    Everything that the hub says goes through here. The point of a prompt or question is said until it is heard.
    """

    def __init__(self, announcer: Announcer) -> None:
        self.question: Question | None = None
        self.answerer: int | None = None  # the seat that answered the last question, if a seat did
        self.coach = Coach(announcer)
        self._announcer = announcer
        self._is_held_back = False
        self._lasting_advice: tuple[Line, ...] = ()  # it takes the place of the standing prompt
        self._standing_prompt: tuple[Line, ...] = ()
        self._last_thing: tuple[Line, ...] = ()
        self._posed: list[Utterance] = []  # what the buttons answer now: its point, then any hints
        self._question_lapses: float | None = None
        self._now = 0.0

    @property
    def is_quiet(self) -> bool:
        return self._announcer.is_quiet

    @property
    def unsaid_news(self) -> list[Utterance]:
        return self._announcer.unsaid_news

    @property
    def point(self) -> Line | None:
        return self._posed[0].line if self._posed else None

    @property
    def next_event(self) -> float | None:
        heard_at = None if self.was_heard_by(self._now) else self._posed[0].heard_at
        return soonest(self._announcer.until, heard_at, self._question_lapses if self.question else None)

    def was_heard_by(self, time: float) -> bool:
        """Whether the point of the question, or else of the prompt, had been spoken by then."""
        return not self._posed or self._posed[0].is_heard_by(time)

    def advance(self, now: float) -> None:
        self._now = now
        if self._is_held_back:
            return
        self.coach.advance(now)
        self._announcer.advance(now)
        if self.question and self._question_lapses is not None and now >= self._question_lapses:
            self.withdraw_question()
        if self.is_quiet and not self.was_heard_by(now):
            self._pose([utterance.line for utterance in self._posed])
        self._announcer.advance(now)
        if self.question and self.question.seconds and self._question_lapses is None and self.is_quiet:
            self._question_lapses = now + self.question.seconds
        if self.question and self.question.alternatives and (last_heard_at := self._posed[-1].heard_at):
            self._question_lapses = last_heard_at + AFTER_THE_LAST_SECONDS

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """No news is begun meanwhile, so that a question can go before it."""
        self._is_held_back = True
        try:
            yield
        finally:
            self._is_held_back = False

    def tell(self, *news: Line) -> None:
        self._announcer.tell(news)

    def advise(self, *lines: Line, lasts: bool = False) -> None:
        """Stop short in any prompt or question, and say what to do now. If that `lasts`, it becomes the prompt."""
        self.interrupt()
        self.coach.give_way()
        asides = tuple(line.aside() for line in lines)
        self._last_thing = lines
        self._lasting_advice = asides if lasts else ()
        self._pose(asides)

    def interject(self, aside: Line, news: list[Utterance], within: float) -> None:
        self._announcer.interject(aside.aside(), news, within)

    def repeat_prompt(self) -> None:
        self._pose(self._lasting_advice or self._standing_prompt)

    def say_again(self, *then: Line) -> bool:
        """The open question, or else the last thing that happened. Says whether it will."""
        if not self.was_heard_by(self._now):
            return False
        if self.question and self.question.alternatives:
            self.ask(self.question)
            return True
        self._announcer.cut_aside()
        self._question_lapses = None
        lines = _lines_of(self.question) if self.question else (*self._last_thing, *then)
        self._announcer.prompt(
            [replace(line, sound=None).aside() for line in lines if not line.quiet_after], in_full=True
        )
        return True

    def bring_forward(self) -> None:
        """Somebody is ready to answer, so the question need not wait its turn."""
        if self.question and self._announcer.is_waiting(self._posed[0]):
            self._announcer.bring_forward(self._posed)

    def interrupt(self) -> None:
        """Stop short in any prompt or question, because something more pressing follows."""
        self.question = None
        self._announcer.cut_prompt()

    def skip_preamble(self) -> None:
        self._announcer.drop(lambda said: said.is_preamble)

    def drop_all(self) -> None:
        """Whatever is waiting to be said is out of date."""
        self._announcer.drop_all()

    def ask(self, question: Question) -> None:
        self.question = question
        self._question_lapses = None
        if question.is_about_a_throw:
            self._lasting_advice = ()
        self.coach.give_way()
        self._announcer.cut_aside()
        self._pose(_lines_of(question))
        if question.alternatives:
            self._announcer.bring_forward(self._posed)
        self._announcer.advance(self._now)

    def answer(self, yes: bool, seat: int | None = None) -> None:
        question = self.question
        if question is None:
            return
        self.answerer = seat
        if question.alternatives:
            self._answer_in_turn(question, yes)
            return
        self.withdraw_question()
        if yes:
            question.yes()
        elif question.no:
            question.no()

    def choose(self, alternative: Alternative) -> None:
        self.withdraw_question()
        alternative.take()

    def withdraw_question(self) -> None:
        """The buttons go back to the standing prompt, which must be heard again."""
        self.question = None
        self._announcer.cut_aside()
        self.repeat_prompt()

    def remind(self, reminder: Line) -> None:
        """Of the open question or lasting advice, if there is any."""
        if self.question or self._lasting_advice:
            self.say_again()
        else:
            self.tell(reminder.aside())

    def follow(self, news: Sequence[Line], prompt: tuple[Line, ...], *, has_moved: bool, is_paused: bool) -> None:
        """The table has taken a step, which closes any question."""
        news = self.coach.chosen_from(news)
        is_prompt_due = has_moved or self.question is not None or self._is_point_waiting()
        self.question = None
        self._standing_prompt = prompt
        if has_moved and not is_paused and (news or prompt):
            self._last_thing = (*news, *prompt)
        if is_prompt_due:
            self._announcer.cut_aside()
        if has_moved:
            self.coach.give_way()
            self._lasting_advice = ()
        if news and news[0].sound and has_moved:  # a throw is answered at once
            self._announcer.cut_prompt()
        self._announcer.tell(news)
        if is_prompt_due:
            self.repeat_prompt()

    def rehearse(self, lines: Callable[[], Iterable[Line]]) -> None:
        """Have a voice get these ready. With none, they are not even worked out."""
        if self._announcer.voice:
            self._announcer.guess(lines())

    def _answer_in_turn(self, question: Question, yes: bool) -> None:
        heard = max(1, len([posed for posed in self._posed if posed.is_heard_by(self._now)]))
        if yes:
            self.choose(question.alternatives[heard - 1])
        elif later := question.alternatives[heard:]:
            self.ask(Question.in_turn(later, question.among))
        else:
            self.withdraw_question()

    def _is_point_waiting(self) -> bool:
        return bool(self._posed) and self._announcer.is_waiting(self._posed[0])

    def _pose(self, lines: Sequence[Line]) -> None:
        self._posed = self._announcer.prompt([*lines[:1], *(hint.aside() for hint in lines[1:])])


def _lines_of(question: Question) -> list[Line]:
    if question.alternatives:
        *earlier, last = (one.asking.aside() for one in question.alternatives)
        waits = [asking.then_wait(BETWEEN_ALTERNATIVES_SECONDS) for asking in earlier]
        return [*waits, last.then_wait(AFTER_THE_LAST_SECONDS)]
    return [line.aside() for line in (question.line, question.hint) if line]
