"""The watcher with no game behind it, as `watch` runs it."""

import numpy as np
import pytest

from tests.support.films import FPS, Film, plain_stage
from vision.reader import finder, segmenter
from vision.reader.finder import run_net
from vision.reading import Awaited, Concern
from vision.render import clutter
from vision.render.film import moves
from vision.render.tray import FPS as DEMO_FPS
from vision.render.tray import Tray
from vision.tray import watcher
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera
from vision.tray.films import throws_in
from vision.tray.provenance import Provenance


def watched(film, reader, expect=None):
    return [(throw.faces, throw.sure) for throw in throws_in(film.timed(), reader, expect)]


def sightings(film, reader, awaited_at):
    camera, seen = TrayCamera(reader, Calibration()), []
    for at, (fetch, now) in enumerate(film.timed()):
        camera.await_throw(awaited_at(at))
        seen.append(camera.see(fetch(), now))
    return [(one.reading.faces, one.concern) for one in seen if one]


def test_each_throw_is_reported_once_within_a_third_of_a_second(reader):
    film = Film().rest(0.4).throw(1, 3, 3, 6, rest=0.3).clear().throw(2, 2, 4, 5, rest=0.3).clear()
    throws = list(throws_in(film.timed(), reader))
    assert [(throw.faces, throw.sure) for throw in throws] == [([1, 3, 3, 6], True), ([2, 2, 4, 5], True)]
    assert all(throw.frame - rest <= FPS / 3 for throw, rest in zip(throws, film.rests, strict=True))


def test_the_nets_run_only_when_something_has_changed(reader, monkeypatch):
    runs = []
    for module in (finder, segmenter):
        monkeypatch.setattr(module, "run_net", lambda *given: runs.append(1) or run_net(*given))
    counts = []
    for seconds in (1.2, 9.2):
        watched(Film().rest().throw(1, 2, rest=seconds), reader)
        counts.append(len(runs) - sum(counts))
    assert counts[0] == counts[1] > 0


def test_dice_in_the_first_frame_are_a_throw_and_the_tray_can_still_be_seen_clear(reader):
    film = Film().lay(2, 4, 5).rest().clear(1.5).throw(2, 5)
    assert watched(film, reader) == [([2, 4, 5], True), ([2, 5], True)]


@pytest.mark.parametrize(("pause", "throws"), [(0.3, [[2, 3, 5]]), (1.5, [[2, 5], [3]])])
def test_a_die_that_comes_a_moment_late_is_of_the_same_throw(reader, pause, throws):
    film = Film().rest().throw(2, 5, rest=pause).lay(3).rest(1.2)
    assert watched(film, reader) == [(faces, True) for faces in throws]


def test_a_surplus_is_told_though_a_die_is_taken_up_at_once(reader):
    film = Film().rest().throw(1, 2, 5, rest=0.3)
    film.dice.pop()
    assert watched(film.rest(2), reader, expect=2) == [([1, 2, 5], False)]


def test_a_handful_that_is_in_doubt_loses_no_die_to_a_hand_that_comes_back_for_it(reader, monkeypatch):
    monkeypatch.setattr(watcher, "explain", lambda handful, *_: Provenance(handful, {}, Concern.KNOCKED))
    film = Film().rest().throw(1, 2, 5, rest=0.05)
    moves.scoop(film.studio, film.dice[:1], pace=0.5)
    film.studio.leave(0.15)
    assert watched(film.rest(4), reader, expect=3) == [([1, 2, 5], False)]


def test_a_throw_is_not_sure_if_one_of_its_dice_lies_unread(reader, monkeypatch):
    film, read = Film().rest().throw(1, 2, 5, rest=1.5), reader.read
    places, _ = film.studio.stage.camera.project(film.dice[-1].position[None])

    def elsewhere(spots):
        return [spot for spot in spots if np.hypot(*spot.centre - places[0]) > 20]

    monkeypatch.setattr(reader, "read", lambda *given, spots: read(*given, spots=elsewhere(spots)))
    assert watched(film, reader, expect=2) == [([1, 2], False)]


def test_dice_in_the_air_as_a_clip_ends_are_no_throw(reader):
    film = Film().rest().throw(2, 5)
    shots = film.timed()
    for end in range(film.starts[0] + 1, film.starts[0] + 7):
        assert list(throws_in(shots[:end], reader)) == []


def test_dice_that_have_just_stopped_as_a_clip_ends_are_a_throw(reader):
    assert watched(Film().rest().throw(3, 4, rest=0.12), reader) == [([3, 4], True)]


@pytest.mark.parametrize("frames_at_rest", [-8, 5])
def test_read_it_now_is_answered_after_a_film_has_ended(reader, frames_at_rest):
    camera, film = TrayCamera(reader, Calibration()), Film().rest().throw(2, 5)
    camera.await_throw(Awaited(0, 2))
    for fetch, now in film.timed()[: film.rests[0] + frames_at_rest]:
        camera.see(fetch(), now)
    camera.finish()
    camera.await_throw(Awaited(1, 2))
    assert camera.read_now() is not None


def test_whatever_hides_every_die_for_long_does_not_make_them_new(reader):
    film = Film().rest().throw(2, 3, 6)
    film.show(np.full_like(film.picture, (120, 150, 200)), 6).rest(5)
    assert watched(film, reader) == [([2, 3, 6], True)]


def test_a_shadow_crossing_the_dice_misreads_nothing(reader):
    film = Film().rest().throw(2, 3, 4, 5, 5, rest=1 / FPS)
    picture = film.picture
    for edge in range(0, 480, 12):
        film.show((picture * np.where(np.arange(480) < edge, 0.45, 1)[:, None]).astype(np.uint8))
    assert watched(film.rest(), reader) == [([2, 3, 4, 5, 5], True)]


def test_a_jolt_or_a_change_of_light_is_no_new_throw(reader):
    film = Film().rest().throw(1, 2, 5)
    film.show(np.roll(film.picture, (9, 22), (0, 1)), 1.5).show(film.picture // 2, 0.8).rest(1.5)
    assert watched(film, reader) == [([1, 2, 5], True)]


def test_a_film_may_fade_in_from_black(reader):
    film = Film().rest()
    bare = film.cut()[-1]
    for share in np.linspace(0, 1, FPS):
        film.show((bare * share).astype(np.uint8))
    assert watched(film.rest(0.5).throw(1, 2, 5), reader) == [([1, 2, 5], True)]


@pytest.mark.parametrize(("faces", "concerns"), [((), []), ((2, 3, 3), [Concern.LYING])])
def test_a_throw_that_lands_as_the_lamp_comes_on_gets_a_word(reader, faces, concerns):
    film = Film().rest().throw(1, 2, 5).clear()
    film.show(film.picture // 6, 5).lay(*faces).rest(4)
    seen = sightings(film, reader, lambda at: Awaited(int(at > film.rests[0] + FPS), 3))
    assert seen == [([1, 2, 5], None)] + [([], concern) for concern in concerns]


def test_dice_of_a_third_of_the_size_may_follow_large_ones(reader):
    large = Film(stage=plain_stage(die_pixels=75)).rest().lay(5).rest(1).clear()
    for frame in Film().rest(6).throw(3, 4, 6, rest=1.5).frames:
        large.show(frame)
    assert watched(large, reader) == [([5], True), ([3, 4, 6], True)]


def test_a_drifting_camera_still_reads_in_time(reader):
    film = Film().rest().throw(1, 2, 5, rest=1 / FPS)
    film.studio.ease(1, shift_x=1, shift_y=0.35)
    (throw,) = throws_in(film.timed(), reader)
    assert (throw.faces, throw.sure) == ([1, 2, 5], True) and throw.frame - film.rests[0] <= 0.4 * FPS


def test_a_camera_that_stalls_in_mid_throw_shows_no_rest(reader):
    film = Film().rest()
    film.show(Film().lay(6, 6).rest().picture, 0.27)
    assert watched(film.throw(2, 4), reader) == [([2, 4], True)]


def test_a_die_that_jumps_before_it_rests_is_read_again_however_alike_it_looks(reader, monkeypatch):
    monkeypatch.setattr("vision.tray.templates.ALIKE", 0.5)  # as with faint pips on a dark floor
    in_the_air = Film().lay(5)
    in_the_air.dice[0].position += (0.3, 0, 0)
    film = Film().rest().show(in_the_air.rest().picture, 0.2).show(Film().lay(2).rest().picture, 1)
    assert watched(film, reader) == [([2], True)]


def test_two_handfuls_are_one_throw(reader):
    film = Film().rest().throw(1, 2).throw(3, 4, 5, way=moves.dropped)
    assert watched(film, reader, 5) == [([1, 2, 3, 4, 5], True)]


@pytest.mark.parametrize("faces", [(1, 2), (1, 2, 3, 4)])
def test_a_wrong_count_gets_one_doubtful_line_although_the_dice_are_picked_up(reader, faces):
    film = Film().rest().throw(*faces).take(0).clear()
    assert watched(film, reader, 3) == [(list(faces), False)]


def test_chips_in_the_tray_change_nothing(reader):
    film = Film().rest().throw(2, 6).clear().throw(3, 3)
    shots = []
    for number, frame in enumerate(film.frames):
        for seed in range(3 if number > 5 else 0):
            clutter.chip(frame, np.random.default_rng(seed), np.array([25.0, 60 + seed * 70]), 20)
        shots.append((lambda frame=frame: frame, number / FPS))
    assert [(throw.faces, throw.sure) for throw in throws_in(shots, reader, 2)] == [([2, 6], True), ([3, 3], True)]


@pytest.mark.parametrize(("ticket", "throws"), [(0, [([2, 5], None)]), (1, [])])
def test_dice_that_have_landed_still_count_when_only_their_number_is_settled(reader, ticket, throws):
    film = Film().rest().throw(2, 5)
    assert sightings(film, reader, lambda at: Awaited(0, 3) if at < film.rests[0] + 9 else Awaited(ticket, 2)) == throws


@pytest.mark.parametrize(("frames_in", "concern"), [(7, Concern.EARLY), (-2, None)])
def test_dice_that_roll_as_a_throw_is_typed_in_are_not_scored_as_the_next(reader, frames_in, concern):
    film = Film().rest().throw(2, 5, rest=1.5)
    assert sightings(film, reader, lambda at: Awaited(int(at >= film.starts[0] + frames_in), 2)) == [([2, 5], concern)]


@pytest.mark.slow
def test_the_demos_throws_are_scored_one_after_another_with_no_question(reader):
    tray, rng = Tray.of_the_demo(), np.random.default_rng(1)
    throws = [sorted(rng.integers(1, 7, count).tolist()) for count in (5, 5, 4, 6, 2, 3, 1, 5)]
    frames = [frame for faces in throws for frame in tray.film(faces, rng)]
    camera, seen = TrayCamera(reader, Calibration()), []
    for at, frame in enumerate(frames):
        turn = at * len(throws) // len(frames)
        camera.await_throw(Awaited(turn, len(throws[turn])))
        seen.append(camera.see(frame, at / DEMO_FPS))
    assert [(one.reading.faces, one.concern) for one in seen if one] == [(faces, None) for faces in throws]


@pytest.mark.parametrize("seed", range(3))
def test_a_throw_that_is_ending_when_the_film_begins_gets_one_word_and_is_never_scored_in_part(reader, seed):
    film = Film(seed).rest().throw(1, 2, 4, 4, 6, rest=4)
    shots = film.timed()
    for early in range(3, 8):
        camera = TrayCamera(reader, Calibration())
        camera.await_throw(Awaited(0, 5))
        (seen,) = filter(None, (camera.see(fetch(), now) for fetch, now in shots[film.rests[0] - early :]))
        assert seen.concern or seen.reading.faces == [1, 2, 4, 4, 6]


@pytest.mark.parametrize("way", [moves.thrown, moves.dropped], ids=["thrown", "dropped"])
def test_a_throw_stays_whole_whenever_the_game_goes_on_as_it_lands(reader, way):
    film = Film().rest().throw(1, 2, 4, 4, 6, rest=3.5, way=way)
    for moment in range(film.rests[0] - 12, film.rests[0] + 8, 2):
        seen = sightings(film, reader, lambda at, moment=moment: Awaited(int(at >= moment), 5))
        assert [faces for faces, _ in seen] == [[1, 2, 4, 4, 6]], moment
