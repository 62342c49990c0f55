"""What families do in a turn. Each habit begins with whatever the last one left in the tray, and ends with a throw."""

import cv2
import numpy as np

from tests.support.untidy.props import Thing, chip_sprite, die_sprite
from vision.geometry import heading
from vision.render import paint


def tidy(family):
    family.clear()
    family.throw()
    family.settle()


def among_old_dice(family):
    leave(family, 6)
    family.throw()
    family.settle()


def snatched_back(family):
    family.clear(0.15)
    family.throw()
    landed = family.studio.now
    family.studio.rest(0.2)
    family.studio.take(family.studio.dice, dwell=0.05, pace=0.6)
    family.settle(landed)


def one_by_one(family):
    family.clear()
    dice = []
    for _ in range(min(family.due.count - 1, 4)):
        dice += family.studio.toss(family.studio.new_dice(family.faces(1)))
        family.studio.rest(family.rng.uniform(0.1, 0.9))
    family.throw(beside=dice)
    family.settle()


def passed_die_left_lying(family):
    old, studio = leave(family, 1), family.studio
    own = []
    if family.due.count > 1:
        own = studio.toss(studio.new_dice(family.faces(family.due.count - 1)))
        family.needs_telling()
    studio.take(old)
    studio.rest(0.5)
    family.throw(beside=own)
    family.settle()


def picked_up_in_stages(family):
    for die in family.studio.dice:
        family.studio.take([die])
        family.studio.rest(family.rng.uniform(0.1, 1))
    tidy(family)


def palm_on_an_old_die(family):
    for die in leave(family, 1):
        family.studio.reach([(die.at, lambda: None)], dwell=family.rng.uniform(0.4, 6))
    short_then_whole(family)


def slid_under_a_palm(family):
    studio = family.studio
    for die in leave(family, 2)[:1]:
        moved = Thing(die.face, studio.free_place(), die.sprite)
        stops = [
            (die.at, lambda die=die: studio.things.remove(die)),
            (moved.at, lambda m=moved: studio.things.append(m)),
        ]
        studio.reach(stops, dwell=family.rng.uniform(0.1, 0.7))
    short_then_whole(family)


def pushed_by_a_finger(family):
    studio = family.studio
    for die in leave(family, 2)[:1]:
        studio.things.remove(die)
        _carry(studio, die, studio.free_place(), lay=True)
    short_then_whole(family)


def held_in_the_fingers(family):
    family.clear()
    studio = family.studio
    (die,) = studio.new_dice(family.faces(1))
    _carry(studio, die, die.at, lay=False)
    short_then_whole(family)


def set_down_by_hand(family):
    family.clear()
    family.studio.put(family.studio.new_dice(family.faces(min(family.due.count, 4))))
    family.needs_telling()
    tidy(family)


def one_too_many(family):
    family.clear()
    dice = family.studio.toss(family.studio.new_dice(family.faces(family.due.count + 1)))
    family.needs_telling()
    family.studio.take(dice[:1])
    family.studio.rest(1.5)
    tidy(family)


def one_bounces_out(family):
    family.clear()
    studio = family.studio
    *own, lost = studio.new_dice(family.faces())
    studio.toss([*own, lost], overshoot=lost)
    studio.things.remove(lost)
    family.needs_telling()
    family.throw(beside=own)
    family.settle()


def one_spins_on(family):
    family.clear()
    studio = family.studio
    *others, last = studio.new_dice(family.faces())
    top = die_sprite(studio.tray, 3, last.at, family.rng, np.array([0.62, 0.62, 0]))
    spinner = Thing(3, last.at, top, whirl=family.rng.uniform(300, 1400))
    studio.toss([*others, spinner])
    studio.play(family.rng.uniform(0.5, 2.2), lambda share: studio.picture())
    studio.things.remove(spinner)
    studio.things.append(last)
    family.owe([*others, last])
    family.settle()


def old_die_knocked(family):
    studio, knocked = family.studio, []
    for old in leave(family, 3)[:1]:
        near = old.at + paint.any_heading(family.rng) * studio.size * family.rng.uniform(0.3, 1)
        turns_over = family.rng.random() < 0.5
        new = studio.new_dice(family.faces(1))[0] if turns_over else Thing(old.face, near, old.sprite)
        knocked.append((old, new))
    studio.things += [new for _, new in knocked]
    dice = studio.new_dice(family.faces())
    studio.things = [thing for thing in studio.things if thing not in [new for _, new in knocked]]
    family.owe(dice)
    studio.toss(dice, knocked=knocked)
    family.settle()


def hand_waves_over_the_throw(family):
    family.clear()
    dice = family.throw()
    landed = family.studio.now
    family.studio.reach([(dice[0].at, lambda: None)], dwell=family.rng.uniform(0.05, 0.8), pace=0.5)
    family.settle(landed)


def chip_in_the_tray(family):
    studio = family.studio
    studio.take([thing for thing in studio.things if not thing.face])
    family.clear()
    studio.put([Thing(None, studio.free_place(gap=2.5), chip_sprite(0.7 * studio.size, family.rng))])
    studio.rest(0.5)
    family.throw()
    family.settle()


def arm_on_the_rim(family):
    family.clear()
    studio, hand = family.studio, family.studio.hands[0]
    start, end = (
        np.array([-8 * studio.size, -0.8 * studio.size]),
        np.array([0.4 * studio.extent[0], -1.6 * studio.size]),
    )
    studio.move(hand, -0.1, start, end, 0.5)
    studio.overlays.append(lambda picture: hand.over(picture, end + family.rng.normal(0, 0.2, 2), -0.1))
    studio.rest(family.rng.uniform(0.3, 7))
    family.throw(family.faces())
    family.settle()
    studio.overlays.pop()
    studio.move(hand, -0.1, end, start, 0.5)


def shadow_passes(family):
    family.clear()
    studio, began = family.studio, family.studio.now
    width, speed, depth = (
        studio.size * family.rng.uniform(0.4, 3),
        family.rng.uniform(80, 400),
        family.rng.uniform(0.2, 0.5),
    )
    columns = np.arange(studio.extent[0])

    def shade(picture):
        middle = (studio.now - began) * speed - 4 * studio.size
        light = 1 - depth * np.clip((4 * studio.size - np.abs(columns - middle)) / width, 0, 1)
        layer = cv2.repeat(np.repeat((light * 255).astype(np.uint8), 3).reshape(1, -1, 3), len(picture), 1)
        return cv2.multiply(picture, layer, scale=1 / 255)

    studio.overlays.append(shade)
    family.throw()
    family.settle()
    studio.rest(max(0.1, began + (studio.extent[0] + 8 * studio.size) / speed - studio.now))
    studio.overlays.pop()


def focus_hunts(family):
    leave(family, 6)
    family.studio.ease("blur", family.rng.uniform(0.08, 0.3))
    family.studio.rest(family.rng.uniform(0.3, 2))
    family.studio.ease("blur", 0)
    short_then_whole(family)


def blurred_as_they_land(family):
    family.clear()
    family.studio.ease("blur", family.rng.uniform(0.08, 0.25))
    family.throw()
    landed = family.studio.now
    family.studio.rest(family.rng.uniform(0.2, 1.2))
    family.studio.ease("blur", 0)
    family.settle(landed)


def lamp_starts_or_stops_flickering(family):
    family.studio.lens.flicker = 0 if family.studio.lens.flicker else family.rng.uniform(0.05, 0.35)
    tidy(family)


def exposure_changes(family):
    leave(family, 3)
    family.studio.ease(
        "gain", family.rng.uniform(0.55, 1.25) * family.rng.normal(1, 0.04, 3), family.rng.uniform(0.05, 1)
    )
    family.throw()
    family.settle()


def lights_go_out(family):
    leave(family, 6)
    family.studio.ease("gain", np.full(3, family.rng.uniform(0.01, 0.1)), 0.1)
    family.studio.rest(family.rng.uniform(0.5, 4))
    family.studio.ease("gain", np.full(3, family.rng.uniform(0.6, 1.1)), 0.3)
    short_then_whole(family)


def table_bumped(family):
    studio = family.studio
    leave(family, 5)
    for _ in range(5):
        studio.lens.shift = family.rng.uniform(-0.3, 0.3, 2) * studio.size
        for die in studio.dice:
            die.at = die.at + family.rng.normal(0, 0.05, 2) * studio.size
        studio.rest(0.03)
    short_then_whole(family)


def frame_rate_changes(family):
    family.studio.lens.fps = family.rng.choice([10, 12, 15, 20, 24, 30, 30, 60])
    family.studio.lens.uneven = family.rng.choice([0, 0.2, 0.6])
    tidy(family)


def leave(family, most):
    """Pick up all but a few old dice."""
    old = family.studio.dice
    family.studio.take(old[most:])
    family.studio.rest(family.rng.uniform(0.3, 1))
    return old[:most]


def short_then_whole(family, wait=None):
    """The throw that an old die, taken for a new one, would complete; and then the rest."""
    studio, own = family.studio, []
    studio.rest(wait or family.rng.uniform(0.5, 3))
    if family.due.count > 1:
        own = studio.toss(studio.new_dice(family.faces(family.due.count - 1)))
        family.needs_telling()
    family.throw(beside=own)
    family.settle()


def _carry(studio, die, to, *, lay):
    """In plain view, at a fingertip. It is left there, or else held a while and taken away."""
    hand, angle = studio.any_side()
    start, end = (place - heading(angle) * 0.35 * studio.size for place in (die.at, to))
    away = studio.outside(end, angle)
    if lay:
        studio.things.append(die)
        studio.move(hand, angle, away, start, 0.4, pointing=True)
        studio.things.remove(die)
    studio.move(hand, angle, start if lay else away, end, 0.6, pointing=True, carrying=die)
    studio.move(hand, angle, end, end, studio.rng.uniform(0.1, 0.4 if lay else 3), pointing=True, carrying=die)
    if lay:
        studio.things.append(Thing(die.face, to, die.sprite))
    studio.move(hand, angle, end, away, 0.4, pointing=True, carrying=None if lay else die)


HABITS = [
    among_old_dice,
    snatched_back,
    one_by_one,
    passed_die_left_lying,
    picked_up_in_stages,
    palm_on_an_old_die,
    slid_under_a_palm,
    pushed_by_a_finger,
    held_in_the_fingers,
    set_down_by_hand,
    one_too_many,
    one_bounces_out,
    one_spins_on,
    old_die_knocked,
    hand_waves_over_the_throw,
    chip_in_the_tray,
    arm_on_the_rim,
    shadow_passes,
    focus_hunts,
    blurred_as_they_land,
    lamp_starts_or_stops_flickering,
    exposure_changes,
    lights_go_out,
    table_bumped,
    frame_rate_changes,
]
