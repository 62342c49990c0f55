"""Each habit of the simulator, played into a real game through the camera."""

import json
from dataclasses import replace
from itertools import cycle
from unittest.mock import patch

import numpy as np
import pytest

from tests.support.family import KNOCKS, SEVENS_AND_BUCK, Family, play_game, said
from tests.support.films import Film, plain_stage, plain_studio
from tests.support.hubs import ROOT
from tests.support.tables import Play
from vision.capture.clips import Clip
from vision.reader.segmenter import Segmenter
from vision.reading import Label, Reading
from vision.render import clutter, surfaces
from vision.render.film import habits, hands, moves
from vision.render.film.studio import FilmStudio
from vision.tray.films import throws_in

REAL = ROOT.parent / "shared" / "dice"
QUICK = {"dropped", "left under a cup", "scooped and thrown", "slid", "counted"}


def each_of(names):
    return [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in names]


@pytest.mark.parametrize("habit", each_of(habits.ORDINARY))
def test_an_ordinary_throw_is_scored_with_no_question(reader, habit):
    tower = np.array([plain_stage().reach[0] - 2.5, 0]) if habit == "from the tower" else None
    family = Family(reader, plain_studio(fps=15, tower=tower))
    assert [family.do("dropped"), family.do(habit)] == ["scored", "scored"]


@pytest.mark.parametrize("habit", each_of(habits.HANDLINGS))
def test_handling_old_dice_scores_nothing_and_says_nothing(family, habit):
    assert [family.do(habit), family.do("rolled in")] == ["silent", "scored"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("habit", "key"),
    [
        ("one too many", "tray.too_many"),
        ("set down one at a time", "tray.ask.set_down"),
        ("one cocked", "tray.ask.askew"),
        ("one on another", "tray."),
    ],
)
def test_what_is_no_throw_gets_one_word(family, habit, key):
    assert family.do(habit) == "told" and said(family)[0].startswith(key)


@pytest.mark.parametrize("seed", [0, 3, 13])
def test_two_dice_set_down_are_asked_about_though_the_first_only_peeps_from_under_the_hand(reader, seed):
    play = Play().act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1, "dice": 2})
    family = Family(reader, plain_studio(seed, fps=15), play)
    assert family.do("set down one at a time") == "told" and said(family) == ["tray.ask.set_down"]


@pytest.mark.slow
@pytest.mark.parametrize("fps", [10, 60])
def test_any_frame_rate(reader, fps):
    family = Family(reader, plain_studio(fps=fps))
    assert [family.do("thrown"), family.do("in flicker")] == ["scored", "scored"]


def test_a_missing_die_is_named_within_three_seconds_and_scored_when_it_lands(family):
    film = habits.too_few_at_first(family.studio, family.due)
    short = next(film)
    family.watch()
    ((at, key),) = family.words
    assert key in ("tray.too_few", "tray.passed") and at - short.shown_at < 3
    whole = next(film)
    family.watch()
    assert [faces for _, faces in family.scores] == [whole.faces]


@pytest.mark.slow
def test_an_arm_that_rests_on_the_only_die_is_no_moved_camera(reader):
    family = Family(reader, studio := plain_studio(fps=10), Play().act("start", game="dice", players=["Ana", "Ben"]))
    studio.wait(2)  # in which the bare tray is learnt
    family.do("thrown")
    studio.enter(hands.FLAT)
    studio.reach(studio.loose[0].position + moves.UP * 0.5, 0.5)
    family.watch()
    with patch("vision.tray.faults.has_moved", return_value=True):  # as it seems with an arm across a plain table
        studio.wait(3.8)
        family.watch()
    assert family.camera.fault is None


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [6, 40, 70])
def test_a_die_on_which_a_palm_has_long_rested_is_still_old(reader, seconds):
    studio = plain_studio(fps=10, floor=surfaces.wood)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    family.do("thrown")
    studio.enter(hands.FLAT)
    studio.reach(studio.loose[0].position + moves.UP * 0.5, 0.5)
    studio.wait(seconds)
    moves.withdraw(studio)
    studio.wait(4)
    family.watch()
    assert family.scores == []


def test_a_die_that_a_hand_draws_aside_and_then_long_rests_on_is_not_scored_again(reader):
    family = Family(reader, studio := plain_studio(fps=10), Play().act("start", game="dice", players=["Ana", "Ben"]))
    family.do("thrown")
    studio.enter(hands.FLAT)
    moves.sweep(studio, studio.loose)
    studio.wait(8)
    moves.withdraw(studio)
    studio.wait(4)
    family.watch()
    assert family.scores == []


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_dice_in_a_palm_that_rests_in_the_tray_are_never_scored(reader, seed):
    play = Play().act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1, "dice": 3})
    family = Family(reader, studio := plain_studio(seed, fps=10), play)
    moves.show_in_the_palm(studio, studio.new_dice(3))
    studio.reach(studio.free_place(1.5), 0.5)
    studio.wait(8)
    family.watch()
    assert family.scores == [] and said(family) == []


@pytest.mark.slow
def test_dice_under_a_cup_that_is_long_left_standing_are_scored_when_it_is_lifted(family):
    with patch.object(family.studio, "hover", lambda seconds: family.studio.wait(7)):
        assert family.do("left under a cup") == "scored"


@pytest.mark.slow
@pytest.mark.parametrize("fps", [10, 15, 30])
def test_a_surplus_die_that_the_hand_uncovers_last_is_counted(reader, fps):
    studio = plain_studio(fps=fps)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    studio.enter(hands.FLAT)
    studio.reach(moves.UP * 3, 0.4)
    forward = studio.pose.axes[0] * (1, 1, 0)
    for die, along in zip(studio.new_dice(2), (2, -2), strict=True):
        studio.level(die)
        studio.release(die, forward * along + moves.UP * 0.5)
    studio.hover(0.5)
    studio.leave(0.8)
    studio.wait(3)
    family.watch()
    assert family.scores == [] and len(said(family)) == 1


def drop_one_beside_the_hand_and_one_under_it(studio):
    studio.enter(hands.FLAT)
    studio.reach(moves.UP * 3, 0.4)
    for die, across in zip(studio.new_dice(2), (4, 0), strict=True):
        studio.level(die)
        studio.release(die, studio.pose.axes[1] * (across, across, 0) + moves.UP * 0.5)


@pytest.mark.slow
@pytest.mark.parametrize("fps", [10, 30])
def test_a_hand_that_draws_back_is_waited_for_while_it_may_hide_a_surplus_die(reader, fps):
    studio = plain_studio(fps=fps)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    drop_one_beside_the_hand_and_one_under_it(studio)
    studio.leave(1)
    studio.wait(3)
    family.watch()
    assert family.scores == [] and said(family) == ["tray.only_one"]


def test_a_surplus_die_under_a_hand_that_stays_is_not_scored_for_the_next_player(reader):
    studio = plain_studio(fps=10)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    drop_one_beside_the_hand_and_one_under_it(studio)
    studio.hover(2)
    studio.leave()
    studio.wait(2)
    family.watch()
    assert len(family.scores) == 1 and said(family) == ["tray.ask.beside_strays"]


@pytest.mark.slow
def test_a_die_that_tumbles_through_the_place_of_one_that_it_has_knocked_is_not_taken_for_it(reader):
    marks = play_game(2_500_312, reader).marks[KNOCKS]  # a 4 that is not yet flat, where a 2 lay
    assert marks["scored"] and not marks["wrong"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [4_400_175, 4_400_298, 4_400_040],
    ids=["a kept 1 knocked over", "a clear 1 that shows its 6", "a surplus die that fades at the picture's edge"],
)
def test_a_throw_that_is_easily_mistaken_is_not_scored_wrongly(reader, seed):
    marks = play_game(seed, reader).total
    assert marks["scored"] and not marks["wrong"]


@pytest.mark.slow
def test_a_pip_that_glints_is_not_lost_as_the_focus_hunts(reader):
    marks = play_game(3_310_242, reader).marks["as the focus hunts"]  # a 5 that passes for a 4 in slight blur
    assert marks["scored"] and not marks["wrong"]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "habit"), [(4_000_201, "focus hunts"), (4_000_199, "covered by a palm")])
def test_old_dice_that_were_given_up_and_then_read_again_bring_no_word_then_or_later(reader, seed, habit):
    family = play_game(seed, reader)
    assert set(family.marks[habit]) == {"silent"} and not family.total["scored, with a word"]


@pytest.mark.parametrize("seed", [0, 9, 11])
def test_old_dice_stay_old_however_long_they_are_out_of_focus(reader, seed):
    family = Family(reader, studio := plain_studio(seed, fps=15))
    family.do("dropped")
    studio.ease(0.4, blur=0.33)
    studio.wait(5)
    studio.ease(0.4, blur=0)
    studio.wait(4)
    family.watch()
    assert family.scores == [] and {*said(family)} <= {"tray.unscored.unread"}


def test_a_die_that_looks_like_a_plug_is_read_if_it_has_landed_in_the_tray(reader):
    family = Family(reader, plain_studio(fps=15))
    with patch("vision.reader.reader.PRIOR", 1e-9):  # as if the examiner took every die for one
        assert family.do("dropped") == "scored"


@pytest.mark.parametrize(("is_a_die", "words"), [(True, ["tray.unscored.unread"]), (False, [])])
def test_what_only_the_mask_sees_gets_a_word_unless_it_is_plainly_a_chip(reader, is_a_die, words):
    family = Family(reader, studio := plain_studio(fps=15), Play().act("start", game="dice", players=["Ana", "Ben"]))
    (die,) = studio.new_dice(1)
    studio.level(die)
    studio.release(die, moves.UP * 0.5)
    studio.wait(3.5)
    chip = family.camera.frame.copy()
    clutter.chip(chip, np.random.default_rng(0), np.array(chip.shape[1::-1]) / 2, 26)
    rules_out = reader.rules_out
    with (
        patch.object(reader, "find", return_value=[]),
        patch.object(reader, "read", return_value=Reading()),
        patch.object(reader, "rules_out", lambda frame, spot: rules_out(frame if is_a_die else chip, spot)),
    ):
        family.watch()
    assert said(family) == words


def with_mask(spoil):
    labels = Segmenter.labels
    return patch.object(Segmenter, "labels", lambda *args: spoil(labels(*args)))


@pytest.mark.parametrize("count", [5, 15])
def test_a_huddle_of_dice_that_the_mask_takes_for_a_hand_is_scored(reader, count):
    studio = FilmStudio(replace(plain_stage((360, 640)), fps=15), np.random.default_rng(0))
    options = {"first_seat": 1, "dice": count}
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"], options=options))
    with with_mask(lambda labels: np.where(labels == Label.DIE, np.uint8(Label.HAND), labels)):
        assert family.do("left under a cup") == "scored"


def test_a_shadow_that_keeps_passing_for_a_die_does_not_put_off_the_word_that_dice_are_missing(family):
    shows = cycle([True] * 5 + [False] * 5)

    def with_a_shadow(labels):
        if next(shows):
            labels[6:11, 8:13] = Label.DIE
        return labels

    short = next(habits.too_few_at_first(family.studio, family.due))
    with with_mask(with_a_shadow), patch("vision.tray.observer.CHANGE", 0.0):  # as in a dim and noisy picture
        family.watch()
    ((at, _),) = family.words
    assert at - short.shown_at < 3


def test_a_doubted_die_is_asked_about_though_the_mask_has_missed_it(reader):
    family = Family(reader, plain_studio(fps=15), Play().act("start", game="dice", players=["Ana", "Ben", "Cy"]))
    is_odd = patch.multiple("vision.reader.reader", ODD=0, MUDDLE_COST=1)
    with is_odd, with_mask(lambda labels: np.where(labels == Label.DIE, np.uint8(Label.FLOOR), labels)):
        assert drop_one(family, (1, 0, 0, 0)) == ["tray.doubt"]


def test_dice_in_a_palm_are_not_scored_though_the_mask_has_lost_the_arm(family):
    habits.clear(family.studio)
    family.watch()
    with with_mask(lambda labels: np.pad(labels[2:-2, 2:-2], 2)), patch("vision.tray.observer.HUDDLE", 1000):
        family.do("shown in the hand")
    assert family.scores == []


def test_a_die_that_cannot_be_read_gets_a_word_even_where_an_old_one_has_lain(reader):
    studio = plain_studio(fps=15)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    assert family.do("dropped") == "scored"
    place = studio.loose[0].position
    habits.clear(studio, pause=1.5)
    family.watch()
    (die,) = studio.new_dice(1)
    studio.level(die)
    studio.release(die, place)
    studio.wait(3.5)
    with patch.multiple("vision.reader.reader", PRIOR=1e-9, NO_DIE=1, SURELY_DIE=1):  # as if none looked like a die
        family.watch()
    assert said(family) == ["tray.unscored.unread"]


@pytest.mark.parametrize(("hand_stays", "is_scored"), [(True, False), (False, True)])
def test_a_face_that_is_not_quite_plain_waits_for_the_hand_and_its_shadow_to_go(reader, hand_stays, is_scored):
    studio = plain_studio(fps=15)
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    if hand_stays:
        studio.enter(hands.FLAT)
        studio.reach(np.array([-6, 0, 3]), 0.4)
    (die,) = studio.new_dice(1)
    studio.level(die)
    studio.release(die, np.array([4, 0, 0.5]))
    studio.wait(0.7)
    with patch("vision.tray.detector.PLAIN", 2):  # so that no face is plain
        family.watch()
    assert bool(family.scores) is is_scored


def test_a_mark_on_the_tray_that_passes_for_a_die_is_no_throw_when_a_die_is_lifted_off_it(reader):
    studio = plain_studio(fps=15)
    (mark,) = studio.new_dice(1)
    studio.level(mark)
    mark.position = moves.UP * 0.5
    studio.loose = [mark]
    studio.propped = [mark]
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"]))
    (die,) = studio.new_dice(1)
    studio.level(die)
    die.renumber(7 - mark.face)
    die.position = mark.position + np.array([0.3, 0, 0])
    studio.loose = [die]
    studio.wait(2)
    family.watch()
    family.play.throw(die.face)
    studio.enter(hands.FLAT)
    studio.reach(die.position + moves.UP, 0.4)
    studio.loose = [mark]
    studio.leave()
    studio.wait(4)
    family.watch()
    assert family.scores == family.words == []


def test_a_first_throw_in_one_huddle_is_read_though_something_else_was_read_before(reader):
    studio = plain_studio(fps=15)
    mark, *dice = studio.new_dice(10)
    for die, place in zip((mark, *dice), [(-6, 2), *np.ndindex(3, 3)], strict=True):
        studio.level(die)
        die.rotation = mark.rotation
        die.position = np.array([*place, 0.5]) * (1.15, 1.15, 1)
    studio.loose = [mark]
    options = {"first_seat": 1, "dice": 9}
    family = Family(reader, studio, Play().act("start", game="dice", players=["Ana", "Ben"], options=options))
    studio.loose += dice
    studio.wait(2)
    family.watch()
    assert [faces for _, faces in family.scores] == [(mark.face,) * 9]


def drop_one(family, face_up):
    """It shows the same face whenever `face_up`, a rotation, is the same."""
    studio = family.studio
    habits.clear(studio, pause=2)
    (die,) = studio.new_dice(1)
    die.rotation = np.array(face_up, float)
    studio.release(die, studio.free_place(within=0.5))
    studio.wait(2)
    family.watch()
    return "scored" if family.scores else said(family)


@pytest.mark.parametrize(("agrees", "then"), [(True, "scored"), (False, ["tray.doubt"])])
def test_a_face_that_looks_odd_needs_no_second_question_once_the_table_has_agreed_with_it(reader, agrees, then):
    family = Family(reader, plain_studio(fps=15), Play().act("start", game="dice", players=["Ana", "Ben", "Cy"]))
    one_way, upside_down = (1, 0, 0, 0), (0, 1, 0, 0)
    with patch("vision.reader.reader.ODD", 0), patch("vision.reader.reader.MUDDLE_COST", 1):  # as a logo does
        assert drop_one(family, one_way) == ["tray.doubt"]
        family.play.yes(1) if agrees else family.play.throw(7 - family.studio.loose[0].face)
        assert drop_one(family, one_way) == then
        assert drop_one(family, upside_down) == ["tray.doubt"]


def test_taking_a_surplus_die_away_makes_no_throw(family):
    family.do("one too many")
    moves.scoop(family.studio, family.studio.loose[:1])
    family.studio.leave()
    family.studio.wait(3)
    family.watch()
    assert family.scores == []


def test_read_it_now_asks_before_it_counts_old_dice(reader):
    family = Family(reader, plain_studio(fps=15))
    family.do("dropped")
    family.play.act("undo").yes(1)
    assert said(family) == ["tray.ask.with_old"] and family.play.state["throws"] == 0


def test_a_throw_in_a_pause_is_not_scored_then_or_later_and_the_thrower_is_told(family):
    count = family.due
    family.play.act("pause").heard()
    next(habits.plain_throw(moves.thrown, family.studio, count))
    family.watch()
    assert said(family) == ["tray.paused"]
    family.play.act("resume")
    family.studio.wait(3)
    family.watch()
    assert family.play.state["throws"] == 1


def test_dice_that_stay_blurred_get_a_word_and_are_scored_once_they_are_sharp(family):
    habits.clear(family.studio)
    family.studio.ease(0.2, blur=0.2)
    truth = next(habits.plain_throw(moves.thrown, family.studio, family.due))
    family.watch()
    assert said(family) == ["tray.unscored.unread"]
    family.studio.ease(0.2, blur=0)
    family.studio.wait(1)
    family.watch()
    assert [faces for _, faces in family.scores] == [truth.faces]


def test_plain_dice_are_scored_though_a_speck_on_the_cloth_is_too_dark_to_read(family):
    with patch("vision.reader.reader.trouble_with", return_value="dark"):
        assert family.do("dropped") == "scored"


def test_plain_dice_are_asked_about_if_the_whole_picture_is_dim(family):
    with patch("vision.tray.detector.DIM", 256):
        assert family.do("dropped") == "asked" and said(family) == ["tray.advice.dark"]


def test_dice_that_are_too_small_to_read_are_named_as_such(reader):
    stage = plain_stage((360, 640), 9)
    family = Family(reader, plain_studio(fps=15, camera=stage.camera))
    assert family.do("thrown") == "asked"
    assert "tray.advice.small" in [line.key for line in family.play.lines]


def test_dice_that_never_come_to_rest_get_one_line(family):
    studio = family.studio
    for _ in range(30):
        for die in studio.loose:
            die.velocity = np.concatenate([studio.rng.normal(0, 12, 2), [15], studio.rng.normal(0, 12, 3)])
        studio.wait(0.2)
    family.watch()
    assert said(family) == ["tray.unscored.rolling"] and family.scores == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", [900_001, 900_002])
def test_a_whole_game_on_any_table_has_nothing_wrong_and_nothing_mute(reader, seed):
    marks = play_game(seed, reader).total
    assert (marks["wrong"], marks["mute"]) == (0, 0) and marks["scored"] > 5 * max(1, marks["asked"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3], ids=["sevens", "buck"])
def test_sevens_and_buck_dice_are_played_to_their_end_by_camera(reader, seed):
    marks = play_game(seed, reader, games=SEVENS_AND_BUCK).total
    assert (marks["wrong"], marks["mute"]) == (0, 0) and marks["scored"] > 5 * max(1, marks["asked"])


@pytest.mark.slow
@pytest.mark.skipif(not REAL.is_dir(), reason="the real clips are not part of the project, and are not beside it")
@pytest.mark.parametrize("labels", ["clips.jsonl", "more-clips.jsonl"])
def test_real_filmed_throws(reader, labels):
    for clip in map(json.loads, (REAL / labels).read_text().splitlines()):
        throws = list(throws_in(Clip(REAL / clip["file"]).on_demand(), reader))
        assert [(throw.faces, throw.sure) for throw in throws] == [(throw["faces"], True) for throw in clip["throws"]]


@pytest.mark.parametrize("blur", [0.1, 0.2])
def test_dice_that_lie_there_while_the_camera_first_finds_its_focus_are_no_throw(reader, blur):
    studio = Film().lay(1, 2, 3, 4, 5).studio
    studio.ease(0.01, blur=blur)
    studio.recorded.clear()
    family = Family(reader, studio)
    studio.ease(0.3, blur=0)
    studio.wait(5)
    family.watch()
    assert family.scores == [] and {*said(family)} <= {"tray.unscored.lying"}


def test_a_question_stands_though_one_of_its_dice_rolls_away_as_they_are_picked_up(reader):
    studio = plain_studio(fps=15, wall=0)
    family = Family(reader, studio)
    assert family.do("thrown") == "scored"
    assert family.do("one cocked") == "told"
    question = family.play.table.dialogue.question
    runaway, *others = studio.loose
    studio.propped.append(runaway)
    for _ in range(6):
        runaway.position = runaway.position + np.array([2.5, 0, 0])
        studio.wait(0.07)
    studio.loose.remove(runaway)
    moves.scoop(studio, others)
    studio.leave()
    studio.wait(4)
    family.watch()
    assert said(family) == [] and family.play.table.dialogue.question is question is not None
