"""Pairs of games with one public course but different secrets must look alike, in content and in time.

The set-ups are drawn from every role there is, so a new role is tested without a change here.
"""

import json
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from random import Random

import pytest

from hub.api.presenter import Presenter
from hub.games import GAMES
from hub.games.lines import Sound, line
from hub.games.mafia import cues, places, seats, settling, views
from hub.games.mafia.moves import Pick
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Waking
from hub.games.view import Badge
from hub.language.announcer import speaking_time
from hub.language.catalogue import Catalogue
from hub.referee.press import Press
from hub.store.journal import Journal
from hub.table.timers import Countdown
from tests.support.courses import TABLE_RULES, UPSETS, Course
from tests.support.made_up import ROOTS, Poisoner
from tests.support.tables import NAMES, Play, mafia_table

PAIRS = 22
QUICK_PAIRS = 4
CATALOGUE = Catalogue("en", ROOTS)


@pytest.fixture(autouse=True)
def _with_a_made_up_role(monkeypatch):
    monkeypatch.setitem(ROLES, "poisoner", Poisoner())


class SlowRenderer:
    """Notes what is rendered ahead. A line that was not takes longer, so a guess made from a secret would be heard."""

    RENDER_SECONDS = 0.02

    def __init__(self, cached):
        self.cached = set(cached)
        self.guessed = []

    def guess(self, lines):
        texts = [CATALOGUE.show(line) for line in lines]
        self.guessed.append(texts)
        self.cached.update(texts)

    def length_of(self, said):
        wait = 0 if said.text in self.cached else self.RENDER_SECONDS
        self.cached.add(said.text)
        return speaking_time(said) + wait


class Evening:
    def __init__(self, course, secrets, seed, cached=()):
        self.renderer = SlowRenderer(cached)
        self.course = course
        self.rng = Random(seed)
        self.journal = Journal()
        self.roles = secrets.roles
        self.public = []
        self.private = []
        self.unearned = []
        self.pickers = set()  # tonight
        self._open()
        roles = list(self.roles.values())
        for seat in course.on_phones:
            self.play.referee.claims.claim(seat, NAMES[seat - 1])
        self.play.wait(0)
        self.play.act(
            "start", seed=course.seed, game="mafia", players=NAMES[: len(roles)], roles=roles, options=course.options
        )
        for name in [name for name in self.play.state["setup"] if name != "town"]:
            self.play.to("deal", calling=name)
            self._press(self._holders(name), self._some())
        for day, picks in zip(course.days, secrets.picks, strict=True):
            self._night(day, picks)
            self._day(day)
        self._note()

    def _open(self):
        self.play = Play(self.journal, catalogue=CATALOGUE)
        self.play._emit = self._emitted
        self.play.table.announcer.length_of = self.renderer.length_of
        self.play.table.dialogue.rehearse = lambda lines: self.renderer.guess(lines())

    def _emitted(self, entry):
        if "light" not in entry:
            self.public.append(entry)
            return
        state = self.play.state
        seat = entry["seat"]
        role = ROLES[self.roles[seat]]
        if state.get("dark") and entry["light"] != "off":
            has_picked = state["phase"] == "roll_call" and seat in self.pickers
            is_called = state["calling"] == (role.name if state["phase"] == "deal" else role.team)
            is_a_claim = state["phase"] == "deal" and self.course.options["deal"] == "cards"
            earned = has_picked or is_called or is_a_claim or (state["phase"] == "answer" and role.is_answered)
            if not (has_picked or (earned and seat in self.play.living)):
                self.unearned.append(entry)
        if seat == self.course.witness or state["phase"] in ("naming", "case", "defence"):
            self.private.append(entry)

    def _holders(self, name):
        return [seat for seat in self.play.living if self.roles[seat] == name]

    def _some(self):
        """Anyone, the dead too, but the witness."""
        return [seat for seat in self.roles if seat != self.course.witness and self.rng.random() < 0.5]

    def _press(self, yes, no):
        self.play.press([seat for seat in no if seat not in yes], False)
        self.play.press(list(yes), True)
        self._note()

    def _note(self):
        play = self.play
        buttons = [play.phone(seat)["buttons"] for seat in range(1, 17)]
        page = Presenter(CATALOGUE).table(play.table.step)
        self.public.append([json.dumps(play.state), page, play.table.countdown, buttons, play.table.music])
        if play.state["phase"] != "roll_call" and not play.table.in_suspense:  # or they see what is their own
            self.public += [play.phone(seat) for seat in self.roles if play.table.is_spectator(seat)]
        self.private.append(play.phone(self.course.witness))

    def _night(self, day, picks):
        play = self.play
        play.to("night", calling="mafia")
        self._press(self._some(), self._some())
        play.press(self._some(), True, 1)
        if not play.table.step.state.is_quiet_night:
            self._pick(picks)
        self._upset(day.upset)
        self.play.to("day")
        assert self.play.table.step.state.nights[-1].dead == day.dead

    def _pick(self, picks):
        play = self.play
        guessers = [seat for seat in self._some() if seat not in play.living]
        picks = picks | {seat: self.rng.choice(play.living) for seat in guessers}
        self.pickers = set(picks)
        is_by_tapping = play.to("roll_call").state["called"] is None
        for name in play.living:
            play.to("roll_call", called=None if is_by_tapping else name)
            pickers = [seat for seat, picked in picks.items() if picked == name]
            present = [seat for seat in pickers if play.table.seat(seat)]
            tappers = [seat for seat in present if is_by_tapping or self.rng.random() < 0.3]
            for seat in tappers:
                play.referee.buttons.take(Press(seat, choice=f"pick {name}"))
            self._press([seat for seat in pickers if seat not in tappers], [*self._some(), *play.living[-1:]])
            play.do({"type": "accuse", "seat": name, "target": 1})
        play.table.submit_secret(Pick(self.rng.choice(play.living[1:]), 99))

    def _upset(self, upset):
        """Who holds a button is a secret, and the pick that it begins as must not stand."""
        play = self.play
        if upset == "pause":
            play.act("pause").wait(5)
        elif upset == "restart":
            self._open()
        elif upset:
            holder = self.rng.choice([seat for seat in play.living if seat != self.course.witness])
            self.pickers.add(holder)
            play.wait(0.5)
            may_pause = self.course.options["wording"] != "gentle"
            play.press([holder], upset == "hold yes" and may_pause, 1.7)
        self._note()
        if self.play.state["paused"]:
            self.play.act("resume")

    def _day(self, day):
        play = self.play
        rng = self.rng
        witness = self.course.witness
        if day.leaver:
            play.act("leave", seat=day.leaver)
        if self.course.options["day"] == "nominations":
            self._ballot(day)
            return
        self._open_vote(day.accused)
        order = Random(day.lot) if self.course.options["open_vote"] else rng
        voters = order.sample([seat for seat in play.living if seat != witness], len(play.living) - 1)
        guilty = voters[: day.guilty]
        rest = voters[day.guilty :]
        self._press([], guilty[: rng.randint(0, day.guilty)])  # some change their minds
        self._press(guilty, rest if day.is_complete else rest[: rng.randint(0, 9)])
        self._press([], [witness] if day.is_complete else [])  # when a vote becomes complete is public
        while play.state["phase"] == "vote":
            play.wait(0.5)
        if play.state["phase"] != "last_words":
            self._press(self._some(), self._some())  # too late for the vote, and too soon for anything else
        if play.state["phase"] == "day":
            play.sleep()
        play.to("night")

    def _ballot(self, day):
        """A second nominee gets one vote fewer, or as many if nobody is to go: then the run-off is tied too."""
        play = self.play
        rival, *others = [seat for seat in play.living if seat not in (day.accused, self.course.witness)]
        accuser, seconder = [seat for seat in play.living if seat not in (day.accused, rival)][:2]
        for nominee in (rival, day.accused):
            play.act("accuse", seat=accuser, target=nominee).act("second", seat=seconder)
        for seat in play.living[: play.state["needed"]]:
            play.act("ask_night", seat=seat)
        play.act("end_speech").act("end_speech")
        order = Random(day.lot) if self.course.options["open_vote"] else self.rng
        is_out = 2 * day.guilty > len(play.living)
        votes = 2 if is_out or len(others) > 1 else 1
        while play.state["phase"] == "ballot":
            voters = order.sample([day.accused, rival, *others], 2 * votes - is_out)
            self._fill_in({day.accused: voters[:votes], rival: voters[votes:]})
        play.to("night")

    def _fill_in(self, slips):
        play = self.play
        counted = len(play.state["ballots"])
        for nominee in play.state["nominees"]:
            if play.table.step.state.is_ballot_by_phone:
                for seat in slips[nominee]:
                    play.referee.buttons.take(Press(seat, choice=f"pick {nominee}"))
                self._press([], self._some())
            else:
                play.to("ballot", called=nominee)
                self._press(slips[nominee], self._some())
        while len(play.state["ballots"]) == counted:
            play.wait(0.5)

    def _open_vote(self, accused):
        """Some cannot wait for it, and press in the beat before."""
        play = self.play
        accuser, seconder = [seat for seat in play.living if seat != accused][:2]
        play.act("accuse", seat=accuser, target=accused).act("second", seat=seconder).act("end_speech").act(
            "end_speech"
        )
        play.wait(3)
        assert play.state["phase"] == "defence"
        self._press(self._some(), self._some())
        play.to("vote")


@cache
def warm_cache():
    course = Course(PAIRS)
    return Evening(course, course.two_ways(Random(0))[0], 0).renderer.cached


def differences(seed):
    """Odd seeds begin with a cache that an earlier evening has warmed."""
    course = Course(seed)
    cached = warm_cache() if seed % 2 else ()
    secrets, other_secrets = course.two_ways(Random(seed))
    one = Evening(course, secrets, 2 * seed, cached)
    other = Evening(course, other_secrets, 2 * seed + 1, cached)
    assert one.play.state["round"] == 4 and one.play.table.step.state.nights != other.play.table.step.state.nights
    pairs = zip_longest(*(game.public + game.private + game.renderer.guessed for game in (one, other)))
    return [pair for pair in pairs if pair[0] != pair[1]] + one.unearned + other.unearned


SEEDS = [pytest.param(seed, marks=pytest.mark.slow if seed >= QUICK_PAIRS else ()) for seed in range(PAIRS)]


@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_is_public_is_the_same(seed, caplog):
    assert differences(seed) == []
    assert caplog.records == []


def test_the_pairs_have_every_role_between_them():
    assert {name for seed in range(PAIRS) for name in Course(seed).set_up} == set(ROLES)


def test_the_pairs_have_several_dead_at_one_dawn_and_someone_taken_along_from_a_vote():
    days = [day for seed in range(PAIRS) for day in Course(seed).days]
    assert {len(day.dead) for day in days} >= {0, 1, 2} and any(day.taken_along for day in days)


def test_the_pairs_have_every_table_rule_and_upset_between_them():
    courses = [Course(seed) for seed in range(PAIRS)]
    assert all({course.options[name] for course in courses} == set(values) for name, values in TABLE_RULES.items())
    assert {day.upset for course in courses for day in course.days} == set(UPSETS)
    assert any(course.options["phone_pick"] and len(course.on_phones) > 2 for course in courses)


@pytest.mark.parametrize("seat", range(1, 6), ids=["mafia", "police", "medic", "town", "town"])
def test_a_pick_lights_its_makers_seat_alike_for_every_role(seat):
    play = mafia_table("MPDTT").to("roll_call", called=3)
    since = len(play.trace)
    called = play.now
    play.yes(seat)
    play.to("roll_call", called=5)
    changes = [(one["seat"], one["light"], round(one["t"] - called, 1)) for one in play.trace[since:] if "light" in one]
    assert changes == [(seat, "on", 0), (seat, "off", 2.2)]


def test_a_restart_does_not_tell_when_the_last_vote_was_cast():
    def clock_after_a_restart(seconds):
        play = mafia_table().night()
        play.open_vote(3)
        play.heard()
        play.wait(seconds)
        play.yes(4)
        play.wait(10 - seconds)
        return Play(play.journal).table.countdown

    assert clock_after_a_restart(1) == clock_after_a_restart(8) == Countdown(of=20, left=20)


def plant_a_shorter_night(monkeypatch):
    seconds = cues.seconds

    def telling(state, cue):
        has_died_out = cue.role and not state.living_as(cue.role)
        return seconds(state, cue) - (0.05 if has_died_out else 0)

    monkeypatch.setattr(cues, "seconds", telling)


def plant_a_counter(monkeypatch):
    table = Presenter.table
    monkeypatch.setattr(Presenter, "table", lambda drawing, step: table(drawing, step) | {"version": step.number})


def plant_a_singular(monkeypatch):
    prompt = cues.prompt

    def telling(state, cue):
        lines = prompt(state, cue)
        if (cue.kind, cue.role) == ("sleep", "mafia") and len(state.living_as("mafia")) == 1:
            return (replace(lines[0], key="role.medic.sleep"),)
        return lines

    monkeypatch.setattr(cues, "prompt", telling)


def plant_a_light_for_the_victim(monkeypatch):
    lights = seats.lights

    def telling(state):
        picks = state.nights[-1].picks if state.phase == "roll_call" else ()
        return lights(state) | {picked: "on" for picker, picked in picks if picker in state.living_as("mafia")}

    monkeypatch.setattr(seats, "lights", telling)


def plant_a_word_in_the_pause(monkeypatch):
    mafia = type(GAMES["mafia"])
    monkeypatch.setattr(mafia, "before_pausing", lambda _, state: (line("cannot"),) * len(state.living_as("police")))


def plant_a_guess_at_the_victim(monkeypatch):
    def telling(state):
        picks = state.nights[-1].picks if state.nights else ()
        return tuple(line("mafia.classic.victim", who=state.who(picked)) for _, picked in picks)

    monkeypatch.setattr(cues, "still_to_come", telling)


def plant_a_sound_for_the_mafia(monkeypatch):
    prompt = cues.prompt

    def telling(state, cue):
        is_mafia = cue.seat in state.living_as("mafia")
        return tuple(one.after(Sound.DROP) if is_mafia else one for one in prompt(state, cue))

    monkeypatch.setattr(cues, "prompt", telling)


def plant_a_shorter_call_once_the_shot_is_spent(monkeypatch):
    seconds = cues.seconds

    def telling(state, cue):
        is_spent = cue.role == "vigilante" and not state.has_a_pick(ROLES["vigilante"], state.night_number)
        return seconds(state, cue) - (0.05 if is_spent else 0)

    monkeypatch.setattr(cues, "seconds", telling)


def plant_the_dead_in_the_order_of_their_causes(monkeypatch):
    toll = settling._toll

    def telling(state, dead):
        murdered = state.nights[-1].picks_of_roles.get("mafia")
        return toll(state, tuple(sorted(dead, key=lambda seat: seat != murdered)))

    monkeypatch.setattr(settling, "_toll", telling)


def plant_a_word_while_the_jester_lives(monkeypatch):
    prompt = cues.prompt
    monkeypatch.setattr(
        cues, "prompt", lambda state, cue: prompt(state, cue) + (line("cannot"),) * len(state.living_as("jester"))
    )


def plant_a_story_chosen_by_the_deal(monkeypatch):
    nightfall = places.nightfall

    def telling(state):
        return [replace(story, is_story=False, wording=state.on_side("mafia")[0]) for story in nightfall(state)]

    monkeypatch.setattr(places, "nightfall", telling)


def plant_a_word_for_a_good_guess(monkeypatch):
    dawn = places.dawn

    def telling(state, gone):
        right = [seat for seat, guess in state.nights[-1].guesses if guess in state.on_side("mafia")]
        return dawn(state, gone) + [line("cannot")] * len(right)

    monkeypatch.setattr(places, "dawn", telling)


def plant_a_badge_on_whoever_has_filled_in_a_ballot(monkeypatch):
    badge = views._badge
    monkeypatch.setattr(
        views, "_badge", lambda state, seat: Badge(line("cannot")) if seat in dict(state.slips) else badge(state, seat)
    )


def plant_fellows_for_the_town(monkeypatch):
    monkeypatch.setattr(type(ROLES["town"]), "wakes", Waking.FIRST_NIGHT)
    monkeypatch.setattr(type(ROLES["town"]), "is_woken_on", lambda *_: False)


PLANTS = [plant for name, plant in globals().copy().items() if name.startswith("plant_")]
# These show only in a pair whose games lose that role at different times, so no other pair is played for them.
ROLE_TOLD_OF = {
    plant_a_shorter_call_once_the_shot_is_spent: "vigilante",
    plant_a_word_in_the_pause: "police",
    plant_a_word_while_the_jester_lives: "jester",
}


def differs_in(seed, role):
    one, other = Course(seed).two_ways(Random(seed))
    return any(name == role for name, _ in one.losses ^ other.losses)


@pytest.mark.slow
@pytest.mark.parametrize("plant", PLANTS)
def test_a_planted_leak_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    role = ROLE_TOLD_OF.get(plant)
    assert any(differences(seed) for seed in range(PAIRS) if role is None or differs_in(seed, role))
