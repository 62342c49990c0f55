"""The page that the table has chosen as its voice: whether it is there, and the clips that it is to play."""

import hashlib
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from hub.store.journal import Journal

ANSWER_SECONDS = 3.0  # in which the page must acknowledge a line
FETCH_SECONDS = 0.08  # which a browser needs to begin a clip
LOOK_SECONDS = 0.01
KEPT_CLIPS = 8


@dataclass(frozen=True)
class Playing:
    """What the page should be playing. The number tells two sayings of one clip apart."""

    number: int = 0
    clip: str | None = None  # None once it has been cut short


class SpeakingPage:
    """The page that the table has chosen as its voice.

    The choice is kept, so the same page has the voice again after a reload or a restart.
    """

    def __init__(self, journal: Journal) -> None:
        kept = journal.note("voice")
        self.chosen: str | None = kept.get("page")
        self.is_by_captions = False  # the table has chosen to do without a voice, until the hub is next started
        self.is_there = False
        self.playing = Playing()
        self._journal = journal
        self._answer_due: float | None = None
        self._clips: deque[tuple[str, bytes]] = deque(maxlen=KEPT_CLIPS)

    def choose(self, page: str | None, *, by_captions: bool = False) -> None:
        self.chosen = page
        self.is_by_captions = by_captions
        self.is_there = page is not None
        self._answer_due = None
        self._journal.keep_note_when_possible("voice", {"page": page})

    def acknowledge(self, page: str, *, can_speak: bool) -> None:
        if page == self.chosen:
            self.is_there = can_speak
            self._answer_due = None

    def expect_answer(self, now: float) -> None:
        if self.is_there and self._answer_due is None:
            self._answer_due = now + ANSWER_SECONDS

    def advance(self, now: float) -> None:
        if self._answer_due is not None and now >= self._answer_due:
            self.is_there = False
            self._answer_due = None

    def play(self, wav: bytes, seconds: float, is_cut: Callable[[], bool]) -> None:
        """On the speaker's thread. A clip is named by its sound, so its name gives nothing away."""
        name = hashlib.sha256(wav).hexdigest()[:16]
        self._clips.append((name, wav))
        self.playing = Playing(self.playing.number + 1, name)
        end = time.monotonic() + FETCH_SECONDS + seconds
        while time.monotonic() < end:
            if is_cut():
                self.playing = Playing(self.playing.number + 1)
                return
            time.sleep(LOOK_SECONDS)

    def clip(self, name: str) -> bytes | None:
        """On any thread."""
        return dict(self._clips.copy()).get(name)
