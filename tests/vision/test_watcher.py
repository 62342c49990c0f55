from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.films import FPS, Film
from vision.reading import Awaited
from vision.render import clutter, paint
from vision.render.cube import turn_of
from vision.tray.films import throws_in
from vision.tray.watcher import Watcher


def watched(film, reader, expect=None):
    return [(throw.faces, throw.sure) for throw in throws_in(film.timed(), reader, expect)]


def test_each_throw_is_reported_once_before_the_hand_returns(reader):
    film = Film().rest(0.4).throw(1, 3, 3, 6, rest=0.45).clear().throw(2, 2, 4, 5, rest=0.45).clear()
    throws = list(throws_in(film.timed(), reader))
    assert [(throw.faces, throw.sure) for throw in throws] == [([1, 3, 3, 6], True), ([2, 2, 4, 5], True)]
    assert all(0 <= throw.frame - rest <= 0.4 * FPS for throw, rest in zip(throws, film.rests, strict=True))


def test_a_lone_die_is_known_to_be_cocked_by_how_earlier_dice_lay(reader):
    def lone_die_after(film):
        (cube,) = film.free_places([4])
        film.dice = [replace(cube, turn=turn_of(np.array([0, np.radians(-36)]), 0))]
        return watched(film.hand().rest(1.2), reader)[-1]

    assert lone_die_after(Film().rest()) == ([4], True)  # as far as anyone can tell, the camera is low
    assert lone_die_after(Film().rest().throw(1, 2, 3, 5).clear()) == ([4], False)


def test_frames_are_fetched_sparingly_while_nothing_happens(reader):
    film, fetched = Film().rest(0.4).throw(2, 6, rest=3.5), []
    on_demand = [(lambda at=at: fetched.append(at) or film.frames[at], at / FPS) for at in range(len(film.frames))]
    (throw,) = throws_in(on_demand, reader)
    assert throw.faces == [2, 6]
    assert np.diff([at for at in fetched if at >= throw.frame]).tolist() == [3] * ((fetched[-1] - throw.frame) // 3)


def test_a_throw_too_blurred_to_be_seen_is_reported_as_such(reader):
    watcher, film = Watcher(reader), Film().rest(1.5).throw(2, 5, 6, rest=2).clear(rest=1.5)
    watcher.await_throw(Awaited(0, 3))
    sightings = [watcher.see(cv2.GaussianBlur(frame, (0, 0), 6), now) for frame, now in film.timed()]
    assert [(seen.reading.faces, seen.reading.trouble) for seen in sightings if seen] == [([], "blurred")]


def test_dice_in_the_first_frame_are_a_throw(reader):
    film = Film()
    film.dice = film.free_places([2, 5])
    assert watched(film.rest(), reader) == [([2, 5], True)]


@pytest.mark.parametrize(
    ("ending", "before", "after", "faces"),
    [
        (lambda film: film.clear(0.15), "at rest", "empty", None),
        (lambda film: film.hand(), "moving", "waiting to be cleared", None),
        (lambda film: film.clear().throw(3, 4, rest=0.15), "at rest", "read", [3, 4]),
    ],
)
def test_the_end_of_a_clip_settles_the_tray(reader, ending, before, after, faces):
    watcher = Watcher(reader)
    watcher.await_throw(Awaited(0, 2))
    for frame, now in ending(Film().rest().throw(2, 5)).timed():
        if watcher.see(frame, now):
            watcher.await_throw(Awaited(1, 2))
    assert watcher.state == before
    last = watcher.finish()
    assert (last and last.reading.faces, watcher.state, watcher.finish()) == (faces, after, None)


def test_a_tray_first_seen_with_dice_in_it_can_still_be_seen_clear(reader):
    film = Film()
    film.dice = film.free_places([2, 4, 5])
    assert watched(film.rest().clear().throw(2, 5), reader) == [([2, 4, 5], True), ([2, 5], True)]


def test_f20_dice_picked_up_in_stages_or_nudged_score_nothing(reader):
    film = Film().rest().throw(1, 6, 3, 4, 5).take(0, 1).hand()
    film.dice = film.free_places([3, 4, 5])
    film.rest().take(0).clear().throw(3, 4, 5)
    assert watched(film, reader) == [([1, 3, 4, 5, 6], True), ([3, 4, 5], True)]


def test_f21_a_hand_in_the_empty_tray_is_no_throw(reader):
    assert watched(Film().rest().hand().rest().throw(4, 6).rest(), reader) == [([4, 6], True)]


def test_a_hand_that_hides_every_die_does_not_make_them_new(reader):
    film = Film().rest().throw(2, 3, 6)
    film.show(np.full_like(film.picture, (120, 150, 200)), 1.2).rest()
    assert watched(film, reader) == [([2, 3, 6], True)]


def test_f22_a_shadow_crossing_the_dice_misreads_nothing(reader):
    film = Film().rest().throw(2, 3, 4, 5, 5, rest=1 / FPS)
    picture = film.picture
    for edge in range(0, 480, 12):
        film.show((picture * np.where(np.arange(480) < edge, 0.45, 1)[:, None]).astype(np.uint8))
    assert watched(film.rest(), reader) == [([2, 3, 4, 5, 5], True)]


def test_a_jolt_or_a_change_of_light_is_no_new_throw(reader):
    film = Film().rest().throw(1, 2, 5)
    film.show(np.roll(film.picture, (9, 22), (0, 1)), 0.8).show(film.picture // 2, 0.8).rest()
    assert watched(film, reader) == [([1, 2, 5], True)]


def test_a_drifting_camera_still_reads_in_time(reader):
    film = Film().rest().throw(1, 2, 5, rest=1 / FPS)
    picture = film.picture
    for step in range(30):
        film.show(
            cv2.warpAffine(picture, np.float32([[1, 0, step * 0.8], [0, 1, step * 0.3]]), (480, 270), borderMode=1)
        )
    (throw,) = throws_in(film.timed(), reader)
    assert (throw.faces, throw.sure) == ([1, 2, 5], True) and throw.frame - film.rests[0] <= 0.4 * FPS


def test_duplicated_frames_in_mid_throw_are_not_rest(reader):
    film = Film().rest()
    film.frames += [film.tray.picture(film.free_places([6, 6]))] * 8
    assert watched(film.throw(2, 4), reader) == [([2, 4], True)]


@pytest.mark.parametrize("whirl", [0, 90])
def test_a_spinning_die_is_waited_for(reader, whirl):
    film = Film().rest()
    *film.dice, spinner = film.free_places([3, 4, 5])
    for step in range(45):
        turn = turn_of(np.array([0.2, 0]), step * 0.4)
        film.show(film.tray.picture([*film.dice, replace(spinner, face=2, turn=turn, whirl=whirl)]))
    film.dice.append(spinner)
    assert watched(film.rest(1), reader) == [([3, 4, 5], True)]


def test_a_new_layout_in_a_tray_never_seen_clear_is_doubted(reader):
    film = Film().rest().throw(1, 2, 3).hand()
    film.dice = film.free_places([4, 4, 6])
    assert watched(film.rest(), reader) == [([1, 2, 3], True), ([4, 4, 6], False)]


def test_two_handfuls_are_one_throw(reader):
    assert watched(Film().rest().throw(1, 2).throw(3, 4, 5), reader, 5) == [([1, 2, 3, 4, 5], True)]


@pytest.mark.parametrize("faces", [(1, 2), (1, 2, 3, 4)])
def test_a_wrong_count_gets_one_doubtful_line(reader, faces):
    film = Film().rest().throw(*faces).take(0).clear()
    assert watched(film, reader, 3) == [(list(faces), False)]


def test_a_doubtful_throw_is_reported_although_it_is_picked_up_at_once(reader):
    film = Film().rest()
    film.dice = film.free_places([3, 4])
    film.dice[0] = replace(film.dice[0], centre=np.array([7.0, 130]))
    assert [sure for _, sure in watched(film.rest(0.5).clear(), reader)] == [False]


def test_chips_in_the_tray_change_nothing(reader):
    film = Film()
    floor = paint.to_bytes(film.tray.floor)
    for seed in range(3):
        clutter.chip(floor, np.random.default_rng(seed), np.array([45.0, 60 + seed * 70]), film.tray.size * 0.8)
    film.rest().tray = replace(film.tray, floor=paint.to_canvas(floor))
    assert watched(film.rest().throw(2, 6).clear().throw(3, 3), reader, 2) == [([2, 6], True), ([3, 3], True)]


def test_the_net_runs_only_when_something_has_changed(reader, monkeypatch):
    reads, read = [], reader.read
    monkeypatch.setattr(reader, "read", lambda *args: reads.append(1) or read(*args))
    counts = []
    for seconds in (1, 10):
        watched(Film().rest().throw(1, 2, rest=seconds).clear(seconds), reader)
        counts.append(len(reads) - sum(counts))
    assert counts[0] == counts[1] <= 5


class Tray:
    """A watcher fed a film as it grows."""

    def __init__(self, reader, **awaited):
        self.film, self.watcher, self.shown = Film(), Watcher(reader), 0
        self.ticket = 0
        self.due(**awaited)

    def due(self, count, joins=False):
        self.ticket += 1
        self.watcher.await_throw(Awaited(self.ticket, count, joins))

    def news(self):
        sightings = [self.watcher.see(*shot) for shot in self.film.timed()[self.shown :]]
        self.shown = len(self.film.frames)
        return [(sighting.reading.faces, sighting.catch) for sighting in sightings if sighting]


def test_one_die_rolls_may_land_beside_earlier_ones(reader):
    tray = Tray(reader, count=1, joins=True)
    tray.film.rest()
    for face in (3, 3, 6):
        tray.film.throw(face)
        assert tray.news() == [([face], None)]
        tray.due(1, joins=True)
    tray.film.take(0).throw(2)
    assert tray.news() == [([2], None)]
    tray.due(1, joins=True)
    tray.film.dice.pop(0)
    tray.film.throw(5)
    assert tray.news() == [([5], "uncleared")]


def test_after_a_restart_the_dice_in_the_tray_are_not_scored(reader):
    tray = Tray(reader, count=2)
    tray.film.dice = tray.film.free_places([1, 6])
    tray.film.rest(3)
    assert tray.news() == [] and tray.watcher.state == "waiting to be cleared"
    tray.film.clear().throw(2, 5)
    assert tray.news() == [([2, 5], None)]


def test_missing_dice_are_named_and_then_read_when_they_come(reader):
    tray = Tray(reader, count=3)
    tray.film.rest().throw(1, 4, rest=2.5).throw(6)
    assert tray.news() == [([1, 4], None), ([1, 4, 6], None)]


def test_taking_away_a_surplus_die_makes_no_throw(reader):
    tray = Tray(reader, count=2)
    tray.film.rest().throw(1, 4, 5).take(1)
    assert tray.news() == [([1, 4, 5], None)]


def test_throwing_one_die_again_replaces_it(reader):
    tray = Tray(reader, count=3)
    tray.film.rest().throw(1, 4, 5).take(0, rest=2.5).throw(2)
    assert tray.news() == [([1, 4, 5], None), ([2, 4, 5], None)]


def test_read_it_now_refuses_an_unchanged_or_reduced_layout(reader):
    tray = Tray(reader, count=3)
    tray.film.rest().throw(1, 4, 5)
    tray.news()
    tray.due(2)
    assert tray.watcher.read_now(tray.film.picture).catch == "unchanged"
    tray.film.take(0)
    assert tray.news() == [] and tray.watcher.read_now(tray.film.picture).catch == "unchanged"
    tray.film.dice = tray.film.free_places([2, 2])
    sighting = tray.watcher.read_now(tray.film.picture)
    assert (sighting.reading.faces, sighting.catch) == ([2, 2], None)
