"""The ways in which a hand lets dice go, and takes them up. Habits are made of these."""

from collections.abc import Callable, Sequence

import numpy as np

from vision.arrays import Array
from vision.geometry import heading
from vision.render import paint
from vision.render.film import hands
from vision.render.film.hands import Grip
from vision.render.film.physics import Body
from vision.render.film.studio import FilmStudio

Delivery = Callable[[FilmStudio, list[Body]], None]  # it leaves the hand where it let go
UP = np.array((0.0, 0.0, 1.0))
PUSHING = (0.3, 2.0)  # seconds for which a palm moves dice, from a brisk hand to a dawdling one
# Places for dice in a hand or a cup, none touching another: layers of seven.
HEAP = np.array([(*heading(k * np.pi / 3) * 1.6 * (k > 0), z * 1.6) for z in range(6) for k in (0, 1, 3, 5, 2, 4, 6)])


def rolled_in(studio: FilmStudio, dice: list[Body]) -> None:
    """From a hand that is out of the picture."""
    start = np.append(-heading(studio.player * np.pi / 2) * (studio.stage.reach - 0.5), studio.stage.wall + 3.5)
    _fling(studio, dice, _clear_of_the_tower(studio, start), studio.free_place(within=0.4))


def thrown(studio: FilmStudio, dice: list[Body]) -> None:
    """From a hand that swings over the tray, and opens."""
    rng, target = studio.rng, studio.free_place(within=0.5)
    is_sideways = rng.random() < 0.5
    start = _wind_up(studio, hands.FIST_ON_ITS_SIDE if is_sideways else hands.FIST, target)
    _fling(studio, dice, start - UP * 0.5, target)
    studio.reach(start + (target - start) * 0.15 + UP, 0.2, hands.OPEN_ON_ITS_SIDE if is_sideways else hands.OPEN)


def tipped_from_a_palm(studio: FilmStudio, dice: list[Body]) -> None:
    """The dice lie in view in the open hand, which waits a moment."""
    target = studio.free_place(within=0.5)
    show_in_the_palm(studio, dice)
    start = _wind_up(studio, hands.PALM_UP, target)
    studio.hover(studio.rng.uniform(0.2, 0.9))
    _fling(studio, dice, start, target)
    studio.reach(start - (target - start) * 0.3, 0.2, hands.OPEN_ON_ITS_SIDE)


def dropped(studio: FilmStudio, dice: list[Body]) -> None:
    """From a fist held low, as small children throw."""
    rng, place = studio.rng, studio.free_place(studio.rng.uniform(1.8, 4), within=0.5)
    if studio.pose is None:
        studio.enter(hands.FIST)
    studio.reach(place, rng.uniform(0.3, 0.6), hands.FIST)
    studio.shuffle(dice)
    for die, offset in zip(dice, HEAP * (0.85, 0.85, 1), strict=False):
        studio.release(die, place + offset, rng.normal(0, 2, 3), 6)
    studio.reach(place + UP * 2, 0.15, hands.OPEN)
    studio.hover(rng.uniform(0.1, 0.6))


def poured(studio: FilmStudio, dice: list[Body]) -> None:
    rng, target = studio.rng, studio.free_place(within=0.4)
    studio.enter(hands.FIST_ON_ITS_SIDE, cup_tip=0.9)
    assert studio.pose is not None
    forward = studio.pose.axes[0]
    mouth = _inside(studio, target - forward * 2.5) + UP * 2.5
    studio.reach(mouth + UP * 2, rng.uniform(0.4, 0.6))
    studio.reach(mouth, 0.25, tip=0.4)
    for first in range(0, len(dice), 3):
        for die, offset in zip(dice[first : first + 3], HEAP, strict=False):
            studio.release(die, mouth + offset * 0.9, forward * rng.uniform(8, 16), 10)
        studio.wait(0.08)


def left_under_a_cup(studio: FilmStudio, dice: list[Body]) -> None:
    rng, place = studio.rng, studio.free_place(0, clear_by=3.5, within=0.4)
    studio.enter(hands.CUPPED, cup_tip=0)
    studio.reach(place + UP, rng.uniform(0.3, 0.5))
    studio.reach(place, 0.1)
    rings = [*HEAP[:7] * 0.95, *(np.append(heading(k * np.pi / 6 + 0.26) * 2.95, 0) for k in range(12))]
    for die, offset in zip(dice, [*rings, *HEAP[7:]], strict=False):
        studio.level(die)
        studio.release(die, place + offset + UP * 0.55)
    studio.hover(rng.uniform(0.3, 1.2))
    studio.reach(place + UP * 3, rng.uniform(0.15, 0.4))


def from_the_tower(studio: FilmStudio, dice: list[Body]) -> None:
    rng, mouth = studio.rng, studio.stage.tower
    assert mouth is not None
    out = np.array((-np.sign(mouth[0]), 0, 0))
    for first in range(0, len(dice), 2):
        for die, across in zip(dice[first : first + 2], (-0.9, 0.9), strict=False):
            place = np.append(mouth + np.array((0, across)), 1.6) + out * 0.9
            studio.release(die, place, out * rng.uniform(28, 42) + rng.normal(0, 3, 3), 15)
        studio.wait(rng.uniform(0.05, 0.15))


def show_in_the_palm(studio: FilmStudio, dice: Sequence[Body]) -> None:
    studio.enter(hands.PALM_UP)
    for die, offset in zip(dice, HEAP, strict=False):
        studio.level(die)
        studio.hold(die, Grip.PALM, offset * 0.8 + UP * 0.3)


def scoop(studio: FilmStudio, dice: Sequence[Body], pace: float = 1) -> None:
    """Take dice up, a few at a time. The hand stays."""
    left = [die for die in dice if studio.stage.camera.shows(die.position[None], -1)]
    studio.loose = [die for die in studio.loose if die in left or die not in dice]
    if studio.pose is None:
        studio.enter(hands.OPEN)
        studio.reach((left[0].position if left else UP) + UP * 2, 0.3 * pace)
    while left:
        near = [die for die in left if np.hypot(*(die.position - left[0].position)[:2]) < 3.5]
        place = np.mean([die.position for die in near], axis=0) + UP
        studio.reach(place, studio.rng.uniform(0.12, 0.25) * pace, hands.OPEN)
        studio.gather(near)
        studio.reach(place, studio.rng.uniform(0.1, 0.2) * pace, hands.CUPPED)
        left = [die for die in left if die not in near]


def pinch(studio: FilmStudio, die: Body) -> None:
    if studio.pose is None:
        studio.enter(hands.CUPPED)
    studio.reach(die.position + UP * 0.3, studio.rng.uniform(0.3, 0.5), hands.PINCHING, Grip.PINCH)
    studio.hold(die, Grip.PINCH)


def put_down(studio: FilmStudio, die: Body, place: Array) -> None:
    """Of a die that is pinched."""
    studio.reach(place + UP * 1.5, studio.rng.uniform(0.25, 0.45), hands.PINCHING, Grip.PINCH)
    studio.reach(place + UP * 0.3, 0.15, grip=Grip.PINCH)
    studio.hover(studio.rng.uniform(0.05, 0.25))
    studio.release(die, place)
    studio.reach(place + UP * 2.5, 0.2, hands.CUPPED, Grip.PINCH)


def slide(studio: FilmStudio, die: Body, place: Array) -> None:
    """With a fingertip on its edge."""
    if studio.pose is None:
        studio.enter(hands.POINTING)
    assert studio.pose is not None
    touch = UP * 0.9 - studio.pose.axes[0] * studio.rng.uniform(0.2, 0.9)
    studio.reach(die.position + touch, studio.rng.uniform(0.3, 0.5), hands.POINTING, Grip.FINGERTIP)
    studio.hold(die, Grip.FINGERTIP)
    studio.reach(place + touch, studio.rng.uniform(0.3, 0.7), grip=Grip.FINGERTIP)
    studio.release(die, place)
    studio.reach(place + touch + UP * 1.5, 0.1, grip=Grip.FINGERTIP)


def sweep(studio: FilmStudio, dice: Sequence[Body], taking: Sequence[Body] = ()) -> None:
    """Under the palm, to somewhere clear. The fingers may close on other dice meanwhile."""
    studio.reach(np.mean([die.position for die in dice], axis=0) + UP, studio.rng.uniform(0.3, 0.5))
    for die in dice:
        studio.hold(die, Grip.PALM)
    studio.gather(taking)
    studio.reach(studio.free_place(1.5, clear_by=4, within=0.5), paint.log_uniform(studio.rng, *PUSHING))
    for die in dice:
        studio.release(die, die.position)


def rake(studio: FilmStudio, dice: Sequence[Body]) -> None:
    """Under a cupped palm, into a huddle somewhere clear."""
    studio.reach(np.mean([die.position for die in dice], axis=0) + UP, studio.rng.uniform(0.3, 0.5))
    starts, steps = [die.position for die in dice], 5
    ends = studio.free_place(clear_by=4, within=0.5) + HEAP[: len(dice)] * studio.rng.uniform(0.75, 1)
    seconds = paint.log_uniform(studio.rng, *PUSHING)
    for places in np.linspace(starts, ends, steps + 1)[1:]:
        studio.reach(places.mean(axis=0) + UP, seconds / steps)
        for die, place in zip(dice, places, strict=True):
            die.position = place
            studio.hold(die, Grip.PALM)
    for die in dice:
        studio.release(die, die.position)


def withdraw(studio: FilmStudio) -> None:
    """The hand goes, if there is one, and the dice come to rest."""
    if studio.pose is not None:
        studio.leave(studio.rng.uniform(0.25, 0.7))
    studio.settle()


def _wind_up(studio: FilmStudio, shape: hands.Shape, target: Array) -> Array:
    """Bring the hand to where it will let go."""
    if studio.pose is None:
        studio.enter(shape)
    assert studio.pose is not None
    start = _inside(studio, target - studio.pose.axes[0] * studio.rng.uniform(3, 7)) + UP * studio.rng.uniform(2.5, 4)
    studio.reach(start, studio.rng.uniform(0.3, 0.6), shape)
    return np.asarray(start)


def _inside(studio: FilmStudio, place: Array) -> Array:
    room = np.maximum(studio.stage.reach - 2.3, 0.3)
    return _clear_of_the_tower(studio, np.append(np.clip(place[:2], -room, room), place[2]))


def _clear_of_the_tower(studio: FilmStudio, place: Array) -> Array:
    """With room for a handful."""
    if studio.stage.tower is None:
        return place
    side, front = np.sign(studio.stage.tower[0]), abs(studio.stage.tower[0]) - 2.5
    return np.array((side * min(side * place[0], front), *place[1:]))


def _fling(studio: FilmStudio, dice: list[Body], start: Array, target: Array) -> None:
    """People throw more gently where there is no wall."""
    rng = studio.rng
    velocity = (target - start) * (1, 1, 0) * (rng.uniform(4, 7.5) if studio.stage.wall else rng.uniform(3, 4.5))
    studio.shuffle(dice)
    for die, offset in zip(dice, HEAP, strict=False):
        studio.release(die, start + offset, velocity + rng.normal(0, 3, 3), 14)
