"""A family at a simulated tray. They play real games through the camera, and the hub is held against the truth."""

import math
import time
from collections import Counter, defaultdict

import numpy as np

from tests.support.tables import NAMES, Play
from vision.capture.backlog import Backlog
from vision.render.film import habits
from vision.render.film.stage import Stage
from vision.render.film.studio import FilmStudio
from vision.render.film.truth import Owed
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera

EVERY_HABIT = habits.ORDINARY | habits.FARKLE | habits.AWKWARD | habits.HANDLINGS
GAMES = [
    ("dice", {"scoring": "most_chips", "rounds": 1}),
    ("dice", {"scoring": "most_wins", "rounds": 1, "first_seat": 1}),
    ("dice", {"scoring": "payout", "rounds": 1, "first_seat": 1, "dice": 7}),
    ("farkle", {"first_seat": 1, "opening": 0, "target": 1500}),
]
SEVENS_AND_BUCK = [("sevens", {"rounds": 2}), ("buck", {})]
KNOCKS = "any that knocks an old die"
REPEATS = "one die, same face as before"
WHILE_CHOOSING = ["slid", "carried", "counted", "bumped"]
AWKWARD_SHARE, HANDLING_SHARE = 0.09, 0.27  # of turns


class Family:
    """`marks` counts outcomes by habit. With `slowdown`, frames wait or are lost as they would on a slower machine."""

    def __init__(self, reader, studio, play=None, slowdown=0, calibration=None):
        self.studio = studio
        self.play = play or Play(camera=self).act("start", game="dice", players=NAMES[:3], options={"first_seat": 1})
        self.camera = TrayCamera(reader, calibration or Calibration())
        self.marks = defaultdict(Counter)
        self.delays = []  # from dice at rest and in view to their score
        self.scores = []  # the time and faces of each, in the latest stretch of film
        self.words = []  # likewise the time and key of each line about the tray
        self._slowdown = slowdown
        self._busy_until = 0
        self._backlog = Backlog()
        self.play.heard()
        self._began = self.play.now
        studio.wait(0.6)
        self.watch()

    @property
    def due(self):
        awaited = self.play.table.due
        return awaited and awaited.count

    @property
    def total(self):
        return sum(self.marks.values(), Counter())

    def do(self, name, count=None):
        """Film a habit, and give its last mark. A throw that the hub does not score is then typed in."""
        for truth in EVERY_HABIT[name](self.studio, count or self.due):
            self.watch()
            mark = self._mark(truth)
            self.marks[KNOCKS if truth.has_knocked else REPEATS if truth.repeats else name][mark] += 1
            if mark == "wrong":
                for _ in self.scores:
                    self.play.act("undo")
            if truth.owed is Owed.SCORE and mark not in ("scored", "scored, with a word"):
                self._type_in(truth.faces)
        return mark

    def watch(self):
        """Show the hub all that has been filmed since the last time."""
        self.scores, self.words = [], []
        self.play.lines.clear()
        self._began = max(self._began, self.play.now - self.studio.recorded[0][0])  # the film waits for presses
        self.camera.await_throw(self.play.referee.throws.awaited)
        for fetch, now in self.studio.shots():
            self._work_until(now)
            self._backlog.put(fetch, now)
        self._work_until(math.inf)

    def read_now(self):
        self.camera.await_throw(self.play.referee.throws.awaited)
        self._pass_on(self.camera.read_now(), self.studio.now)
        return True

    def _work_until(self, moment):
        while self._busy_until < moment and (shot := self._backlog.take()):
            fetch, now = shot
            if not self.camera.dozes(now):
                self._see(fetch(), now)

    def _see(self, frame, now):
        began = time.process_time()
        sighting = self.camera.see(frame, now)
        self._busy_until = max(now, self._busy_until) + (time.process_time() - began) * self._slowdown
        self._pass_on(sighting, self._busy_until)

    def _pass_on(self, sighting, now):
        play = self.play
        if sighting is None:
            return
        play.wait(max(0, now + self._began - play.now))
        throws, question, advice = play.state["throws"], play.table.dialogue.question, len(play.lines)
        play.referee.throws.sighted(sighting)
        play.wait(0)
        self.camera.await_throw(play.referee.throws.awaited)
        if play.state["throws"] > throws:
            self.scores.append((now, tuple(sorted(play.state["last"]["faces"]))))
            return
        play.heard()
        said = [line for line in play.lines[advice:] if line.key.startswith(("tray.", "farkle.ask", "sevens.ask"))]
        if said or play.table.dialogue.question not in (None, question):
            key = said[0].key if said else play.table.dialogue.question.line.key
            heard_at = next(line.at for line in play.lines[advice:] if line.key in (key, "hint.one_moment"))
            self.words.append((heard_at - self._began, key))
        self._began = play.now - now

    def _mark(self, truth):
        is_allowed = truth.owed is Owed.SCORE or truth.may_be_scored
        if self.scores and not (is_allowed and [faces for _, faces in self.scores] == [truth.faces]):
            return "wrong"
        if truth.owed is Owed.NOTHING:
            return "spoke" if self.words else "silent"
        if self.scores and truth.owed is Owed.WORD:
            return "let pass"
        if self.scores:
            self.delays.append(self.scores[0][0] - truth.shown_at)
            return "scored, with a word" if self.words else "scored"
        if not any(at <= truth.shown_at + habits.PATIENCE for at, _ in self.words):
            return "mute"
        if truth.owed is Owed.SCORE:
            return "asked"
        return "told" if len(self.words) == 1 else "told twice"

    def _type_in(self, faces):
        if self.play.state["phase"] == "keep":
            self.play.act("keep", faces=self.play.state["keeps"][0])
        if self.play.state["game"] == "sevens" and len(faces) != self.due:
            self.play.act("stop")
        self.play.throw(*faces)


def said(family):
    return [key for _, key in family.words]


def play_game(seed, reader, slowdown=0, kind=Family, games=GAMES):
    """A whole game on a table of its own, with a seeded mix of habits."""
    rng = np.random.default_rng(seed)
    game, options = games[seed % len(games)]
    play = Play().act("start", game=game, players=NAMES[: 2 if game in ("farkle", "buck") else 3], options=options)
    family = kind(reader, FilmStudio(Stage.any(rng), rng), play, slowdown)
    play_out(family)
    return family


def play_out(family):
    studio, play = family.studio, family.play

    def any_of(some):
        return str(studio.rng.choice(habits.possible_on(studio, some)))

    while play.state["phase"] != "over":
        throws = play.state["throws"]
        if rest := _choose_in_farkle(family):
            family.do(any_of(habits.FARKLE), rest)
        elif count := _choose_in_sevens(family):
            family.do(any_of(habits.FARKLE if count < 6 else habits.ORDINARY), count)
        elif family.due:
            studio.player = play.state["turn"] - 1
            if studio.loose and studio.rng.random() < HANDLING_SHARE:
                family.do(any_of(habits.HANDLINGS))
            family.do(any_of(habits.AWKWARD if studio.rng.random() < AWKWARD_SHARE else habits.ORDINARY))
        if play.state["throws"] == throws:  # after a word from the hub, they start again
            studio.loose.clear()
            studio.wait(1.5)


def _choose_in_farkle(family):
    """Keep the best, perhaps with no press, and bank if few dice are left. Gives how many are thrown on, if not all."""
    play, studio = family.play, family.studio
    state = play.state
    if state["game"] != "farkle" or not (state["phase"] == "keep" or state["at_stake"]):
        return None
    rest = len(state["last"]["faces"]) - len(state["keeps"][0]) if state["phase"] == "keep" else family.due % 6
    is_banking = rest < 2 or state["at_stake"] >= 1000
    if state["phase"] == "keep" and (is_banking or studio.rng.random() < 0.6):
        play.act("keep", faces=state["keeps"][0])
    if is_banking:
        play.act("bank")
        return None
    if studio.rng.random() < HANDLING_SHARE:
        family.do(str(studio.rng.choice(WHILE_CHOOSING)), rest)
        play.table.dialogue.withdraw_question()
    # The habits throw the first dice again, and keep the others.
    aside = play.referee.throws.awaited.aside
    studio.loose.sort(key=lambda die: die.face in aside)
    return rest


def _choose_in_sevens(family):
    """Stop on a fair score, with a press only where the rules need one. Gives how many are thrown with no press."""
    play, studio = family.play, family.studio
    state = play.state
    if state["game"] != "sevens" or "stop" not in state["actions"]:
        return None
    if state["at_stake"] < 12:
        aside = Counter(state["aside"])
        kept = []
        for die in studio.loose:
            if aside[die.face]:
                aside[die.face] -= 1
                kept.append(id(die))
        studio.loose.sort(key=lambda die: id(die) in kept)
        return family.due
    if family.due < 6 and play.table.playing.shortcuts(play.table.step.state):
        return 6
    play.heard()
    play.no(state["turn"])
    return None
