"""Step 1, segment: turn a frame into a mask of floor, dice and hands, and say which dice are on the move."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reader.segmenter import Segmenter
from vision.reading import Die, Label
from vision.tray.background import Background, detail_of, log_cells, sample_of, thumbnail_of
from vision.tray.observations import Blob, Observation

CHANGE = 0.06  # in the logarithm of a cell's colour
LEARN_EVERY = 0.5  # seconds
FURNITURE = 4.0  # seconds after which a thing that has not stirred is part of the tray, as an arm on the rim is
DAWDLING = 30.0  # seconds after that for which such an arm may still have dice in its hand
LIFELESS = 0.5  # seconds for which no hand in the air keeps still
NEW_LIGHT = 1.0  # seconds of a very different light, after which the tray is learnt afresh
METERING = 0.3  # seconds between measures of such a light
FADING = 1.25  # times brighter or darker than at the last: the lamp, or the camera's exposure, has not settled
PITCH_DARK = 15  # grey levels, under which a picture holds little but noise
# In edges of a die, or their squares.
LEAST_HAND = 1.0
ISLAND = 4.0
HUDDLE = 14.0  # less than a small child's hand
LIFELESS_HUDDLE = 50.0  # thirty dice, with their shadows
RESTLESS = 1.0  # the share of a moving hand's cells that change in a second
STILL = 0.7  # the share of a blob that was a die at the last look too
NOVEL = 0.4  # the share of a blob that differs from the empty tray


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
        self._furnished_at = -np.inf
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
        view = replace(view, shift=np.zeros(2), furnished=self._background.furnished, furnished_at=self._furnished_at)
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
            view = replace(view, hand_seen_at=now)
        elif now > self._furnished_at + DAWDLING or np.count_nonzero(view.resting_arms) < ISLAND * edge**2:
            view = replace(view, handless_seconds=last.handless_seconds + now - last.now)
        self.view = view
        return view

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
        covered = np.where(last.labels == Label.FLOOR, 0, now - last.bare_at)  # a smooth palm comes without a stir
        is_furniture = (is_clear > 0) & (np.minimum(rested, covered) > FURNITURE)
        is_calm = last.is_shaken | ((rested > LEARN_EVERY) & (not last.has_hand))
        is_bare = (is_clear > 0) & is_calm & (cv2.dilate(last.labels, np.ones((5, 5))) == Label.FLOOR)
        self._background.learn(self._thumbnail, is_bare, is_furniture)
        self._stirred_at[is_furniture] = now
        if is_furniture.any():
            self._furnished_at = now
        return self._furnished_at == now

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
