"""Render lines a sentence at a time, on one thread: the one that is due, then those to come, then guesses."""

import re
import textwrap
import threading
import wave
from collections import deque
from collections.abc import Iterable, Iterator

from hardware.audio.clip_cache import ClipCache
from hardware.audio.sounds import SoundClip
from hardware.audio.synthesisers import Synthesiser
from hardware.audio.tunes import tune
from hardware.errors import HardwareError

MOST_AHEAD = 64
LONGEST_SENTENCE = 120  # letters; Piper's memory grows with it, and a list of sixteen names is far longer
LEAD_IN_SECONDS = 0.12  # a speaker that mutes itself may lose this much
BETWEEN_SENTENCES_SECONDS = 0.22


def sentences(text: str) -> list[str]:
    pieces = (piece for whole in re.split(r"(?<=[.!?])\s+", text) for piece in textwrap.wrap(whole, LONGEST_SENTENCE))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


class SpeechRenderer:
    """Renders sentences to sound on a thread, the most urgent first.

    A sentence that is due never waits for another: that one is given up, and taken up again later.
    """

    def __init__(self, synthesiser: Synthesiser, cache: ClipCache) -> None:
        self.synthesiser = synthesiser
        self._cache = cache
        self._due: str | None = None
        self._coming: deque[str] = deque(maxlen=MOST_AHEAD)
        self._guesses: deque[str] = deque(maxlen=MOST_AHEAD)
        self._in_hand: str | None = None
        self._failure: HardwareError | None = None  # of the sentence that is due
        self._is_closed = False
        self._change = threading.Condition()
        threading.Thread(target=self._work, name="renderer", daemon=True).start()

    def prepare(self, text: str) -> None:
        """It will be said."""
        with self._change:
            self._coming.extend(sentences(text))
            if self._coming and self._in_hand in self._guesses and self._in_hand not in self._coming:
                self.synthesiser.interrupt()
            self._change.notify_all()

    def guess(self, texts: Iterable[str]) -> None:
        """These may be said, the likeliest first. Earlier guesses are dropped."""
        guesses = [sentence for text in texts for sentence in sentences(text)]
        with self._change:
            self._guesses = deque(guesses[:MOST_AHEAD])
            self._change.notify_all()

    def parts(self, text: str, sound: str | None = None) -> Iterator[SoundClip]:
        """A line as it is played. Each part is waited for only when it is asked for. Raises HardwareError."""
        wanted = sentences(text)
        with self._change:
            self._coming.extendleft(reversed(wanted))
            self._hurry(wanted[0] if wanted else None)
        if sound:
            yield tune(sound)
        silence = 0.0 if sound else LEAD_IN_SECONDS
        for sentence in wanted:
            yield self._clip(sentence).after_silence(silence)
            silence = BETWEEN_SENTENCES_SECONDS

    def close(self) -> None:
        with self._change:
            self._is_closed = True
            self._change.notify_all()
        self.synthesiser.close()

    def _clip(self, sentence: str) -> SoundClip:
        with self._change:
            while (clip := self._cached(sentence)) is None:
                self._due = sentence
                self._failure = None
                self._hurry(sentence)
                self._change.wait_for(lambda: self._due is None or self._is_closed)
                if self._failure or self._is_closed:
                    raise self._failure or HardwareError("The voice has been closed.")
            return clip

    def _hurry(self, sentence: str | None) -> None:
        if sentence and self._in_hand not in (None, sentence) and self._cached(sentence) is None:
            self.synthesiser.interrupt()
        self._change.notify_all()

    def _cached(self, sentence: str) -> SoundClip | None:
        return self._cache.get(f"{self.synthesiser.name}\n{sentence}")

    def _work(self) -> None:
        while sentence := self._take():
            failure = None
            try:
                wav = self._render(sentence)
            except HardwareError as error:
                wav = None
                failure = error
            with self._change:
                self._in_hand = None
                if wav:
                    self._cache.put(f"{self.synthesiser.name}\n{sentence}", wav)
                if failure:  # the rest would fail too, and each is tried again if it is ever due
                    self._coming.clear()
                    self._guesses.clear()
                if sentence == self._due and (wav or failure):
                    self._due = None
                    self._failure = failure
                self._change.notify_all()

    def _take(self) -> str | None:
        """The next to render. It stays in its queue until it is in the cache."""
        with self._change:
            while not self._is_closed:
                for waiting in (self._coming, self._guesses):
                    while waiting and self._cached(waiting[0]):
                        waiting.popleft()
                self._in_hand = self._due or next(iter(self._coming or self._guesses), None)
                if self._in_hand:
                    return self._in_hand
                self._change.wait()
        return None

    def _render(self, sentence: str) -> bytes | None:
        wav = self.synthesiser.render(sentence)
        try:
            return wav and SoundClip.of_wav(wav).trimmed().wav()
        except (EOFError, wave.Error) as error:
            raise HardwareError(f"The voice made no sound file ({error}). Is the temporary folder full?") from error
