from fractions import Fraction
from random import Random

import pytest

from hub.games import GAMES
from hub.games.mafia import night
from hub.games.mafia.moves import Accuse, EndSpeech, Second, SecretPress
from hub.games.moves import Setup, Timeout
from hub.games.seating import Who
from hub.store.journal import Journal
from tests.support.tables import NAMES, Play, mafia_table, refused

MAFIA = GAMES["mafia"]


def answers(play):
    """The lights at each name of the police's answer."""
    shown = {seat: play.to("answer", called=seat).lit for seat in play.living}
    return {seat: lit for seat, lit in shown.items() if lit}


@pytest.mark.parametrize(("players", "mafia", "police"), [(5, 1, 1), (7, 1, 1), (8, 2, 2), (12, 2, 2), (13, 3, 2)])
def test_the_usual_roles(players, mafia, police):
    setup = Play().act("start", game="mafia", players=NAMES[:players]).state["setup"]
    assert setup == {"mafia": mafia, "police": police, "town": players - mafia - police}


@pytest.mark.parametrize(
    ("players", "more", "words"),
    [
        (4, {}, "5 to 16 players"),
        (5, {"options": {"mafia": 4}}, "already won"),
        (6, {"options": {"mafia": 3, "mafia_wins": "parity"}}, "already won"),
        (5, {"options": {"police": 4, "medic": True}}, "6 roles for 5 players"),
        (5, {"roles": ["mafia", "mafia", "police", "town", "town"]}, "do not agree"),
    ],
)
def test_impossible_set_ups_are_refused(players, more, words):
    with refused(words):
        Play().act("start", game="mafia", players=NAMES[:players], **more)


def test_each_light_comes_on_for_its_own_role_and_wakes_it():
    play = mafia_table("TMPDTM")
    dealt = [set(play.to("deal", calling=role).lit) for role in ("mafia", "police", "medic", "town")]
    woken = [set(play.to("night", calling=role).lit) for role in ("mafia", "police", "medic")]
    assert dealt == [{2, 6}, {3}, {4}, {1, 5}] and woken == dealt[:3]


def test_wrong_cards_mean_a_new_deal_and_a_leaver_holds_the_missing_one():
    play = mafia_table("MMPTTTT", deal="cards")
    play.to("deal", calling="mafia").yes(1, 2, 3)
    play.to("deal", calling="town").to("deal", calling="mafia")
    assert "do not add up" in play.heard()
    play.yes(4, 5)
    play.act("leave", seat=7).to("night", calling="mafia")
    assert set(play.lit) == {4, 5} and play.table.step.state.role(7).name == "police"


@pytest.mark.parametrize(("rule", "phase"), [("one_left", "day"), ("parity", "over")])
def test_when_the_mafia_win(rule, phase):
    assert mafia_table("MMTTT", mafia_wins=rule).night({1: 3}).state["phase"] == phase


def test_the_end_reveals_roles_and_every_night():
    play = mafia_table("MPDTT").night({1: 4, 3: 4, 5: 1})
    play.sleep()
    play.night({1: 2, 2: 1}).vote(1, [3, 4, 5])
    assert (play.state["side"], play.state["winners"]) == ("town", [2, 3, 4, 5])
    assert play.column("role") == ["mafia", "police", "medic", "town", "town"]
    first, second, picks, _ = (chapter["lines"] for chapter in play.recap()["chapters"])
    assert first == ["The medic saved Di (town).", "Nobody was taken."]
    assert "Ed (town) had a hunch about Ana." in picks
    assert second == [
        "The mafia took Ben (police).",
        "The police checked Ana (mafia).",
        "By day, Ana (mafia) was voted out by 3 of 4.",
    ]
    assert (
        "the medic saved Di. Night two came, and the mafia took Ben and the police checked Ana. By day" in play.heard()
    )


def test_roles_of_the_dead_show_only_if_asked():
    assert "role" not in mafia_table().night({1: 3}).state["players"][2]
    play = mafia_table(reveal_roles=True).night({1: 3})
    assert play.state["players"][2]["role"] == "police" and "Cy was a police officer." in play.heard()


def test_gentle_wording_murders_nobody():
    play = mafia_table("MPTTTT", wording="gentle").night()
    play.vote(6, [1, 2, 3, 4])
    play.night({1: 5}).vote(1, [2, 3, 4])
    words = play.heard().lower()
    assert "holiday" in words and not any(word in words for word in ("murder", "kill", "dead"))


def test_nobody_is_voted_on_twice_in_a_day():
    play = mafia_table().night()
    play.vote(3, [1])
    with refused("already been voted on"):
        play.act("accuse", seat=1, target=3)


def test_a_vote_can_be_changed_and_lights_alike():
    play = mafia_table("MPTTT").night()
    play.open_vote(3)
    play.yes(1, 2, 4)
    play.no(3, 5)
    assert play.lit == dict.fromkeys(range(1, 6), "on")
    play.no(4)
    assert play.to("day").state["verdicts"][0]["guilty"] == 2


def test_night_falls_when_time_ends_but_a_seconded_accusation_is_heard_out():
    play = mafia_table(day_seconds=30).night()
    play.act("accuse", seat=1, target=2).act("second", seat=3).to("vote").to("night")
    assert play.state["verdicts"] and "The day is over." in play.heard()


def test_every_step_has_a_time_limit_and_an_idle_table_pauses():
    play = mafia_table().to("day")
    play.until({"paused": True})
    assert (play.state["phase"], play.state["round"], play.lit) == ("day", 2, {})
    play.hold(1, "yes")
    play.yes(1)
    play.to("day").act("accuse", seat=1, target=2).to("day")
    assert "Nobody seconds it." in play.heard()


def test_undo_covers_public_steps_of_the_day_only():
    play = mafia_table().night()
    morning = play.position
    play.act("accuse", seat=1, target=2).act("second", seat=3)
    play.hold(5, "no")
    assert "Take back Cy's second?" in play.heard()
    play.yes(6)
    assert play.act("undo").position == morning
    for crossing in (lambda: None, lambda: play.vote(2, []), lambda: play.act("leave", seat=8), play.sleep):
        crossing()
        with refused("nothing that can be undone"):
            play.act("undo")


def test_a_press_begun_at_one_name_counts_for_that_name():
    play = mafia_table().to("roll_call", called=6)
    play.wait(2)
    play.press([1], True, 1.0)
    assert play.state["called"] == 7 and not play.state["paused"]
    assert 6 not in play.to("day").living


def test_the_night_works_with_police_and_medic_dead():
    play = mafia_table("MPPTDTTTT").night({1: 2})
    play.vote(3, play.living)
    play.night({1: 5}).sleep()
    assert 4 not in play.night({1: 4}).living


def test_a_vote_closes_when_the_last_awaited_player_leaves():
    play = mafia_table().night()
    play.open_vote(6)
    play.yes(1, 2, 3, 4)
    play.no(6, 7, 8)
    play.act("leave", seat=5).wait(12)
    assert play.state["verdicts"] == [{"day": 1, "accused": 6, "guilty": 4, "voters": 7, "out": True}]


def test_the_last_mafia_leaves_in_mid_vote():
    play = mafia_table("MPTTT").night()
    play.open_vote(3)
    play.act("leave", seat=1).wait(600)
    assert play.state["side"] == "town" and play.heard().count("The town wins") == 1


def test_a_double_click_accuses_once():
    play = mafia_table().night()
    play.double_tap(2)
    assert play.state["phase"] == "naming"
    play.double_tap(2)
    assert (play.state["phase"], play.state["accuser"], play.state["accused"]) == ("second", 2, 3)


def test_only_the_medics_last_pick_protects():
    changed, steady = mafia_table().night({5: [3, 6], 1: 3}), mafia_table().night({5: 6, 1: 6})
    assert 3 not in changed.living and 6 in steady.living and changed.now == steady.now


def test_a_tie_acquits_and_split_mafia_murder_one():
    play = mafia_table("MPTTTT").night()
    play.vote(3, [1, 2, 4], [3, 5, 6])
    assert (play.state["phase"], len(play.living)) == ("day", 6)
    dead = {tuple(set(range(1, 9)) - set(mafia_table(seed=seed).night({1: 6, 2: 7}).living)) for seed in range(8)}
    assert dead == {(6,), (7,)}


@pytest.mark.parametrize(("guilty", "stays"), [([1, 2, 3], True), ([1, 2, 3, 4], False)])
def test_a_majority_of_the_living_is_needed_and_said(guilty, stays):
    play = mafia_table("MPTTTTT").night()
    assert "It takes four votes" in play.heard()
    play.vote(7, guilty)
    assert (7 in play.living) == stays


def test_the_dead_have_no_say():
    play = mafia_table().night({1: 3}).act("leave", seat=7).act("leave", seat=8)
    morning = play.state
    play.yes(3)
    play.no(3)
    for seat, target in ((3, 1), (1, 3)):
        with refused("Cy is out"):
            play.act("accuse", seat=seat, target=target)
    assert play.state == morning and play.phone(3)["secrets"] == []
    with refused("Cy is out"):
        play.act("accuse", seat=1, target=6).act("second", seat=3)
    play.act("withdraw").vote(6, [1, 2, 3])
    play.vote(2, [1, 4, 5])
    assert play.living == [1, 4, 5, 6]


def test_a_murdered_medics_pick_counts_that_night_only():
    play = mafia_table("MTTTDTTT").night()
    play.sleep()
    play.night({5: 4, 1: 5}).sleep()
    assert play.night({5: 4, 1: 4}).living == [1, 2, 3, 6, 7, 8]


def test_the_medic_saves_themselves():
    assert "Nobody was murdered." in mafia_table().night({1: 5, 5: 5}).heard()


@pytest.mark.parametrize(("cast", "light"), [("PPTTMTTT", "on"), ("PPMMTTTT", "blink")])
def test_only_the_last_pick_is_answered_and_not_on_the_first_night(cast, light):
    play = mafia_table(cast, answer="names").night({1: 5})
    assert not any(line.get("state", {}).get("phase") == "answer" for line in play.trace)
    play.sleep()
    play.roll_call({1: [3, 4, 5]})
    assert not any("mafia" in secret for secret in play.phone(1)["secrets"])
    assert answers(play) == {5: {1: light, 2: light}}
    assert play.phone(2)["secrets"][2:] == ["Ed is mafia." if light == "on" else "Ed is not mafia."]


def test_two_players_cannot_share_a_name():
    with refused("Seats 2 and 6 are both called Sam"):
        Play().act("start", game="mafia", players=["A", "Sam", "C", "D", "E", "Sam"])


def test_a_pause_keeps_the_time_left():
    play = mafia_table().night().act("accuse", seat=1, target=2).act("second", seat=3).act("end_speech")
    play.heard()
    play.wait(play.table.countdown.ends - play.now - 45)
    play.act("pause").wait(300)
    assert (play.state["phase"], play.table.countdown.left) == ("defence", pytest.approx(45, abs=0.01))
    play.act("resume").heard()
    resumed = play.now
    assert play.table.countdown.ends - resumed == pytest.approx(45, abs=0.3)


def test_a_restart_at_night_keeps_the_pick_and_shows_nothing(tmp_path):
    play = mafia_table(journal=Journal(tmp_path / "j")).night({1: 8})
    play.sleep()
    play.to("roll_call", called=6).yes(1)
    again = Play(Journal(tmp_path / "j"))
    again.wait(600)
    assert again.state["paused"] and not any("light" in line for line in again.trace)
    again.hold(4, "yes")
    assert "Heads down" in again.heard() and again.lit == {}
    assert again.to("day").living == [1, 2, 3, 4, 5, 7]


def in_phase(phase, journal=None):
    play = mafia_table(journal=journal, answer="names")
    if phase != "deal":
        play.night()
    steps = {"naming": [1], "second": [1, 1], "case": [1, 1, 3], "defence": [1, 1, 3, 1], "vote": [1, 1, 3, 1, 2]}
    for seat in steps.get(phase, ()):
        play.yes(seat)
    if phase == "vote":
        play.to("vote").yes(4)
    if phase in ("night", "roll_call", "answer"):
        play.sleep()
    if phase == "answer":
        play.roll_call({1: 7, 2: 8, 3: 1})
    return play.to(phase)


PHASES = ["deal", "night", "roll_call", "answer", "day", "naming", "second", "case", "defence", "vote"]


@pytest.mark.parametrize("phase", PHASES)
def test_a_restart_in_any_phase_comes_back_paused_with_every_secret(phase, tmp_path):
    before = in_phase(phase, Journal(tmp_path / "j")).table.step.state
    again = Play(Journal(tmp_path / "j"))
    assert (again.state["phase"], again.state["paused"], again.lit) == (phase, True, {})
    after = again.act("resume").table.step.state
    assert (after.roles, after.nights, after.votes) == (before.roles, before.nights, before.votes)
    if phase == "answer":
        assert answers(again) == {1: {3: "on", 4: "on"}}


@pytest.mark.parametrize("seat", [1, 2, 4])
@pytest.mark.parametrize("phase", PHASES)
def test_a_player_may_leave_in_any_phase(phase, seat):
    play = in_phase(phase).act("leave", seat=seat)
    since = len(play.trace)
    play.until({"paused": True})
    assert seat not in play.living and not any("role" in player for player in play.state["players"])
    assert all(line["state"]["called"] != seat for line in play.trace[since:] if "state" in line)


def murdered(state, victim):
    state = night.pick(state, state.living_as("mafia")[0], victim)
    while state.cue:
        state = MAFIA.apply(state, Timeout("step")).state
    return state


def voted_out(state, accused):
    accuser, seconder = [seat for seat in state.living if seat != accused][:2]
    trial = [
        Accuse(accuser, accused),
        Second(seconder),
        *[EndSpeech()] * 2,
        Timeout("step"),
    ]
    for action in (*trial, *(SecretPress(seat, yes=True) for seat in state.living), Timeout("step")):
        state = MAFIA.apply(state, action).state
    return state


def first_night(players, mafia, lot=0, **options):
    seats = tuple(Who(seat) for seat in range(1, players + 1))
    return night.fall(MAFIA.start(Setup(seats, {"mafia": mafia, "police": 0} | options, lot=lot)).state)


def towns_chance(state):
    """Over every random murder and vote. Players of one role are alike, so one of each is tried."""
    if state.phase == "over":
        return Fraction(state.side == "town")
    if state.phase != "day":
        return towns_chance(murdered(state, state.living_as("town")[0]))
    sides = (state.living_as("mafia"), state.living_as("town"))
    return sum(Fraction(len(side), len(state.living)) * towns_chance(voted_out(state, side[0])) for side in sides)


@pytest.mark.parametrize("rule", ["one_left", "parity"])
@pytest.mark.parametrize(
    ("mafia", "chances"),
    [
        (1, {6: "7/15", 7: "3/8", 8: "19/35", 9: "29/64", 10: "187/315"}),
        (2, {8: "8/35", 9: "5/32", 10: "94/315", 12: "244/693"}),
    ],
)
def test_the_towns_chance_under_random_play_is_exactly_the_known_one(mafia, chances, rule):
    assert {players: str(towns_chance(first_night(players, mafia, mafia_wins=rule))) for players in chances} == chances


@pytest.mark.slow
@pytest.mark.parametrize(("mafia", "players", "chance"), [(1, 7, 3 / 8), (2, 8, 8 / 35)])
def test_random_games_come_out_the_same(mafia, players, chance):
    rng, games, wins = Random(players), 2000, 0
    for lot in range(games):
        state = first_night(players, mafia, lot)
        while state.phase != "over":
            by_day = state.phase == "day"
            state = (
                voted_out(state, rng.choice(state.living))
                if by_day
                else murdered(state, rng.choice(state.living_as("town")))
            )
        wins += state.side == "town"
    assert wins / games == pytest.approx(chance, abs=3 * (chance * (1 - chance) / games) ** 0.5)
