"""A family at a filmed tray: they throw, listen and answer, and what the hub does is held against the truth."""

from collections import Counter

from tests.support.tables import Play
from tests.support.untidy.studio import Studio
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera

PATIENCE = 4.0


class Family:
    """`marks` counts each throw as right, asked, told or mute, each score that was no throw as wrong, and so on."""

    def __init__(self, tray, rng, reader, players=3, **options):
        self.rng = rng
        self.marks = Counter()
        self.play = Play(camera=self).act(
            "start", game="dice", players=["Ana", "Ben", "Cy", "Di"][:players], options=options
        )
        self.camera = TrayCamera(reader, Calibration())
        self.studio = Studio(tray, rng, self._see)
        self.said = []  # the time and key of each line about the tray or the camera
        self._owed = None  # the faces of the throw that has been made and not scored
        self._began = self.play.now
        self.studio.rest(0.5)
        self.listen()

    @property
    def due(self):
        return self.play.table.due

    def faces(self, count=None):
        return self.rng.integers(1, 7, self.due.count if count is None else count).tolist()

    def throw(self, faces=None, beside=(), **how):
        """A whole throw, or the rest of one `beside` its first dice."""
        dice = self.studio.new_dice(faces or self.faces(self.due.count - len(beside)))
        self.owe([*beside, *dice])
        return self.studio.toss(dice, **how)

    def owe(self, dice):
        """These dice are the throw, as soon as they have landed."""
        self._owed = sorted(die.face for die in dice)

    def settle(self, landed=None):
        """Wait for the throw to be scored, and type it in if the hub asks or says something instead."""
        table, landed = self.play.table, landed or self.studio.now
        while self._owed and not table.dialogue.question and self.studio.now < landed + PATIENCE:
            self.studio.rest(0.1)
        while self._owed and not self._spoke_since(landed) and self.studio.now < landed + PATIENCE:
            self.studio.rest(0.1)
        if self._owed is None:
            self.marks["right"] += 1
            return
        self.marks["mute" if not self._spoke_since(landed) else "asked" if table.dialogue.question else "told"] += 1
        owed, self._owed = self._owed, None
        self.play.act("throw", faces=owed)

    def needs_telling(self):
        """What has just landed is no throw that can be scored."""
        landed = self.studio.now
        while not self._spoke_since(landed) and self.studio.now < landed + PATIENCE:
            self.studio.rest(0.1)
        self.marks["answered" if self._spoke_since(landed) else "mute"] += 1
        self.studio.rest(self.rng.uniform(0.3, 1.5))

    def press_yes(self):
        self.play.yes(self.due.who.seat)
        self._listen_in()
        self.catch_up()

    def catch_up(self):
        """The film has waited for a press."""
        self._began = self.play.now - self.studio.now

    def listen(self):
        while not self.play.table.dialogue.is_quiet:
            self.studio.rest(0.3)

    def clear(self, rest=None):
        self.studio.take(self.studio.dice)
        self.studio.rest(self.rng.uniform(0.3, 1) if rest is None else rest)

    def _spoke_since(self, moment):
        return any(moment - 0.3 <= at <= moment + PATIENCE for at, _ in self.said[-5:])

    def _see(self, fetch, now):
        throws = self.play.referee.throws
        self.camera.await_throw(throws.awaited)
        if self.camera.watcher.dozes(now):
            return
        self.play.wait(now + self._began - self.play.now)
        self._pass_on(self.camera.see(fetch(), now))
        throws.mind_camera(self.camera.fault)
        self._listen_in()

    def _listen_in(self):
        self.play.wait(0)
        for said in self.play.lines:
            if said.key.startswith(("tray.", "fault.camera")):
                self.said.append((said.at - self._began, said.key))
        self.play.lines.clear()

    def read_now(self):
        self._pass_on(self.camera.read_now())
        return True

    def _pass_on(self, sighting):
        if sighting is None:
            return
        due, before = self.due, self.play.state["throws"]
        self.play.referee.throws.sighted(sighting)
        self.play.wait(0)
        if self.play.state["throws"] == before:
            return
        if self._owed is None or _gist(self._owed, due) != _gist(sighting.reading.faces, due):
            self.marks["wrong"] += 1
            self.play.act("undo")
        else:
            self._owed = None


def _gist(faces, due):
    return [len(faces), faces.count(1), faces.count(6)] if due.counted else faces
