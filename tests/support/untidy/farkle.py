"""Farkle at a filmed tray. The players keep their own score, and the hub's is held against it after every throw."""

from collections import Counter

from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.naming import named
from tests.support.untidy.props import Thing
from tests.support.untidy.studio import Studio
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera

PATIENCE = 4.0
KEPT_DICE = ("left lying", "slid aside", "lifted out")
PRESSES = ("in time", "as the dice land", "never")


class FarkleFamily:
    """`play` is a game of Farkle at its first turn, with no opening score. `marks` counts how the throws went."""

    def __init__(self, play, tray, rng, reader, kept_dice=KEPT_DICE, presses=PRESSES):
        self.play = play
        self.rng = rng
        self.marks = Counter()
        self.points = [0] * len(play.living)
        self.stake = 0
        self._kept_dice = kept_dice
        self._presses = presses
        self._camera = TrayCamera(reader, Calibration())
        self._studio = Studio(tray, rng, self._see)
        self._began = play.now
        self._studio.rest(0.5)

    def play_game(self):
        while self.play.state["phase"] != "over":
            self._play_turn(self.play.state["turn"])
            assert self.play.column("points") == self.points
        return self

    def _play_turn(self, seat):
        self.stake = 0
        self._studio.take(self._studio.dice, pace=0.6)
        self._listen()
        dice = self._throw(6, seat)
        while best := scoring.scorers([die.face for die in dice]):
            keep = best if self.rng.random() < 0.7 else min(scoring.keeps(best), key=len)
            self.stake += scoring.points(keep)
            left = len(dice) - len(keep) or 6
            if left < 3 or self.stake >= 1000:
                self._keep(seat, keep)
                self._press(seat, yes=False)
                self.points[seat - 1] += self.stake
                return
            dice = self._throw_on(seat, dice, keep, left)

    def _throw_on(self, seat, dice, keep, count):
        press = self.rng.choice(self._presses) if self.play.state["phase"] == "keep" else "never"
        is_late = press == "as the dice land" and list(keep) == self.play.state["keeps"][0]
        if press == "in time":
            self._keep(seat, keep)
        elif is_late:
            self._listen()
        kept = []
        for face in keep:
            kept.append(next(die for die in dice if die.face == face and die not in kept))
        self._clear_for(count, kept, [die for die in dice if die not in kept])
        return self._throw(count, seat, keep, is_late=is_late)

    def _clear_for(self, count, kept, others):
        studio = self._studio
        way = self.rng.choice(self._kept_dice)
        if count == 6:
            others = studio.dice
        elif way == "lifted out":
            others = kept + others
        elif way == "slid aside":
            for die in kept:
                moved = Thing(die.face, studio.free_place(), die.sprite)
                lift = (die.at, lambda die=die: studio.things.remove(die))
                studio.reach([lift, (moved.at, lambda moved=moved: studio.things.append(moved))], pace=0.7)
        studio.take(others, pace=0.7)
        studio.rest(self.rng.uniform(0.6, 1.2))

    def _throw(self, count, seat, keep=(), *, is_late=False):
        play = self.play
        studio = self._studio
        before = play.state["throws"]
        self.marks["needless"] += play.table.dialogue.question is not None
        dice = studio.toss(studio.new_dice(self.rng.integers(1, 7, count).tolist()))
        faces = [die.face for die in dice]
        if is_late and play.state["throws"] == before:
            self.marks["late presses"] += 1
            self._push(seat, yes=True)
        landed = studio.now
        since = len(play.lines)
        outcome = "right"
        while play.state["throws"] == before and studio.now < landed + PATIENCE:
            question = play.table.dialogue.question
            if question and question.line.key.startswith("farkle.ask"):
                self.marks["keeps asked"] += 1
                self._press(seat, yes=question.line.values.get("kept") == named(keep))
                landed = studio.now
            elif question and question.line.values.get("seen") == play.table.playing.gist(play.table.step.state, faces):
                outcome = "asked"
                self._press(seat, yes=True)
            else:
                studio.rest(0.1)
        if play.state["throws"] == before:
            has_spoken = any(said.key.startswith("tray.") for said in play.lines[since:])
            outcome = "told" if has_spoken else "mute"
            self._type_in(keep, faces)
        elif self._is_misread(faces):
            outcome = "wrong"
            play.act("correct", faces=faces)
        self.marks[outcome] += 1
        return dice

    def _is_misread(self, faces):
        read = self.play.state["last"]["faces"]
        return (len(read), scoring.scorers(read)) != (len(faces), scoring.scorers(faces))

    def _type_in(self, keep, faces):
        if self.play.state["phase"] == "keep":
            self.play.act("keep", faces=list(keep))
        self.play.throw(*faces)

    def _keep(self, seat, keep):
        while self.play.state["phase"] == "keep":
            self._press(seat, yes=self.play.state["keeps"][0] == list(keep))

    def _listen(self):
        play = self.play
        self._studio.rest(0.6)
        while not (play.table.dialogue.was_heard_by(play.now) and play.referee.buttons.are_ready(0)):
            self._studio.rest(0.3)

    def _press(self, seat, *, yes):
        self._listen()
        self._push(seat, yes=yes)

    def _push(self, seat, *, yes):
        """The film waits for the finger."""
        self.marks["presses"] += 1
        self.play.press([seat], yes)
        self._began = self.play.now - self._studio.now

    def _see(self, fetch, now):
        throws = self.play.referee.throws
        self._camera.await_throw(throws.awaited)
        if self._camera.watcher.dozes(now):
            return
        self.play.wait(now + self._began - self.play.now)
        if sighting := self._camera.see(fetch(), now):
            throws.sighted(sighting)
            self.play.wait(0)
