"""A table of people who act only on what has been spoken, and press as people do: slowly, twice, or too late.

Each press carries what its maker meant by it. Whatever the hub makes of the press is compared with that.
"""

import heapq
from collections import Counter
from functools import partial
from itertools import count

from hub.language.announcer import speaking_time
from hub.table.timers import soonest
from tests.support.tables import Play

REACTION = (0.2, 2.0)
FINGER_DOWN = (0.05, 0.2)
DOUBLE_TAP_GAP = (0.04, 0.3)
DOUBLE_TAP_CHANCE = 0.15
HOLD_SECONDS = 1.8
SILENCE_SECONDS = 5  # after which someone who was ignored tries again
LONGEST_GAME = 6 * 3600


class ListeningTable(Play):
    """A subclass has a method `on_<key>` for each line that people act on, with _ for the dots."""

    def __init__(self, rng, players):
        self.rng = rng
        self.everyone = list(range(1, players + 1))
        self.marks = Counter()
        self.mistaken = []
        self._plans = []
        self._order = count()
        self._lines_begun = 0
        self._meant = None
        self._fingers_down = set()
        super().__init__()
        self._overhear(self.table, "act", self._describe)
        self._overhear(self.table.dialogue, "answer", lambda yes, _: ("answer", self.table.dialogue.question, yes))

    def play_game(self):
        """To its end, or to the first mistake."""
        for seat in self.everyone:
            self.later(self.rng.uniform(0, 5), partial(self.tap, seat, True, None))
        while self.state["phase"] != "over" and not self.mistaken:
            assert self.now < LONGEST_GAME, self.said()[-9:]
            self._tick(max(self.now, soonest(self.referee.next_event, self._plans[0][0] if self._plans else None)))
            while self._plans and self._plans[0][0] <= self.now:
                heapq.heappop(self._plans)[2]()
                self._tick(self.now)
        return self

    @property
    def occasion(self):
        return self.table.prompt_number, self.table.dialogue.question

    def later(self, seconds, do):
        heapq.heappush(self._plans, (self.now + seconds, next(self._order), do))

    def hear(self, said):
        super().hear(said)
        self._lines_begun += 1
        words_end = speaking_time(said)
        self.unless_interrupted(words_end, partial(self._heard_out, said, *self.occasion))

    def unless_interrupted(self, seconds, do):
        """Whoever has not yet made up their mind stops to listen."""
        begun = self._lines_begun
        self.later(seconds, lambda: do() if begun == self._lines_begun else None)

    def _heard_out(self, said, prompt, question):
        self.prompt = prompt  # these two only say what a press is meant for
        self.question = question
        if react := getattr(self, "on_" + said.key.replace(".", "_"), None):
            react(said.text)

    def named(self, text):
        """The seats of those named, in order."""
        places = {sitter["seat"]: text.find(sitter["name"]) for sitter in self.state["seated"]}
        return sorted((seat for seat in places if places[seat] >= 0), key=places.get)

    def react(self, seat, yes, meant):
        seconds = self.rng.choice([*REACTION, self.rng.uniform(*REACTION)])
        self.later(seconds, partial(self.tap, seat, yes, meant))

    def insist(self, seat, yes, meant, heard=None):
        """React, and do so again for as long as nothing comes of it and nothing else is asked."""
        self.react(seat, yes, meant)
        heard = heard or (self.prompt, self.question)

        def try_again():
            if heard == self.occasion:
                self.marks["repeated"] += 1
                self.insist(seat, yes, meant, heard)

        self.later(SILENCE_SECONDS, try_again)

    def answer(self, yes, seats):
        """One of them, or several at once."""
        first, *others = self.rng.sample(seats, min(len(seats), self.rng.choice([1, 1, 2, 3])))
        self.insist(first, yes, ("answer", self.question, yes))
        for seat in others:
            self.react(seat, yes, ("answer", self.question, yes))

    def tap(self, seat, yes, meant):
        down = self.rng.uniform(*FINGER_DOWN)
        self.push(seat, yes, meant, down)
        if self.rng.random() < DOUBLE_TAP_CHANCE:
            self.marks["double taps"] += 1
            self.later(down + self.rng.uniform(*DOUBLE_TAP_GAP), partial(self.push, seat, yes, meant, 0.08))

    def push(self, seat, yes, meant, seconds):
        if (seat, yes) not in self._fingers_down:
            self.marks["presses"] += 1
            self._edge_meaning(seat, yes, True, meant)
            self.later(seconds, partial(self._edge_meaning, seat, yes, False, meant))

    def _edge_meaning(self, seat, yes, is_down, meant):
        (self._fingers_down.add if is_down else self._fingers_down.remove)((seat, yes))
        self._meant = meant
        self._edge(seat, yes, is_down)
        self._meant = None

    def _overhear(self, owner, method, describe):
        real = getattr(owner, method)

        def overheard(*arguments):
            if taken := describe(*arguments):
                self.marks["taken"] += 1
                if taken != self._meant:
                    self.mistaken.append((round(self.now, 2), self._meant, taken, self.said()[-3:]))
            real(*arguments)

        setattr(owner, method, overheard)

    def _describe(self, action):
        """What the hub has taken a press for."""
        return (action.type,)

    def choose(self, text, *wanted):
        self.answer(any(words in text for words in wanted), self.everyone)
