"""Say lines one at a time, in order, and know when the narrator is quiet."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from hub.games.lines import Line, Sound
from hub.language.catalogue import Catalogue, Telling
from hub.language.names import SpokenNames

LETTERS_A_SECOND = 14
LEAD_IN_SECONDS = 0.15
BREATH_SECONDS = 0.25  # after each line
BACKLOG = 16  # when play outruns speech by more lines than this, the oldest go unsaid, unless they decide a game
MOST_WAITING = 200
PATIENCE_SECONDS = 20  # beyond three times a line's likely length, a voice is given up on


class Voice(Protocol):
    """Something that says lines aloud, and tells when it has finished."""

    @property
    def is_speaking_for_the_table(self) -> bool:
        """If not, a line lasts as long as its text would take to say."""

    @property
    def busy(self) -> bool: ...
    @property
    def has_begun(self) -> bool:
        """Whether the words of its latest line have."""

    def prepare(self, text: str) -> None: ...
    def guess(self, texts: Iterable[str]) -> None: ...
    def say(self, text: str, sound: Sound | None) -> None: ...
    def stop(self) -> None: ...


@dataclass(frozen=True)
class Said:
    """A line has begun."""

    at: float
    key: str
    text: str  # its written form
    spoken: str
    sound: Sound | None = None


@dataclass(eq=False)
class Utterance:
    """One saying of a line. News is always said. A prompt gives way to the next."""

    line: Line
    is_prompt: bool
    in_full: bool = False  # in the wording for those who are new to it
    heard_at: float | None = None  # when its words are out; None until that is known

    def is_heard_by(self, time: float) -> bool:
        return self.heard_at is not None and self.heard_at <= time


def speaking_time(said: Said) -> float:
    """A guess, for when no voice is there to tell."""
    return round(LEAD_IN_SECONDS + len(said.spoken) / LETTERS_A_SECOND, 2)


class Announcer:
    """Takes each line's wordings in turn. Only public lines pass through, so the turn gives nothing away."""

    def __init__(self, catalogue: Catalogue, voice: Voice | None, on_said: Callable[[Said], None]) -> None:
        self.names = SpokenNames(catalogue)
        self.manners: Sequence[str] = ()
        self.times_said: Counter[str] = Counter()
        self.length_of: Callable[[Said], float] = speaking_time
        self.saying: Utterance | None = None
        self.until: float | None = None  # when the line being said ends, or is given up on
        self._catalogue = catalogue
        self._voice = voice
        self._on_said = on_said
        self._queue: deque[Utterance] = deque(maxlen=MOST_WAITING)
        self._now = 0.0
        self._likely_end = 0.0  # of the words being said
        self._busy_voice: Voice | None = None  # the one that has been given the line, until it finishes

    @property
    def is_quiet(self) -> bool:
        return self.until is None and not self._queue

    @property
    def has_a_result_to_say(self) -> bool:
        return any(one.line.decides and not one.is_heard_by(self._now) for one in self._in_hand)

    @property
    def unsaid_news(self) -> list[Utterance]:
        return [one for one in self._in_hand if not one.is_prompt]

    @property
    def _in_hand(self) -> list[Utterance]:
        return [self.saying, *self._queue] if self.saying else list(self._queue)

    @property
    def voice(self) -> Voice | None:
        return self._voice if self._voice and self._voice.is_speaking_for_the_table else None

    def say_instead(self, *lines: Line) -> None:
        """Stop short, and say these next."""
        if self.saying:
            self._cut(self.saying)
        self._queue.extendleft(Utterance(line, is_prompt=False) for line in reversed(lines))

    def drop(self, is_unwanted: Callable[[Line], bool]) -> None:
        """Even a line that has begun."""
        self._queue = deque((waiting for waiting in self._queue if not is_unwanted(waiting.line)), MOST_WAITING)
        if self.saying and is_unwanted(self.saying.line):
            self._cut(self.saying)

    def tell(self, lines: Iterable[Line]) -> None:
        for stale in [waiting for waiting in self._queue if not waiting.line.decides][:-BACKLOG]:
            self._queue.remove(stale)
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
        self._queue = deque([*utterances, *others], MOST_WAITING)
        self.cut_prompt()

    def interject(self, line: Line, news: list[Utterance], within: float) -> None:
        """Say it within so many seconds, unless this news is out by then. A line that is cut short begins again."""
        if self.saying in news and self._likely_end > self._now + within:
            self.say_afresh()
        if any(waiting in news for waiting in self._queue):
            self._queue.appendleft(Utterance(line, is_prompt=True))

    def drop_prompts(self) -> None:
        self._queue = deque((waiting for waiting in self._queue if not waiting.is_prompt), MOST_WAITING)

    def drop_all(self) -> None:
        self._queue.clear()

    def drop_last_game(self) -> None:
        """If its winner has not been said yet, that is, with whatever decided it."""
        ending: list[Utterance] = []
        lines = self._in_hand
        for at, utterance in enumerate(lines):
            if utterance.line.sound in (Sound.WIN, Sound.FANFARE):
                ending = [earlier for earlier in lines[: at + 1] if earlier.line.decides]
        self._queue = deque((waiting for waiting in self._queue if waiting in ending), MOST_WAITING)
        if self.saying and self.saying not in ending:
            self._cut(self.saying)

    def say_afresh(self) -> None:
        """A line that is not yet out begins again, as when the voice has changed hands."""
        saying = self.saying
        if saying and (self._busy_voice or not saying.is_heard_by(self._now)):
            self._cut(saying)
            self.times_said[saying.line.key] -= 1
            self._queue.appendleft(saying)

    def cut_aside(self) -> None:
        if self.saying and self.saying.line.is_aside:
            self.cut_prompt()

    def cut_prompt(self) -> None:
        """Stop short, unless it is news that is being said."""
        if self.saying and self.saying.is_prompt:
            self._cut(self.saying)

    def _cut(self, saying: Utterance) -> None:
        if not saying.is_heard_by(self._now):
            saying.heard_at = None
        if self._busy_voice:
            self._busy_voice.stop()
        self._fall_silent()

    def guess(self, lines: Iterable[Line]) -> None:
        if self.voice:
            self.voice.guess(self._spoken(line, self.times_said) for line in lines)

    def advance(self, now: float) -> None:
        self._now = now
        if self.saying and self._busy_voice:
            self._follow(self.saying, self._busy_voice)
        if self.saying and self.until is not None and now >= self.until:
            _mark_heard(self.saying, now)
            self._fall_silent()
        while self._queue and self.until is None:
            self._begin(self._queue.popleft(), now)

    def _follow(self, utterance: Utterance, voice: Voice) -> None:
        line = utterance.line
        if line.known_within is not None and utterance.heard_at is None and voice.has_begun:
            utterance.heard_at = self._now + line.known_within
        if not voice.busy:
            self._busy_voice = None
            self.until = self._now + BREATH_SECONDS + line.quiet_after
            _mark_heard(utterance, self._now)

    def _add(self, utterances: list[Utterance]) -> None:
        for utterance in utterances:
            if self.voice:
                ahead = Counter(waiting.line.key for waiting in self._queue)
                self.voice.prepare(
                    self._spoken(utterance.line, Counter() if utterance.in_full else self.times_said + ahead)
                )
            self._queue.append(utterance)

    def _spoken(self, line: Line, times_said: Counter[str]) -> str:
        return self._catalogue.tell(line, Telling(times_said, self.manners, self.names.aloud))

    def _fall_silent(self) -> None:
        self.saying = None
        self._busy_voice = None
        self.until = None

    def _begin(self, utterance: Utterance, now: float) -> None:
        line = utterance.line
        times_said = Counter() if utterance.in_full else self.times_said
        written = self._catalogue.tell(line, Telling(times_said, self.manners))
        said = Said(now, line.key, written, self._spoken(line, times_said), line.sound)
        self.times_said[line.key] += 1
        if not written:
            _mark_heard(utterance, now)
            return
        self.saying = utterance
        self._likely_end = now + speaking_time(said)
        self._busy_voice = self.voice
        if self._busy_voice:
            self._busy_voice.say(said.spoken, said.sound)
            seconds = 3 * speaking_time(said) + PATIENCE_SECONDS
        else:
            seconds = self.length_of(said)
            _mark_heard(utterance, now + min(seconds, line.known_within or seconds))
        self.until = now + seconds + BREATH_SECONDS + line.quiet_after
        self._on_said(said)


def _mark_heard(utterance: Utterance, at: float) -> None:
    if not utterance.is_heard_by(at):
        utterance.heard_at = at
