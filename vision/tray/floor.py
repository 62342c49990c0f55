"""The empty tray, as last seen."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.tray.thumbs import NEIGHBOURS, Thumb, camera_move, light_on, reach_of, relit, unlikeness, warped

UNLIKE = 100  # of `unlikeness`: something lies here
SHIFTED = 0.6  # pixels of a thumbnail; less is within its tolerance
DRIFTED = 0.15  # likewise for a camera that is known to be moving
GHOST = 0.6  # an outline this much fainter now than on the floor is of something that has gone


class Floor:
    """What the tray looks like with no dice and no hand in it. Where dice have always lain, it is a guess."""

    def __init__(self, first: Thumb) -> None:
        self.thumb = first
        self.guessed = np.zeros(first.grey.shape, np.uint8)

    def unlikeness(self, thumb: Thumb, edge: float) -> Array:
        return unlikeness(self.thumb, thumb, light_on(thumb, self.thumb, edge))

    def follow(self, thumb: Thumb, edge: float, *, adrift: bool) -> tuple[Array, Array | None]:
        """The thumbnail's unlikeness, and the camera's move if it has made one. The floor moves with it."""
        unlike = self.unlikeness(thumb, edge)
        move = camera_move(self.thumb, thumb)
        if move is None or reach_of(move, thumb.size) < (DRIFTED if adrift else SHIFTED):
            return unlike, None
        moved = warped(self.thumb, move, thumb)
        after = unlikeness(moved, thumb, light_on(thumb, moved, edge))
        # Corners under a hand can agree on a move that never was, so it must make the floor fit better.
        if cv2.sumElems(after)[0] > (1.03 if adrift else 0.97) * cv2.sumElems(unlike)[0]:
            return unlike, None
        self.thumb = moved
        self.guessed = cv2.warpAffine(self.guessed, move, thumb.size, flags=cv2.INTER_NEAREST)
        return after, move

    def learn(self, thumb: Thumb, taken: Array, edge: float) -> None:
        """Take the thumbnail for the floor, but for the places that are `taken` by dice or hands."""
        old = relit(self.thumb, light_on(thumb, self.thumb, edge))
        self.thumb = Thumb(cv2.copyTo(old, taken, thumb.pixels.copy()))
        self.guessed = cv2.bitwise_and(self.guessed, taken)

    def guess(self, places: Array) -> None:
        """Paint out dice that have lain there for as long as the floor has been known."""
        self.thumb = Thumb(cv2.inpaint(self.thumb.pixels, places, 2, cv2.INPAINT_TELEA))
        self.guessed = cv2.bitwise_or(self.guessed, places)

    def is_ghost(self, thumb: Thumb, region: Array) -> bool:
        """Whether the region differs because something that was taken for floor has gone, and not because one came."""
        outline = cv2.morphologyEx(region, cv2.MORPH_GRADIENT, NEIGHBOURS)
        then, now = (_contrast(one, outline) for one in (self.thumb, thumb))
        return now < GHOST * then


def _contrast(thumb: Thumb, where: Array) -> float:
    return cv2.mean(thumb.contrast, where)[0] / (cv2.mean(thumb.grey)[0] + 1)
