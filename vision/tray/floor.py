"""The empty tray, as last seen."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.tray.blobs import filled, square
from vision.tray.thumbs import (
    DIMMED,
    EDGE,
    GRAIN,
    NEIGHBOURS,
    Thumb,
    camera_move,
    light_on,
    reach_of,
    unlikeness,
    warped,
)

UNLIKE = 100  # of `unlikeness`: something lies here
SHIFTED = 0.9  # pixels of a thumbnail; less is within its tolerance
DRIFTED = 0.3  # likewise for a camera that is known to be moving
LONGEST_JOLT = 0.25  # of the picture's shorter side
RETRY_AFTER = 3
GHOST = 2.0  # an outline this much stronger on the floor than now is of something that has gone
SMOOTH = 0.45  # of the floor's grain
SHADED, BRIGHTENED = 0.75, 1.15  # of the light on the rest
SOFT = 0.85  # of the floor's own sharpness


@dataclass(frozen=True)
class Difference:
    """A thumbnail held against the floor."""

    unlike: Array
    new_edges: Array  # contrast that the floor has not, likewise in hundredths of the slack
    lost_edges: Array  # and the reverse
    smoothed: Array  # where the floor's grain is missing: skin on wood may show in no other way
    shaded: Array  # where it is much darker, which may be a shadow or a dark hand
    brightened: Array
    is_blurred: bool


class Floor:
    """What the tray looks like with no dice and no hand in it. Where dice have always lain, it is a guess."""

    def __init__(self, first: Thumb) -> None:
        self.thumb = first
        self.guessed: Array = np.zeros(first.grey.shape, np.uint8)
        self.is_proven = False  # the first picture may have had a hand in it
        self.is_askew = False  # it has followed the camera since it was last wholly seen, so its seams may not fit
        self.seems_moved = False
        self._pause = 0  # pictures to go until it looks again for a move that it could not find
        self.former: Thumb | None = None  # before something large was taken for floor

    def is_unlit(self, thumb: Thumb) -> bool:
        """Whether the lights are out. A black tray is as dark when it is empty."""
        return thumb.is_dark and self.thumb.brightest > DIMMED * thumb.brightest

    def was_unlit(self, thumb: Thumb) -> bool:
        """Whether the floor was learnt in the dark, and the lights have come on."""
        return self.thumb.is_dark and bool(np.median(thumb.level) > DIMMED * np.median(self.thumb.level))

    def compare(self, thumb: Thumb, edge: float) -> Difference:
        return _difference(self.thumb, thumb, edge)

    def follow(self, thumb: Thumb, edge: float, hand: Array | None, *, adrift: bool) -> tuple[Difference, Array | None]:
        """The thumbnail's difference, and the camera's move if it has made one. The floor moves with it."""
        difference = self.compare(thumb, edge)
        self.seems_moved = self._has_lost_its_edges(difference, hand)
        self._pause = max(0, self._pause - 1)
        if not self.thumb.has_edges or not (adrift or (self.seems_moved and not self._pause)):
            return difference, None
        self._pause = RETRY_AFTER
        move = camera_move(self.thumb, thumb)
        if not (DRIFTED if adrift else SHIFTED) < reach_of(move, thumb.size) < LONGEST_JOLT * min(thumb.size):
            return difference, None
        moved = warped(self.thumb, move, thumb)
        after = _difference(moved, thumb, edge)
        # Corners under a hand can agree on a move that never was, so it must make the floor fit better.
        known = cv2.warpAffine(np.ones_like(self.guessed), move, thumb.size, flags=cv2.INTER_NEAREST)
        if _misfit(after, known) > (0.98 if adrift else 0.88) * _misfit(difference, known):
            return difference, None
        self.thumb = moved
        self.is_askew = True
        self.former = self.former and warped(self.former, move, thumb)
        self.guessed = cv2.warpAffine(self.guessed, move, thumb.size, flags=cv2.INTER_NEAREST, borderValue=[1])
        return after, move

    def _has_lost_its_edges(self, difference: Difference, hand: Array | None) -> bool:
        """Whether more of the floor's edges look different than a hand is likely to hide."""
        changed = cv2.max(difference.new_edges, difference.lost_edges) > UNLIKE * 0.8
        edges = self.thumb.edges
        if hand is not None and cv2.countNonZero(hand) < hand.size / 3:
            edges = cv2.subtract(edges, cv2.dilate(hand, square(5)))
        return self.thumb.has_edges and cv2.mean(changed.view(np.uint8), edges)[0] > 0.3

    def learn(self, thumb: Thumb, taken: Array, edge: float) -> None:
        """Take the thumbnail for the floor, but for the places that are `taken` by dice or hands."""
        old = light_on(thumb, self.thumb, edge).on(self.thumb)
        self.thumb = Thumb(cv2.copyTo(old, taken, thumb.pixels.copy()))
        self.guessed = cv2.bitwise_and(self.guessed, taken)

    def revert(self, thumb: Thumb, difference: Difference, edge: float) -> bool:
        """Go back to the former floor if that fits the picture far better. Says whether it did."""
        if self.former is None or thumb.outshines(self.former):
            return False  # so little shows against a dim floor that it would always seem to fit
        everywhere = np.ones_like(self.guessed)
        from_former = _difference(self.former, thumb, edge)
        if from_former.is_blurred and not difference.is_blurred:
            return False  # the picture has stayed softer than it was, and less shows against a sharper floor
        if _misfit(from_former, everywhere) > 0.7 * _misfit(difference, everywhere):
            return False
        self.thumb, self.former = self.former, None
        return True

    def ghosts(self, thumb: Thumb, hand: Array, edge: float) -> Array:
        """The parts of a seeming hand that are bare floor, which a hand in the first picture has left."""
        found = np.zeros_like(hand)
        if not self.is_proven:
            count, labels = cv2.connectedComponents(hand)
            for label in range(1, count):
                part = (labels == label).view(np.uint8)
                if _outline_in(self.thumb, part) > GHOST * _outline_in(thumb, part):
                    found |= part
        return found

    def guess(self, places: Array) -> None:
        """Paint out dice that have lain there for as long as the floor has been known."""
        self.thumb = Thumb(cv2.inpaint(self.thumb.pixels, places, 2, cv2.INPAINT_TELEA))
        self.guessed = cv2.bitwise_or(self.guessed, places)


def _difference(floor: Thumb, thumb: Thumb, edge: float) -> Difference:
    light = light_on(thumb, floor, edge)
    expected = cv2.multiply(floor.contrast, light.gain, dtype=cv2.CV_8U)
    dimmer = 1 / max(1.0, light.usual)
    new_edges = cv2.convertScaleAbs(cv2.subtract(thumb.contrast, expected) * floor.keenness, alpha=dimmer)
    lost_edges = cv2.convertScaleAbs(cv2.subtract(expected, thumb.contrast) * floor.keenness, alpha=dimmer)
    edges = floor.edges
    still_sharp = np.count_nonzero(edges & (thumb.contrast > cv2.convertScaleAbs(expected, alpha=SOFT)))
    is_blurred = floor.has_edges and int(still_sharp) < cv2.countNonZero(edges) / 4
    # The bands that the floor was learnt under would pass for its grain, and bright light burns real grain out.
    relit = Thumb(light.on(floor)).contrast if light.flickers or thumb.is_burnt else expected
    grain, usual_grain = cv2.blur(thumb.contrast, (5, 5)), cv2.blur(np.minimum(relit, EDGE), (5, 5))
    sharpness = min(1, cv2.mean(thumb.contrast)[0] / (cv2.mean(expected)[0] + 0.1))
    smoothed = (grain < cv2.convertScaleAbs(usual_grain, alpha=SMOOTH * sharpness)) & (usual_grain > GRAIN)
    shaded, brightened = light.shadows < SHADED, light.shadows > BRIGHTENED
    return Difference(unlikeness(floor, thumb, light), new_edges, lost_edges, smoothed, shaded, brightened, is_blurred)


def _outline_in(thumb: Thumb, region: Array) -> float:
    """How plainly the region's outline shows, with the tray's own grain smoothed away."""
    outline = cv2.morphologyEx(filled(region, 2), cv2.MORPH_GRADIENT, NEIGHBOURS)
    return cv2.mean(Thumb(cv2.blur(thumb.pixels, (5, 5))).contrast, outline)[0] / (cv2.mean(thumb.grey)[0] + 1)


def _misfit(difference: Difference, where: Array) -> float:
    return sum(cv2.mean(layer, where)[0] for layer in (difference.unlike, difference.new_edges, difference.lost_edges))
