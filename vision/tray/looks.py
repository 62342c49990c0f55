"""Read a frame with all that the tray has taught: the dice's size, how they lean, and where something has landed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.finder import Spot
from vision.reader.lean import with_flat
from vision.reader.reader import Reader, hinted
from vision.reader.trouble import DIM, brightest, patch_of, usual_size
from vision.reading import ALL_FACES, Die, Reading, Trouble
from vision.tray.activity import BESIDE, LONGEST_SHADOW, Activity
from vision.tray.blobs import Blob
from vision.tray.history import NEVER
from vision.tray.thumbs import same_hue

PATCH_AREAS = (0.4, 6.0)  # in squared edges: part of a die, up to a few blurred ones
SAME_COLOUR = 45  # grey levels; a 1 and a 6 of one make differ by almost so much
DULL = 0.5  # of the dice's own contrast
SEARCH_EVERY = 0.5  # seconds
GIANT = 3.0  # of the usual size
SEARCHED_FROM = 0.45  # of the usual size: dice any smaller cost too much to search for unasked


@dataclass(frozen=True)
class Look:
    """All that lies in the tray in one frame."""

    frame: Frame
    dice: list[Die]
    patches: list[Die]  # die-sized things that were not read as dice
    trouble: Trouble | None


class Looks:
    """Takes looks, and learns the dice's size from them."""

    def __init__(self, reader: Reader) -> None:
        self.die_size: float | None = None
        self._is_on_trial = False  # the size is of something that was there all along, and may be no die
        self._reader = reader
        self._searched_at = NEVER
        self._flat: tuple[Die, ...] = ()

    def size_in(self, frame: Frame) -> float:
        return self.die_size or usual_size(frame)

    def take(self, frame: Frame, activity: Activity, *, search: bool = False) -> Look:
        """With `search`, other sizes are tried if the known one finds nothing: the camera may have been moved."""
        find = cache(partial(self._reader.find, frame))  # the finder is the dearest part of a second reading
        reading = self._read(frame, find)
        if self._is_on_trial and not reading.dice and not activity.has_hand:
            self._is_on_trial = False
            self.die_size = None
            reading = self._read(frame, find)
        if not any(die.certain for die in reading.dice) and (search or self._is_worth_a_search(activity)):
            self._searched_at = activity.now
            found = self._reader.read(frame, None, self._flat, smallest=SEARCHED_FROM * usual_size(frame))
            # Among so many sizes, the grain of wood can pass for a die.
            if _are_plausible(found, frame) and (search or _stand_out(found, activity)):
                reading = found
        self._learn(reading, activity)
        activity.die_size = self.size_in(frame)
        activity.sort(reading.dice)
        patches = _patches(frame, activity, reading)
        if patches and not reading.trouble and (reading.dice or self.die_size):
            spots = [*find(activity.die_size), *map(hinted, patches)]
            reading = self._reader.read(frame, activity.die_size, self._flat, spots=spots)
            patches = _patches(frame, activity, reading)
        self._flat = with_flat(self._flat, reading)
        dice = [_doubted(die) if die in reading.unexplained else die for die in reading.dice]
        maybe = [_doubted(die) for die in reading.unexplained if die not in reading.dice]
        # In so dim a frame, a die can go unseen by the reader and the thumbnails alike.
        is_dim = bool(dice) and brightest(frame) < DIM
        return Look(frame, dice, maybe + patches, "dark" if is_dim else reading.trouble)

    def _is_worth_a_search(self, activity: Activity) -> bool:
        """Whether something lies there unread that might be a die of another size."""
        if activity.now - self._searched_at < SEARCH_EVERY:
            return False
        if activity.has_hand:
            return self.die_size is None and activity.calm > SEARCH_EVERY
        return any(blob.is_like_a_die for blob in activity.blobs.loose) or (activity.roll.is_real and not self.die_size)

    def _read(self, frame: Frame, find: Callable[[float], list[Spot]]) -> Reading:
        size = self.size_in(frame)
        reading = self._reader.read(frame, size, self._flat, spots=find(size))
        if reading.die_size and not 0.75 < reading.die_size / size < 1.4:
            return self._reader.read(frame, reading.die_size, self._flat, spots=find(reading.die_size))
        return reading

    def _learn(self, reading: Reading, activity: Activity) -> None:
        certain = sum(die.certain for die in reading.dice)
        if reading.die_size is None or not (reading.sure() or certain >= 3):
            return
        have_come = _stand_out(reading, activity)
        if self.die_size is not None and not have_come:
            return
        self._is_on_trial = not have_come
        # A steady size keeps the net's buffers.
        if self.die_size is None or not 0.85 < reading.die_size / self.die_size < 1.15:
            self.die_size = reading.die_size


def _are_plausible(found: Reading, frame: Frame) -> bool:
    """A giant that is in doubt is a knot in the wood."""
    return any(die.certain or die.size < GIANT * usual_size(frame) for die in found.dice)


def _stand_out(reading: Reading, activity: Activity) -> bool:
    return any(activity.place(die).stands_out for die in reading.dice)


def _doubted(die: Die) -> Die:
    return replace(die, could_be=ALL_FACES)


def _patches(frame: Frame, activity: Activity, reading: Reading) -> list[Die]:
    """What differs from the floor, is the size of a die, and is no die, no shadow of one, and no part of a hand."""
    size = activity.die_size
    patches = []
    for blob in activity.blobs_beside([*reading.dice, *reading.unexplained], 1.1).loose:
        x, y = ((blob.centre + 0.5) / activity.zoom).tolist()
        patch = Die(1, x, y, size, 0, ALL_FACES)
        if not _is_die_sized(blob) or any(die.gap_to(patch) < BESIDE for die in reading.dice):
            continue
        place = activity.place(patch)
        if place.was_rolled_into and not place.guessed and not _is_shadow(frame, activity, patch, reading.dice):
            patches.append(patch)
    return patches


def _is_die_sized(blob: Blob) -> bool:
    return blob.is_compact and not blob.at_rim and PATCH_AREAS[0] < blob.area < PATCH_AREAS[1]


def _is_shadow(frame: Frame, activity: Activity, patch: Die, dice: Sequence[Die]) -> bool:
    """Whether it is only the floor in other light, and lacks the colour or the pips of any die that has been read."""
    colour, floor = _colour(frame, patch), _colour(activity.floor.thumb.pixels, patch, activity.zoom)
    if not dice or not same_hue(colour, floor):
        return False
    if colour.sum() < floor.sum() and any(die.gap_to(patch) < LONGEST_SHADOW for die in dice):
        return True  # the grain of felt in a die's shadow can pass for pips
    alike = [die for die in dice if np.abs(_colour(frame, die) - _colour(frame, patch)).max() < SAME_COLOUR]
    return not any(_contrast(frame, patch) > DULL * _contrast(frame, die) for die in alike)


def _colour(picture: Frame, die: Die, zoom: float = 1) -> Array:
    side = max(1, round(0.7 * die.size * zoom))
    square = cv2.getRectSubPix(picture, (side, side), (die.x * zoom, die.y * zoom))
    return np.asarray(square.mean(axis=(0, 1)) + 1)


def _contrast(frame: Frame, die: Die) -> float:
    """How much fine detail there is within a die's edge: pips have it, and shadows do not."""
    grey = cv2.resize(patch_of(frame, die.x, die.y, 0.8 * die.size), (14, 14), interpolation=cv2.INTER_AREA)
    return float(np.abs(cv2.Laplacian(grey, cv2.CV_32F)).mean())
