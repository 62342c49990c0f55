"""Say lines one at a time, in order, and know when the narrator is quiet."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from hub.games.lines import Line
from hub.language.catalogue import Catalogue

LETTERS_A_SECOND = 14
BREATH_SECONDS = 0.4
BACKLOG = 16  # when play outruns speech by more lines than this, the oldest go unsaid
PATIENCE_SECONDS = 20  # beyond three times a line's likely length, a voice is given up on


class Voice(Protocol):
    """Something that says lines aloud, and tells when it has finished."""

    @property
    def is_speaking_for_the_table(self) -> bool:
        """If not, a line lasts as long as its text would take to say."""

    @property
    def busy(self) -> bool: ...
    def prepare(self, text: str) -> None: ...
    def say(self, text: str) -> None: ...
    def stop(self) -> None: ...


@dataclass(frozen=True)
class Said:
    """A line has begun."""

    at: float
    key: str
    text: str


@dataclass(eq=False)
class Utterance:
    """One saying of a line. News is always said. A prompt gives way to the next."""

    line: Line
    is_prompt: bool
    in_full: bool = False  # in the wording for those who are new to it
    heard_at: float | None = None  # when its words are out; None until that is known

    def is_heard_by(self, time: float) -> bool:
        return self.heard_at is not None and self.heard_at <= time


def speaking_time(text: str) -> float:
    return round(BREATH_SECONDS + len(text) / LETTERS_A_SECOND, 2)


class Announcer:
    """Takes each line's wordings in turn. Only public lines pass through, so the turn gives nothing away."""

    def __init__(self, catalogue: Catalogue, voice: Voice | None, on_said: Callable[[Said], None]) -> None:
        self.until: float | None = None  # when the line being said ends, or is given up on
        self._catalogue = catalogue
        self._voice = voice
        self._on_said = on_said
        self._times_said: Counter[str] = Counter()
        self._queue: deque[Utterance] = deque(maxlen=BACKLOG)
        self._saying: Utterance | None = None
        self._now = 0.0
        self._busy_voice: Voice | None = None  # the one that has been given the line, until it finishes

    @property
    def is_quiet(self) -> bool:
        return self.until is None and not self._queue

    @property
    def voice(self) -> Voice | None:
        return self._voice if self._voice and self._voice.is_speaking_for_the_table else None

    def tell(self, lines: Iterable[Line]) -> None:
        self._add([Utterance(line, is_prompt=line.is_aside) for line in lines])

    def prompt(self, lines: Iterable[Line], *, in_full: bool = False) -> list[Utterance]:
        """Say what to do next, in place of any prompt that is still waiting."""
        self.drop_prompts()
        utterances = [Utterance(line, is_prompt=True, in_full=in_full) for line in lines]
        self._add(utterances)
        return utterances

    def is_waiting(self, utterance: Utterance) -> bool:
        return utterance in self._queue

    def bring_forward(self, utterances: list[Utterance]) -> None:
        """Say these next. Only news that has begun is finished first."""
        others = [waiting for waiting in self._queue if waiting not in utterances]
        self._queue = deque([*utterances, *others], BACKLOG)
        self.cut_prompt()

    def drop_prompts(self) -> None:
        self._queue = deque((waiting for waiting in self._queue if not waiting.is_prompt), BACKLOG)

    def drop_all(self) -> None:
        self._queue.clear()

    def cut_aside(self) -> None:
        if self._saying and self._saying.line.is_aside:
            self.cut_prompt()

    def cut_prompt(self) -> None:
        """Stop short, unless it is news that is being said."""
        if self._saying and self._saying.is_prompt:
            if not self._saying.is_heard_by(self._now):
                self._saying.heard_at = None
            if self._busy_voice:
                self._busy_voice.stop()
            self._fall_silent()

    def forget(self) -> None:
        """A new game, and perhaps new players: explain things again."""
        self._times_said.clear()

    def rehearse(self, line: Line) -> None:
        if self.voice:
            self.voice.prepare(self._catalogue.speak(line, self._times_said))

    def advance(self, now: float) -> None:
        self._now = now
        if self._saying and self._busy_voice and not self._busy_voice.busy:
            self._busy_voice = None
            self.until = now + self._saying.line.quiet_after
            _mark_heard(self._saying, now)
        if self._saying and self.until is not None and now >= self.until:
            _mark_heard(self._saying, now)
            self._fall_silent()
        while self._queue and self.until is None:
            self._begin(self._queue.popleft(), now)

    def _add(self, utterances: list[Utterance]) -> None:
        for utterance in utterances:
            self._queue.append(utterance)
            self.rehearse(utterance.line)

    def _fall_silent(self) -> None:
        self._saying = None
        self._busy_voice = None
        self.until = None

    def _begin(self, utterance: Utterance, now: float) -> None:
        line = utterance.line
        text = self._catalogue.speak(line, {} if utterance.in_full else self._times_said)
        self._times_said[line.key] += 1
        if not text:
            _mark_heard(utterance, now)
            return
        self._saying = utterance
        self._busy_voice = self.voice
        seconds = speaking_time(text)
        if line.known_within is not None:
            _mark_heard(utterance, now + line.known_within)
        if self._busy_voice:
            self._busy_voice.say(text)
            seconds = 3 * seconds + PATIENCE_SECONDS
        else:
            _mark_heard(utterance, now + seconds - BREATH_SECONDS)
        self.until = now + line.quiet_after + seconds
        self._on_said(Said(now, line.key, text))


def _mark_heard(utterance: Utterance, at: float) -> None:
    if not utterance.is_heard_by(at):
        utterance.heard_at = at
