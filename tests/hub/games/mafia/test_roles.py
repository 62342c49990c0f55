"""The roles beyond the usual ones: each one's rule, and what happens where two meet."""

import re
from random import Random

import pytest

from hub.games import GAMES
from hub.games.mafia import night, settling
from hub.games.mafia.moves import Accuse, Second
from hub.games.moves import Timeout
from hub.referee.press import Press
from hub.store.journal import Journal
from tests.support.bare_mafia import first_night
from tests.support.evenings import choose, sit_down
from tests.support.tables import LETTERS, NAMES, Play, mafia_start, mafia_table, refused

MAFIA = GAMES["mafia"]
EVERY_ROLE = "MGPDVHAAJT"


def tap(play, picks):
    """A night in which these picks are made as on a phone, which is quicker to play than a roll call."""
    play.to("roll_call")
    for seat, picked in picks.items():
        play.referee.buttons.take(Press(seat, choice=f"pick {picked}"))
    play.dawn()
    return play


def nights(cast, *picks, **options):
    """Each night's picks, with days between in which nobody is voted out."""
    play = mafia_table(cast, answer="once", **options)
    for tonight in picks:
        if play.state["phase"] == "day":
            play.sleep()
        play.heard()
        tap(play, tonight)
    return play


def out(play):
    return [player["seat"] for player in play.state["players"] if not player["in"]]


def convict(play, accused):
    play.vote(accused, play.living)
    return play


def result(play):
    return play.state["phase"], play.state.get("side"), play.state["winners"]


def started(players, **more):
    return Play().act("start", game="mafia", players=NAMES[:players], **more)


def test_the_options_add_the_roles_and_the_godfather_is_one_of_the_mafia():
    options = {"godfather": True, "jester": True, "vigilante": True, "hunter": True, "masons": 3}
    ones = dict.fromkeys(["mafia", "godfather", "jester", "vigilante", "hunter", "town"], 1)
    assert started(11, options=options).state["setup"] == ones | {"police": 2, "mason": 3}
    assert started(6, options={"godfather": True}).state["setup"] == {"godfather": 1, "police": 1, "town": 4}


@pytest.mark.parametrize("options", [{}, {"mafia": 2, "godfather": True, "masons": 2}])
def test_a_scripts_roles_imply_the_options_that_it_leaves_out(options):
    play = started(6, roles=["godfather", "mafia", "mason", "mason", "jester", "town"], options=options)
    chosen = [play.state["options"][name] for name in ("mafia", "godfather", "masons", "jester", "police", "hunter")]
    assert chosen == [2, True, 2, True, 0, False]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"options": {"masons": 1}}, "One mason would have nobody to meet"),
        ({"options": {"masons": 4}}, "from 0 to 3"),
        ({"options": {"jester": 2}}, "true or false"),
        ({"options": {"masons": 3, "hunter": True}}, "6 roles for 5 players"),
        ({"options": {"mafia": 4, "police": 0, "godfather": True}}, "already won"),
        ({"roles": ["mafia", "mason", "town", "town", "town"]}, "One mason"),
        ({"roles": ["mafia", "jester", "jester", "town", "town"]}, "do not agree"),
        ({"roles": ["mafia", "mason", "mason", "mason", "mason"]}, "do not agree"),
        ({"roles": ["hunter", "town", "town", "town", "town"]}, "do not agree"),
        ({"roles": ["mafia", "hunter", "town", "town", "town"], "options": {"hunter": False}}, "do not agree"),
        ({"roles": ["mafia", "masons", "town", "town", "town"]}, 'no role called "masons"'),
    ],
)
def test_a_bad_set_up_is_refused_and_changes_nothing(more, words):
    play = Play()
    before = play.state
    with refused(words):
        play.act("start", game="mafia", players=NAMES[:5], **more)
    assert play.state == before


def test_each_light_comes_on_once_in_the_deal_as_its_own_role_is_named():
    play = mafia_table(EVERY_ROLE)
    lit = {}
    for role in play.state["setup"]:
        lit[role] = sorted(play.to("deal", calling=role).lit)
        assert role in play.heard().rpartition(" on for the ")[2]
    letters = {role: letter for letter, role in LETTERS.items()}
    assert lit == {role: [at for at, one in enumerate(EVERY_ROLE, 1) if one == letters[role]] for role in lit}


def test_the_cards_in_play_are_named_and_the_godfather_may_own_up_to_mafia_too():
    play = mafia_table("MGJTTT", deal="cards")
    assert play.heard().endswith(
        "An ace is mafia. A jack is the godfather. A joker is the jester. Any other card is a townsperson."
    )
    for role, seats in {"mafia": (5, 6), "godfather": (6,), "jester": (1,)}.items():
        play.to("deal", calling=role).yes(*seats)
    assert set(play.to("night", calling="mafia").lit) == {5, 6}
    assert [play.phone(seat)["secrets"][0] for seat in (1, 6)] == ["Your role: Jester.", "Your role: Godfather."]


def test_a_role_is_explained_the_first_time_that_the_table_plays_with_it():
    play = mafia_table("MJTTT")
    assert "if you vote out the jester" in play.heard()
    again = play.act("abandon").act("start", **mafia_start("MJHTT")).heard()
    assert "If the hunter is put out" in again and "vote out the jester" not in again


def test_the_godfather_wakes_picks_and_wins_with_the_mafia():
    play = mafia_table("MGTTT").to("night", calling="mafia")
    assert set(play.lit) == {1, 2}
    assert play.phone(2)["secrets"] == ["Your role: Godfather.", "With you: Ana.", "Tonight you pick the victim."]
    assert play.phone(1)["secrets"][1] == "With you: Ben."
    tap(play, {2: 3}).sleep()
    assert result(tap(play, {1: 4})) == ("over", "mafia", [1, 2])


def test_the_godfathers_pick_counts_as_one_of_the_mafias():
    assert out(nights("MMGTTTTT", {1: 4, 2: 5, 3: 5})) == [5]


def test_the_town_must_put_the_godfather_out_too():
    play = convict(nights("MGTTTTT", {}), 1)
    assert out(tap(play, {2: 3})) == [1, 3]
    assert result(convict(play, 2)) == ("over", "town", [3, 4, 5, 6, 7])


@pytest.mark.parametrize(("suspect", "light"), [(2, "on"), *((seat, "blink") for seat in range(3, 8))])
def test_only_the_plain_mafia_check_as_mafia(suspect, light):
    play = nights("PMGJVHAA", {})
    play.sleep()
    play.to("roll_call").referee.buttons.take(Press(1, choice=f"pick {suspect}"))
    assert play.to("answer").lit == {1: light}


@pytest.mark.parametrize("options", [{}, {"last_words": True}])
def test_the_jester_wins_alone_by_being_voted_out(options):
    play = convict(nights("MJTTTT", {}, **options), 2)
    assert result(play) == ("over", "jester", [2]) and play.lit == {2: "blink"}
    assert "You have voted out the jester" in play.heard()


def test_the_jesters_win_comes_before_the_mafias():
    assert result(convict(nights("MMJTT", {1: 5}), 3)) == ("over", "jester", [3])


def test_the_jester_counts_as_not_mafia_and_wins_with_neither_side():
    play = nights("MJTTT", {1: 3}, {1: 4})
    assert play.state["phase"] == "day"
    play.sleep()
    assert result(tap(play, {1: 5})) == ("over", "mafia", [1])
    assert result(convict(nights("MJTTT", {}), 1)) == ("over", "town", [3, 4, 5])


@pytest.mark.parametrize(
    "goes",
    [
        pytest.param(lambda play: tap(play, {1: 2}), id="murdered"),
        pytest.param(lambda play: tap(play, {3: 2}), id="shot"),
        pytest.param(lambda play: convict(tap(play, {4: 2}), 4), id="taken along from a vote"),
        pytest.param(lambda play: play.act("leave", seat=2), id="leaves"),
    ],
)
def test_the_jester_wins_nothing_by_going_out_in_any_other_way(goes):
    play = nights("MJVHTT", {})
    play.sleep()
    goes(play)
    assert 2 in out(play) and play.state["phase"] != "over"


def test_the_vigilante_has_one_shot_from_the_second_night():
    play = nights("MVTTTT", {2: 3}, {2: 4})
    assert out(play) == [4]
    play.sleep()
    assert play.to("night", calling="vigilante").lit == {2: "on"}
    assert play.phone(2)["secrets"][1:] == ["You have struck already.", "Tonight your pick is only a hunch."]
    assert out(tap(play, {2: 5})) == [4]


@pytest.mark.parametrize("held", [{}, {2: 2}], ids=["nobody", "themselves"])
def test_the_vigilante_holds_fire_and_keeps_the_shot(held):
    assert out(nights("MVTTT", {}, held, {2: 3})) == [3]


def test_the_medic_stops_the_shot_which_is_then_spent():
    assert out(nights("MVDTT", {}, {2: 4, 3: 4}, {2: 4})) == []


def test_the_medic_saves_one_player_from_both_the_murder_and_the_shot():
    assert out(nights("MVDTT", {}, {1: 4, 2: 4, 3: 4})) == []


def test_a_player_who_is_murdered_and_shot_is_named_once():
    play = nights("MVTTT", {}, {1: 4, 2: 4})
    assert out(play) == [4] and re.findall(r"(\w+) died", play.heard()) == ["Di"] and "Di and" not in str(play.said())


def test_the_vigilante_and_the_last_mafia_kill_each_other():
    play = nights("GVTTT", {}, {1: 2, 2: 1})
    assert out(play) == [1, 2] and result(play) == ("over", "town", [2, 3, 4, 5])


def test_the_pick_of_a_medic_or_an_officer_who_is_shot_still_counts():
    assert out(nights("MVDTT", {}, {1: 4, 2: 3, 3: 4})) == [3]
    play = convict(nights("MVPTT", {}, {2: 3, 3: 1}), 1)
    assert "The police checked Ana (mafia)." in play.recap()["chapters"][-2]["lines"]


@pytest.mark.parametrize("killer", [1, 2], ids=["murdered", "shot"])
def test_a_hunter_who_is_killed_takes_along_that_nights_pick(killer):
    assert out(nights("MVHTTT", {3: 4}, {killer: 3, 3: 5})) == [3, 5]


def test_a_hunter_who_is_voted_out_takes_along_last_nights_pick():
    play = nights("MHTTTT", {2: 3})
    play.heard()
    assert play.phone(2)["secrets"][1] == "If you are voted out today, you take Cy along."
    assert out(convict(play, 2)) == [2, 3] and "But Ben takes Cy along, so Cy is out too." in play.heard()


@pytest.mark.parametrize("last", [{}, {2: 2}], ids=["nobody", "themselves"])
def test_only_the_hunters_latest_roll_call_counts(last):
    assert out(convict(nights("MHTTT", {2: 3}, last), 2)) == [2]


def test_a_hunter_voted_out_after_a_quiet_night_takes_nobody():
    assert out(convict(mafia_table("MHTTT", first_night="quiet").to("day"), 2)) == [2]


def test_the_hunter_takes_nobody_who_is_out_already():
    play = convict(nights("MHTTTT", {1: 3, 2: 3}), 2)
    assert out(play) == [2, 3] and "along" not in play.heard()


def test_nothing_protects_from_the_hunter_but_a_protected_hunter_takes_nobody():
    assert out(nights("MHDTTT", {1: 2, 2: 4, 3: 4})) == [2, 4]
    assert out(nights("MHDTTT", {1: 2, 2: 4, 3: 2})) == []


def test_a_hunter_who_leaves_or_is_acquitted_takes_nobody():
    play = nights("MHTTT", {2: 3})
    play.vote(2, [1])
    assert out(play.act("leave", seat=2)) == [2] and "taken_along" not in play.state["verdicts"][0]


def test_the_end_is_checked_only_once_the_hunter_has_taken_the_last_mafia():
    play = convict(nights("MHTTT", {1: 4}, {1: 5, 2: 1}), 2)
    assert result(play) == ("over", "town", [2, 3, 4, 5])
    assert "Ben took Ana (mafia) along." in play.recap()["chapters"][1]["lines"]


def test_if_nobody_is_left_nobody_wins():
    play = convict(nights("MVHTT", {1: 4}), 5)
    tap(play, {1: 3, 2: 1, 3: 2})
    assert (play.living, result(play)) == ([], ("over", None, []))
    assert "Nobody is left, so nobody wins." in play.heard() and play.column("role")[2] == "hunter"


@pytest.mark.parametrize(
    ("wording", "several", "one"),
    [
        ("classic", "Cy, Di and Gus died in the night, and are out.", "Ed died in the night, and is out."),
        ("gentle", "Cy, Di and Gus have gone on a long holiday, and are out.", "Ed has gone on a long holiday"),
    ],
)
def test_dawn_names_the_dead_in_seat_order_and_gives_no_cause(wording, several, one):
    play = nights("MVTTTTHT", {}, {1: 7, 2: 4, 7: 3}, wording=wording)
    assert several in play.heard()
    play.sleep()
    assert one in tap(play, {1: 5}).heard()


def test_revealed_roles_follow_in_seat_order_too():
    play = nights("MTTHTT", {1: 4, 4: 2}, reveal_roles=True)
    assert "Ben and Di died in the night, and are out. Ben was a townsperson. Di was the hunter." in play.heard()


def test_the_end_tells_who_did_what():
    play = convict(nights("MVHDTTT", {}, {1: 5, 2: 3, 3: 5, 4: 5}), 1)
    assert play.recap()["chapters"][1]["lines"][:3] == [
        "The medic saved Ed (town).",
        "The vigilante took Cy (hunter).",
        "The hunter took Ed (town) along.",
    ]
    assert "the medic saved Ed, the vigilante struck Cy and the hunter took Ed along." in play.heard()


def test_the_gentle_story_kills_nobody_whatever_the_roles():
    play = convict(nights(EVERY_ROLE, {}, {1: 6, 5: 3, 6: 10}, wording="gentle", reveal_roles=True), 9)
    play.heard()
    assert not re.search("murder|kill|dead|die|shot|shoot", " ".join(play.said()) + str(play.recap()))


@pytest.mark.parametrize("first", ["murder", "quiet"])
def test_the_masons_see_each_other_on_the_first_night_and_win_with_the_town(first):
    play = mafia_table("MAATA", first_night=first).to("night", calling="mason")
    assert set(play.lit) == {2, 3, 5} and play.phone(3)["secrets"][:2] == ["Your role: Mason.", "With you: Ben and Ed."]
    assert result(convict(play.to("day"), 1)) == ("over", "town", [2, 3, 4, 5])


def test_roles_that_pick_nobody_or_wake_only_once_add_nothing_to_a_later_night():
    def second_night(cast):
        play = nights(cast, {})
        play.sleep()
        dusk = play.now
        return play.to("day").now - dusk

    plain = second_night("MMPTTTTT")
    assert second_night("MGPJHAAA") == pytest.approx(plain)
    assert second_night("MMPVTTTT") > plain + 5


def test_a_spent_shot_and_the_hunters_pick_outlast_a_restart(tmp_path):
    nights("MVHTTTT", {}, {2: 4, 3: 5}, journal=Journal(tmp_path / "j"))
    play = convict(Play(Journal(tmp_path / "j")).act("resume"), 3)
    assert out(tap(play, {2: 6})) == [3, 4, 5]


def test_a_lone_officer_is_told_when_checks_begin():
    assert "Your checks begin tomorrow night." in mafia_table("MPTTT").to("night", calling="police").heard()


@pytest.mark.parametrize("repeats", [True, False])
def test_the_medic_is_told_if_repeats_do_nothing(repeats):
    play = nights("MDTTT", {}, medic_repeats=repeats)
    play.sleep()
    told = play.to("night", calling="medic").heard(), play.phone(2)["secrets"][-1]
    assert ["same player as last night" in words for words in told] == [not repeats] * 2


@pytest.mark.parametrize(
    ("picks", "dead"),
    [
        ({1: 8, 3: 1}, []),
        ({1: 8, 2: 9, 3: 1}, [9]),  # the pick is left out before the team's are counted
        ({1: 8, 5: 8, 3: 5}, [8]),  # the medic is blocked
        ({1: 3, 2: 3, 3: 2}, [3]),
        ({1: 3, 3: 1}, []),
        ({1: 7, 7: 8, 3: 7}, [7, 8]),  # the hunter cannot be
        ({1: 8, 3: 3}, [8]),
    ],
)
def test_a_blocked_player_has_no_pick(picks, dead):
    assert out(nights("MMBPDVHTTT", picks)) == dead


@pytest.mark.parametrize("answer", ["once", "names"])
def test_a_blocked_officer_gets_no_answer_though_a_fellow_does(answer):
    play = tap(mafia_table("MBPPTTT", answer=answer), {})
    play.sleep()
    tap(play, {2: 3, 3: 1, 4: 1})
    assert [play.table.seat(seat).findings for seat in (3, 4)] == [{}, {1: True}]


def test_a_blocked_vigilante_keeps_the_shot_and_only_the_ending_tells_of_the_block():
    play = nights("MBVTTTT", {}, {3: 1, 2: 3})
    assert out(play) == [] and "stopped" not in play.heard()
    play.sleep()
    tap(play, {3: 1})
    assert result(play)[:2] == ("over", "town") and "the blocker stopped Cy." in play.heard()


def computers_move(state, seat, lot):
    intent = MAFIA.bot(MAFIA.view(state), seat, MAFIA.seat(state, seat), lot)
    return intent and intent.move


def until(state, phase):
    while state.phase != phase:
        state = MAFIA.apply(state, Timeout("step")).state
    return state


def test_computer_players_spare_their_fellows_and_a_jester_votes_for_its_own_going():
    roll_call = until(first_night(8, {"godfather": True, "masons": 2, "jester": True}, 0), "roll_call")
    morning = settling.dawn(roll_call, [])
    for one, other in (morning.living_in("mafia"), morning.living_in("mason")):
        targets = {computers_move(state, one, lot).target for state in (roll_call, morning) for lot in range(40)}
        assert targets == set(morning.living) - {one, other}

    def votes(accused, voter):
        accuser, seconder = [seat for seat in morning.living if seat != accused][:2]
        trial = MAFIA.apply(MAFIA.apply(morning, Accuse(accuser, accused)).state, Second(seconder)).state
        return {computers_move(until(trial, "vote"), voter, lot).yes for lot in range(10)}

    (jester,) = morning.living_as("jester")
    one, other = morning.living_in("mafia")
    assert (votes(jester, jester), votes(one, one), votes(one, other)) == ({True}, {False}, {False})


def test_a_computer_vigilante_more_often_holds_fire():
    state = until(night.fall(settling.dawn(first_night(6, {"vigilante": True}, 0), [])), "roll_call")
    (seat,) = state.living_as("vigilante")
    lots = Random(0).sample(range(10**6), 100)
    assert 50 < sum(computers_move(state, seat, lot).target == seat for lot in lots) < 80


def test_other_roles_are_chosen_from_the_seats_with_one_press_each():
    play = Play(defaults={"mafia": {"vigilante": True}})
    sit_down(play, 10)
    for words in ("Mafia?", "roles and rules", "two mafia", "two police", "no medic", "other roles", "a hunter"):
        choose(play, words)
    for words in ("three masons", "five minutes"):
        choose(play, words)
    while "hoods" not in play.heard():
        play.yes(1)
    play.no(1)
    assert play.state["setup"] == {"mafia": 2, "police": 2, "hunter": 1, "mason": 3, "town": 2}
