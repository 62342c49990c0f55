"""Pairs of games with one public course but different secrets must look alike, in content and in time."""

import json
from dataclasses import replace
from random import Random

import pytest

from hub.games.game import Action
from hub.games.mafia import night, views
from hub.journal import Journal
from hub.narration import Narrator
from hub.table import Table
from tests.support.tables import Play, mafia_start, mafia_table

PAIRS = 25


class Course:
    """All that is public: the set-up, who goes out and when, each vote's totals, and open acts."""

    def __init__(self, seed):
        rng = Random(seed)
        players, mafia = rng.randint(8, 12), rng.randint(2, 3)
        self.cast = list(("M" * mafia + "P" * rng.randint(0, 2) + "D" * rng.randint(0, 1)).ljust(players, "T"))
        self.options = {"deal": rng.choice(["lights", "cards"]), "wording": rng.choice(["classic", "gentle"])}
        order = rng.sample(range(1, players + 1), players)
        self.survivors, doomed = order[:4], order[4:]
        self.days = [
            {
                "victim": doomed.pop() if doomed and rng.random() < 0.7 else None,
                "accused": doomed.pop() if doomed else None,
                "guilty": rng.random(),
                "complete": rng.random() < 0.5,
                "upset": rng.choice([None, "pause", "restart"]),
                "leaver": doomed.pop() if doomed and rng.random() < 0.2 else None,
            }
            for _ in range(3)
        ]

    def deal(self, rng):
        """Any deal in which the game outlasts the course. The first survivor is a townsperson in all of them."""
        while True:
            cast = rng.sample(self.cast, len(self.cast))
            kept = [cast[seat - 1] for seat in self.survivors]
            if kept[0] == "T" and 1 <= kept.count("M") <= 2:
                return "".join(cast)


class Evening:
    def __init__(self, course, seed):
        self.course, self.rng, self.journal = course, Random(seed), Journal()
        self.cast = course.deal(self.rng)
        self.public, self.private, self.unearned = [], [], []
        self._open()
        self.play.act("start", seed=seed, **mafia_start(self.cast, **course.options))
        for role, letter in zip(("mafia", "police", "medic"), "MPD", strict=True):
            if letter in self.cast:
                self.play.to("deal", calling=role)
                self._press(self._seats(letter), self._some())
        for day in course.days:
            self._night(day)
            self._day(day)
        self._note()

    def _open(self):
        self.play = Play(self.journal)
        self.play.trace = self.public
        self.play._emit = self._emitted

    def _emitted(self, entry):
        if "light" not in entry:
            self.public.append(entry)
            return
        state, letter = self.play.state, self.cast[entry["seat"] - 1]
        if state["dark"] and entry["light"] != "off":
            role = {"M": "mafia", "P": "police", "D": "medic", "T": "town"}[letter]
            earned = state["calling"] == role or (state["phase"], role) == ("answer", "police")
            self.unearned += [] if earned and entry["seat"] in self.play.living else [entry]
        if entry["seat"] == self.course.survivors[0] or state["phase"] in ("naming", "case", "defence"):
            self.private.append(entry)

    def _seats(self, letter):
        return [seat for seat in self.play.living if self.cast[seat - 1] == letter]

    def _some(self):
        """Anyone, the dead too, but the townsperson whose own light and phone are compared."""
        seats = set(range(1, len(self.cast) + 1)) - {self.course.survivors[0]}
        return [seat for seat in sorted(seats) if self.rng.random() < 0.5]

    def _press(self, yes, no):
        self.play.no(*(seat for seat in no if seat not in yes))
        self.play.yes(*yes)
        self._note()

    def _note(self):
        table, referee = self.play.table, self.play.referee
        buttons = [referee.buttons(seat) for seat in range(1, 17)]
        self.public.append({"state": json.dumps(table.state), "clock": table.timers.view(), "buttons": buttons})
        self.private.append(referee.seat_view(self.course.survivors[0]))

    def _night(self, day):
        play, rng = self.play, self.rng
        mafia, medics = self._seats("M"), self._seats("D")
        target = day["victim"] or (rng.choice(play.living) if medics and rng.random() < 0.5 else None)
        others = [seat for seat in play.living if seat != target]
        picks = {seat: rng.choice(play.living) for seat in self._some() if seat not in mafia}
        picks |= {seat: rng.choice(others) if day["victim"] else target for seat in medics}
        picks |= dict.fromkeys(rng.sample(mafia, rng.randint(1, len(mafia))), target)
        play.to("night", calling="mafia")
        self._press(self._some(), self._some())
        play.press(self._some(), True, 2)
        for name in play.living:
            play.to("roll_call", called=name)
            self._press([seat for seat, picked in picks.items() if picked == name], [*self._some(), *play.living[-1:]])
            play.do({"type": "accuse", "seat": name, "target": 1})
        play.table.whisper(Action("pick", rng.choice(play.living[1:]), 99))
        if day["upset"] == "pause":
            play.act("pause").wait(5)
        elif day["upset"] == "restart":
            self._open()
        if day["upset"]:
            self.play.act("resume")
        self.play.to("day")

    def _day(self, day):
        play, rng = self.play, self.rng
        if day["leaver"]:
            play.act("leave", seat=day["leaver"])
        if day["accused"]:
            play.open_vote(day["accused"])
            witness = self.course.survivors[0]
            voters = rng.sample([seat for seat in play.living if seat != witness], len(play.living) - 1)
            guilty = int(day["guilty"] * len(play.living))
            self._press([], self._some() and voters[:guilty][: rng.randint(0, guilty)])  # some change their minds
            rest = voters[guilty:] if day["complete"] else voters[guilty:][: rng.randint(0, 9)]
            self._press(voters[:guilty], rest)
            self._press([], [witness] * day["complete"])  # when a vote becomes complete is public
            while play.state["phase"] == "vote":
                play.wait(0.5)
        if play.state["phase"] == "day":
            play.sleep()


def differences(seed):
    course = Course(seed)
    one, other = Evening(course, 2 * seed), Evening(course, 2 * seed + 1)
    assert one.play.state["round"] == 4 and one.play.table.step.state.nights != other.play.table.step.state.nights
    pairs = zip(one.public + one.private, other.public + other.private, strict=False)
    return [pair for pair in pairs if pair[0] != pair[1]] + one.unearned + other.unearned


@pytest.mark.parametrize("seed", range(PAIRS))
def test_f1_f2_all_that_is_public_is_the_same(seed, caplog):
    assert differences(seed) == []
    assert caplog.records == []


def test_a_restart_does_not_tell_when_the_last_vote_was_cast():
    def clock_after_a_restart(early):
        play = mafia_table(journal=(journal := Journal())).night()
        play.open_vote(3)
        play.heard()
        for seconds in (early, 10 - early):
            play.wait(seconds)
            play.yes(*[4] * (seconds == early))
        return Play(journal).table.timers.view()

    assert clock_after_a_restart(1) == clock_after_a_restart(8) == {"of": 20, "left": 20}


def plant_a_shorter_night(monkeypatch):
    seconds = night.seconds
    monkeypatch.setattr(
        night, "seconds", lambda s, cue: seconds(s, cue) - 0.05 * (not s.living_as(cue.role)) * bool(cue.role)
    )


def plant_a_counter(monkeypatch):
    adopt = Table._adopt

    def counting(table, step):
        adopt(table, step)
        table.state = table.state | {"version": step.number}

    monkeypatch.setattr(Table, "_adopt", counting)


def plant_a_singular(monkeypatch):
    prompt, words = views.prompt, Narrator.words

    def telling(state):
        return tuple(
            replace(one, values={**one.values, "left": len(state.living_as("mafia"))}) for one in prompt(state)
        )

    def wording(narrator, one):
        text = words(narrator, one)
        return text.replace("Mafia,", "Mafioso,") if one.values.get("left") == 1 else text

    monkeypatch.setattr(views, "prompt", telling)
    monkeypatch.setattr(Narrator, "words", wording)


@pytest.mark.parametrize("plant", [plant_a_shorter_night, plant_a_counter, plant_a_singular])
def test_a_planted_leak_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    assert any(differences(seed) for seed in range(PAIRS))
