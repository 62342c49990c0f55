from random import Random

import pytest

from tests.support.evenings import choose, sit_down
from tests.support.films import Film, show_to
from tests.support.sightings import sees
from tests.support.tables import NAMES, Play, dice_table
from vision.reading import ALL_FACES, Concern, Die, Reading, Sighting
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera


def test_a_doubt_that_cannot_change_the_game_is_asked_about_by_its_faces():
    play = dice_table(dice=2)
    assert "Is it one and three?" in sees(play, 1, (3, 5))
    assert play.state["throws"] == 0
    play.yes(2)
    assert play.state["last"]["faces"] == [1, 3]


@pytest.mark.parametrize(
    ("dice", "more"),
    [
        ((1, (4, 6)), {}),
        ((1, (4, *ALL_FACES)), {}),
        ((1, 4), {"unexplained": (Die(1, 0, 0, 30, 0.3, (1,)),)}),
        ((1, 4), {"concern": Concern.MOVED}),
    ],
)
def test_doubt_that_matters_needs_a_yes(dice, more):
    play = dice_table(dice=2)
    assert "a one and no sixes" in sees(play, *dice, **more)
    play.wait(600)
    assert play.column("dice") == [2, 2, 2]
    play.yes(2)
    assert play.column("dice") == [1, 2, 2]


def test_in_a_roll_every_face_matters_and_a_new_reading_replaces_the_question():
    play = dice_table(first_seat=None)
    assert "not sure" in sees(play, (3, 5))
    play.no(1)
    assert "again" in play.heard()
    sees(play, 2)
    assert (play.column("roll"), play.table.dialogue.question) == ([2, None, None], None)


def test_wrong_counts_are_explained_and_score_nothing():
    play = dice_table(dice=2).throw(6, 2)
    assert sees(play, 1, 1) == "Ben, throw the die that Ana gave you, too."
    assert sees(play, 1) == "I see only one die. Ben, throw two more dice."
    assert "should throw only three dice" in sees(play, 1, 1, 1, 1)
    assert "move the camera closer" in sees(play, 1, trouble="small")
    assert play.state["throws"] == 1


@pytest.mark.parametrize("concern", Concern)
def test_whatever_the_concern_nothing_is_scored_and_something_is_said(concern):
    play = dice_table(dice=2)
    assert sees(play, 1, 6, concern=concern) and play.state["throws"] == 0


def test_a_word_about_the_tray_cuts_a_prompt_short():
    play = dice_table(dice=2).throw(6, 2)
    miscount = Sighting(play.table.prompt_number, Reading())
    play.heard()
    play.no(2)
    assert "Ben" in play.said()[-1] and not play.table.dialogue.is_quiet
    play.referee.throws.sighted(miscount)
    play.wait(0)
    assert play.said()[-1].startswith("I see no dice")


def test_a_score_cuts_short_a_word_about_the_tray():
    play = dice_table(dice=2)
    play.heard()
    play.referee.throws.sighted(Sighting(play.table.prompt_number, Reading()))
    play.wait(0)
    assert play.throw(6, 2).said()[-1] == "Give your six to Ben."


def test_a_reading_for_another_throw_is_dropped():
    play = dice_table(dice=2)
    stale = play.table.prompt_number
    play.throw(2, 2).act("undo")
    sees(play, 1, 1, ticket=stale)
    assert play.state["throws"] == 0


@pytest.mark.slow
def test_a_whole_game_from_simulated_film_and_mock_pins(reader):
    play, film, camera, rng = Play(), Film(), TrayCamera(reader, Calibration()), Random(3)
    sit_down(play, 2)
    choose(play, "play Mafia Dice?")
    choose(play, "for chips")
    thrown = []
    film.rest()
    while play.state["phase"] != "over":
        assert play.seats.lit() == {play.state["turn"]}
        thrown.append(sorted(rng.choice([1, 1, 1, 2, 3, 4, 5, 6]) for _ in range(play.state["due"]["count"])))
        film.throw(*thrown[-1])
        if len(film.dice) > 2:
            film.take(0, rest=0.4)
        film.clear(0.4)
        show_to(play, camera, film)
        assert (play.state["throws"], play.state["last"]["faces"]) == (len(thrown), thrown[-1])
    assert play.state["winners"] and "the game!" in play.heard()


def sighted_at_once(play, *faces, concern=None):
    dice = tuple(Die(face, 0, 0, 30, 1, (face,)) for face in faces)
    play.referee.throws.sighted(Sighting(play.table.prompt_number, Reading(dice), concern))


@pytest.mark.parametrize("pause", range(0, 30, 2))
@pytest.mark.parametrize(
    ("count", "concern", "key", "within"), [(6, Concern.MOVED, "tray.ask.moved", 3), (2, None, "tray.too_few", 1.6)]
)
def test_a_hasty_throw_that_is_not_scored_soon_gets_a_word_and_the_news_keeps_its_order(
    count, concern, key, within, pause
):
    patient, play = (dice_table(dice=5).throw(1, 1, 3, 5, 6) for _ in range(2))
    patient.heard()
    left_out = ("turn.", "hint.", "dice.welcome", "dice.aim", "dice.take_dice")
    news = [line.key for line in patient.lines if not line.key.startswith(left_out)]
    play.wait(pause)
    seen_at = play.now
    sighted_at_once(play, *[2] * count, concern=concern)
    play.heard()
    assert next(line.at for line in play.lines if line.key in (key, "hint.one_moment")) <= seen_at + within
    assert [one for one in dict.fromkeys(line.key for line in play.lines) if one in (*news, key)] == [*news, key]


def test_a_throw_that_is_not_scored_ends_a_counting_question():
    play = dice_table(dice=5, coach=True)
    play.heard()
    play.throw(1, 1, 3, 5, 6).wait(1)
    assert "how many" in play.said()[-1]
    sighted_at_once(play, 2, 2)
    play.wait(0)
    assert play.said()[-1] == "One moment, Ben. Leave the dice there."


def test_sixes_that_ended_a_round_are_not_looked_for_in_the_next():
    play = dice_table(dice=3, scoring="most_wins", rounds=3).throw(1, 6, 6)
    assert sees(play, 2) == "I see only one die. Ben, throw two more dice."


def test_a_hasty_throw_that_is_scored_is_told_after_the_one_before():
    play = dice_table(dice=3)
    play.heard()
    play.throw(1, 2, 6)
    sighted_at_once(play, 2, 3, 3, 6)
    told = play.heard()
    assert told.count("to Ben") == 1 and told.index("to Ben") < told.index("box") < told.index("to Cy")


def test_a_thrower_who_did_not_wait_is_named_before_the_score():
    play = dice_table(dice=3)
    play.heard()
    play.throw(1, 2, 6)
    sighted_at_once(play, 2, 3, 3, 6)
    assert "stays with you. Ben has thrown. Give your six to Cy." in play.heard()
    assert "has thrown" not in sees(play, 2, 3, 3, 6)


@pytest.mark.parametrize("game", ["dice", "farkle", "sevens", "buck", "drop_dead"])
@pytest.mark.parametrize("surplus", [0, 1])
def test_dice_that_land_in_the_welcome_end_it_and_the_hub_still_says_how_to_mend_a_throw(game, surplus):
    play = Play().act("start", game=game, players=NAMES[:3], options={"first_seat": 1})
    play.wait(1)
    sighted_at_once(play, *[3] * (play.table.due.count + surplus))
    assert play.heard().count("Let's play") == 1
    assert play.lines[1].at == 1 and "mend.how" in [line.key for line in play.lines]


def test_hot_dice_are_not_asked_back_once_they_have_been_thrown():
    patient, hasty = (Play().act("start", game="farkle", players=NAMES[:2], options={"first_seat": 1}) for _ in "ab")
    for play in (patient, hasty):
        sees(play, 1, 2, 3, 4, 5, 6)
    patient.yes(1)
    assert "Take all six dice back" in patient.heard()
    told = sees(hasty, 1, 1, 1, 2, 3, 4)
    assert "Hot dice" in told and "Take" not in told


def test_advice_does_not_take_the_place_of_an_offer_that_was_never_heard():
    play = Play().act("start", game="farkle", players=NAMES[:2], options={"first_seat": 1})
    play.heard()
    play.throw(1, 2, 2, 3, 5, 6)
    sighted_at_once(play, 2, 2)
    told = play.heard()
    assert "Put a one and a five aside" in told[told.index("I see only two dice") :]


@pytest.mark.parametrize(
    ("concern", "reminder"), [(None, "throw the die that Ana gave"), (Concern.SHAKEN, "your turn")]
)
def test_a_reminder_asks_only_for_the_dice_that_are_still_to_come(concern, reminder):
    play = dice_table(dice=2).throw(6, 2)
    sees(play, 1, 1, concern=concern)
    play.wait(35)
    assert reminder in play.heard()
    sees(play, 2, 2, 2)
    play.wait(35)
    assert "Cy" in play.heard() and play.lines[-1].key == "reminder"


def test_a_question_about_a_throw_is_asked_again_after_a_pause():
    play = dice_table(dice=2)
    sees(play, 1, (4, 6))
    play.act("pause").heard()
    assert "On we go. I am not sure. Is it a one and no sixes?" in play.act("resume").heard()
    play.yes(2)
    assert play.state["last"]["faces"] == [1, 4]


def test_a_question_about_a_throw_is_dropped_if_its_thrower_leaves_in_a_pause():
    play = dice_table(dice=2)
    sees(play, 1, (4, 6))
    play.act("pause").act("leave", seat=1).act("resume")
    assert play.table.dialogue.question is None and play.state["turn"] == 2


def test_the_dice_of_the_last_throw_are_not_offered_to_the_next_player():
    play = dice_table(dice=2).throw(3, 2)
    assert "same dice as before" in sees(play, 2, 3, concern=Concern.WITH_OLD)
    assert "did you really throw them all" in sees(play, 2, 4, concern=Concern.WITH_OLD)


def test_a_grown_ups_presses_do_not_read_the_tray_before_the_turn_has_been_called():
    play = Play().act("start", game="dice", players=NAMES[:3], options={"first_seat": 1, "coach": True}, grown_up=3)
    play.heard()
    play.throw(1, 1, 3, 4, 6).wait(3)
    play.press([3], True)
    assert "cannot see" not in play.heard()
    play.yes(3)
    assert "cannot see" in play.heard()


@pytest.mark.parametrize("step", [{"kind": "leave", "seat": 3}, {"kind": "join", "seat": 4, "name": "Di"}])
@pytest.mark.parametrize(("dice", "words"), [((1, (4, 6)), "Is it a one and no sixes?"), ((1,), "throw one more die.")])
def test_a_question_or_advice_stands_when_somebody_else_comes_or_goes(step, dice, words):
    play = dice_table(dice=2)
    assert words in sees(play, *dice)
    told = play.act(**step).heard()
    assert words in told and "Your turn" not in told


def test_the_next_players_throw_counts_if_a_bank_is_owned_to_after_a_pause():
    play = Play().act("start", game="farkle", players=NAMES[:2], options={"first_seat": 1, "opening": 0})
    sees(play, 1, 1, 1, 2, 3, 4)
    assert "did you bank 300?" in sees(play, 5, 5, 5, 2, 3, 4)
    assert "did you bank 300?" in play.act("pause").act("resume").heard()
    play.yes(1)
    assert (play.column("points"), play.state["last"]["seat"]) == ([300, 0], 2)
    assert "One moment" not in play.heard()


def test_in_sevens_each_score_follows_its_own_players_name():
    play = Play().act("start", game="sevens", players=NAMES[:2], options={"first_seat": 1})
    sees(play, 1, 6, 2, 5, 2, 2)
    told = sees(play, 1, 6, 2, 5, 1, 1)
    assert told.startswith("Ana stops. Four points.") and told.count("Ben has thrown.") == 1


@pytest.mark.parametrize(("has_stopped", "thrower"), [(True, 2), (False, 1)])
@pytest.mark.parametrize(
    ("game", "dice", "asking"),
    [("farkle", (1, 2, 3, 4, 5, 6), "did you bank"), ("sevens", (1, 1, 2, 2, 3, 3), "did you stop")],
)
def test_after_a_stop_that_was_pressed_too_soon_the_hub_asks_whose_six_dice_landed(
    game, dice, asking, has_stopped, thrower
):
    play = Play().act("start", game=game, players=NAMES[:2], options={"first_seat": 1})
    play.heard()
    play.throw(*dice)
    if play.state["phase"] == "keep":
        play.yes(1)
    play.wait(0.6)
    play.press([1], False)
    assert asking in sees(play, 1, 1, 1, 2, 2, 4) and play.state["throws"] == 1
    (play.yes if has_stopped else play.no)(1)
    assert (play.state["throws"], play.state["last"]["seat"]) == (2, thrower)
