"""Step 1, segment: turn a frame into a mask of floor, dice and hands, and say which dice are on the move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.segmenter import Segmenter
from vision.reading import Die, Label
from vision.tray.background import LOGARITHMS, Background, detail_of, is_in_both, log_cells, sample_of, thumbnail_of

CHANGE = 0.06  # in the logarithm of a cell's colour
LEARN_EVERY = 0.5  # seconds
FURNITURE = 4.0  # seconds after which a thing that has not stirred is part of the tray, as an arm on the rim is
LIFELESS = 0.5  # seconds for which no hand in the air keeps still
NEW_LIGHT = 1.0  # seconds of a very different light, after which the tray is learnt afresh
METERING = 0.3  # seconds between measures of such a light
FADING = 1.25  # times brighter or darker than at the last: the lamp, or the camera's exposure, has not settled
PITCH_DARK = 15  # grey levels, under which a picture holds little but noise
# In edges of a die, or their squares.
FINGERTIP = 0.8  # a blob so near a hand may be part of it
LEAST_HAND = 1.0
ISLAND = 4.0
HUDDLE = 14.0  # less than a small child's hand
LIFELESS_HUDDLE = 50.0  # thirty dice, with their shadows
RESTLESS = 1.0  # the share of a moving hand's cells that change in a second
STILL = 0.7  # the share of a blob that was a die at the last look too
NOVEL = 0.4  # the share of a blob that differs from the empty tray


@dataclass(frozen=True)
class Blob:
    """One or more dice that the mask shows as a single patch."""

    points: Array  # the middle of each of its cells, in the frame's pixels
    cell_area: float
    is_still: bool
    hand_gap: float  # in edges, from its middle to where a hand is or has just been
    stirred_at: float  # when its picture last changed, as that of a die that spins on the spot does
    showed_at: float
    is_novel: bool  # it is not in the picture of the empty tray, as a knot in the wood is

    @property
    def area(self) -> float:
        return len(self.points) * self.cell_area

    @property
    def is_at_rest(self) -> bool:
        """Whether it lies still, and is not part of a hand."""
        return self.is_still and self.hand_gap > FINGERTIP

    @cached_property
    def breadth(self) -> float:
        """Its width the narrowest way, in the frame's pixels."""
        return float(min(cv2.minAreaRect(self.points.astype(np.float32))[1]) + self.cell_area**0.5)

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.points.mean(axis=0))

    def gap_to(self, place: Array) -> float:
        """From its nearest cell, in the frame's pixels."""
        return float(np.linalg.norm(self.points - place, axis=1).min())


@dataclass(frozen=True)
class Observation:
    """One frame, and what the mask makes of it."""

    frame: Frame
    sample: Frame
    thumbnail: Frame
    now: float
    labels: Array
    blobs: list[Blob]
    has_hand: bool
    shift: Array  # how far the camera has moved the picture since the last view, in the frame's pixels
    changed_at: float  # when the picture last changed
    die_since: Array  # when each cell first showed a die, if it has not been bare since; otherwise infinity
    bare_at: Array  # when each cell that is not floor last was
    furnished: Array  # the cells in which something that has lain still is taken for floor
    floor: Frame  # a thumbnail of the empty tray
    opened_at: float  # when that was taken from one whole frame: the first, or the first in a new light
    islands: Array  # the cells that look like a hand, but have no arm and so are labelled as dice
    shaken_at: float = -np.inf  # when the camera last moved
    hand_seen_at: float = -np.inf
    is_hand_moving: bool = False
    hand_seconds: float = 0.0  # a clock that runs only while a hand moves
    handless_seconds: float = 0.0  # one that runs only while none is in the picture
    is_repeat: bool = False  # the very same picture as the last view's

    @cached_property
    def cell(self) -> Array:
        """The width and height of a cell of the mask, in the frame's pixels."""
        return np.asarray(np.divide(self.frame.shape[1::-1], self.labels.shape[::-1]))

    @property
    def is_shaken(self) -> bool:
        """Whether the camera is on the move, so that the picture of the empty tray lags behind."""
        return self.now - self.shaken_at < LEARN_EVERY

    def share(self, label: Label, die: Die, reach: float = 0.5) -> float:
        """How much has this label, of the square that reaches so many edges from a die's middle."""
        square = self.labels[self._square(die, reach)]
        return float(np.count_nonzero(square == label) / max(square.size, 1))

    def points_of(self, cells: Array) -> Array:
        """The middle of each cell that is true, in the frame's pixels."""
        return np.asarray((np.argwhere(cells)[:, ::-1] + 0.5) * self.cell)

    def colours_at(self, points: Array, thumbnail: Frame) -> Array:
        """In logarithms."""
        x, y = (points * thumbnail.shape[1::-1] / self.frame.shape[1::-1]).astype(int).T
        return np.asarray(LOGARITHMS[thumbnail[y, x]])

    def colour_of(self, blob: Blob) -> Array:
        return np.asarray(np.median(self.colours_at(blob.points, self.thumbnail), axis=0))

    def skin_beside(self, die: Die, reach: float, dice: Sequence[Die]) -> float:
        """The squared edges of island within reach of a die, where none of these dice has been read."""
        points = self.points_of(self.islands)
        gaps = np.array([np.linalg.norm(points - (one.x, one.y), axis=1) for one in (die, *dice)]) / die.size
        cells = np.count_nonzero((gaps[0] < reach) & (gaps > 1).all(axis=0))
        return float(cells * self.cell.prod() / die.size**2)

    def could_hide_a_die(self, beside: Die, reach: float, since: float) -> bool:
        """Whether a hand has covered room enough for one all this time, within so many edges of a die."""
        square = self._square(beside, reach)
        unseen = (self.labels[square] == Label.HAND) & (self.bare_at[square] < since)
        return bool(np.count_nonzero(unseen) * self.cell.prod() > beside.size**2)

    def has_hand_within(self, pixels: float, blob: Blob) -> bool:
        """Of its middle, in this very picture."""
        points = self.points_of(self.labels == Label.HAND)
        return bool((np.linalg.norm(points - blob.centre, axis=1) < pixels).any())

    def margin(self, blob: Blob) -> float:
        """From its middle to the nearest edge of the picture, in pixels."""
        return float(min(*blob.centre, *(self.frame.shape[1::-1] - blob.centre)))

    def is_furnished(self, die: Die) -> bool:
        return bool(self.furnished[self._square(die, 0.5)].any())

    def is_a_mark(self, die: Die) -> bool:
        """A knot in the wood can pass for a 1. A camera that moves takes things for floor too soon to tell."""
        zoom = np.divide(self.thumbnail.shape[1::-1], self.frame.shape[1::-1])
        middle = (np.array([die.x, die.y]) + 0.5) * zoom - 0.5
        side = max(5, round(die.size * zoom.mean()))
        return not self.is_shaken and is_in_both(self.thumbnail, self.floor, middle, side)

    def first_showed(self, die: Die) -> float:
        """When most of a die was first in the mask, if only between fingers."""
        times = self.die_since[self._square(die, 0.4)]
        return min(self.now, float(np.sort(times, axis=None)[times.size // 2])) if times.size else self.now

    def last_bare(self, die: Die) -> float:
        """When most of a die's place was last seen to be floor."""
        times = self.bare_at[self._square(die, 0.4)]
        return float(np.sort(times, axis=None)[times.size // 3]) if times.size else -np.inf

    def _square(self, die: Die, reach: float) -> tuple[slice, slice]:
        width, height = self.cell.tolist()
        left, right = (max(0, round((die.x + side * reach * die.size) / width)) for side in (-1, 1))
        top, bottom = (max(0, round((die.y + side * reach * die.size) / height)) for side in (-1, 1))
        return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))


class Observer:
    """Makes a view of each frame. The net runs only when the picture has changed."""

    def __init__(self, frame: Frame, now: float) -> None:
        self._segmenter = Segmenter()
        sample = sample_of(frame)
        self._thumbnail = thumbnail_of(sample)
        self._background = Background(self._thumbnail)
        self._cells = log_cells(self._thumbnail)  # as they were when the net last ran
        self._stirred_at = np.full(self._cells.shape[:2], now, float)
        self._opened_at = self._lit_at = now
        self._brightness = 0.0  # of a light that is not the background's
        self._metered_at = now
        self._learnt_at = now
        labels = self._segmenter.labels(self._thumbnail, self._thumbnail)
        never = np.full(labels.shape, np.inf)
        nowhere = np.zeros(labels.shape, bool)
        self.view = Observation(
            frame=frame,
            sample=sample,
            thumbnail=self._thumbnail,
            now=now,
            labels=labels,
            blobs=[],
            has_hand=False,
            shift=np.zeros(2),
            changed_at=now,
            die_since=never,
            bare_at=-never,
            furnished=nowhere,
            floor=self._thumbnail,
            opened_at=now,
            islands=nowhere,
        )

    def observe(self, frame: Frame, now: float, die_size: float, dice: Sequence[Die]) -> Observation:
        """`dice` are those known to be lying in the tray, which never become part of it."""
        last = self.view
        sample = last.sample if frame is last.frame else sample_of(frame)
        thumbnail = thumbnail_of(sample)
        is_repeat = np.array_equal(thumbnail, self._thumbnail)
        edge = die_size / float(last.cell.mean())  # in cells
        cells = log_cells(thumbnail)
        changed = _changed(cells - self._cells)
        if has_changed := np.count_nonzero(changed) > 1:
            self._stirred_at[changed] = now
        has_learnt = self._learn(now, dice)
        self._thumbnail = thumbnail
        view = replace(last, frame=frame, sample=sample, thumbnail=thumbnail, now=now, is_repeat=is_repeat)
        view = replace(view, shift=np.zeros(2), furnished=self._background.furnished)
        if not self._is_lit(thumbnail, now):
            view = replace(view, labels=np.full_like(last.labels, Label.HAND), changed_at=now)
        elif has_changed or has_learnt or self._is_outdated(last, edge, now):
            self._cells = cells
            self._background.uncover(thumbnail, cells)
            shift = self._background.stabilise(thumbnail, cells) * view.cell
            labels = self._segmenter.labels(thumbnail, self._background.thumbnail)
            if (hand := labels == Label.HAND).any():
                labels[hand & self._background.shows_through(cells)] = Label.FLOOR
            islands = self._islands(labels, edge, now)
            labels[islands] = Label.DIE
            die_since = np.where(labels == Label.DIE, np.minimum(last.die_since, now), last.die_since)
            die_since[labels == Label.FLOOR] = np.inf
            bare_at = np.where(last.labels == Label.FLOOR, last.now, last.bare_at)
            view = replace(view, labels=labels, islands=islands, die_since=die_since, bare_at=bare_at)
            view = replace(view, shift=shift, changed_at=now, floor=self._background.floor, opened_at=self._opened_at)
            if shift.any():
                view = replace(view, shaken_at=now)
        if view.changed_at >= last.now:  # blobs that moved at the last look may be still at this one
            view = self._with_blobs(view, last, edge)
        if view.has_hand:
            self.view = replace(view, hand_seen_at=now)
        else:
            self.view = replace(view, handless_seconds=last.handless_seconds + now - last.now)
        return self.view

    def _learn(self, now: float, dice: Sequence[Die]) -> bool:
        """Learn the floor where it is bare and calm, or at every look while the camera moves.

        Says whether anything else has become floor.
        """
        last = self.view
        if (now - self._learnt_at < LEARN_EVERY and not last.is_shaken) or self._lit_at < last.now:
            return False
        self._learnt_at = now
        is_clear = np.ones_like(last.labels)
        for die in dice:
            middle = (np.array([die.x, die.y]) / last.cell).astype(int).tolist()
            cv2.circle(is_clear, middle, int(1.3 * die.size / last.cell.mean()) + 1, [0], -1)
        rested = now - cv2.dilate(self._stirred_at, np.ones((3, 3)))
        is_furniture = (is_clear > 0) & (last.labels != Label.FLOOR) & (rested > FURNITURE)
        is_calm = last.is_shaken | ((rested > LEARN_EVERY) & (not last.has_hand))
        is_bare = (is_clear > 0) & is_calm & (cv2.dilate(last.labels, np.ones((5, 5))) == Label.FLOOR)
        self._background.learn(self._thumbnail, is_bare, is_furniture)
        self._stirred_at[is_furniture] = now
        return bool(is_furniture.any())

    def _with_blobs(self, view: Observation, last: Observation, edge: float) -> Observation:
        hand, was_hand = view.labels == Label.HAND, last.labels == Label.HAND
        area, seconds = np.count_nonzero(hand), view.now - last.now
        has_hand = bool(area > LEAST_HAND * edge**2)
        is_moving = has_hand and np.count_nonzero(hand != was_hand) > RESTLESS * area * seconds
        blobs = self._blobs(view, last, hand | was_hand, edge)
        hand_seconds = last.hand_seconds + is_moving * seconds
        return replace(view, blobs=blobs, has_hand=has_hand, is_hand_moving=bool(is_moving), hand_seconds=hand_seconds)

    def _blobs(self, view: Observation, last: Observation, hand: Array, edge: float) -> list[Blob]:
        is_die = view.labels == Label.DIE
        if not is_die.any():
            return []
        hand_gaps = np.minimum(cv2.distanceTransform((~hand).view(np.uint8), cv2.DIST_L2, 3) / edge, hand.size)
        count, numbers = cv2.connectedComponents(is_die.view(np.uint8))
        rows, columns = np.nonzero(is_die)
        novel = _changed(self._cells - log_cells(self._background.thumbnail))
        owners, cell_area, blobs = numbers[rows, columns], float(view.cell.prod()), []
        for number in range(1, count):
            is_its = owners == number
            y, x = rows[is_its], columns[is_its]
            if (cells := len(x)) > 1:
                blob = Blob(
                    points=(np.column_stack([x, y]) + 0.5) * view.cell,
                    cell_area=cell_area,
                    is_still=bool(np.count_nonzero(last.labels[y, x] == Label.DIE) / cells >= STILL),
                    hand_gap=float(hand_gaps[y, x].sum() / cells),
                    stirred_at=float(np.sort(self._stirred_at[y, x])[cells * 4 // 5]),
                    showed_at=float(np.sort(view.die_since[y, x])[cells // 2]),
                    is_novel=bool(np.count_nonzero(novel[y, x]) / cells > NOVEL),
                )
                blobs.append(blob)
        return blobs

    def _is_outdated(self, last: Observation, edge: float, now: float) -> bool:
        """Whether the same picture would now get another mask: the light is back, or a hand has proved lifeless."""
        return bool(last.labels.all() or (last.has_hand and self._islands(last.labels, edge, now).any()))

    def _islands(self, labels: Array, edge: float, now: float) -> Array:
        """An arm comes from outside the picture, so a small or lifeless hand in the middle of it is really dice."""
        hand = np.asarray(labels == Label.HAND)
        if not hand.any():
            return hand
        _, numbers, boxes, _ = cv2.connectedComponentsWithStats(hand.view(np.uint8))
        is_inside = np.all((boxes[:, :2] > 0) & (boxes[:, :2] + boxes[:, 2:4] < labels.shape[::-1]), axis=1)
        is_compact = boxes[:, cv2.CC_STAT_AREA] > 0.45 * boxes[:, 2:4].max(axis=1) ** 2
        areas = boxes[:, cv2.CC_STAT_AREA] / edge**2
        is_lifeless = np.count_nonzero(self._stirred_at[hand] > now - LIFELESS) < 0.05 * np.count_nonzero(hand)
        is_a_huddle = is_inside[1:].all() and areas[1:].sum() < (LIFELESS_HUDDLE if is_lifeless else HUDDLE)
        is_island = is_inside & (is_a_huddle | (is_compact & (areas < ISLAND)))
        is_island[0] = False
        return np.asarray(is_island[numbers])

    def _is_lit(self, thumbnail: Frame, now: float) -> bool:
        if self._background.is_lit_like(thumbnail):
            self._lit_at = now
        elif self._has_new_light(thumbnail, now):
            self._background = Background(thumbnail)
            self._opened_at = self._lit_at = now
        return self._lit_at == now

    def _has_new_light(self, thumbnail: Frame, now: float) -> bool:
        """A tray that is learnt while a lamp comes up would be a poor likeness a moment later."""
        if now - self._metered_at < METERING:
            return False
        before, self._brightness = self._brightness, float(thumbnail.mean())
        self._metered_at = now
        is_steady = before / FADING < self._brightness < before * FADING
        return is_steady and now - self._lit_at > NEW_LIGHT and bool(thumbnail.max() > PITCH_DARK)


def _changed(difference: Array) -> Array:
    """Whether each cell has changed, and by more than the light round it has."""
    change = np.minimum(np.abs(difference), np.abs(detail_of(difference)))
    return np.asarray(cv2.inRange(change, np.zeros(3), np.full(3, CHANGE)) == 0)
