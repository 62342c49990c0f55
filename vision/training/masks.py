"""The segmenter's lessons: frames of simulated films, each with its empty tray and its true mask."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Frame
from vision.reader.segmenter import STRIDE, segmenter_input
from vision.reading import Label
from vision.render import clutter, paint, surfaces
from vision.render.film import habits
from vision.render.film.painter import Moment
from vision.render.film.stage import Stage
from vision.render.film.studio import FilmStudio
from vision.render.lens import through_jpeg
from vision.render.makes import any_make
from vision.training.lessons import FIRST_SEED

WIDTH = 384  # of a film: about twice a thumbnail's
NEW_FILMS = 2  # in a drawing
FRAMES_A_FILM = 18
PIXELS_A_FILM = 295_000  # in its patches
HAUNTED = 0.3  # the share of backgrounds that hold dice, hands or shadows which may since have gone
# Small patches hold more dice, but the net can see their edges from anywhere in them, as it cannot a thumbnail's.
PATCH, WIDE_PATCH = 96, 176
HABITS = habits.ORDINARY | habits.FARKLE | habits.AWKWARD | habits.HANDLINGS
HELD = ("shown in the hand", "carried", "tipped from a palm", "set down one at a time", "slid")  # the hardest to label


@dataclass(frozen=True)
class Footage:
    """Frames of one film."""

    empty: Frame
    frames: list[Frame]
    masks: list[Array]
    die_pixels: float


def segmenter_batch(drawing: int, _work: Path, side: int = PATCH) -> tuple[Array, Array]:
    """Patches with their backgrounds, and the share of each label in each cell. In 16 bits, since many are kept."""
    rng = np.random.default_rng([7, drawing])
    seeds = 5 * FIRST_SEED + drawing * NEW_FILMS + np.arange(NEW_FILMS)
    films = [_filmed(seed, (2 * side + 24, WIDTH)) for seed in seeds.tolist()]
    patches, shares = zip(*(_lesson(film, side, rng) for film in films * (PIXELS_A_FILM // side**2)), strict=True)
    return np.array(patches, np.float16), np.array(shares, np.float16)


def _filmed(seed: int, shape: tuple[int, int]) -> Footage:
    rng = np.random.default_rng(seed)
    stage = replace(Stage.any(rng, shape, paint.log_uniform(rng, 8, 25)), fps=10)
    if rng.random() < 0.5:
        stage = replace(stage, makes=[any_make(rng) for _ in stage.makes])
    if rng.random() < 0.3:
        stage = replace(stage, floor=surfaces.any_surface)
    studio = FilmStudio(stage, rng)
    for name in (
        rng.choice(["thrown", "dropped", "poured"]),
        rng.choice(habits.possible_on(studio, HABITS)),
        rng.choice(HELD),
    ):
        studio.player = int(rng.integers(len(stage.hands)))
        list(HABITS[name](studio, int(rng.choice([1, 1, 2, 3, 5, 5, 6, 8]))))
    moments = list(dict.fromkeys(moment for _, moment, _, _ in studio.recorded))
    weights = np.array([1 + 2 * bool(moment.moving) + 4 * (moment.pose is None) for moment in moments])
    chosen = rng.choice(len(moments), min(len(moments), FRAMES_A_FILM), replace=False, p=weights / weights.sum())
    drawn = [(studio.painter.picture(moments[at]), studio.painter.mask(moments[at])) for at in np.sort(chosen)]
    drawn = [_littered(*pair, rng, stage.camera.die_pixels) for pair in drawn]
    quality = int(rng.integers(75, 98))
    empty = through_jpeg(studio.painter.picture(Moment()), quality)
    frames = [through_jpeg(picture, quality) for picture, _ in drawn]
    return Footage(empty, frames, [mask for _, mask in drawn], stage.camera.die_pixels)


def _littered(picture: Frame, mask: Array, rng: Generator, size: float) -> tuple[Frame, Array]:
    """Perhaps with a chip on the floor, or with a hand, a sleeve or a sheet of a kind that the simulator lacks."""
    shape = mask.shape[0], mask.shape[1]
    kind, place = rng.random(), rng.random(2) * shape[::-1]
    if kind < 0.06:
        with_chip = picture.copy()
        clutter.chip(with_chip, rng, place, size * 1.3)
        return np.where((mask == Label.FLOOR)[..., None], with_chip, picture), mask
    if kind < 0.11:
        canvas, cover = clutter.add_hand(paint.to_canvas(picture), rng, place, size)
    elif kind < 0.15:
        outline = np.zeros(shape, np.uint8)
        paint.fill(
            outline, paint.box(place, size * rng.uniform(10, 30), size * rng.uniform(4, 9), rng.uniform(0, 3)), 1.0
        )
        cover = paint.to_canvas(outline)
        canvas = paint.mixed(paint.to_canvas(picture), surfaces.any_surface(rng, shape, size), cover)
    else:
        return picture, mask
    return paint.to_bytes(canvas), np.where(cover > 0.5, np.uint8(Label.HAND), mask)


def _lesson(film: Footage, patch: int, rng: Generator) -> tuple[Array, Array]:
    shape = film.empty.shape[:2]
    index = rng.integers(len(film.frames))
    picture, mask = film.frames[index], film.masks[index]
    background, of_interest = film.empty.copy(), mask
    if rng.random() < HAUNTED:
        other = rng.integers(len(film.frames))
        is_left = paint.noise(rng, shape, film.die_pixels * rng.uniform(1, 4)) > rng.uniform(-2.5, 0.8)
        cv2.copyTo(film.frames[other], is_left.view(np.uint8), background)
        of_interest = film.masks[other] if rng.random() < 0.6 else mask
    zoom = 0.5 * (paint.log_uniform(rng, 0.8, 1.25) if rng.random() < 0.8 else rng.uniform(1.25, 2.6))
    things = np.argwhere(of_interest[::4, ::4] == (Label.DIE if rng.random() < 0.6 else Label.HAND))[:, ::-1] * 4
    middle = things[rng.integers(len(things))] if len(things) else rng.random(2) * shape[::-1]
    side = min(int(patch / zoom), shape[0])
    corner = np.clip(middle - rng.uniform(0.1, 0.9, 2) * side, 0, np.array(shape[::-1]) - side).astype(int)
    window = np.s_[corner[1] : corner[1] + side, corner[0] : corner[0] + side]
    drift = rng.normal(0, rng.choice([0.1, 0.6, 5], p=[0.55, 0.33, 0.12]), 2)
    background = cv2.getRectSubPix(background, (side, side), tuple(corner + (side - 1) / 2 + drift))
    picture, background = (
        cv2.resize(one, (patch, patch), interpolation=cv2.INTER_AREA) for one in (picture[window], background)
    )
    labels = cv2.merge([(mask[window] == label) * np.uint8(255) for label in Label])
    shares = cv2.resize(labels, (patch // STRIDE,) * 2, interpolation=cv2.INTER_AREA)
    picture = _with_real_skin(picture, shares[..., Label.HAND], rng)
    picture, background = _relit(picture, background, rng)
    return segmenter_input(picture, background), paint.to_canvas(shares)


def _with_real_skin(picture: Frame, hand: Array, rng: Generator) -> Frame:
    """Real hands have creases, veins, and sides that are lit far more than others."""
    if not hand.any() or rng.random() < 0.4:
        return picture
    shading = sum(
        paint.noise(rng, picture.shape, cell) * rng.uniform(0, most) for cell, most in ((2.5, 0.15), (9, 0.4))
    )
    gain = np.exp(shading * cv2.resize(paint.to_canvas(hand), picture.shape[:2]))
    return paint.to_bytes(paint.scaled(paint.to_canvas(picture), gain))


def _relit(picture: Frame, background: Frame, rng: Generator) -> tuple[Frame, Frame]:
    """The two as a camera might give them some time apart, under light that has changed."""
    colours = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
    saturation = rng.uniform(0.5, 1.2)
    colours = (saturation * colours + (1 - saturation) * paint.LUMA) * paint.log_uniform(rng, 0.35, 1.4) / 255
    shared = np.exp(paint.noise(rng, picture.shape, rng.uniform(20, 90)) * rng.uniform(0, 0.3))
    gamma, relit = paint.log_uniform(rng, 0.7, 1.5), []
    for one, chance in ((picture, 0.3), (background, 0.12)):
        light = shared * paint.log_uniform(rng, 0.5, 1.4) if rng.random() < chance else shared.copy()
        if rng.random() < chance:  # another lamp
            light *= np.exp(paint.noise(rng, one.shape, rng.uniform(25, 90)) * rng.uniform(0, 0.35))
        if rng.random() < chance:  # somebody's shadow
            edge = paint.noise(rng, one.shape, rng.uniform(12, 50)) * paint.log_uniform(rng, 1, 12) - rng.uniform(0, 2)
            light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.15, 0.7)
        if rng.random() < chance / 2:  # flicker
            bands = np.sin(np.arange(len(one)) * rng.uniform(0.02, 0.25) + rng.uniform(0, 7))
            light *= 1 + bands[:, None] * rng.uniform(0, 0.15)
        if rng.random() < chance / 2:
            one = cv2.GaussianBlur(one, (0, 0), rng.uniform(0.5, 1.6))
        balance = rng.normal(1, 0.05 if rng.random() < chance else 0.005, (3, 1))
        canvas: Array = cv2.transform(one.astype(np.float32), colours * balance)
        # Shade is lit by other lamps than the light is, so it has another colour.
        tints = rng.normal(1, 0.12, 3)
        canvas *= cv2.merge([cv2.pow(light / shared, float(tint)) * shared for tint in tints])
        grain = rng.standard_normal(one.shape[:2], np.float32) * paint.log_uniform(rng, 0.001, 0.012)
        relit.append(paint.to_bytes(cv2.pow(np.maximum(canvas, 0), gamma) + grain[..., None]))
    return relit[0], relit[1]
