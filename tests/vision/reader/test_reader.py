from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support import mishaps
from tests.support.films import Film, small_tray
from tests.support.hubs import ROOT
from vision.reading import Die, Reading
from vision.render import logos, paint
from vision.render.cube import turn_of
from vision.render.film.stage import Stage
from vision.render.makes import Make
from vision.render.scene import likeness_scene
from vision.render.tray import Tray


def laid(faces, seed=0):
    tray = small_tray()
    return tray, tray.lay(faces, np.random.default_rng(seed))


def test_places_and_sizes_are_those_of_the_top_faces(reader):
    tray, cubes = laid([1, 2, 3, 4, 5, 6])
    reading = reader.read(tray.picture(cubes))
    assert reading.faces == [1, 2, 3, 4, 5, 6] and reading.sure(6)
    for die, cube in zip(reading.dice, cubes, strict=True):
        assert (die.x, die.y, die.size) == pytest.approx((*cube.on_top(np.zeros((1, 2)))[0], cube.size), abs=4)


def test_the_expected_count_only_raises_doubt(reader):
    tray, cubes = laid([2, 2, 5])
    reading = reader.read(tray.picture(cubes))
    assert [reading.sure(count) for count in (2, 3, 4)] == [False, True, False]


def test_an_empty_tray_and_twenty_five_dice(reader):
    tray, cubes = laid([1 + number % 6 for number in range(25)])
    assert reader.read(tray.empty).sure(0)
    assert reader.read(tray.picture(cubes)).faces == sorted(cube.face for cube in cubes) and len(cubes) == 25


@pytest.mark.parametrize("seed", range(12))
def test_any_tray_is_read_right_or_doubted(reader, seed):
    rng = np.random.default_rng(seed)
    tray = Tray.any(rng, (360, 640), harsh=seed % 2)
    cubes = tray.lay(rng.integers(1, 7, 5).tolist(), rng)
    reading = reader.read(tray.picture(cubes))
    assert reading.faces == sorted(cube.face for cube in cubes) or not reading.sure(5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mishap", [mishaps.cocked, mishaps.stacked, mishaps.half_hidden, mishaps.cut_off])
def test_a_die_that_lies_badly_is_doubted(reader, mishap, seed):
    tray, cubes = laid([4, 2, 6], seed)
    picture, count = mishap(tray, cubes, np.random.default_rng(seed))
    assert not reader.read(picture).sure(count)


def test_a_camera_does_not_read_a_die_by_the_pips_that_a_wall_leaves(reader):
    passed = 0
    for seed in range(150):
        rng = np.random.default_rng([9, seed])
        tray = Tray.any(rng, (160, 200))
        picture, _ = mishaps.behind_a_wall(tray, tray.lay([(3, 4, 6)[seed % 3]], rng), rng)
        passed += reader.read(picture, tray.size).sure(1)
    assert passed <= 1


@pytest.mark.parametrize("seed", range(4))
def test_a_die_is_seen_to_be_cocked_in_the_first_throw_under_a_tilted_camera(reader, seed):
    tray = small_tray()
    tray = replace(tray, view=replace(tray.view, pitch=np.array([0, -0.42]), fan=0))
    first, *others = tray.lay([4, 2, 6, 3], np.random.default_rng(seed))
    cocked = replace(first, turn=turn_of(np.array([0, 0.1]), 0))
    assert reader.read(tray.picture([first, *others]), tray.size).sure(4)
    assert not reader.read(tray.picture([cocked, *others]), tray.size).sure(4)


@pytest.mark.parametrize("seed", range(4))
def test_one_earlier_die_is_enough_to_tell_a_lone_cocked_one(reader, seed):
    tray = small_tray()
    tray = replace(tray, view=replace(tray.view, pitch=np.array([0, -0.26]), fan=0))
    first, second = tray.lay([4, 2], np.random.default_rng(seed))
    cocked = replace(second, turn=turn_of(np.array([0, 0.3]), 0))
    flat = reader.read(tray.picture([first]), tray.size).dice
    assert reader.read(tray.picture([second]), tray.size, flat).sure(1)
    assert not reader.read(tray.picture([cocked]), tray.size, flat).sure(1)


@pytest.mark.parametrize("seed", range(4))
def test_a_die_cocked_towards_the_camera_is_doubted_though_it_looks_the_flattest(reader, seed):
    tray = small_tray()
    tray = replace(tray, view=replace(tray.view, pitch=np.array([0, -0.26]), fan=0))
    first, *others = tray.lay([4, 2, 6, 3], np.random.default_rng(seed))
    cocked = replace(first, turn=turn_of(np.array([0, 0.26]), 0))
    assert reader.read(tray.picture([first, *others])).sure(4)
    assert not reader.read(tray.picture([cocked, *others])).sure(4)


@pytest.mark.parametrize(
    ("trouble", "spoil"),
    [
        ("small", lambda picture: cv2.resize(picture, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA)),
        ("dark", lambda picture: picture // 12),
        ("blurred", lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.4)),
        ("blurred", lambda picture: cv2.GaussianBlur(picture, (0, 0), 6)),
    ],
)
def test_it_says_why_it_cannot_read(reader, trouble, spoil):
    tray, cubes = laid([6, 5, 6, 3, 4])
    reading = reader.read(spoil(tray.picture(cubes)))
    assert (reading.trouble, reading.sure()) == (trouble, False)


@pytest.mark.parametrize("blur", [0.11, 0.13, 0.15])
def test_the_close_pips_of_a_two_do_not_run_together_into_a_sure_six(reader, blur):
    stage = Stage.any(np.random.default_rng(3_220_152))
    film = Film(stage=stage).lay(*[2] * 8).rest(0.1)
    sharp = reader.read(film.picture).dice
    film.studio.ease(0.1, blur=blur)
    blurred = reader.read(film.picture, sharp[0].size, sharp).dice
    assert [die.face for die in sharp] == [2] * 8
    assert [die.face for die in blurred if die.certain and die.face != 2] == []


@pytest.mark.parametrize("edges", [0.3, 0.4, 0.55])
def test_a_camera_that_moves_does_not_streak_a_four_into_a_sure_six(reader, edges):
    tray, cubes = laid([4] * 12)
    streaked = cv2.blur(tray.picture(cubes), (round(edges * tray.size), 1))
    for size in (tray.size, None):
        assert [die.face for die in reader.read(streaked, size).dice if die.certain and die.face != 4] == []


def test_a_soft_shadow_across_a_bare_tray_is_not_blur(reader):
    picture = np.full((270, 480, 3), 180, np.uint8)
    picture[:, :150] = 90
    assert reader.read(cv2.GaussianBlur(picture, (0, 0), 5), 30).sure(0)


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 9)])
def test_odd_shapes_hold_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 200, np.uint8)).faces == []


def test_the_weights_are_small():
    assert 0 < sum(file.stat().st_size for file in (ROOT / "vision/reader/weights").iterdir()) < 4 * 10**6


@pytest.mark.parametrize("seed", range(4))
def test_black_ones_on_white_are_seen(reader, seed):
    tray = small_tray()
    make = Make(np.full(3, 0.08), np.full(3, 0.95), edge_radius=0.05, ball_radius=1.75, one_scale=1.8)
    tray = replace(tray, floor=paint.flat(tray.floor.shape, np.ones(3)), make=make)
    assert reader.read(tray.picture(tray.lay([1, 1, 5, 6], np.random.default_rng(seed)))).faces == [1, 1, 5, 6]


def test_look_alikes_are_seldom_taken_for_dice_with_no_doubt(reader):
    readings = [reader.read(scene.picture, scene.size) for scene in map(likeness_scene, range(60))]
    assert sum(bool(reading.dice) and reading.sure() for reading in readings) <= 4


@pytest.mark.parametrize("logo", [logos.lines, logos.bold, logos.crest])
def test_a_die_with_a_logo_is_found_and_doubted(reader, logo):
    tray, (first, *others) = laid([1, 4, 5])
    reading = reader.read(tray.picture([replace(first, emblem=True, logo=logo), *others]))
    assert len({*reading.dice, *reading.unexplained}) == 3 and not reading.sure()


ALTERATIONS = {
    "squeezed across": lambda picture: cv2.resize(picture, None, fx=0.85, fy=1, interpolation=cv2.INTER_AREA),
    "squeezed down": lambda picture: cv2.resize(picture, None, fx=1, fy=0.85, interpolation=cv2.INTER_AREA),
    "turned": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "mirrored": lambda picture: cv2.flip(picture, 1),
    "smaller": lambda picture: cv2.resize(picture, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA),
    "larger": lambda picture: cv2.resize(picture, None, fx=1.6, fy=1.6),
    "dimmer": lambda picture: cv2.convertScaleAbs(picture, alpha=0.5),
    "brighter": lambda picture: cv2.convertScaleAbs(picture, alpha=1.25, beta=10),
}


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))])
def test_no_alteration_turns_a_right_reading_into_a_sure_wrong_one(reader, seed):
    rng = np.random.default_rng([8, seed])
    tray = Tray.any(rng, (320, 400))
    cubes = tray.lay([6, *rng.integers(1, 7, 3).tolist()], rng)
    picture, faces = tray.picture(cubes), sorted(cube.face for cube in cubes)
    assert reader.read(picture).faces == faces
    readings = {name: reader.read(alter(picture)) for name, alter in ALTERATIONS.items()}
    assert [name for name, reading in readings.items() if reading.sure() and reading.faces != faces] == []


@pytest.mark.parametrize("squeeze", [0.5, 0.65, 1.0])
def test_a_six_is_read_however_close_its_columns_are(reader, squeeze):
    tray = small_tray()
    tray = replace(tray, make=replace(tray.make, six_squeeze=squeeze))
    assert reader.read(tray.picture(tray.lay([6, 6], np.random.default_rng(0))), tray.size).faces == [6, 6]


@pytest.mark.parametrize(
    ("seen", "kept", "leaving", "rest"),
    [((1, 2, 3, 5), (1,), 3, [2, 3, 5]), ((2, 3, 5), (1,), 3, [2, 3, 5]), ((1, 2, 3, 5), (1, 5), 3, [1, 2, 3, 5])],
)
def test_kept_dice_in_a_photo_are_left_out_if_there_is_just_one_way(seen, kept, leaving, rest):
    reading = Reading(tuple(Die(face, 50 * at, 0, 30, 1, (face,)) for at, face in enumerate(seen)))
    assert sorted(reading.without(kept, leaving=leaving).faces) == rest
