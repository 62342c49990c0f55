"""Tables on a simulated clock, with verbs that read like a game."""

from contextlib import contextmanager

import pytest

from hub.api.presenter import Presenter
from hub.games.refusals import Refused
from hub.language.catalogue import Catalogue
from hub.referee.input.timing import DOUBLE_TAP_SECONDS
from hub.scripting import script
from hub.scripting.scripted_table import ScriptedTable

NAMES = "Ana Ben Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Mo Ned Oz Pia".split()  # noqa: SIM905
LETTERS = {"M": "mafia", "P": "police", "D": "medic", "T": "town"}
LETTERS |= {"G": "godfather", "J": "jester", "V": "vigilante", "H": "hunter", "A": "mason", "B": "blocker"}
ENGLISH = Catalogue()


@contextmanager
def refused(words):
    with pytest.raises(Refused) as caught:
        yield
    assert words in ENGLISH.show(caught.value.why)


class Play(ScriptedTable):
    """`trace` is what `play` would print, and `lines` each line that has been said, with its key."""

    def __init__(self, journal=None, wiring=None, catalogue=ENGLISH, **more):
        self.trace = []
        self.lines = []
        self._heard = 0
        super().__init__(self.trace.append, journal, wiring, catalogue=catalogue, **more)

    def hear(self, said):
        self.lines.append(said)
        super().hear(said)

    def do(self, step):
        script.do(self, step)

    def phone(self, seat):
        """All that a phone in that seat would be sent."""
        return Presenter(self.catalogue).seat(self.referee, seat)

    def recap(self):
        step = self.table.step
        return Presenter(self.catalogue).recap(step.rules.recap(step.state))

    @property
    def living(self):
        return [player["seat"] for player in self.state["players"] if player["in"]]

    @property
    def position(self):
        """The state, less what tells one time of reaching it from another."""
        return {key: value for key, value in self.state.items() if key != "moment"}

    @property
    def seated(self):
        return [sitter["seat"] for sitter in self.state["seated"]]

    @property
    def lit(self):
        return self.referee.lights

    def column(self, field):
        return [player[field] for player in self.state["players"]]

    def said(self, since=0):
        """In the written form."""
        return [line.get("caption", line["say"]) for line in self.trace[since:] if "say" in line]

    def heard(self):
        """Let the narrator finish, and give all that was said since the last time."""
        self.wait(0)
        while not self.table.dialogue.is_quiet:
            self.wait(0.25)
        since = self._heard
        self._heard = len(self.trace)
        return " ".join(self.said(since))

    def act(self, kind, **fields):
        self.submit({"type": kind, **fields})
        self.wait(0)
        return self

    def throw(self, *faces):
        return self.act("throw", faces=list(faces))

    def rolls(self, *faces):
        for face in faces:
            self.throw(face)

    def listen(self):
        """Until an open press would be taken for an answer to what is being asked."""
        self.wait(0)
        if not self.table.is_secret:
            self.wait(DOUBLE_TAP_SECONDS)
        while not self.table.is_secret and not self._is_ready():
            self.wait(0.25)

    def _is_ready(self):
        return self.table.dialogue.was_heard_by(self.now) and self.referee.buttons.are_ready(0)

    def yes(self, *seats):
        """As patient players press. `press` does it at once."""
        self.listen()
        self.press(list(seats), True)

    def no(self, *seats):
        self.listen()
        self.press(list(seats), False)

    def double_tap(self, seat, yes=True, gap=0.15):
        self.listen()
        self.press([seat], yes)
        self.wait(gap)
        self.press([seat], yes)

    def hold(self, seat, button):
        self.listen()
        self.press([seat], button == "yes", 1.7)

    def to(self, phase, **more):
        self.until({"phase": phase, **more})
        return self

    def roll_call(self, picks=None):
        """`picks` gives each picker's name, or names."""
        picks = {seat: picked if isinstance(picked, list) else [picked] for seat, picked in (picks or {}).items()}
        for name in self.living:
            self.to("roll_call", called=name)
            pickers = [seat for seat, picked in picks.items() if name in picked]
            self.yes(*pickers)
            self.no(*(seat for seat in self.living if seat not in pickers))

    def dawn(self):
        while self.state["dark"]:
            self.wait(0.5)

    def night(self, picks=None):
        self.roll_call(picks)
        self.dawn()
        return self

    def open_vote(self, accused):
        accuser, seconder = [seat for seat in self.living if seat != accused][:2]
        self.act("accuse", seat=accuser, target=accused).act("second", seat=seconder)
        self.yes(accuser)
        self.yes(accused)
        self.to("vote")

    def vote(self, accused, guilty, not_guilty=()):
        self.open_vote(accused)
        self.yes(*guilty)
        self.no(*not_guilty)
        while self.state["phase"] == "vote":
            self.wait(0.5)

    def sleep(self):
        self.no(*self.living)


def dice_table(players=3, journal=None, **options):
    names = NAMES[:players] if isinstance(players, int) else players
    return Play(journal).act("start", game="dice", players=names, options={"first_seat": 1} | options)


def mafia_start(cast, **options):
    """`cast` has a letter a seat, as in LETTERS."""
    mafia = cast.count("M") + cast.count("G")
    options = {"mafia": mafia, "police": cast.count("P"), "medic": "D" in cast} | options
    roles = [LETTERS[letter] for letter in cast]
    return {"game": "mafia", "players": NAMES[: len(cast)], "roles": roles, "options": options}


def mafia_table(cast="MMPPDTTT", journal=None, seed=0, **options):
    return Play(journal).act("start", seed=seed, **mafia_start(cast, **options))
