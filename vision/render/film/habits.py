"""What families do at a tray. Each habit films itself, and yields the truth whenever the hub should have answered."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from vision.arrays import Array
from vision.geometry import heading
from vision.render import paint
from vision.render.cube import turn_of
from vision.render.film import hands, moves
from vision.render.film.hands import Grip
from vision.render.film.moves import UP, Delivery
from vision.render.film.physics import Body, rotation_of
from vision.render.film.studio import FilmStudio
from vision.render.film.truth import HANDLING, Owed, Truth, truth_of

Habit = Callable[[FilmStudio, int], Iterator[Truth]]  # it is told how many dice are due
PATIENCE = 4.0  # seconds for which the table waits for the hub


def plain_throw(delivery: Delivery, studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    yield _throw(studio, studio.new_dice(count), delivery)


def scooped_and_thrown(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """The hand never leaves the picture."""
    dice = [*studio.loose, *studio.new_dice(count)][:count]
    yield _scoop_and_throw(studio, studio.loose, dice)


def beside_old_dice(studio: FilmStudio, count: int) -> Iterator[Truth]:
    _leave_some(studio)
    yield _throw(studio, studio.new_dice(count))


def at_an_old_die(studio: FilmStudio, count: int) -> Iterator[Truth]:
    _leave_some(studio)
    dice = studio.new_dice(count)
    moves.rolled_in(studio, dice)
    if len(studio.loose) > count:
        dice[0].velocity[:2] = (studio.loose[0].position - dice[0].position)[:2] * 7
    yield _landed(studio, dice)


def in_handfuls(studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    dice = studio.new_dice(count)
    handfuls = max(1, min(int(studio.rng.integers(2, 4)), count // 2))
    for first in range(handfuls):
        _by_hand(studio)(studio, dice[first::handfuls])
        moves.withdraw(studio)
    yield _landed(studio, dice)


def snatched_back(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """A hand is over the dice again half a second after they stop."""
    clear(studio, pause=0.1)
    dice = studio.new_dice(count)
    moves.thrown(studio, dice)
    moves.withdraw(studio)
    truth = truth_of(studio, dice)
    studio.wait(max(0, truth.shown_at + 0.35 - studio.now))
    clear(studio, pause=PATIENCE - 1)
    yield truth


def hand_stays_in_view(studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    dice = studio.new_dice(count)
    moves.thrown(studio, dice)
    assert studio.pose is not None
    rim = np.append(-studio.pose.axes[0, :2] * (studio.stage.reach + 1), 3)
    studio.reach(rim, 0.4, hands.CUPPED)
    studio.settle()
    studio.hover(1.5)
    yield _landed(studio, dice)


def one_spins_on(studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    *others, top = dice = studio.new_dice(count)
    moves.rolled_in(studio, others)
    studio.wait(0.3)
    top.rotation = rotation_of(np.linalg.svd(np.ones((1, 3)))[2][[1, 2, 0]] * ((1,), (-1,), (-1,)))
    studio.release(top, studio.free_place(0.9))
    top.velocity[3:] = studio.rng.uniform(35, 70) + studio.rng.normal(0, 2, 3)
    yield _landed(studio, dice)


def in_flicker(studio: FilmStudio, count: int) -> Iterator[Truth]:
    studio.ease(0.1, flicker=studio.rng.uniform(0.03, 0.12))
    yield from plain_throw(_any_delivery(studio), studio, count)
    studio.ease(0.1, flicker=0)


def as_the_focus_hunts(studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    dice = studio.new_dice(count)
    _any_delivery(studio)(studio, dice)
    _hunt(studio)
    yield _landed(studio, dice)


def as_the_exposure_changes(studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    dice = studio.new_dice(count)
    _any_delivery(studio)(studio, dice)
    studio.ease(studio.rng.uniform(0.1, 0.8), gain=studio.rng.uniform(0.55, 1.25))
    yield _landed(studio, dice)


def after_a_knock_to_the_stand(studio: FilmStudio, count: int) -> Iterator[Truth]:
    _knock_the_stand(studio)
    (truth,) = plain_throw(_any_delivery(studio), studio, count)
    _straighten_the_stand(studio)
    yield truth


def with_uneven_frames(studio: FilmStudio, count: int) -> Iterator[Truth]:
    studio.stutter = 0.2
    yield from plain_throw(_any_delivery(studio), studio, count)
    studio.stutter = 0


def kept_dice_left_lying(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """As in Farkle: some dice are kept, and the others are taken up and thrown again."""
    yield _throw_the_rest(studio, count)


def kept_dice_slid_aside(studio: FilmStudio, count: int) -> Iterator[Truth]:
    for die in _in_view(studio)[count:]:
        moves.slide(studio, die, studio.free_place(within=1))
    yield _throw_the_rest(studio, count)


def kept_dice_lifted_out(studio: FilmStudio, count: int) -> Iterator[Truth]:
    if kept := studio.loose[count:]:
        moves.scoop(studio, kept)
        studio.leave()
    yield _throw_the_rest(studio, count)


def too_few_at_first(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """A die is forgotten, and thrown when the hub has said so."""
    clear(studio)
    *most, last = dice = studio.new_dice(count)
    if most:
        yield replace(_throw(studio, most), owed=Owed.WORD, faces=())
    _by_hand(studio)(studio, [last])
    yield _landed(studio, dice)


def one_too_many(studio: FilmStudio, count: int) -> Iterator[Truth]:
    clear(studio)
    dice = studio.new_dice(count + 1)
    moves.thrown(studio, dice)
    yield _landed(studio, dice, Owed.WORD)


def set_down_one_at_a_time(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """A single die that is set down cannot be told from one that is dropped."""
    clear(studio)
    dice = studio.new_dice(count)
    studio.enter(hands.PINCHING)
    for die in dice:
        studio.level(die)
        studio.hold(die, Grip.PINCH, -0.3 * UP)
        moves.put_down(studio, die, studio.free_place(within=0.9))
    yield replace(_landed(studio, dice, Owed.WORD), may_be_scored=count == 1)


def one_cocked(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """It leans on one edge, by 30 to 45 degrees."""
    clear(studio)
    *others, die = dice = studio.new_dice(count)
    moves.thrown(studio, others)
    studio.level(die)
    lean = np.radians(studio.rng.uniform(30, 45))
    edge = die.axes[:2, np.abs(die.axes[2]).argmin()]
    die.rotation = rotation_of(turn_of(edge * lean, 0) @ die.axes)
    _prop(studio, die, studio.free_place((np.sin(lean) + np.cos(lean)) / 2, within=1))
    yield _landed(studio, dice, Owed.WORD)


def one_on_another(studio: FilmStudio, count: int) -> Iterator[Truth]:
    if count == 1:
        yield from one_cocked(studio, count)
        return
    clear(studio)
    *others, die = dice = studio.new_dice(count)
    moves.left_under_a_cup(studio, others)
    studio.level(die)
    _prop(studio, die, others[0].position + np.append(paint.any_heading(studio.rng) * 0.3, 1))
    yield _landed(studio, dice, Owed.WORD)


def slid(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    for die in _some(studio):
        moves.slide(studio, die, studio.free_place(within=1))
    yield _handled(studio)


def carried(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    for die in _some(studio):
        moves.pinch(studio, die)
        moves.put_down(studio, die, studio.free_place(within=1))
    yield _handled(studio)


def swept_aside(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    """A flat hand draws a huddle of dice across the tray."""
    studio.enter(hands.FLAT)
    if huddle := _huddle(studio):
        moves.sweep(studio, huddle)
    yield _handled(studio)


def raked_together(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    """A cupped hand gathers some dice, each its own way, and leaves them in a huddle."""
    studio.enter(hands.CUPPED)
    if near := _huddle(studio, reach=5)[:7]:
        moves.rake(studio, near)
    yield _handled(studio)


def dragged_by_a_scoop(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    """A hand closes on a huddle of dice, but only drags one or two of them along."""
    studio.enter(hands.CUPPED)
    if huddle := _huddle(studio):
        dragged = int(studio.rng.integers(1, 3))
        moves.sweep(studio, huddle[:dragged], taking=huddle[dragged:])
    yield _handled(studio)


def counted(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    studio.enter(hands.POINTING)
    for die in _in_view(studio):
        tip = die.position + np.append(studio.rng.normal(0, 0.4, 2), 1.1)
        studio.reach(tip, studio.rng.uniform(0.25, 0.45), grip=Grip.FINGERTIP)
        studio.hover(0.15)
    yield _handled(studio)


def bumped(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    """A fingertip shoves a die, and whatever is in its way."""
    studio.enter(hands.POINTING)
    for die in _in_view(studio)[:1]:
        way = np.append(heading(np.arctan2(*-die.position[1::-1]) + studio.rng.uniform(-1, 1)), 0)
        studio.reach(die.position - way * 1.5 + UP * 1.5, 0.4, grip=Grip.FINGERTIP)
        studio.has_fingertip = True
        studio.reach(die.position - way * 1.5, 0.1, grip=Grip.FINGERTIP)
        studio.reach(die.position + way * studio.rng.uniform(0, 2), 0.3, grip=Grip.FINGERTIP)
        studio.has_fingertip = False
    yield _handled(studio)


def picked_up_in_stages(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    while studio.loose:
        moves.scoop(studio, studio.loose[: studio.rng.integers(1, 4)])
        studio.leave()
        studio.wait(studio.rng.uniform(0.1, 1))
    yield _handled(studio)


def covered_by_a_palm(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    studio.enter(hands.FLAT)
    for die in _in_view(studio)[:1]:
        studio.reach(die.position + UP * 0.5, 0.5)
        studio.wait(studio.rng.uniform(0.5, 7))
    yield _handled(studio)


def shown_in_the_hand(studio: FilmStudio, count: int) -> Iterator[Truth]:
    """The dice that are due are held still over the tray, face up, and taken away again."""
    dice = studio.new_dice(count)
    if count == 1 and studio.rng.random() < 0.6:
        studio.enter(hands.PINCHING)
        studio.level(dice[0])
        studio.hold(dice[0], Grip.PINCH, -0.3 * UP)
        studio.reach(studio.free_place(studio.rng.uniform(0.8, 3)), 0.5, grip=Grip.PINCH)
    else:
        moves.show_in_the_palm(studio, dice)
        studio.reach(studio.free_place(3.5), 0.5)
    studio.hover(studio.rng.uniform(0.5, 1.5))
    yield _handled(studio)


def table_jolted(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    shove = np.append(paint.any_heading(studio.rng) * studio.rng.uniform(4, 10), 5)
    for die in studio.loose:
        die.velocity = np.append(shove + studio.rng.normal(0, 1, 3), studio.rng.normal(0, 1.5, 3))
    _knock_the_stand(studio)
    truth = _handled(studio)
    _straighten_the_stand(studio)
    yield truth


def lights_go_out(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    studio.ease(0.1, gain=0.03)
    studio.wait(studio.rng.uniform(0.5, 2))
    studio.ease(0.2, gain=studio.rng.uniform(0.6, 1.1))
    yield _handled(studio)


def focus_hunts(studio: FilmStudio, _count: int) -> Iterator[Truth]:
    _hunt(studio)
    yield _handled(studio)


def clear(studio: FilmStudio, pause: float | None = None) -> None:
    if studio.loose:
        moves.scoop(studio, studio.loose, pace=0.8)
        studio.leave(0.35)
    studio.wait(studio.rng.uniform(0.2, 1.5) if pause is None else pause)


def _throw(studio: FilmStudio, dice: list[Body], delivery: Delivery | None = None) -> Truth:
    (delivery or _any_delivery(studio))(studio, dice)
    return _landed(studio, dice)


def _landed(studio: FilmStudio, dice: list[Body], owed: Owed = Owed.SCORE) -> Truth:
    moves.withdraw(studio)
    studio.wait(PATIENCE)
    return truth_of(studio, dice, owed)


def _handled(studio: FilmStudio) -> Truth:
    moves.withdraw(studio)
    studio.wait(PATIENCE)
    return HANDLING


def _by_hand(studio: FilmStudio) -> Delivery:
    return moves.thrown if studio.rng.random() < 0.6 else moves.dropped


def _any_delivery(studio: FilmStudio) -> Delivery:
    return (moves.rolled_in, moves.thrown, moves.thrown, moves.dropped, moves.poured)[studio.rng.integers(5)]


def _throw_the_rest(studio: FilmStudio, count: int) -> Truth:
    dice = [*studio.loose, *studio.new_dice(count)][:count]
    if studio.rng.random() < 0.5:
        return _scoop_and_throw(studio, studio.loose[:count], dice)
    moves.scoop(studio, studio.loose[:count])
    studio.leave()
    studio.wait(studio.rng.uniform(0.3, 1.5))
    return _throw(studio, dice, _by_hand(studio))


def _scoop_and_throw(studio: FilmStudio, taken: list[Body], dice: list[Body]) -> Truth:
    faces = [die.face for die in taken]
    moves.scoop(studio, taken)
    place = studio.free_place(6)
    studio.reach(place, 0.3, hands.FIST_ON_ITS_SIDE)
    for _ in range(studio.rng.integers(0, 6)):
        studio.reach(place + studio.rng.normal(0, 0.8, 3), 0.1)
    truth = _throw(studio, dice, _by_hand(studio))
    return replace(truth, repeats=len(dice) == 1 and dice[0].face in faces)


def _leave_some(studio: FilmStudio) -> None:
    """Up to five of the old dice stay."""
    if taken := studio.loose[studio.rng.integers(1, 6) :]:
        moves.scoop(studio, taken)
        studio.leave()
    studio.wait(studio.rng.uniform(0.3, 1.5))


def _in_view(studio: FilmStudio) -> list[Body]:
    return [die for die in studio.loose if die.lean < 5 and studio.stage.camera.shows(die.position[None], 0.75)]


def _huddle(studio: FilmStudio, reach: float = 3) -> list[Body]:
    dice = _in_view(studio)
    return [die for die in dice if np.hypot(*(die.position - dice[0].position)[:2]) < reach]


def _some(studio: FilmStudio) -> list[Body]:
    return _in_view(studio)[: studio.rng.integers(1, 6)]


def _prop(studio: FilmStudio, die: Body, place: Array) -> None:
    studio.release(die, place)
    die.velocity, die.teeters_for = np.zeros(6), 0
    studio.propped.append(die)


def _hunt(studio: FilmStudio) -> None:
    studio.ease(0.2, blur=studio.rng.uniform(0.08, 0.25))
    studio.wait(studio.rng.uniform(0.1, 0.8))
    studio.ease(0.25, blur=0)


def _knock_the_stand(studio: FilmStudio) -> None:
    for reach in (0.8, 0.5, 0.3):
        x, y = studio.rng.uniform(-reach, reach, 2)
        studio.ease(0.07, shift_x=x, shift_y=y)


def _straighten_the_stand(studio: FilmStudio) -> None:
    studio.ease(0.3, shift_x=0, shift_y=0)
    studio.wait(1)


def _named(*habits: Habit) -> dict[str, Habit]:
    return {habit.__name__.replace("_", " "): habit for habit in habits}


DELIVERIES = (
    moves.rolled_in,
    moves.thrown,
    moves.tipped_from_a_palm,
    moves.dropped,
    moves.poured,
    moves.left_under_a_cup,
    moves.from_the_tower,
)
ORDINARY: dict[str, Habit] = {way.__name__.replace("_", " "): partial(plain_throw, way) for way in DELIVERIES} | _named(
    scooped_and_thrown,
    beside_old_dice,
    in_handfuls,
    snatched_back,
    hand_stays_in_view,
    one_spins_on,
    too_few_at_first,
    in_flicker,
    as_the_focus_hunts,
    as_the_exposure_changes,
    after_a_knock_to_the_stand,
    with_uneven_frames,
)
FARKLE = _named(kept_dice_left_lying, kept_dice_slid_aside, kept_dice_lifted_out)
AWKWARD = _named(at_an_old_die, one_too_many, set_down_one_at_a_time, one_cocked, one_on_another)
HANDLINGS = _named(
    slid,
    carried,
    swept_aside,
    raked_together,
    dragged_by_a_scoop,
    counted,
    bumped,
    picked_up_in_stages,
    covered_by_a_palm,
    shown_in_the_hand,
    table_jolted,
    lights_go_out,
    focus_hunts,
)


def possible_on(studio: FilmStudio, habits: dict[str, Habit]) -> list[str]:
    return [name for name in habits if name != "from the tower" or studio.stage.tower is not None]
