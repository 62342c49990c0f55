"""Teach a child to count: ask how many, count their taps aloud, and ask less as they learn."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from hub.games.lines import Line, Riddle, line
from hub.games.seating import Who
from hub.language.announcer import Announcer

KNOWN_WITHIN_SECONDS = 1.5  # a child who knows how to answer need not hear that out
THINKING_SECONDS = 6.0
NEXT_TAP_SECONDS = 1.8
TIMES_TAUGHT = 2  # how to answer, to each child
RUN_TO_PRAISE = 3


class Attempt(Enum):
    """What came of a question."""

    RIGHT = auto()
    WRONG = auto()
    UNANSWERED = auto()


# Each like result in a row spares the child one more question, up to so many.
MOST_SPARED = {Attempt.RIGHT: 5, Attempt.WRONG: 1, Attempt.UNANSWERED: 3}


@dataclass
class _Pupil:
    """How one child has been getting on."""

    asked: int = 0
    latest: Attempt | None = None
    run: int = 0  # of results like the latest
    spared: int = 0  # questions still to be left out

    def note(self, result: Attempt) -> None:
        self.run = self.run + 1 if result is self.latest else 1
        self.latest = result
        self.spared = min(self.run - 1, MOST_SPARED[result])


class Coach:
    """Asks a game's riddles, and hears the answers. It remembers each child while the hub is on.

    A riddle is open while its line, or the count of a tap, is being said or waited after.
    """

    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer
        self._pupils: dict[Who, _Pupil] = defaultdict(_Pupil)
        self._now = 0.0

    @property
    def riddle(self) -> Riddle | None:
        saying = self._announcer.saying
        if saying is None or saying.line.riddle is None:
            return None
        return saying.line.riddle if saying.line.riddle.taps or saying.is_heard_by(self._now) else None

    def chosen_from(self, news: Iterable[Line]) -> list[Line]:
        """The news, without any riddle that its child is spared."""
        chosen = []
        for said in news:
            if said.riddle is None:
                chosen.append(said)
            elif (pupil := self._pupils[said.riddle.who]).spared:
                pupil.spared -= 1
            else:
                chosen.append(_asking(said, pupil))
                pupil.asked += 1
        return chosen

    def advance(self, now: float) -> None:
        """Call it before the announcer goes on to its next line."""
        self._now = now
        until = self._announcer.until
        if self.riddle and until is not None and now >= until:
            self.answer(self.riddle.taps or None)

    def tap(self) -> None:
        """Count one more."""
        riddle = self.riddle
        if riddle is None:
            return
        taps = riddle.taps + 1
        if taps > riddle.most:
            self.answer(taps)
            return
        counted = replace(line("coach.count", count=taps), riddle=replace(riddle, taps=taps))
        self._announcer.say_instead(counted.then_wait(NEXT_TAP_SECONDS))

    def answer(self, count: int | None) -> None:
        riddle = self.riddle
        if riddle is None:
            return
        pupil = self._pupils[riddle.who]
        if count == riddle.answer:
            pupil.note(Attempt.RIGHT)
            is_a_run = pupil.run == RUN_TO_PRAISE
            reply = [line("coach.learnt", who=riddle.who) if is_a_run else line("coach.right", count=count)]
        elif count is None:
            pupil.note(Attempt.UNANSWERED)
            reply = _shown(riddle.answer)
        else:
            pupil.note(Attempt.WRONG)
            reply = [line("coach.good_try"), *_shown(riddle.answer)]
        self._announcer.say_instead(*reply)

    def give_way(self) -> None:
        """Play has moved on, so a riddle is left unanswered, and that is not held against the child."""
        self._announcer.drop(lambda said: said.riddle is not None)


def _asking(said: Line, pupil: _Pupil) -> Line:
    if pupil.asked < TIMES_TAUGHT:
        said = replace(line("coach.teaching", asking=said), riddle=said.riddle, sound=said.sound)
    return replace(said, known_within=KNOWN_WITHIN_SECONDS).then_wait(THINKING_SECONDS)


def _shown(answer: int) -> list[Line]:
    if answer < 2:
        return [line("coach.answer", count=answer)]
    counting = [line("coach.count", count=count) for count in range(1, answer + 1)]
    return [line("coach.together"), *counting, line("coach.answer", count=answer)]
