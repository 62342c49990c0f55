"""Notice that something has landed and led to no verdict, and name the likeliest cause."""

import numpy as np

from vision.reading import Concern
from vision.tray.observer import Observation
from vision.tray.tracks import ROLL, Age, Tracker, TrackState
from vision.tray.verdict import PATIENCE, SECOND_HANDFUL

UNREST = 1.0  # seconds without a roll that end a spell of rolling


class MissDetector:
    """Gives each roll, and each die that stays unread, one concern at most."""

    def __init__(self, now: float) -> None:
        self._began_at = now
        self._answered_at = now
        self._is_restless = False  # the table has heard that something keeps rolling

    def answer(self, now: float) -> None:
        """All that has landed until now has been spoken of, or need not be."""
        self._answered_at = now

    def concern(self, view: Observation, tracker: Tracker, due: int | None) -> Concern | None:
        now = view.now
        if self._answered_at == self._began_at and SECOND_HANDFUL < now - self._began_at < PATIENCE + UNREST:
            lying = [track for track in tracker.of_age(Age.OLD) if not track.was_moved]
            if len(lying) == due and not tracker.glimpses:
                return Concern.LYING
        if self._is_restless:
            self._answered_at = now
            self._is_restless = now - tracker.rolled_at < UNREST
        if any(self._answered_at < blob.showed_at < now - SECOND_HANDFUL for blob in tracker.strangers):
            return Concern.UNREAD
        signs = {tracker.lost_at, *tracker.strays}
        times = sorted(time for time in signs if time > self._answered_at)
        if not times or now - times[0] < PATIENCE:
            return None
        if max(*np.diff([*times, now]), now - tracker.rolled_at) < UNREST:
            self._is_restless = True
            return Concern.SHAKEN if view.is_shaken else Concern.ROLLING
        times = [time for time in times if time < times[0] + UNREST]
        self._answered_at = times[-1]
        were_dice = len(times) > 1 or tracker.lost_at in times  # one stray may be a flaw in the mask
        if not were_dice or _were_old_dice(tracker, times[0]):
            return None
        return Concern.HAND if view.has_hand else Concern.MISSED


def _were_old_dice(tracker: Tracker, began_at: float) -> bool:
    """A hand that takes old dice up sets some rolling."""
    return any(
        track.was_moved or (track.state is TrackState.GONE and track.seen_at - ROLL < began_at < track.gone_at + ROLL)
        for track in tracker.tracks
        if track.age is Age.OLD
    )
