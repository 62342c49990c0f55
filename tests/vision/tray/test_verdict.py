"""What new dice amount to, for dice laid out by hand."""

import pytest

from vision.reading import Concern, Die
from vision.tray.appearances import Appearance
from vision.tray.tracks import Age, Track, TrackState
from vision.tray.verdict import judge


def arrived(at, hand_seconds, handless_seconds):
    appearance = Appearance(at - 0.1, at, hand_seconds, handless_seconds)
    return Track(Die(3, 2 * at, 0, 1, 1, (3,)), None, at, at, appearance, state=TrackState.RESTING, age=Age.NEW)


@pytest.mark.parametrize(("away", "concern"), [(0, Concern.SET_DOWN), (0.5, None)])
def test_two_pairs_were_set_down_only_if_a_hand_was_at_work_in_view_between_them(away, concern):
    dice = [arrived(0, 0, 0), arrived(0.1, 0.1, 0), arrived(2, 1.5, away), arrived(2.1, 1.6, away)]
    assert judge(dice, [], 4).concern is concern


@pytest.mark.parametrize(("last_seen", "gives_way"), [(0.5, True), (1.5, False)], ids=["knocked", "taken away"])
def test_too_many_dice_are_forgotten_only_if_they_never_lay_there_together(last_seen, gives_way):
    first, *later = arrived(0, 0, 0), arrived(1, 0, 1), arrived(1, 0, 1)
    first.seen_at = last_seen
    first.rested_at = 0.4
    assert judge(later, [], 2).supersedes(judge([first, *later], [], 2)) is gives_way
