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


@dataclass(frozen=True)
class _Utterance:
    """News is always said. A prompt gives way to the next."""

    line: Line
    is_prompt: bool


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
        self._queue: deque[_Utterance] = deque(maxlen=BACKLOG)
        self._saying: _Utterance | None = None
        self._busy_voice: Voice | None = None  # the one that has been given the line, until it finishes

    @property
    def is_quiet(self) -> bool:
        return self.until is None and not self._queue

    @property
    def voice(self) -> Voice | None:
        return self._voice if self._voice and self._voice.is_speaking_for_the_table else None

    def tell(self, lines: Iterable[Line]) -> None:
        self._add(lines, is_prompt=False)

    def prompt(self, lines: Iterable[Line]) -> None:
        """Say what to do next, in place of any prompt that is still waiting."""
        self.drop_prompts()
        self._add(lines, is_prompt=True)

    def drop_prompts(self) -> None:
        self._queue = deque((waiting for waiting in self._queue if not waiting.is_prompt), BACKLOG)

    def drop_all(self) -> None:
        self._queue.clear()

    def cut_prompt(self, *keys: str) -> None:
        """Stop short if a prompt is being said, or only one whose key starts so."""
        if self._saying and self._saying.is_prompt and self._saying.line.key.startswith(keys or ""):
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
        if self._saying and self._busy_voice and not self._busy_voice.busy:
            self._busy_voice = None
            self.until = now + self._saying.line.quiet_after
        if self.until is not None and now >= self.until:
            self._fall_silent()
        while self._queue and self.until is None:
            self._begin(self._queue.popleft(), now)

    def _add(self, lines: Iterable[Line], *, is_prompt: bool) -> None:
        for line in lines:
            self._queue.append(_Utterance(line, is_prompt))
            self.rehearse(line)

    def _fall_silent(self) -> None:
        self._saying = None
        self._busy_voice = None
        self.until = None

    def _begin(self, utterance: _Utterance, now: float) -> None:
        line = utterance.line
        text = self._catalogue.speak(line, self._times_said)
        self._times_said[line.key] += 1
        if not text:
            return
        self._saying = utterance
        self._busy_voice = self.voice
        seconds = speaking_time(text)
        if self._busy_voice:
            self._busy_voice.say(text)
            seconds = 3 * seconds + PATIENCE_SECONDS
        self.until = now + line.quiet_after + seconds
        self._on_said(Said(now, line.key, text))
