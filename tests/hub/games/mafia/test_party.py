"""What makes an evening of it: stories, quick accusations, dropped trials, and something for the dead to do."""

from random import Random

import pytest

from hub.games.mafia import hunches
from hub.games.mafia.state import PLACES
from hub.language.catalogue import Catalogue, languages
from hub.referee.press import Press
from hub.store.journal import Journal
from tests.benchmarks.nights import first_night, later_night
from tests.support.bare_mafia import after_night, after_vote
from tests.support.bare_mafia import first_night as dealt
from tests.support.tables import NAMES, Play, mafia_start, mafia_table, refused
from tests.support.transcripts import play_mafia_out


def stories(play):
    return [said.text for said in play.lines if said.key.startswith("place.")]


def on_phones(cast, **options):
    play = Play()
    for seat in range(1, len(cast) + 1):
        play.referee.claims.claim(seat, NAMES[seat - 1])
    play.wait(0)
    return play.act("start", **mafia_start(cast, **options))


@pytest.mark.parametrize("wording", ["classic", "gentle"])
def test_three_games_in_one_place_have_a_story_each_night_and_dawn_and_none_twice(wording):
    play = Play(Journal())
    told = []
    for game in range(3):
        play = Play(play.journal) if game == 2 else play  # a restart forgets none
        play.act("start", game="mafia", players=NAMES[:8], options={"place": "liner", "wording": wording})
        play.lines.clear()
        play_mafia_out(play, Random(game))
        keys = [said.key for said in play.lines]
        assert keys.count("place.liner.night") == keys.count("mafia.morning") == play.state["round"]
        assert sum(key.endswith((".gone", ".quiet")) for key in keys) == play.state["round"]
        told += [one.translate(str.maketrans("", "", "".join(NAMES))) for one in stories(play)]
    assert len(told) == len(set(told)) > 20


def test_a_story_that_has_run_out_is_left_out_until_another_evening():
    play = Play()

    def opening():
        play.act("start", game="mafia", players=NAMES[:5], options={"place": "village"})
        first = play.lines[-1]
        play.act("abandon").heard()
        return first.text if first.key.startswith("place.") else None

    openings = [opening() for _ in range(4)]
    play.wait(24 * 3600)
    assert len(set(openings[:3])) == 3 and openings[3] is None and opening() == openings[0]


def test_the_fact_follows_the_story_and_a_table_can_do_without():
    told, bare = (mafia_table(story=story).night({1: 6}) for story in (True, False))
    told.heard()
    keys = [said.key for said in told.lines]
    assert keys[keys.index("place.village.classic.gone") + 1] == "mafia.classic.victim"
    assert "Flo was murdered" in bare.heard() and stories(bare) == []


def test_each_game_has_another_place_and_a_seed_settles_the_stories():
    play = Play()
    places = []
    for _ in PLACES:
        places.append(play.act("start", game="mafia", players=NAMES[:5]).state["place"])
        play.act("abandon")
    assert sorted(places) == sorted(PLACES)
    told = [stories(mafia_table(seed=seed, place="station").to("day")) for seed in (1, 1, 2)]
    assert told[0] == told[1] != told[2]


@pytest.mark.parametrize("language", languages())
def test_each_place_has_as_many_stories_in_each_language_and_the_gentle_ones_hurt_nobody(language):
    english, other = (Catalogue(code).own("place.") for code in ("en", language))
    assert {key: len(one) for key, one in other.items()} == {key: len(one) for key, one in english.items()}
    assert all("{who}" in text for key, one in other.items() if key.endswith(("gone", "voted_out")) for text in one)
    for_children = " ".join(text for key, one in english.items() if "classic" not in key for text in one)
    assert not any(word in for_children for word in ("murder", "kill", " die", " dead"))


@pytest.mark.parametrize(("has_phones", "later"), [(False, 65), (True, 45)])
def test_a_night_with_its_story_is_short(has_phones, later):
    assert first_night(0, True, has_phones, None) <= 100 and later_night(0, True, has_phones, None) <= later


def test_nothing_that_is_said_at_night_asks_one_role_to_stand_out_or_to_fire():
    play = on_phones("MPVTTTT").to("day")
    play.sleep()
    said = play.to("day").heard()
    assert "Everyone, peek" in said and said.count("tap a name") == said.count("tap a name, or Nobody") == 2


def test_whoever_is_pointed_at_steps_forward_and_the_accuser_confirms():
    play = mafia_table().night()
    play.yes(1)
    began = play.now
    play.yes(8)
    assert play.state["offered"] == 8 and play.state["accused"] is None
    play.yes(1)
    assert (play.state["phase"], play.state["accused"]) == ("second", 8) and play.now - began < 15


def test_stepping_forward_hides_no_name_and_works_once():
    play = mafia_table("MPTTT").night().act("take_floor", seat=1).act("step_forward", seat=4)
    offered = []
    for _ in range(3):
        offered.append(play.act("next_name").state["offered"])
        with refused("cannot be offered"):
            play.act("step_forward", seat=4)
    assert offered == [2, 3, 5] and play.act("next_name").state["phase"] == "day"


def test_on_a_phone_accusing_is_two_taps_and_no_names_are_read():
    play = on_phones("MPTTT").to("day")
    play.yes(2)
    assert play.phone(2)["menu"]["replaces_buttons"] and play.phone(3)["buttons"] == ["", ""]
    play.referee.buttons.take(Press(2, choice="accuse 5"))
    assert "Is it" not in play.heard() and (play.state["accuser"], play.state["accused"]) == (2, 5)


def on_trial(accused=3):
    return mafia_table().night().act("accuse", seat=1, target=accused).act("second", seat=2)


def test_most_of_the_living_can_drop_a_trial_and_are_told_so():
    play = on_trial()
    assert "If most of you press NO, there is no vote." in play.heard()
    play.no(2, 3)
    play.act("end_speech").no(4, 5)
    play.no(5)
    assert play.state["phase"] == "defence" and play.state["asking_to_drop"] == [2, 3, 4, 5]
    play.no(6)
    assert play.state["phase"] == "day" and "The trial is dropped, and Cy stays." in play.heard()
    assert play.act("accuse", seat=1, target=3).act("second", seat=2).state["asking_to_drop"] == []


def test_a_leaver_can_tip_a_drop_and_nothing_can_once_the_vote_is_open():
    play = on_trial()
    for seat in (2, 3, 4, 5):
        play.act("ask_drop", seat=seat)
    assert play.act("leave", seat=8).state["phase"] == "day"
    play = on_trial().act("end_speech").act("end_speech").to("vote")
    with refused("Only a trial can be dropped"):
        play.act("ask_drop", seat=4)


def test_the_dead_may_pause_and_hear_again_and_do_nothing_else():
    play = mafia_table().night({1: 6})
    play.heard()
    before = play.position
    play.yes(6)
    assert "Flo was murdered" in play.heard() and play.position == before
    play.act("take_floor", seat=1).hold(6, "no")
    assert play.table.dialogue.question is None and not play.table.has_a_say(6)
    play.hold(6, "yes")
    assert play.state["paused"]


def test_the_dead_guess_in_secret_and_are_told_at_the_end():
    play = mafia_table("MTTTTTTT").night({1: 6})
    for _ in range(2):
        play.sleep()
        play.night({6: 1})
    assert "guessed" not in play.heard() and play.phone(6)["secrets"] == [] and len(play.living) == 7
    play.vote(1, [2, 3, 4, 5])
    ending = play.heard()
    assert "Flo guessed two out of two." in ending and "Hunches that beat chance came from Flo." in ending
    assert "On night one, the mafia took Flo." in ending and "all was quiet. By day, you caught Ana" in ending
    assert "Flo guessed 2 out of 2" in str(play.recap())


def test_townspeople_who_press_at_random_are_seldom_praised():
    rng = Random(0)
    praised = townspeople = 0
    for _ in range(150):
        state = dealt(10, {}, rng.getrandbits(32))
        while state.phase != "over":
            state = after_night(state, {seat: rng.choice(state.living) for seat in state.living}, rng)
            state = state if state.phase == "over" else after_vote(state, rng.choice(state.living), 16)
        townspeople += 6
        praised += sum(len(one.values["sharp"]) for one in hunches.told(state) if one.key == "mafia.hunches")
    assert 0 < praised < 0.05 * townspeople


def test_no_screen_shows_a_dawn_before_it_has_been_said():
    play = mafia_table().night({1: 6})
    while "Flo was murdered" not in " ".join(play.said()):
        assert play.table.in_suspense and not play.phone(6)["is_spectator"]
        play.wait(0.25)
    play.heard()
    assert not play.table.in_suspense and play.phone(6)["is_spectator"]
