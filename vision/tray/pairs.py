"""The odds that a die which has just come to rest is a given old one, moved, against its having been thrown.

A thrown die shows any face, and lands anywhere. A die that is slid or carried keeps its face and colour. A die that is
knocked keeps its colour, stays near, and may turn over.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from vision.arrays import Array
from vision.tray.appearances import count_goes
from vision.tray.tracks import AWAY, ROLL, Track, TrackState

# The odds of each fate for an old die that is missing, against its having been taken away.
MOVED_BESIDE_A_THROW = 0.03
IN_ONE_ACT = 0.07  # times as likely, if it shows together with the throw
KEPT = 100.0  # times likelier, for each go of dice that the thrower keeps
KEPT_AMONG_OTHERS = 4.0  # likewise for each pause, if some of the dice are not being kept
NOT_KEPT = 0.1  # times as likely beside a throw, for one that they were to throw again
KNOCKED = 0.4  # if no other is unaccounted for
BUMPED = 0.05  # times as likely, if no die was thrown to knock it
NO_HAND = 200.0  # times likelier still, if no hand can have taken it
NO_TIME = 10.0  # likewise, if dice came too soon for the hand to have taken it and then thrown
QUICKEST_SCOOP = 0.55  # seconds
BROUGHT_BACK = 0.0001  # times as likely, if the hand that took it has left the picture
ABSENCE = 0.3  # seconds without a hand that make that sure, since the mask may miss a finger for a moment
# Evidence, as the ratio of its chance for a moved die to its chance for a thrown one.
SEEN_TO_ROLL, NOT_SEEN_TO_ROLL = 0.005, 2.0
OTHER_LOOKS = 0.003
FAR = 1.5  # edges: further than a jolt or a knock sends several dice
OTHER_SIZE = 1.4  # times larger or smaller: more than from end to end of a tray, under a tilted camera
COLOUR_NOISE = 4.0  # grey levels, which matter in a dark die
COLOUR_SPREAD = 0.03  # of a channel's share, for one die in another place
LANDING_AREA = 60  # squared edges over which a throw scatters
TUMBLES = 0.12  # the share of knocks that turn a die over: three times that of the simulator's sharp cubes
LONGEST_KNOCK = 1.5  # seconds from leaving its place to resting again
# Which die was knocked, as fitted to the simulator.
FROM_BEHIND = 1.0  # how strongly a die stays behind the one that it has knocked: a von Mises concentration
ONWARDS = 2.0  # likewise, how strongly a knocked die goes the throw's way
REBOUNDS = 0.1  # the share that go any way, as off a wall
STOPS_FIRST = 0.05  # seconds after the handful's first die, since a knocked die has little speed and no spin
STOPS_LATER = 0.15  # the odds of any later time, against that first moment


class PairOdds:
    """Tables of odds, with a row for each die of a handful and a column for each old die that is missing."""

    def __init__(self, handful: list[Track], missing: list[Track], aside: Sequence[int]) -> None:
        def table(of_a_pair: Callable[[Track, Track], float]) -> Array:
            return np.array([[of_a_pair(old, new) for old in missing] for new in handful])

        starts = {new: _start_of_go(new, handful) for new in handful}
        self._handful = handful
        self._gone = [old for old in missing if old.state is TrackState.GONE]
        self._gone_alike = table(lambda old, _: sum(other.was_covered == old.was_covered for other in self._gone))
        self._keeps_any = bool(aside)
        self._was_kept = table(lambda old, _: old.die.face in aside)
        self._is_kept = table(lambda old, new: old.die.face in aside and new.die.face == old.die.face)
        self._is_too_soon = table(lambda old, new: _is_too_soon(old, starts[new]))
        # A die that lies underneath can have vanished with no hand, and without moving.
        self._untaken = table(lambda old, new: 1 if new.seems_to_lie_on(old) else _untaken(old, starts[new]))
        self._carried = table(_carried)
        self._knocked = table(_knocked)
        struck = table(lambda old, new: _struck(old, new, handful) * _sent_on(old, new) * _stopped(old, new, handful))
        # It says which was knocked, not whether one was.
        self._struck = struck / np.average(struck, axis=0, weights=self._knocked + 1e-12)

    def with_no_throw(self) -> Array:
        """If the whole handful was moved. The odds that belong to all of it are shared among its dice."""
        handful = self._handful
        count, goes = len(handful), count_goes(new.appearance for new in handful)
        roll = SEEN_TO_ROLL if any(new.has_rolled for new in handful) else NOT_SEEN_TO_ROLL
        gone_in_time = sum(any(old.seen_at <= new.appearance.showed_at for new in handful) for old in self._gone)
        choices = math.comb(max(gone_in_time, count), count)
        moves = self._carried * (roll / choices) ** (1 / count) + self._knocks(count) * BUMPED
        kept = KEPT**goes if self._is_kept.any(axis=1).all() else KEPT_AMONG_OTHERS ** (goes - 1)
        return np.asarray(moves * np.where(self._is_kept, kept ** (1 / count), 1) * self._untaken)

    def beside_a_throw(self, count: int, *, in_one_act: bool) -> Array:
        """If so many were moved, and the rest thrown. With `in_one_act`, for a die that shows together with those."""
        rolls = np.array([[SEEN_TO_ROLL if new.has_rolled else NOT_SEEN_TO_ROLL] for new in self._handful])
        carries = self._carried * rolls * MOVED_BESIDE_A_THROW
        if in_one_act:  # a hand cannot carry one die while it throws others
            carries *= IN_ONE_ACT * ~self._is_too_soon
        kept = np.where(self._was_kept, KEPT, NOT_KEPT if self._keeps_any else 1)
        return np.asarray((carries + self._knocks(count) * self._struck) * kept * self._untaken)

    def _knocks(self, count: int) -> Array:
        """If more have gone in the same way than were moved, it was no knock."""
        return np.asarray(self._knocked * KNOCKED / np.maximum(1, self._gone_alike - count + 1) ** 2)


def _untaken(old: Track, came_at: float) -> float:
    """How much likelier it is that an old die is still in the tray than if a hand had been free to take it."""
    if not old.was_covered:  # one that was out of sight for longer was taken after all, as at a cut in a film
        return NO_HAND if came_at - old.seen_at < AWAY else 1
    return NO_TIME if _is_too_soon(old, came_at) else 1


def _is_too_soon(old: Track, came_at: float) -> bool:
    """Whether dice came before the hand that covered this one could have taken it, and then thrown."""
    return old.was_covered and old.state is TrackState.GONE and 0 < came_at - old.seen_at < QUICKEST_SCOOP


def _start_of_go(new: Track, handful: list[Track]) -> float:
    """When the first showed of the dice that came with this one."""
    return min(other.appearance.showed_at for other in handful if not new.appearance.is_after(other.appearance))


def _carried(old: Track, new: Track) -> float:
    gap = old.die.gap_to(new.die)
    if gap > FAR and old.seen_at > new.rested_at + ROLL / 2:  # both were in view at once
        return 0.0
    place = 1 + 0.3 * LANDING_AREA * spread(gap, 1.5)
    return _faces(old, new, kept=0.9995) * _looks(old, new) * place * _way(old, new)


def _way(old: Track, new: Track) -> float:
    """From 1, if a hand has been in the picture ever since the old die went, down to BROUGHT_BACK."""
    away = old.seconds_out_of_the_picture(new.appearance.handless_seconds)
    return float(BROUGHT_BACK ** min(away / ABSENCE, 1))


def _knocked(old: Track, new: Track) -> float:
    """The distances are fitted to knocks in the simulator."""
    if new.rested_at > old.gone_at + (ROLL if old.was_covered else LONGEST_KNOCK):
        return 0.0
    gap = old.die.gap_to(new.die)
    slid = _faces(old, new, kept=1) * (0.6 * spread(gap, 0.25) + 0.4 * spread(gap, 0.8))
    tumbled = spread(gap, 1.5) * float(np.interp(gap, (0.6, 1.4), (0.05, 1)))  # turning over takes it an edge away
    return ((1 - TUMBLES) * slid + TUMBLES * tumbled) * LANDING_AREA * _looks(old, new)


def _struck(old: Track, new: Track, handful: list[Track]) -> float:
    """How well the others lie for one of them to have knocked this die here. One die seldom passes through another."""
    way = complex(*(new.place - old.place))
    others = [complex(*(other.place - new.place)) for other in handful if other is not new]
    if not (way and others):
        return 1.0
    return float(np.exp(-FROM_BEHIND * np.cos(np.angle(np.divide(others, way)))).mean() / np.i0(FROM_BEHIND))


def _sent_on(old: Track, new: Track) -> float:
    """How well its way suits a throw from where the dice, or else the hand, then were."""
    if old.throw_from is None:
        return 1.0
    turn = np.angle(complex(*(new.place - old.place))) - np.angle(complex(*(old.place - old.throw_from)))
    return float(REBOUNDS + (1 - REBOUNDS) * np.exp(ONWARDS * np.cos(turn)) / np.i0(ONWARDS))


def _stopped(old: Track, new: Track, handful: list[Track]) -> float:
    """How well the time at which it stopped suits a knocked die."""
    first = min((other.rested_at for other in handful if other.rested_at >= old.seen_at), default=math.inf)
    return STOPS_LATER + math.exp(-abs(new.rested_at - first) / STOPS_FIRST)


def spread(gap: float, scale: float) -> float:
    """The density, for each squared edge, of a move whose chance falls off exponentially with its length."""
    return math.exp(-gap / scale) / (2 * math.pi * scale**2)


def _faces(old: Track, new: Track, kept: float) -> float:
    """`kept` is the chance that the move leaves the face up. A face that is in doubt is little evidence."""
    were, are = {*old.die.could_be}, {*new.die.could_be}
    same = len(were & are) / (len(were) * len(are))
    return 6 * (kept * same + (1 - kept) / 5 * (1 - same))


def _looks(old: Track, new: Track) -> float:
    """A die keeps its size and colour, which a knot in the wood seldom shares."""
    if not 1 / OTHER_SIZE < new.die.size / old.die.size < OTHER_SIZE:
        return OTHER_LOOKS
    one, other = old.template.colour, new.template.colour
    difference = float(np.abs(one / one.sum() - other / other.sum()).max())
    allowed = COLOUR_SPREAD + COLOUR_NOISE / min(one.sum(), other.sum())
    return max(OTHER_LOOKS, math.exp(-0.5 * max(0, difference / allowed - 1) ** 2))
