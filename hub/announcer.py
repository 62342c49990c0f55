"""Say lines one at a time, in order, and know when the narrator is quiet."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Protocol

from hub.games.game import Line
from hub.narration import Narrator

LETTERS_A_SECOND = 14
BACKLOG = 16  # when play outruns speech by more lines than this, the oldest go unsaid


class Voice(Protocol):
    def prepare(self, text: str) -> None: ...
    def say(self, text: str) -> None: ...
    def stop(self) -> None: ...
    @property
    def busy(self) -> bool: ...


def speaking_time(text: str) -> float:
    return round(0.4 + len(text) / LETTERS_A_SECOND, 2)


class Announcer:
    """Without a voice, a line lasts as long as its text would take to say."""

    def __init__(self, narrator: Narrator, on_say: Callable[[str], None]) -> None:
        self.narrator = narrator
        self.voice: Voice | None = None
        self._on_say = on_say
        self._queue: deque[tuple[Line, bool]] = deque(maxlen=BACKLOG)
        self._gap = 0.0
        self._prompting: str | None = None  # the key of the line being said, if it is a prompt
        self._speaking: Voice | None = None
        self.until: float | None = None  # when the line being said ends, or is given up on

    @property
    def quiet(self) -> bool:
        return self.until is None and not self._queue

    def tell(self, lines: Iterable[Line]) -> None:
        self._add(lines, is_prompt=False)

    def prompt(self, lines: Iterable[Line]) -> None:
        """Say what to do next, in place of any prompt that is still waiting."""
        self.drop_prompts()
        self._add(lines, is_prompt=True)

    def drop_prompts(self) -> None:
        self._queue = deque((entry for entry in self._queue if not entry[1]), BACKLOG)

    def cut_prompt(self, *keys: str) -> None:
        """Stop short if a prompt is being said, or only one whose key starts so: the table has moved on."""
        if self.until is None or self._prompting is None or not self._prompting.startswith(keys or ""):
            return
        if self._speaking:
            self._speaking.stop()
        self._speaking = self.until = None

    def drop_all(self) -> None:
        self._queue.clear()

    def _add(self, lines: Iterable[Line], *, is_prompt: bool) -> None:
        for line in lines:
            self._queue.append((line, is_prompt))
            self.rehearse(line)

    def rehearse(self, line: Line) -> None:
        if self.voice:
            self.voice.prepare(self.narrator.words(line))

    def advance(self, now: float) -> None:
        if self._speaking and not self._speaking.busy:
            self._speaking, self.until = None, now + self._gap
        if self.until is not None and now < self.until:
            return
        self._speaking = self.until = None
        while self._queue and self.until is None:
            line, is_prompt = self._queue.popleft()
            self._prompting = line.key if is_prompt else None
            text = self.narrator.words(line)
            self.narrator.count(line.key)
            if text:
                self._begin(text, line.gap, now)

    def _begin(self, text: str, gap: float, now: float) -> None:
        self._gap, self._speaking = gap, self.voice
        self.until = now + gap + (3 * speaking_time(text) + 20 if self.voice else speaking_time(text))
        if self.voice:
            self.voice.say(text)
        self._on_say(text)
