"""Keep, for each place in the tray, when it was last bare, last under a hand, and last stirred."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Frame
from vision.reading import Die
from vision.tray.blobs import Blob, Blobs, filled, sort_blobs
from vision.tray.floor import UNLIKE, Floor
from vision.tray.thumbs import GRAIN, Thumb, light_on, unlikeness, warped, without_specks

NEVER = -math.inf
FAINT = 55  # of `unlikeness`: a white die on a white tray may reach no more
STIRRING = 2  # pixels
CLEAR_OF_HAND = 1.0  # edges
ROLLING = 0.1  # the share of a die that must stir; less is grain, or a shadow brushing it
CRISP = 28  # grey levels of contrast, beyond the floor's, that the edge of a thing has and a soft shadow has not
GHOST_CHECK = 0.2  # seconds
ADRIFT = 0.5


@dataclass(frozen=True)
class Place:
    """What is known of the place where a die lies or lay."""

    stands_out: bool  # plainly unlike the floor
    bare: bool
    covered: bool
    guessed: bool  # the floor here has never been seen
    bare_at: float
    covered_at: float
    stirred_at: float

    @property
    def was_rolled_into(self) -> bool:
        """Whether it was seen bare after the last hand, and then something moved there."""
        return min(self.bare_at, self.stirred_at) > self.covered_at


class Activity:
    """What goes on in the picture, as far as thumbnails can tell. Times are seconds; dice are in a frame's pixels."""

    def __init__(self, frame: Frame, now: float, die_size: float) -> None:
        self.thumb = Thumb.of(frame)
        self.frame_shape = frame.shape
        self.zoom = self.thumb.size[0] / frame.shape[1]
        self.die_size = die_size
        self.now = now
        self.floor = Floor(self.thumb)
        self.stirred_at = now  # anything at all
        self.rolled_at = NEVER  # any loose thing
        self.tumbled_at = NEVER  # a thing that can only be a die: compact, and well away from hands and the rim
        self.camera_moved_at = NEVER
        self.changed_at = now  # the picture, if only by its grain
        self.flicker = 0.0  # how much the light changed with the last stir
        self.stir_spread = 0.0  # and how much of the picture's box it reached across
        shape = self.thumb.grey.shape
        self.unlike = np.zeros(shape, np.uint8)
        self.blobs = sort_blobs(self.unlike, self.edge)
        self._cover: Array | None = None
        self._before = self.thumb  # at the last stir, so that slow movement adds up
        self._bare_at = np.full(shape, now)
        self._covered_at = np.full(shape, NEVER)
        self._stirred_at = np.full(shape, NEVER)
        self._ghosts_checked_at = NEVER

    @property
    def edge(self) -> float:
        """A die's edge in a thumbnail."""
        return max(2.5, self.die_size * self.zoom)

    @property
    def has_hand(self) -> bool:
        return self._cover is not None

    @property
    def is_bare(self) -> bool:
        return bool(self.unlike.max() <= FAINT) and not self.floor.guessed.any()

    @property
    def hand_share(self) -> float:
        return 0 if self._cover is None else cv2.countNonZero(self._cover) / self._cover.size

    def follow(self, frame: Frame, now: float) -> Array | None:
        """Take in a frame. Gives the camera's move, as a 2 x 3 matrix in the frame's pixels, if it made one."""
        thumb, last = Thumb.of(frame), self.thumb
        earlier, self.now, self.thumb = self.now, now, thumb
        if thumb.gap_to(last) > 1:
            self.changed_at = now
        if thumb.is_dark:
            self._stamp(earlier)
            self._cover = np.ones_like(self.unlike)
            return None
        stir = self._stir()
        if stir is None and not self._ghost_may_show():
            return None
        self._stamp(earlier)
        self.unlike, move = self.floor.follow(thumb, self.edge, adrift=now - self.camera_moved_at < ADRIFT)
        if move is not None:
            self._shift(move)
            stir = self._stir()
        self._before = thumb
        self.sort()
        self._forget_ghosts()
        if stir is not None:
            self._note(stir)
        return None if move is None else move * (1, 1, 1 / self.zoom)

    def sort(self, dice: Iterable[Die] = ()) -> None:
        """Tell hands from loose things, leaving out any dice that have been read."""
        self.blobs = self.blobs_beside(dice, 0.85)
        self._cover = None if self.blobs.hand is None else filled(self.blobs.hand, self.edge)

    def blobs_beside(self, dice: Iterable[Die], radius: float) -> Blobs:
        """What differs from the floor, further than `radius` edges from these dice, and has an edge of its own."""
        differs = without_specks((self.unlike > UNLIKE).view(np.uint8)) & ~self.discs(dice, radius)
        blobs = sort_blobs(differs, self.edge)
        return replace(blobs, loose=[blob for blob in blobs.loose if self._is_crisp(blob)])

    def learn_floor(self, dice: Iterable[Die], *, with_hands: bool = False) -> None:
        """All but these dice and the hands is floor from now on; `with_hands`, what was taken for hands is too."""
        self._stamp(self.now)
        taken = self.discs(dice, 1.3)
        if self._cover is not None and not with_hands:
            taken |= cv2.dilate(self._cover, _square(2 * self.edge))
        self.floor.learn(self.thumb, taken, self.edge)
        self._compare_again()

    def guess_floor(self, dice: Iterable[Die]) -> None:
        self.floor.guess(self.discs(dice, 1.1))
        self._compare_again()

    def place(self, die: Die) -> Place:
        core = self._window(die, 0.25)
        unlike = self.unlike[core]
        covered = self._cover is not None and bool(self._cover[core].mean() >= 0.5)
        bare = not covered and bool(np.mean(unlike > FAINT) < 0.15)
        return Place(
            stands_out=bool(np.mean(unlike > UNLIKE) >= 0.4),
            bare=bare,
            covered=covered,
            guessed=bool(self.floor.guessed[core].any()),
            bare_at=self.now if bare else _rank(self._bare_at[core], 0.3),
            covered_at=self.now if covered else _rank(self._covered_at[core], 0.5),
            stirred_at=float(self._stirred_at[self._window(die, 0.45)].max()),
        )

    def is_touched(self, die: Die) -> bool:
        hand = self.blobs.hand
        return hand is not None and np.count_nonzero(hand & self.discs([die], 1.15)) > 0.15 * self.edge**2

    def still_blobs(self, since: float, after: float) -> list[Blob]:
        """The loose things that were last stirred between these times."""
        return [blob for blob in self.blobs.loose if after < self._stirred_at[blob.window].max() <= since + 1e-3]

    def discs(self, dice: Iterable[Die], radius: float) -> Array:
        """A mask of the dice; `radius` is in edges."""
        mask = np.zeros_like(self.unlike)
        for die in dice:
            centre = round(die.x * self.zoom - 0.5), round(die.y * self.zoom - 0.5)
            cv2.circle(mask, centre, max(2, round(radius * die.size * self.zoom)), [1], -1)
        return mask

    def _window(self, die: Die, radius: float) -> tuple[slice, slice]:
        reach = max(1, round(radius * die.size * self.zoom))
        rows, columns = self.unlike.shape
        x = min(max(int(die.x * self.zoom), 0), columns - 1)
        y = min(max(int(die.y * self.zoom), 0), rows - 1)
        return slice(max(0, y - reach), y + reach + 1), slice(max(0, x - reach), x + reach + 1)

    def _is_crisp(self, blob: Blob) -> bool:
        added = cv2.subtract(self.thumb.contrast[blob.window], self.floor.thumb.contrast[blob.window])
        return bool(np.mean(added > CRISP * min(1, self.thumb.grey.mean() / 60)) > 0.1)

    def _stir(self) -> Array | None:
        """Where things have moved since the last stir, if anywhere."""
        if self._before.gap_to(self.thumb) <= GRAIN:
            return None
        light = light_on(self.thumb, self._before, self.edge)
        stir = without_specks((unlikeness(self._before, self.thumb, light) > UNLIKE).view(np.uint8)).view(bool)
        if np.count_nonzero(stir) < STIRRING and not self._before.is_dark:
            return None
        self.flicker = float(np.ptp(light[:, ::4, 1].mean(axis=1)) + abs(light.mean() - 1))
        return stir

    def _stamp(self, moment: float) -> None:
        """Record that the last sorting held until this moment."""
        bare = self.unlike <= FAINT
        if self._cover is not None:
            covered = self._cover.view(bool)
            bare &= ~covered
            self._covered_at[covered] = moment
        self._bare_at[bare] = moment

    def _note(self, stir: Array) -> None:
        self.stirred_at = self.now
        self._stirred_at[stir] = self.now
        _, _, width, height = cv2.boundingRect(stir.view(np.uint8))
        self.stir_spread = width * height / stir.size
        rolling = [blob for blob in self.blobs.loose if self._rolls(blob, stir)]
        rolling = [blob for blob in rolling if blob.is_compact and not self._is_near_hand(blob, 0)]
        if rolling:
            self.rolled_at = self.now
        if any(blob.area > 0.4 and not blob.at_rim and not self._is_near_hand(blob, CLEAR_OF_HAND) for blob in rolling):
            self.tumbled_at = self.now

    def _rolls(self, blob: Blob, stir: Array) -> bool:
        return bool(np.count_nonzero(stir[blob.window]) >= max(STIRRING, ROLLING * self.edge**2))

    def _is_near_hand(self, blob: Blob, edges: float) -> bool:
        if self._cover is None:
            return False
        margin = round(edges * self.edge)
        rows, columns = (slice(max(0, side.start - margin), side.stop + margin) for side in blob.window)
        return bool(self._cover[rows, columns].any())

    def _shift(self, move: Array) -> None:
        size = self.thumb.size
        self.camera_moved_at = self.now
        self._before = warped(self._before, move, self.thumb)
        for times in (self._bare_at, self._covered_at, self._stirred_at):
            times[:] = cv2.warpAffine(times, move, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    def _ghost_may_show(self) -> bool:
        return self.has_hand and self.now - self._ghosts_checked_at >= GHOST_CHECK

    def _forget_ghosts(self) -> None:
        """An arm that lay still was taken for floor, and has left what looks like an arm."""
        hand = self.blobs.hand
        if hand is None or not self._ghost_may_show():
            return
        self._ghosts_checked_at = self.now
        count, labels = cv2.connectedComponents(hand)
        for label in range(1, count):
            part = (labels == label).view(np.uint8)
            if self.floor.is_ghost(self.thumb, part):
                self.floor.learn(self.thumb, 1 - cv2.dilate(filled(part, self.edge), _square(self.edge)), self.edge)
                self._compare_again()

    def _compare_again(self) -> None:
        self.unlike = self.floor.unlikeness(self.thumb, self.edge)
        self.sort()


def _square(side: float) -> Array:
    return np.ones((int(side) | 1,) * 2, np.uint8)


def _rank(times: Array, share: float) -> float:
    return float(np.sort(times, axis=None)[int(times.size * share)])
