"""Habits that were thought up only after the tray's design was finished, to see whether it holds beyond its lessons."""

import cv2
import numpy as np

from tests.support.untidy.habits import leave, short_then_whole, tidy
from tests.support.untidy.props import Thing, chip_sprite
from vision.geometry import heading
from vision.render import paint


def one_spilt_while_clearing(family):
    """It falls from the hand that is taking the dice out, and rolls."""
    studio = family.studio
    if studio.dice:
        hand, angle = studio.any_side()
        old = leave(family, 1)[0]
        studio.move(hand, angle, studio.outside(old.at, angle), old.at, 0.4)
        studio.things.remove(old)
        studio.drop(studio.new_dice(family.faces(1))[0], hand, angle, old.at)
    short_then_whole(family)


def old_die_turned_over(family):
    """A small child likes sixes."""
    studio = family.studio
    for old in leave(family, 3)[:1]:
        (new,) = studio.new_dice([old.face % 6 + 1], [old.at + family.rng.normal(0, 0.1, 2) * studio.size])
        studio.reach([(old.at, lambda old=old, new=new: (studio.things.remove(old), studio.things.append(new)))], 0.5)
        studio.rest(4)
    short_then_whole(family)


def score_sheet_laid_over_the_tray(family):
    studio = family.studio
    leave(family, 5)
    colour, width = paint.ink(paint.whitish(family.rng)), int(studio.extent[0] * family.rng.uniform(0.6, 1.1))
    still = studio.picture()

    def covered(reach):
        return cv2.rectangle(still.copy(), (0, 0), (int(reach * width), len(still)), colour, -1)

    studio.play(0.5, covered)
    studio.play(family.rng.uniform(0.5, 8), lambda share: covered(1))
    studio.play(0.5, lambda share: covered(1 - share))
    short_then_whole(family)


def thrown_from_a_cup(family):
    """The cup is turned over in the tray and lifted, so no die is ever seen to roll."""
    family.clear()
    studio = family.studio
    middle = studio.extent * family.rng.uniform(0.35, 0.65, 2)
    spots = [middle + heading(n * 2.4) * 0.85 * n**0.5 * studio.size * 1.1 for n in range(1, family.due.count + 1)]
    dice = studio.new_dice(family.faces(), spots)
    family.owe(dice)
    studio.reach([(middle, lambda: studio.things.extend(dice))], 0.4)
    family.settle()


def thrown_while_the_hub_talks(family):
    family.clear(0.3)
    family.play.no(family.due.who.seat)
    family.catch_up()
    short_then_whole(family, wait=0.05)


def another_lamp_is_switched_on(family):
    studio = family.studio
    leave(family, 4)
    if studio.lamp in studio.overlays:
        studio.overlays.remove(studio.lamp)
    else:
        studio.overlays.append(studio.lamp)
    short_then_whole(family)


def stand_knocked_askew(family):
    leave(family, 4)
    family.studio.ease("shift", paint.any_heading(family.rng) * family.studio.size * family.rng.uniform(0.4, 0.9), 0.1)
    short_then_whole(family)


def chip_tossed_in(family):
    studio = family.studio
    studio.take([thing for thing in studio.things if not thing.face])
    family.clear()
    studio.toss([Thing(None, studio.free_place(gap=2.5), chip_sprite(0.7 * studio.size, family.rng))])
    studio.rest(family.rng.uniform(0.5, 4))
    family.throw()
    family.settle()


def all_thrown_again_after_a_miscount(family):
    family.clear()
    if family.due.count > 2:
        family.studio.toss(family.studio.new_dice(family.faces(family.due.count - 2)))
        family.needs_telling()
    tidy(family)


def camera_stalls_in_mid_throw(family):
    family.clear()
    family.studio.stall = family.studio.now + family.rng.uniform(0.1, 0.5), family.rng.uniform(0.1, 0.28)
    family.throw()
    family.settle()


def old_dice_swept_into_a_corner(family):
    studio = family.studio
    old = leave(family, 4)
    corner = np.full(2, studio.extent[1] / 22 + studio.size)
    swept = [
        Thing(die.face, corner + np.array([n % 2, n // 2]) * 1.3 * studio.size, die.sprite) for n, die in enumerate(old)
    ]
    stops = [(die.at, lambda die=die: studio.things.remove(die)) for die in old]
    if old:
        studio.reach([*stops, (corner + 0.6 * studio.size, lambda: studio.things.extend(swept))])
    short_then_whole(family)


SURPRISES = [
    one_spilt_while_clearing,
    old_die_turned_over,
    score_sheet_laid_over_the_tray,
    thrown_from_a_cup,
    thrown_while_the_hub_talks,
    another_lamp_is_switched_on,
    stand_knocked_askew,
    chip_tossed_in,
    all_thrown_again_after_a_miscount,
    camera_stalls_in_mid_throw,
    old_dice_swept_into_a_corner,
]
