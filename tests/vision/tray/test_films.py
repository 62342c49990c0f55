"""The watcher with no game behind it, as `watch` runs it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.films import FPS, Film
from vision.reading import Awaited, Concern, Die
from vision.render import clutter, paint
from vision.render.cube import turn_of
from vision.tray.entries import STANDING_ON, Arrival, Entry
from vision.tray.films import throws_in
from vision.tray.verdict import judge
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


def test_dice_in_the_first_frame_are_a_throw(reader):
    film = Film()
    film.dice = film.free_places([2, 5])
    assert watched(film.rest(), reader) == [([2, 5], True)]


@pytest.mark.parametrize(
    ("ending", "before", "after", "faces"),
    [
        (lambda film: film.clear(1 / FPS), "moving", "empty", None),
        (lambda film: film.hand(), "moving", "waiting to be cleared", None),
        (lambda film: film.clear().throw(3, 4, rest=0.15), "at rest", "read", [3, 4]),
    ],
)
def test_the_end_of_a_clip_settles_the_tray(reader, ending, before, after, faces):
    watcher = Watcher(reader)
    watcher.await_throw(Awaited(0, 2))
    film = ending(Film().rest().throw(2, 5))
    for fetch, now in film.timed():
        if watcher.see(fetch(), now):
            watcher.await_throw(Awaited(1, 2))
    assert watcher.state == before
    last = watcher.finish(film.frames[-1])
    assert (last and last.reading.faces, watcher.state, watcher.finish(film.frames[-1])) == (faces, after, None)


@pytest.mark.parametrize("frames_at_rest", [0, 5])
def test_read_it_now_is_answered_after_a_film_that_ended_as_the_dice_landed(reader, frames_at_rest):
    watcher = Watcher(reader)
    watcher.await_throw(Awaited(0, 2))
    film = Film().rest().throw(2, 5)
    shots = film.timed()[: film.rests[0] + frames_at_rest]
    for fetch, now in shots:
        watcher.see(fetch(), now)
    watcher.finish(fetch())
    watcher.await_throw(Awaited(1, 2))
    assert watcher.read_now(fetch()) is not None


def test_a_tray_first_seen_with_dice_in_it_can_still_be_seen_clear(reader):
    film = Film()
    film.dice = film.free_places([2, 4, 5])
    assert watched(film.rest().clear().throw(2, 5), reader) == [([2, 4, 5], True), ([2, 5], True)]


def test_dice_picked_up_in_stages_or_nudged_score_nothing(reader):
    film = Film().rest().throw(1, 6, 3, 4, 5).take(0, 1).hand()
    film.dice = film.free_places([3, 4, 5])
    film.rest().take(0).clear().throw(3, 4, 5)
    assert watched(film, reader) == [([1, 3, 4, 5, 6], True), ([3, 4, 5], True)]


def test_a_hand_in_the_empty_tray_is_no_throw(reader):
    assert watched(Film().rest().hand().rest().throw(4, 6).rest(), reader) == [([4, 6], True)]


def test_a_hand_that_hides_every_die_does_not_make_them_new(reader):
    film = Film().rest().throw(2, 3, 6)
    film.show(np.full_like(film.picture, (120, 150, 200)), 1.2).rest()
    assert watched(film, reader) == [([2, 3, 6], True)]


def test_a_shadow_crossing_the_dice_misreads_nothing(reader):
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
    monkeypatch.setattr(reader, "read", lambda *args, **more: reads.append(1) or read(*args, **more))
    counts = []
    for seconds in (1, 10):
        watched(Film().rest().throw(1, 2, rest=seconds).clear(seconds), reader)
        counts.append(len(reads) - sum(counts))
    assert counts[0] == counts[1] <= 5


@pytest.mark.parametrize(("ticket", "throws"), [(0, [[2, 5]]), (1, [])])
def test_dice_that_have_landed_still_count_when_only_their_number_is_settled(reader, ticket, throws):
    watcher = Watcher(reader)
    film = Film().rest().throw(2, 5)
    sightings = []
    for at, (fetch, now) in enumerate(film.timed()):
        watcher.await_throw(Awaited(0, None) if at < film.rests[0] + 4 else Awaited(ticket, 2))
        sightings.append(watcher.see(fetch(), now))
    assert [sighting.reading.faces for sighting in sightings if sighting] == throws


@pytest.mark.parametrize(("frames_before_rest", "concern"), [(1, Concern.UNSEEN), (4, Concern.UNSEEN), (8, None)])
def test_dice_that_roll_as_a_throw_is_typed_in_are_not_scored_as_the_next(reader, frames_before_rest, concern):
    """They roll for six frames."""
    watcher = Watcher(reader)
    film = Film().rest().throw(2, 5, rest=1.5)
    sightings = []
    for at, (fetch, now) in enumerate(film.timed()):
        watcher.await_throw(Awaited(0 if at < film.rests[0] - frames_before_rest else 1, 2))
        sightings.append(watcher.see(fetch(), now))
    assert [(one.reading.faces, one.concern) for one in sightings if one] == [([2, 5], concern)]


@pytest.mark.parametrize(("due", "dice", "concern"), [(None, 2, Concern.UNSEEN), (1, 1, None)])
def test_with_no_count_to_go_by_a_die_that_was_not_seen_to_roll_puts_its_handful_in_doubt(due, dice, concern):
    die = Die(1, 0, 0, 30, 1, (1,))
    arrivals = (Arrival.ROLLED, Arrival.UNCOVERED)
    entries = [Entry(die, True, STANDING_ON[how], how, 0, None, 0, is_still=True) for how in arrivals]
    verdict = judge(entries, due, trusting=False)
    assert (len(verdict.entries), verdict.concern) == (dice, concern)
