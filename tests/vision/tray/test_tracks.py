"""What the tracks say of each other, for dice laid out by hand."""

import pytest

from vision.reading import Die
from vision.tray.appearances import Appearance
from vision.tray.tracks import Age, Track, Tracker, TrackState


@pytest.mark.parametrize(("bare_at", "may_be_under"), [(0, True), (5.2, False)])
def test_an_old_die_that_vanished_may_lie_under_a_new_one_unless_its_place_was_seen_bare(bare_at, may_be_under):
    old = Track(Die(5, 0, 0, 1, 1, (5,)), None, 1, 5, state=TrackState.GONE, age=Age.OLD, gone_at=5.1)
    new = Track(Die(3, 0.3, 0, 1, 1, (3,)), None, 5.5, 6, Appearance(bare_at, 5.5, 0, 0), state=TrackState.RESTING)
    tracker = Tracker(None, None)
    tracker.tracks = [old, new]
    assert (old in tracker.overlapping(new, aside=[5])) is may_be_under
