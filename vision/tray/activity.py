"""Follow what goes on in the picture, frame by frame, and write it into the history of each place."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Die
from vision.tray.blobs import WALL, Blob, Blobs, filled, is_thick, outlines_at_rim, sort_blobs, square, sweep_in
from vision.tray.floor import UNLIKE, Floor
from vision.tray.history import NEVER, History, Place, Roll, Visit, Window, most_since
from vision.tray.thumbs import DIMMED, GRAIN, Thumb, light_on, same_hue, unlikeness, warped, without_specks
from vision.tray.trails import Glimpse, Trails

# Of `Difference`'s maps.
FAINT = 55  # a white die on a white tray may be no more unlike it
CRISP = 130  # the edge of a thing has so much, and a soft shadow has not
# In edges.
CLEAR_OF_HAND = 1.0
BESIDE = 1.6  # from a die, within which a blob may be its side or its shadow
LONGEST_SHADOW = 2.2
THIN = 1.0
# In squared edges.
FAINT_HAND = 0.5  # of marks
FINGERTIP = 0.5
SMALLEST_DIE = 0.4
# How much must stir.
STIRRING = 2  # pixels
ROLLING = 0.04  # of a die's area; less is grain, or a shadow brushing it
TUMBLING = 0.25  # of a blob, to show that it is on the move itself
# Seconds.
DOUBT_EVERY = 0.2
GHOSTLY = 0.15
FAINT_HAND_STIRS = 1.0
REFOCUS = 0.15
ADRIFT = 0.5  # for so long after a move, the camera is expected to move again
ROLL_GAP = 0.4
VISIT_GAP = 0.3


class Activity:
    """What goes on in the picture, as far as thumbnails can tell. Times are seconds; dice are in a frame's pixels."""

    def __init__(self, frame: Frame, now: float, die_size: float) -> None:
        self.thumb = Thumb.of(frame)
        self.frame_shape = frame.shape
        self.zoom = self.thumb.size[0] / frame.shape[1]
        self.die_size = die_size
        self.now = now
        self.is_dark = False
        self.floor = Floor(self.thumb)
        self.stirred_at = now  # anything at all
        self.rolled_at = NEVER  # any loose thing
        self.roll = Roll()  # the latest
        self.visit = Visit()  # likewise
        self.hand_seen_at = NEVER  # or anything as large on the move
        self.camera_moved_at = NEVER
        self.changed_at = now  # the picture, if only by its grain
        self.flicker = 0.0  # how much the light changed with the last stir
        self.difference = self.floor.compare(self.thumb, self.edge)
        self.blobs = self.blobs_beside((), 0)
        self._lying: Sequence[Die] = ()
        self._cover: Array | None = None
        self._before = self.thumb  # at the last stir, so that slow movement adds up
        self._history = History(self.thumb.grey.shape, now)
        self._trails = Trails()
        self._doubted_at = NEVER
        self._blurred_at = NEVER
        self._hands_away_at = now

    @property
    def edge(self) -> float:
        """A die's edge in a thumbnail."""
        return max(2.5, self.die_size * self.zoom)

    @property
    def unlike(self) -> Array:
        return self.difference.unlike

    @property
    def calm(self) -> float:
        """For how long nothing has stirred."""
        return self.now - self.stirred_at

    @property
    def is_adrift(self) -> bool:
        return self.now - self.camera_moved_at < ADRIFT

    @property
    def has_hand(self) -> bool:
        return self._cover is not None

    @property
    def has_thin_hand(self) -> bool:
        """Whether what passes for a hand is only lines, as the walls are under a camera that has been nudged."""
        return self.blobs.hand is not None and not is_thick(self.blobs.hand, THIN * self.edge)

    @property
    def hand_share(self) -> float:
        return 0 if self._cover is None else cv2.countNonZero(self._cover) / self._cover.size

    def follow(self, frame: Frame, now: float, lying: Sequence[Die]) -> Array | None:
        """Take in a frame, and the dice known to lie in it. Gives any move of the camera, as a 2 x 3 matrix."""
        self._lying = lying
        thumb, last = Thumb.of(frame), self.thumb
        earlier, self.now, self.thumb = self.now, now, thumb
        if thumb.gap_to(last) > 1:
            self.changed_at = now
        was_dark, self.is_dark = self.is_dark, self.floor.is_unlit(thumb)
        if self.is_dark:
            self._stamp(earlier)
            self._cover = np.ones_like(self.unlike)
            return None
        stir = self._stir()
        if stir is None and not was_dark and not self._doubts_the_floor():
            return None
        self._stamp(earlier)
        was_blurred = self.difference.is_blurred
        self.difference, move = self.floor.follow(thumb, self.edge, self._cover, adrift=self.is_adrift)
        if move is not None:
            self._shift(move)
            stir = self._stir()
        self._before = thumb
        if was_blurred or self.difference.is_blurred:
            self._blurred_at = now
        self.sort(self._lying)
        self._mend_floor()
        if stir is not None:
            self._note(stir)
        return None if move is None else move * (1, 1, 1 / self.zoom)

    def sort(self, dice: Iterable[Die]) -> None:
        """Tell hands from loose things, leaving out any dice that have been read."""
        self.blobs = self.blobs_beside(dice, 0.85)
        self._cover = None if self.blobs.hand is None else filled(self.blobs.hand, self.edge)

    def blobs_beside(self, dice: Iterable[Die], radius: float) -> Blobs:
        """What differs from the floor, further than `radius` edges from these dice, and has an edge of its own."""
        crisp = self.difference.new_edges > CRISP
        # On grainy wood a hand adds no edges. But where it is brighter, a shadow taken for floor may have left.
        solid = crisp | ~self.difference.brightened if self.floor.is_proven else crisp
        return sort_blobs(self._differs() & ~self.discs(dice, radius), crisp, solid, self.edge)

    def learn_floor(self, dice: Sequence[Die], *, wholly: bool) -> None:
        """All but these dice is floor from now on: `wholly`, or only where it looks like floor already."""
        self._stamp(self.now)
        taken = self.discs(dice, 1.3)
        if not wholly:
            marks = without_specks((self.difference.new_edges > UNLIKE).view(np.uint8)) & self._differs()
            unsure: Array = marks | self.difference.shaded
            taken = cv2.bitwise_or(taken, cv2.dilate(unsure, square(1.5 * self.edge)))
        elif self.has_hand or self.difference.is_blurred:
            self.floor.former = self.floor.thumb
        else:
            taken |= self._differs() & self.discs(dice, LONGEST_SHADOW)
        self.floor.is_proven = True
        self.floor.is_askew = False
        self.floor.learn(self.thumb, taken, self.edge)
        self._compare_again()

    def guess_floor(self, dice: Iterable[Die]) -> None:
        self.floor.guess(self.discs(dice, 1.1))
        self._compare_again()

    def place(self, die: Die) -> Place:
        core = self._window(die, 0.25)
        unlike = self.unlike[core]
        covered = self._cover is not None and 2 * cv2.countNonZero(self._cover[core]) >= unlike.size
        shaded = bool(self.difference.shaded[core].any())
        marks = (unlike > FAINT) | (self.difference.new_edges[core] > UNLIKE)
        bare = not covered and not shaded and int(np.count_nonzero(marks)) < 0.15 * unlike.size
        return Place(
            stands_out=int(np.count_nonzero(unlike > UNLIKE)) >= 0.4 * unlike.size,
            bare=bare,
            covered=covered,
            shaded=shaded,
            guessed=bool(self.floor.guessed[core].any()),
            bare_at=self.now if bare else most_since(self._history.bare[core], 0.7),
            covered_at=self.now if covered else most_since(self._history.covered[core]),
            tumbled_at=most_since(self._history.tumbled[core]),
            stirred_at=float(self._history.stirred[self._window(die, 0.45)].max()),
        )

    def shows_only(self, dice: Iterable[Die]) -> bool:
        """Whether only these dice, and not even the faint edges of another, set the picture apart from the floor."""
        if self.difference.is_blurred:
            return False
        marks = without_specks((self.difference.new_edges > UNLIKE).view(np.uint8)) & ~self.discs(dice, 1.5)
        return int(marks[2:-2, 2:-2].sum()) < 0.15 * self.edge**2

    def faint_hand(self, dice: Sequence[Die]) -> Array:
        """A mask of what may be a hand, though it shows only as an outline. It must have stirred lately."""
        if not self.floor.is_proven or self.is_adrift:
            return np.zeros_like(self.unlike)
        stirred = (self._history.stirred > self.now - FAINT_HAND_STIRS).view(np.uint8)
        marks = self._differs()
        if self.has_hand:  # part of one shows, so the rest is worth looking for harder
            marks |= without_specks((self.unlike > FAINT).view(np.uint8))
        marks &= cv2.dilate(stirred, square(self.edge)) & ~self.discs(dice, 1.1)
        marks &= ~self.difference.brightened | (self.difference.new_edges > CRISP)
        outlines = outlines_at_rim(marks, self.edge)
        # The shadows of a few dice by the wall join up too, but a hand reaches further from them.
        beyond = outlines & marks & ~self.discs(dice, LONGEST_SHADOW)
        return outlines if np.count_nonzero(beyond) > FAINT_HAND * self.edge**2 else np.zeros_like(outlines)

    def hold(self, die: Die) -> None:
        """A hand is on this die, so however it leaves, the die has not rolled there."""
        self._history.covered[self._window(die, 0.5)] = self.now

    def is_touched(self, die: Die) -> bool:
        """Whether a hand lies against the die."""
        hand = self.blobs.hand
        if hand is None or int((hand & self.discs([die], 1.15)).sum()) < 0.15 * self.edge**2:
            return False
        # Until the floor is proven, what does not move may be only where a hand or its shadow was at first.
        near = (hand & self.discs([die], 3) & ~self.discs([die], 1.2)).view(bool)
        return self.floor.is_proven or int((self._history.stirred[near] > self.now - GHOSTLY).sum()) > self.edge

    def is_at_a_fingertip(self, die: Die) -> bool:
        """Whether something too small for a hand reaches over the rim to the die, and is not its shadow."""
        near = self.discs([die], 1.3)
        came_with_it = self.blobs_stirred(self.place(die).stirred_at - VISIT_GAP, self.now)
        tips = [blob for blob in came_with_it if blob.rim_gap < WALL and blob.area > FINGERTIP]
        return any(blob.share(near) > 0 and not self._has_floors_hue(blob) for blob in tips)

    def travelled_at(self, die: Die, others: Sequence[Die]) -> float | None:
        """When the die was last seen on its way. None if it does not show as a thing by itself, so nobody can tell."""
        centre, *taken = (np.array([each.x, each.y]) * self.zoom - 0.5 for each in (die, *others))
        for blob in self.blobs_beside((), 0).loose:
            lying = Glimpse.of(blob, self.thumb, self.now)
            is_alone = not any(lying.pixels_about(place, self.edge / 4) for place in taken)
            if is_alone and lying.pixels_about(centre, self.edge / 2) > SMALLEST_DIE * self.edge**2:
                return self._trails.travelled_at(lying, centre, taken, self.edge)
        return None

    def blobs_stirred(self, after: float, until: float) -> list[Blob]:
        """The loose things that were last stirred between these times."""
        return [blob for blob in self.blobs.loose if after < self._history.stirred[blob.window].max() <= until]

    def discs(self, dice: Iterable[Die], radius: float) -> Array:
        """A mask of the dice; `radius` is in edges."""
        mask = np.zeros_like(self.unlike)
        for die in dice:
            centre = round(die.x * self.zoom - 0.5), round(die.y * self.zoom - 0.5)
            cv2.circle(mask, centre, max(2, round(radius * die.size * self.zoom)), [1], -1)
        return mask

    def _window(self, die: Die, radius: float) -> Window:
        reach = max(1, round(radius * die.size * self.zoom))
        rows, columns = self.unlike.shape[:2]
        x = min(max(int(die.x * self.zoom), 0), columns - 1)
        y = min(max(int(die.y * self.zoom), 0), rows - 1)
        return slice(max(0, y - reach), y + reach + 1), slice(max(0, x - reach), x + reach + 1)

    def _has_floors_hue(self, blob: Blob) -> bool:
        return same_hue(blob.colour_in(self.thumb.pixels), blob.colour_in(self.floor.thumb.pixels))

    def _differs(self) -> Array:
        difference = self.difference
        differs = (difference.unlike > UNLIKE) | (difference.new_edges > CRISP)
        if not difference.is_blurred:
            differs |= difference.smoothed
        if self.floor.is_askew:
            differs &= self.floor.thumb.seams == 0
        return without_specks(differs.view(np.uint8))

    def _stir(self) -> Array | None:
        """Where things have moved since the last stir, if anywhere."""
        if self._before.gap_to(self.thumb) <= GRAIN:
            return None
        light = light_on(self.thumb, self._before, self.edge)
        if light.usual > 1 / DIMMED:
            unlike = unlikeness(self._before, self.thumb, light)
        else:  # next to nothing shows against a far brighter picture, such as that of a white sheet
            unlike = unlikeness(self.thumb, self._before, light_on(self._before, self.thumb, self.edge))
        stir = without_specks((unlike > UNLIKE).view(np.uint8)).view(bool)
        if np.count_nonzero(stir) < STIRRING:
            return None
        self.flicker = light.banding + abs(light.usual - 1)
        return stir

    def _stamp(self, moment: float) -> None:
        """Record that the last sorting held until this moment. A hand may have stayed until just before now."""
        bare = self.unlike <= FAINT
        if self._cover is None:
            self._hands_away_at = moment
        else:
            covered = self._cover.view(bool)
            bare &= ~covered
            self._history.covered[covered] = self.now
            self.hand_seen_at = self.now
            self.visit.lasted_to = self.now
        self._history.bare[bare] = moment

    def _note(self, stir: Array) -> None:
        self.stirred_at = self.now
        self._history.stirred[stir] = self.now
        # The whole picture stirs when the focus changes.
        sweep = None if self.now - self._blurred_at < REFOCUS else sweep_in(stir.view(np.uint8), self.edge)
        if sweep is not None:
            self._history.covered[sweep.view(bool)] = self.now
            self.hand_seen_at = self.now
        self._note_glimpses(stir)
        rolling = [blob for blob in self.blobs.loose if self._rolls(blob, stir)]
        if rolling:
            self.rolled_at = self.now
        die_sized = [blob for blob in rolling if blob.area > SMALLEST_DIE]
        tumbling = [blob for blob in die_sized if not self._was_near_hand(blob, CLEAR_OF_HAND)]
        for blob in tumbling:
            if blob.share(stir) > TUMBLING:
                self._history.tumbled[blob.window] = self.now
        if tumbling:
            if self.now - self.roll.lasted_to > ROLL_GAP:
                self.roll = Roll(self.now, self.now, self._hands_away_at)
            self.roll.lasted_to = self.now
            self.roll.tumbles += 1
            self.roll.is_handless |= not self.has_hand and sweep is None

    def _note_glimpses(self, stir: Array) -> None:
        """Whatever might be a die on the move, however near a hand."""
        if self.now - self.visit.lasted_to > VISIT_GAP:
            self.visit = Visit(self.now)
        self.visit.lasted_to = self.now
        for blob in self.blobs.loose:
            if blob.at_rim or blob.area < SMALLEST_DIE or blob.share(stir) < TUMBLING:
                continue
            self._trails.add(Glimpse.of(blob, self.thumb, self.now))
            if blob.is_compact and self.visit.glimpsed_at is None:
                self.visit.glimpsed_at = self.now

    def _rolls(self, blob: Blob, stir: Array) -> bool:
        if blob.at_rim or not blob.is_compact or blob.share(stir) * blob.area < ROLLING:
            return False
        if self.is_adrift and blob.share(self.floor.guessed) > 0.3:
            return False  # what has just come into view was taken for floor, whatever it was
        x, y = (blob.centre / self.zoom).tolist()
        is_its_side = any(math.hypot(die.x - x, die.y - y) < BESIDE * die.size for die in self._lying)
        return not is_its_side and not self._was_near_hand(blob, 0)

    def _was_near_hand(self, blob: Blob, edges: float) -> bool:
        margin = round(edges * self.edge)
        rows, columns = (slice(max(0, side.start - margin), side.stop + margin) for side in blob.window)
        is_covered = self._cover is not None and self._cover[rows, columns].any()
        return bool(is_covered or self._history.covered[rows, columns].max() == self.now)

    def _shift(self, move: Array) -> None:
        self.camera_moved_at = self.now
        self._before = warped(self._before, move, self.thumb)
        self._history.shift(move)

    def _doubts_the_floor(self) -> bool:
        """Whether to hold a still picture against the floor again, since the floor may be what is wrong."""
        floor = self.floor
        has_reason = floor.seems_moved or (self.has_hand and (floor.former is not None or not floor.is_proven))
        return has_reason and self.now - self._doubted_at >= DOUBT_EVERY

    def _mend_floor(self) -> None:
        """Something that lay still was taken for floor, and has left what looks like a hand."""
        if not self._doubts_the_floor():
            return
        self._doubted_at = self.now
        if self.floor.revert(self.thumb, self.difference, self.edge):
            self._compare_again()
        if self.blobs.hand is None:
            return
        ghosts = self.floor.ghosts(self.thumb, self.blobs.hand, self.edge)
        if cv2.countNonZero(ghosts) > self.edge**2:
            things = cv2.dilate(without_specks((self.difference.new_edges > CRISP).view(np.uint8)), square(self.edge))
            ghosts = cv2.subtract(cv2.dilate(ghosts, square(self.edge)), things)
            self.floor.learn(self.thumb, (ghosts == 0).view(np.uint8) | self.discs(self._lying, 1.3), self.edge)
            self.floor.guessed |= ghosts
            self._compare_again()

    def _compare_again(self) -> None:
        self.difference = self.floor.compare(self.thumb, self.edge)
        self.sort(self._lying)
