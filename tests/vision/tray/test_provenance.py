"""New or old, for dice laid out by hand. Places are in edges."""

from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.reading import Concern, Die
from vision.tray.appearances import Appearance, count_goes
from vision.tray.provenance import Prior, explain
from vision.tray.tracks import Age, Track, TrackState

WHITE, RED = np.full(3, 230), np.array([40, 40, 200])


def die(face, x, y=0, colour=WHITE, **more):
    return Track(Die(face, x, y, 1, 1, (face,)), SimpleNamespace(colour=colour), 10, 10, **more)


def row(faces, y=6, **more):
    return [die(face, 2 * at, y, **more) for at, face in enumerate(faces)]


def gone(face, x, y=0, by_hand=True, **more):
    return die(face, x, y, age=Age.OLD, state=TrackState.GONE, gone_at=9.6, was_covered=by_hand, **more)


def scooped(*faces):
    return [gone(face, 2 * at) for at, face in enumerate(faces)]


def outcome(handful, missing, wanted, aside=()):
    account = explain(handful, missing, Prior(wanted, aside=aside))
    return sorted(track.die.face for track in account.thrown), account.concern


def test_with_nothing_missing_every_die_is_new():
    assert outcome(row([1, 2, 3]), [], 3) == ([1, 2, 3], None)


def test_five_that_keep_their_faces_and_their_order_were_only_swept_aside():
    assert outcome(row([1, 2, 3, 4, 5]), scooped(1, 2, 3, 4, 5), 5)[0] == []


def test_five_that_keep_their_faces_and_come_one_by_one_were_only_moved():
    handful = row([5, 3, 1, 2, 4])
    for second, track in enumerate(handful):
        track.appearance = Appearance(second - 0.1, second, hand_seconds=second)
    assert outcome(handful, scooped(1, 2, 3, 4, 5), 5)[0] == []


def test_five_that_keep_their_faces_but_are_scattered_in_one_go_are_asked_about():
    assert outcome(row([5, 3, 1, 2, 4]), scooped(1, 2, 3, 4, 5), 5) == ([1, 2, 3, 4, 5], Concern.MOVED)


@pytest.mark.parametrize(
    ("bare_at", "hand_seconds", "goes"), [(-0.3, 0.3, 1), (0.5, 0.3, 2), (-0.3, 0.8, 2), (0.5, 0, 1)]
)
def test_a_die_that_shows_late_came_later_only_if_a_hand_was_at_work(bare_at, hand_seconds, goes):
    assert count_goes([Appearance(-0.3, 0, 0), Appearance(bare_at, 1, hand_seconds)]) == goes


@pytest.mark.parametrize(("faces", "aside"), [([1, 6], [1, 5]), ([2, 6, 6], [3])])
def test_the_few_that_are_due_and_repeat_their_faces_are_asked_about(faces, aside):
    thrown, concern = outcome(row(faces), scooped(*faces), len(faces), aside)
    assert thrown == faces and concern is not None


def test_two_that_are_due_and_scatter_are_asked_about_though_their_faces_are_being_kept():
    assert outcome([die(5, -4, 3), die(2, 7, 6)], scooped(2, 5), 2, aside=[2, 2, 5]) == ([2, 5], Concern.MOVED)


def test_five_that_are_dropped_where_they_were_scooped_and_repeat_their_faces_are_asked_about():
    dropped = [die(face, x, 1) for face, x in zip([2, 1, 3, 5, 4], range(0, 10, 2), strict=True)]
    assert outcome(dropped, scooped(1, 2, 3, 4, 5), 5) == ([1, 2, 3, 4, 5], Concern.MOVED)


def test_five_that_repeat_their_faces_are_a_throw_if_they_were_seen_to_roll():
    assert outcome(row([5, 3, 1, 2, 4], has_rolled=True), scooped(1, 2, 3, 4, 5), 5)[0] == [1, 2, 3, 4, 5]


def test_one_other_face_among_five_makes_them_a_throw():
    assert outcome(row([6, 3, 1, 2, 4]), scooped(1, 2, 3, 4, 5), 5) == ([1, 2, 3, 4, 6], None)


@pytest.mark.parametrize(
    ("face", "has_rolled", "concern"), [(6, False, Concern.MOVED), (6, True, None), (2, False, None)]
)
def test_one_die_is_asked_about_only_if_it_shows_the_face_that_has_just_gone_and_did_not_roll(
    face, has_rolled, concern
):
    assert outcome(row([face], has_rolled=has_rolled), scooped(6), 1) == ([face], concern)


def test_a_die_that_the_thrower_keeps_is_moved_without_remark():
    assert outcome(row([5]), scooped(5), 1, aside=[5])[0] == []


@pytest.mark.parametrize("kept", [2, 3, 4])
def test_kept_dice_that_are_slid_aside_one_by_one_bring_no_question(kept):
    handful = row([1] * kept, y=3)
    for second, track in enumerate(handful):
        track.appearance = Appearance(second - 0.1, second, hand_seconds=second)
    assert outcome(handful, scooped(*[1] * kept, 6, 6), 2, aside=[1] * kept) == ([], None)


def test_a_kept_die_that_a_throw_displaces_was_not_carried_to_where_a_far_one_shows_its_face():
    landed = Appearance(9.8, 10)
    handful = [die(face, *place, appearance=landed) for face, *place in [(5, 1.3, 1.3), (2, -2, -1), (1, -4.5, -2)]]
    kept = gone(1, 0)
    kept.seen_at = 9.7
    assert outcome(handful, [kept], 2, aside=[1])[1] is Concern.KNOCKED


def test_of_two_dice_that_may_have_been_knocked_it_was_the_one_that_the_thrower_keeps():
    handful = [die(3, 0.6), die(6, 6.6), *row([1, 5])]
    assert outcome(handful, [gone(3, 0), gone(6, 6)], 3, aside=[3])[0] == [1, 5, 6]


@pytest.mark.parametrize("count", range(1, 6))
def test_the_dice_that_were_not_kept_may_be_slid_about_and_are_never_surely_a_throw(count):
    faces = [2, 3, 4, 6, 6][:count]
    aside = [1, 1, 5, 5, 1][: 6 - count]
    thrown, concern = outcome(row(faces), scooped(*faces, *aside), count, aside)
    assert thrown == [] or concern is not None


def test_a_die_of_another_colour_is_not_the_one_that_has_gone():
    assert outcome(row([6], colour=RED), scooped(6), 1) == ([6], None)


def test_a_die_that_went_long_ago_explains_nothing():
    assert outcome(row([6]), [gone(6, 0, may_return_until=8)], 1) == ([6], None)


def test_a_knocked_die_is_followed():
    handful = [*row([2, 5], has_rolled=True), die(4, 0.8)]
    assert outcome(handful, [gone(4, 0, by_hand=False)], 2) == ([2, 5], None)


def test_a_knocked_die_does_not_make_up_for_one_that_was_not_thrown():
    handful = [*row([2, 5], has_rolled=True), die(4, 0.8)]
    assert outcome(handful, [gone(4, 0, by_hand=False)], 3) != ([2, 4, 5], None)


def test_nor_do_two_though_a_hand_has_just_taken_many_others():
    taken = [gone(face, 20 + 2 * at, colour=RED) for at, face in enumerate([2, 3, 6, 6, 5, 5, 3])]
    knocked = [gone(1, 0, by_hand=False), gone(4, 0, 1.5, by_hand=False)]
    handful = [*row([2, 2, 3, 5, 5, 6], has_rolled=True), die(1, 3, has_rolled=True), die(4, 3, 1.5, has_rolled=True)]
    for track in handful:
        track.appearance = Appearance(9.5, 9.8)
    for old in knocked:
        old.seen_at = 9.5
    thrown, concern = outcome(handful, knocked + taken, 8)
    assert len(thrown) < 8 or concern is not None


@pytest.mark.parametrize(("colour", "concern"), [(WHITE, Concern.KNOCKED), (RED, None)])
def test_a_die_that_was_knocked_over_is_told_from_its_neighbour_only_by_colour(colour, concern):
    handful = [die(2, -1.5, colour=colour), die(5, 1.5)]
    assert outcome(handful, [gone(4, 0, by_hand=False)], 1)[1] == concern


@pytest.mark.parametrize(("place", "concern"), [(-2.5, None), (2.5, Concern.KNOCKED)], ids=["behind", "beyond"])
def test_a_die_that_seems_to_have_passed_through_the_one_it_knocked_may_be_that_one_turned_over(place, concern):
    handful = [die(4, 1.3), die(5, place)]
    assert outcome(handful, [gone(4, 0, by_hand=False)], 1) == ([5], concern)


@pytest.mark.parametrize(("throw_from", "concern"), [(-5, None), (5, Concern.KNOCKED)], ids=["onwards", "backwards"])
def test_a_knocked_die_goes_the_way_of_the_throw(throw_from, concern):
    old = gone(4, 0, by_hand=False, throw_from=np.array([throw_from, 0]))
    assert outcome([die(4, 1.3), die(5, -1.3)], [old], 1) == ([5], concern)


@pytest.mark.parametrize(("last", "concern"), [(5, None), (4, Concern.KNOCKED)])
def test_a_knocked_die_stops_before_the_one_that_struck_it(last, concern):
    handful = {4: die(4, 1.3), 5: die(5, -1.3)}
    handful[last].rested_at += 0.2
    assert outcome(list(handful.values()), [gone(4, 0, by_hand=False)], 1) == ([5], concern)


def test_a_kept_die_is_as_easily_knocked_over_as_any_other():
    handful = [die(1, -1.7), die(2, 1.3)]
    assert outcome(handful, [gone(1, 0)], 1, aside=[1])[1] is Concern.KNOCKED


@given(st.lists(st.integers(1, 6), min_size=1, max_size=12), st.lists(st.integers(1, 6), max_size=12))
def test_every_die_is_accounted_for_once(faces, old_faces):
    handful = row(faces, y=1.5)
    account = explain(handful, scooped(*old_faces), Prior(len(faces)))
    assert {*account.thrown, *account.moved} == {*handful}
    assert len(account.thrown) + len({*account.moved.values()}) == len(handful)


@pytest.mark.parametrize(("away", "thrown"), [(0, []), (1, [2, 5])])
def test_a_kept_die_that_was_taken_out_of_the_picture_does_not_come_back(away, thrown):
    handful = row([5, 2], appearance=Appearance(handless_seconds=away))
    missing = [gone(5, 0, handless_when_gone=0), gone(2, 2, handless_when_gone=0)]
    assert outcome(handful, missing, 2, aside=[5, 2]) == (thrown, None)


def test_a_die_is_not_an_old_one_that_was_still_in_view_when_it_came():
    old = gone(6, 0)
    old.seen_at = 11
    assert outcome(row([6]), [old], 1) == ([6], None)


def test_of_two_dice_with_the_kept_face_the_one_that_came_earlier_was_slid():
    slid = die(5, 0, 8, appearance=Appearance(bare_at=7.9, showed_at=8))
    throw = row([5, 2], appearance=Appearance(bare_at=9.9, showed_at=10, hand_seconds=2))
    assert explain([*throw, slid], [gone(5, 0, 2)], Prior(2, aside=[5])).thrown == throw


def dropped(faces, bare_at):
    """In one go, far from where `scooped` dice lay, and each its own way."""
    places = [(9, 5), (3, 8), (12, 9)]
    return [die(face, *place, appearance=Appearance(bare_at, 10)) for face, place in zip(faces, places, strict=False)]


def test_two_that_repeat_faces_from_a_whole_fistful_are_a_throw():
    assert outcome(dropped([2, 5], bare_at=9.8), scooped(2, 5, 1, 4, 6), 2) == ([2, 5], None)


def test_they_are_asked_about_if_they_may_have_been_moved_before_the_others_were_taken():
    assert outcome(dropped([2, 5], bare_at=9.0), scooped(2, 5, 1, 4, 6), 2) == ([2, 5], Concern.MOVED)


@pytest.mark.parametrize("faces", [[2, 3, 4], [2, 3, 4, 6]])
def test_a_throw_that_repeats_its_faces_is_asked_about_though_a_kept_die_shows_with_it(faces):
    throw = row(faces, y=2, appearance=Appearance(9, 10))
    kept = die(1, 6, 12, appearance=Appearance(7, 9.6))
    thrown, concern = outcome([kept, *throw], scooped(*faces, 1), len(faces), aside=[1])
    assert thrown == faces
    assert concern is not None


@pytest.mark.parametrize("count", [1, 2, 3])
def test_dice_that_a_scoop_drags_along_are_never_surely_a_throw(count):
    faces = [2, 5, 1, 4, 6, 3, 3]
    dragged = row(faces[:count], appearance=Appearance(9.8, 10))
    thrown, concern = outcome(dragged, scooped(*faces), count)
    assert not thrown or concern is not None


def test_a_die_that_no_hand_took_is_looked_for_among_the_new_ones():
    handful = [die(face, 5 + 2 * at, has_rolled=True) for at, face in enumerate([5, 3, 4])]
    assert outcome(handful, [gone(5, 0, by_hand=False)], 3) != ([3, 4, 5], None)


@pytest.mark.parametrize(("seconds", "is_scored"), [(0.2, False), (2, True)])
def test_dice_that_come_too_soon_for_a_scoop_and_a_throw_may_have_been_shoved(seconds, is_scored):
    shoved = [gone(4, 0), gone(3, 2), gone(5, 4)]
    for old in shoved:
        old.seen_at = 10 - seconds
    places = [(4, 0, 1.2), (3, 2, 2.1), (1, 6, 1)]
    handful = [die(*place, appearance=Appearance(9, 10)) for place in places]
    assert (outcome(handful, shoved, 3) == ([1, 3, 4], None)) is is_scored


def test_too_few_that_may_have_been_thrown_are_not_passed_over_as_old_ones():
    assert outcome(dropped([2], bare_at=9.8), scooped(2, 1, 4, 6, 6, 3), 3) == ([2], Concern.MOVED)


def test_a_die_that_is_slid_just_before_a_scoop_does_not_make_the_throw_look_shoved():
    taken = scooped(2, 3, 3, 4, 6)
    for old in taken:
        old.seen_at = 7.8
    slid = die(1, 0, 8, appearance=Appearance(bare_at=7.5, showed_at=8))
    throw = row([1, 3, 3, 4, 6], y=1.5, appearance=Appearance(bare_at=9, showed_at=10, hand_seconds=2))
    assert outcome([slid, *throw], [gone(1, 0, 12), *taken], 5, aside=[1])[0] == [1, 3, 3, 4, 6]


def test_a_knocked_die_is_followed_when_no_count_is_known():
    assert outcome([*row([2, 5]), die(4, 0.8)], [gone(4, 0)], None)[0] == [2, 5]


@pytest.mark.parametrize(("size", "thrown"), [(1, []), (1.5, [4])], ids=["a die", "a knot in the wood"])
def test_a_die_is_not_taken_for_something_far_larger_that_it_has_covered(size, thrown):
    old = gone(4, 0.6, by_hand=False)
    old.die = Die(1, 0.6, 0, size, 0.5, (1, 2, 3, 4))
    assert outcome([die(4, 0)], [old], 1)[0] == thrown


def test_dice_that_vanished_long_before_with_no_hand_seen_are_not_looked_for_in_a_throw():
    vanished = [gone(face, 2 * at, by_hand=False) for at, face in enumerate([2, 2, 2, 3, 5])]
    for old in vanished:
        old.seen_at = old.gone_at = 8
    thrown = row([1, 2, 2, 3, 3], has_rolled=True, appearance=Appearance(9.4, 9.5))
    assert outcome(thrown, vanished, None) == ([1, 2, 2, 3, 3], None)


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_the_order_of_shoved_dice_does_not_change_where_each_came_from(order):
    shoved = [gone(2, 14, 8.7), gone(3, 13.3, 7.4), gone(6, 14.8, 10.1)]
    for old in shoved:
        old.seen_at, old.gone_at = 9.4, 9.9
    places = [(2, 12.5, 7.2), (3, 12.3, 6), (2, 17, 8.9)]  # the six has turned over
    handful = [die(*places[at], appearance=Appearance(9.5, 9.9)) for at in order]
    assert outcome(handful, shoved, 3, aside=[6]) != ([2, 2, 3], None)


@pytest.mark.parametrize(("seconds", "concern"), [(0.8, Concern.MOVED), (2.5, None)])
def test_two_that_scatter_and_repeat_their_faces_are_a_throw_if_a_hand_has_long_shaken_them(seconds, concern):
    taken = [gone(2, 0, hand_seconds_when_seen=-seconds), gone(5, 2, hand_seconds_when_seen=-seconds)]
    assert outcome(dropped([2, 5], bare_at=9.8), taken, 2) == ([2, 5], concern)


@pytest.mark.parametrize("count", range(1, 8))
def test_dice_that_are_pushed_along_are_never_surely_a_throw_however_slowly(count):
    faces = [2, 5, 1, 4, 6, 3, 3]
    taken = [gone(face, 2 * at, hand_seconds_when_seen=-9) for at, face in enumerate(faces)]
    for missing in (taken[:count], taken):
        thrown, concern = outcome(row(faces[:count], appearance=Appearance(9.8, 10)), missing, count)
        assert not thrown or concern is not None


def test_a_thrown_die_with_a_kept_face_was_not_set_aside_in_the_act_of_throwing():
    taken = [gone(4, 0, hand_seconds_when_seen=-1.3), gone(2, 2, hand_seconds_when_seen=-1.3)]
    assert outcome(dropped([4, 1], bare_at=9.8), taken, 2, aside=[4, 4, 4]) == ([1, 4], None)


def test_a_die_that_is_slid_along_with_kept_ones_is_no_throw_though_the_rest_are_then_scooped():
    handful = row([4, 1, 5, 5], y=4)
    slid = scooped(4, 1, 5, 5)
    for second, (old, new) in enumerate(zip(slid, handful, strict=True), start=6):
        old.seen_at = second - 0.6
        new.appearance = Appearance(second - 0.1, second, hand_seconds=second)
    taken = [gone(face, 2 * at, 9) for at, face in enumerate([2, 3, 6])]
    assert outcome(handful, slid + taken, 3, aside=[1, 5, 5])[0] == []


def test_one_die_that_comes_back_from_a_shaken_fist_is_not_passed_over_though_another_is_lost():
    taken = [gone(6, 0, hand_seconds_when_seen=-2), gone(4, 2, hand_seconds_when_seen=-2)]
    assert outcome(dropped([6], bare_at=9), taken, 2)[0] == [6]


def test_an_odd_looking_die_in_an_old_ones_place_may_have_landed_on_it():
    upper = die(6, 0.4, appearance=Appearance(0, 10))
    upper.die = Die(6, 0.4, 0, 1, 0.5, (1, 2, 3, 4, 5, 6), looks_odd=True)
    assert outcome([upper], [gone(5, 0, by_hand=False)], 1)[0] == [6]


def test_a_die_that_is_moved_aside_before_the_others_are_scooped_and_thrown_brings_no_question():
    aside = die(2, 9, 3, appearance=Appearance(7.5, 8, hand_seconds=8))
    thrown = row([4, 1], appearance=Appearance(9.8, 10, hand_seconds=10))
    assert outcome([aside, *thrown], scooped(2, 3, 4), 2) == ([1, 4], None)
