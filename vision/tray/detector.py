"""Call the reader when it is worth its cost, with what the tray has taught: the dice's size, lean and looks."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.reader.finder import Spot
from vision.reader.lean import camera_lean, flat_die_for, is_cocked, leans_like, with_flat
from vision.reader.reader import HUNCH, PLAIN, Reader, hinted
from vision.reader.trouble import DIM, SMALLEST, brightest, usual_size
from vision.reading import ALL_FACES, Die, Label, Lean, Reading, Trouble
from vision.tray.observations import Blob, Observation
from vision.tray.templates import Template

# Seconds.
CALM = 0.2  # without a change, before the whole tray is read in case the mask has missed a die
SOONEST, LATEST = 0.12, 3.0  # between readings of something that stays unread or unsure
FAINT = HUNCH / 2  # a spot's heat
BLOB_EDGES = 1.15  # the width of a lone die's blob, with the sides that show


class Detector:
    """Reads the dice that have no track yet."""

    def __init__(self, reader: Reader) -> None:
        self.die_size: float | None = None
        self.trouble: Trouble | None = None
        self.is_dim = False  # so much that a die can go unseen by the reader and the mask alike
        self._reader = reader
        self._hunches: list[Spot] = []  # where the reader saw something like a die, at the last reading
        self._last_size: float | None = None  # in the last reading
        self._flat: tuple[Die, ...] = ()
        self._last_askew: tuple[Die, ...] = ()  # of the last throw
        self._odd_faces: deque[tuple[int, Template]] = deque(maxlen=8)  # that the table has agreed with
        self._read_at = -math.inf
        self._news_at = -math.inf  # when something was last read for the first time
        self._tried: list[Blob] = []

    def size_in(self, view: Observation) -> float:
        return self.die_size or usual_size(view.frame)

    def is_due(self, view: Observation, unread: list[Blob], *, has_doubts: bool) -> bool:
        """Something new is read at once. Something that stays unread or in doubt is read ever less often."""
        size = self.size_in(view)
        if any(all(math.dist(blob.centre, old.centre) > size / 2 for old in self._tried) for blob in unread):
            self._news_at = view.now
            return True
        if self._read_at < view.changed_at + CALM <= view.now:
            return True
        pause = np.clip((self._read_at - self._news_at) / 3, SOONEST, LATEST)
        is_stale = self._read_at > view.changed_at + CALM and self._read_at > self._news_at
        may_be_dice = any(self.suspects(blob) or not is_stale for blob in unread)
        return (has_doubts or may_be_dice) and view.now - self._read_at >= pause

    def detect(self, view: Observation, unread: list[Blob], known: Sequence[Die], *, search: bool = False) -> Reading:
        """Read all but the `known` dice. With `search`, every size is tried if the likeliest finds nothing."""
        self._read_at = view.now
        self._tried = unread
        size = self.die_size or max(_size_of(unread) or self._last_size or usual_size(view.frame), 1.5 * SMALLEST)
        reading = self._read(view, size, unread, known)
        found = self._last_size = reading.die_size
        lying = unread if unread or known or reading.dice else _too_small(view)
        has_waited = bool(lying) and not view.has_hand and self._news_at < view.now
        is_size_open = not (known and self.die_size)  # before any throw, what is known may be a mark on the tray
        if is_size_open and not any(die.certain for die in reading.dice) and (search or has_waited):
            found = self._search(view, [] if search else lying)  # the camera or the dice may have been changed
        if found and found < SMALLEST:
            reading = Reading(trouble="small")
        elif found and is_size_open and not 0.75 < found / size < 1.33:
            reading = self._read(view, found, unread, known)
        self.is_dim = bool(reading.dice or known) and brightest(view.frame) < DIM
        self.trouble = "dark" if self.is_dim else reading.trouble
        return Reading(self._believed(reading, view, known), trouble=reading.trouble)

    def suspects(self, blob: Blob) -> bool:
        """Whether a blob that was not read may be a die all the same."""
        return self.trouble is not None or any(_is_in(spot, blob) for spot in self._hunches)

    def is_cocked_among(self, die: Die, dice: Sequence[Die], shape: tuple[int, ...]) -> bool:
        others = [other for other in dice if other.certain and other is not die]
        return bool(others) and is_cocked(die, others, self._flat, shape, is_levelled=True)

    def learn(self, thrown: Sequence[Die], shape: tuple[int, ...]) -> None:
        """Learn size and lean only from dice that are thrown: what was there all along may only look like one."""
        askew = tuple(die for die in thrown if die.is_askew)
        if len(self._flat) < 2 and len(thrown) == len(askew) == 1:  # as in opening rolls, which come one by one
            askew += tuple(die for die in self._last_askew if leans_like(die, askew[0], shape))
        is_tilted = len(askew) > max(1, len(thrown) / 2)  # it is the camera, and not the dice
        self._flat = askew if is_tilted else with_flat(self._flat, thrown)
        self._last_askew = askew if thrown else self._last_askew
        sizes = [die.size for die in thrown if die.certain]
        # A steady size keeps the net's buffers.
        if sizes and (self.die_size is None or not 0.85 < median(sizes) / self.die_size < 1.15):
            self.die_size = median(sizes)

    def learn_face(self, face: int, template: Template) -> None:
        """It looked odd, and the table has agreed with it, so the same picture needs no second question."""
        self._odd_faces.append((face, template))

    def lean_in(self, shape: tuple[int, ...]) -> Lean | None:
        """The camera's, once several dice have shown it."""
        return camera_lean(self._flat, shape) if len(self._flat) > 1 else None

    def start_from(self, size: float | None, lean: Lean | None, shape: tuple[int, ...]) -> None:
        """Forget all but a calibration. Its size is only a first guess, since camera or dice may have changed."""
        self.die_size = None
        self._last_size = size
        self._flat = (flat_die_for(lean, shape),) if lean else ()
        self._last_askew = ()

    def _believed(self, reading: Reading, view: Observation, known: Sequence[Die]) -> tuple[Die, ...]:
        """The sure dice, and those of the doubted things that the tray bears out."""
        sure = [die for die in reading.dice if die.certain and die not in reading.unexplained]
        counted = [die for die in reading.dice if die not in sure]
        uncounted = [thing for thing in reading.unexplained if thing not in reading.dice]
        uncounted = [thing for thing in uncounted if not _is_a_side(thing, [*known, *sure])]
        doubted = [die for die in (*counted, *uncounted) if _is_there(die, reading, view)]
        if view.has_hand:  # the shadow of a finger can hide a row of pips
            sure = [die if die.confidence >= PLAIN else replace(die, could_be=ALL_FACES) for die in sure]
        return (*sure, *(self._recognised(die, view) for die in doubted))

    def _recognised(self, die: Die, view: Observation) -> Die:
        if not die.looks_odd:
            return die
        look = Template(die, view.frame)
        is_known = any(face == die.face and template.is_like(look) for face, template in self._odd_faces)
        return replace(die, could_be=(die.face,), looks_odd=False) if is_known else die

    def _read(self, view: Observation, size: float, unread: list[Blob], known: Sequence[Die]) -> Reading:
        flat = [*(die for die in known if die.certain), *self._flat]  # an old die may be cocked, or a mark
        spots = [spot for spot in self._reader.find(view.frame, size, flat) if not _is_on(spot, known)]
        self._hunches = [spot for spot in spots if spot.heat > FAINT]
        if view.now < view.changed_at + CALM:  # the grain of the floor can wait until the tray is calm
            spots = [spot for spot in spots if spot.heat > FAINT or any(_is_in(spot, blob) for blob in view.blobs)]
        lone = [blob for blob in unread if 0.6 < blob.area / size**2 < 2.2]
        missed = [blob for blob in lone if all(math.dist(blob.centre, spot.centre) > size / 2 for spot in spots)]
        if not (view.has_hand or view.is_shaken):
            landed = [blob for blob in lone if blob.is_novel]
            spots = _with_landings(spots, landed)
            unmarked = [blob for blob in landed if not any(_is_in(spot, blob) for spot in self._hunches)]
            hints = [hinted(blob.centre, size) for blob in unmarked]
            self._hunches += [hint for hint in hints if not self._reader.rules_out(view.frame, hint)]
        spots += [hinted(blob.centre, size) for blob in missed]
        return self._reader.read(view.frame, size, flat, spots=spots)

    def _search(self, view: Observation, blobs: list[Blob]) -> float | None:
        """The size of whatever looks most like a die, round these blobs or else anywhere."""
        picture = view.frame
        if blobs:
            points, margin = np.vstack([blob.points for blob in blobs]), usual_size(picture)
            left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
            right, bottom = (points.max(axis=0) + margin).astype(int)
            picture = picture[top:bottom, left:right]
        return next((spot.size for spot in self._reader.find(picture, None) if spot.heat > HUNCH), None)


def _with_landings(spots: list[Spot], blobs: list[Blob]) -> list[Spot]:
    """Where the mask and the finder both see a die, it is one, however strange its face is to the examiner."""
    hottest = [next((spot for spot in spots if spot.heat > FAINT and _is_in(spot, blob)), None) for blob in blobs]
    return [replace(spot, has_landed=any(spot is one for one in hottest)) for spot in spots]


def _too_small(view: Observation) -> list[Blob]:
    """What has come to rest and may be dice, though the tracker passes it over as smaller than the usual ones."""
    return [blob for blob in view.blobs if blob.is_still and blob.is_novel and blob.area > SMALLEST**2]


def _is_on(spot: Spot, dice: Sequence[Die]) -> bool:
    return any(math.dist(spot.centre, (die.x, die.y)) < 0.6 * die.size for die in dice)


def _is_there(thing: Die, reading: Reading, view: Observation) -> bool:
    """A thing that the reader is unsure of is a die if the mask says so too, or if it is counted and is no mark."""
    if view.share(Label.DIE, thing) > 0.5:
        return True
    return not (thing in reading.unexplained or view.is_shaken or view.is_a_mark(thing))


def _is_a_side(thing: Die, dice: Sequence[Die]) -> bool:
    """Of a thing that may be no die. To a tilted camera, a die's side looks like a cocked die against it."""
    return thing.is_askew and any(thing.gap_to(die) < 1 for die in dice)


def _is_in(spot: Spot, blob: Blob) -> bool:
    return blob.gap_to(spot.centre) < spot.size / 2


def _size_of(blobs: list[Blob]) -> float | None:
    return median(blob.area for blob in blobs) ** 0.5 / BLOB_EDGES if blobs else None
