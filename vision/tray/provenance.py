"""Step 3, provenance: which of the dice that have just come to rest were thrown, and which are old ones, moved.

Each way of dividing them is weighed by Bayes' rule. A thrown die shows any face, and lands anywhere. A die that is slid
or carried keeps its face and colour. A die that is knocked keeps its colour, stays near, and may turn over.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from vision.arrays import Array
from vision.reading import Awaited, Concern
from vision.tray.appearances import count_goes
from vision.tray.tracks import AWAY, ROLL, Age, Track, Tracker, TrackState

SURE = 0.98
WORTH_ASKING = 0.04  # the chance that what looks like handling was the throw
WORTH_ASKING_IF_DUE = 0.001  # likewise, if just the dice that are wanted came in one go
TELLING_FACES = 5  # so many dice that all keep their faces were pushed, unless some were off the tray
# The odds of each kind of handful, against a throw of just the dice that are wanted.
HANDLING = 0.3
TOO_FEW, TOO_MANY = 0.02, 0.004
OTHER_COUNT = 0.05  # than the likeliest, while a choice is open
SOME_UNSEEN = 0.15  # too few, while a hand may hide the rest
# The odds of each fate for an old die that is missing, against its having been taken away.
MOVED_BESIDE_A_THROW = 0.03
IN_ONE_ACT = 0.07  # times as likely, if it shows together with the throw
KEPT = 100.0  # times likelier, for each go of dice that the thrower keeps
KEPT_AMONG_OTHERS = 4.0  # likewise for each pause, if some of the dice are not being kept
KEPT_BUT_TURNED = 10.0  # likewise beside a throw, for a kept die that would now show another face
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
ONE_BY_ONE = 4.0  # for each pause between dice that a move explains
REARRANGED = 0.15  # for dice that have come far in one go, each its own way
TWO_HANDED = 0.02  # likewise, if all had left their places before any came to a new one
PUSHED_ALONG = 0.3  # for each that has come with another, before its way is weighed
OUT_OF_A_SCOOP = 0.1  # for a die that has come away with others, and they have not come back
AFTER_A_SHAKE = 0.05  # for dice that go or come with others, after a moving hand has long hidden them
SHAKING = (1.0, 2.0)  # seconds of that, from as long as a push takes to as long as a scoop and a throw do
FAR = 1.5  # edges: further than a jolt or a knock sends several dice
OTHER_LOOKS = 0.003
OTHER_SIZE = 1.4  # times larger or smaller: more than from end to end of a tray, under a tilted camera
COLOUR_NOISE = 4.0  # grey levels, which matter in a dark die
COLOUR_SPREAD = 0.03  # of a channel's share, for one die in another place
LANDING_AREA = 60  # squared edges over which a throw scatters
TUMBLES = 0.12  # the share of knocks that turn a die over: three times that of the simulator's sharp cubes
FROM_BEHIND = 1.0  # how strongly a die stays behind the one that it has knocked: a von Mises concentration
LONGEST_KNOCK = 1.5  # seconds from leaving its place to resting again
SPARE = 4  # candidates that are tried beyond the likeliest
NEGLIGIBLE = 1e-7  # an account that cannot be likelier than this is not worked out
MOST_TOGETHER = 5.0  # more than `_together` gives for each further die


@dataclass(frozen=True)
class Provenance:
    """The likeliest account of a handful."""

    thrown: list[Track]
    moved: dict[Track, Track]  # each with the old die that it is
    concern: Concern | None = None  # why the thrown dice may not be the right ones


@dataclass(frozen=True)
class Prior:
    """What is expected of a handful before it is looked at."""

    wanted: int | None  # how many of its dice should be thrown ones, if that is known
    too_few: float = TOO_FEW
    too_many: float = TOO_MANY
    aside: Sequence[int] = ()  # the faces of old dice that are being kept, and cannot be seen

    def odds(self, thrown: int) -> float:
        if not thrown:
            return HANDLING
        if self.wanted is None or thrown == self.wanted:
            return 1
        return self.too_few if thrown < self.wanted else self.too_many

    def is_met_by(self, thrown: int) -> bool:
        return thrown >= (self.wanted or 1)


def prior_for(awaited: Awaited, tracker: Tracker, *, may_be_more: bool = False) -> Prior:
    """Of a handful that has come to rest. With `may_be_more`, a hand may hide some of it."""
    new = len(tracker.of_age(Age.NEW))
    lying = Counter(track.die.face for track in tracker.of_age(Age.OLD) if track.is_in_view)
    aside = tuple((Counter(awaited.aside) - lying).elements())
    if awaited.count is None:
        return Prior(awaited.likely, OTHER_COUNT, OTHER_COUNT, aside)
    wanted = awaited.count - new if new < awaited.count else awaited.count
    return Prior(wanted, SOME_UNSEEN if may_be_more else TOO_FEW, TOO_MANY, aside)


def explain(handful: list[Track], missing: list[Track], prior: Prior) -> Provenance:
    """`missing` are the old dice that cannot be seen."""
    missing = [old for old in missing if any(new.rested_at <= old.may_return_until for new in handful)]
    weights: Counter[tuple[int, ...]] = Counter()  # by the faces thrown
    best: dict[tuple[int, ...], tuple[float, Provenance]] = {}
    for weight, account in _accounts(handful, missing, prior.aside):
        weight *= prior.odds(len(account.thrown))
        faces = tuple(sorted(track.die.face for track in account.thrown))
        weights[faces] += weight  # type: ignore[assignment]
        if faces not in best or weight > best[faces][0]:
            best[faces] = weight, account
    total = weights.total()
    likeliest = max(weights, key=weights.__getitem__)
    throws = sorted(filter(None, weights), key=weights.__getitem__, reverse=True)
    throw = next((faces for faces in throws if len(faces) == prior.wanted), throws[0] if throws else likeliest)
    worth_asking = WORTH_ASKING_IF_DUE if _is_like_a_throw(handful, missing, prior) else WORTH_ASKING
    faces = throw if weights[throw] > worth_asking * total else likeliest
    account = best[faces][1]
    if weights[faces] >= SURE * total:
        return account
    is_of_a_knock = account.moved or (faces == likeliest and any(track.has_rolled for track in account.thrown))
    return Provenance(account.thrown, account.moved, Concern.KNOCKED if is_of_a_knock else Concern.MOVED)


def _is_like_a_throw(handful: list[Track], missing: list[Track], prior: Prior) -> bool:
    """Whether it came as the throw that is due would, whatever its faces."""
    is_due = 1 < len(handful) == prior.wanted and _goes(handful) == 1
    one_was_lifted = any(all(map(old.has_left_before, handful)) for old in missing)
    all_had_gone = all(old.gone_at < new.rested_at for old in missing for new in handful)
    return is_due and (one_was_lifted or all_had_gone or len(handful) < TELLING_FACES)


def _accounts(handful: list[Track], missing: list[Track], aside: Sequence[int]) -> Iterator[tuple[float, Provenance]]:
    """Each division into thrown and moved dice, with its likelihood against all having been thrown."""
    yield 1.0, Provenance(handful, {})
    if not missing:
        return
    carried = np.array([[_carried(old, new) for old in missing] for new in handful])
    was_kept = np.array([old.die.face in aside for old in missing])
    is_kept = was_kept & np.array([[new.die.face == old.die.face for old in missing] for new in handful])
    knocked = np.array([[_knocked(old, new) for old in missing] for new in handful])
    struck = np.array([[_struck(old, new, handful) for old in missing] for new in handful])
    struck /= np.average(struck, axis=0, weights=knocked + 1e-12)  # it says which was knocked, not whether one was
    gone = [old for old in missing if old.state is TrackState.GONE]
    gone_in_time = sum(any(old.seen_at <= new.appearance.showed_at for new in handful) for old in gone)
    starts = [_start_of_go(new, handful) for new in handful]
    untaken = np.array([[_untaken(old, start) for old in missing] for start in starts])
    is_underneath = np.array([[new.seems_to_lie_on(old) for old in missing] for new in handful])
    untaken[is_underneath] = 1  # then it can have vanished with no hand, and without moving
    is_too_soon = np.array([[_is_too_soon(old, start) for old in missing] for start in starts])
    goes = _goes(handful)
    go_of = {new: _goes(_up_to(new, handful)) for new in handful}
    for count in range(1, min(len(handful), len(missing)) + 1):
        knocks = knocked * KNOCKED / max(1, len(gone) - count + 1) ** 2  # if more have gone, a hand has taken them
        if count == len(handful):
            roll = SEEN_TO_ROLL if any(new.has_rolled for new in handful) else NOT_SEEN_TO_ROLL
            ratios = carried * (roll / math.comb(max(gone_in_time, count), count)) ** (1 / count) + knocks * BUMPED
            kept = KEPT**goes if is_kept.any(axis=1).all() else KEPT_AMONG_OTHERS ** (goes - 1)
            apart = in_one_act = ratios * np.where(is_kept, kept ** (1 / count), 1) * untaken
        else:
            rolls = np.array([[SEEN_TO_ROLL if new.has_rolled else NOT_SEEN_TO_ROLL] for new in handful])
            carries = carried * rolls * MOVED_BESIDE_A_THROW
            odds = np.select([is_kept, was_kept], [KEPT, KEPT_BUT_TURNED], NOT_KEPT if aside else 1) * untaken
            apart = (carries + knocks * struck) * odds
            # A hand cannot carry one die while it throws others.
            in_one_act = (carries * IN_ONE_ACT * ~is_too_soon + knocks * struck) * odds
        ratios = apart if goes > 1 else in_one_act
        likeliest = np.argsort(-ratios.max(axis=1))[: count + SPARE]
        sums = ratios.sum(axis=1).tolist()
        at_most = MOST_TOGETHER ** (count - 1) * ONE_BY_ONE ** (goes - 1) / math.perm(len(handful), count)
        for chosen in combinations(sorted(likeliest.tolist()), count):
            if at_most * math.prod(sums[new] for new in chosen) < NEGLIGIBLE:
                continue
            thrown = [track for number, track in enumerate(handful) if number not in chosen]
            throws = {go_of[track] for track in thrown}
            rows = [(in_one_act if go_of[handful[new]] in throws else apart)[new] for new in chosen]
            weight, sources = _assigned(np.array(rows))
            moved = {handful[new]: missing[old] for new, old in zip(chosen, sources, strict=True)}
            weight *= _together(moved) * ONE_BY_ONE ** (goes - _goes(thrown))
            account = Provenance(thrown, moved)
            weight *= _out_of_a_fist(account, missing, aside)
            yield weight / math.perm(len(handful), count), account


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


def _up_to(new: Track, handful: list[Track]) -> list[Track]:
    return [other for other in handful if other.appearance.peeped_at <= new.appearance.peeped_at]


def _goes(handful: list[Track]) -> int:
    return count_goes(track.appearance for track in handful)


def _together(moved: dict[Track, Track]) -> float:
    """Fingers move one die at a time, so dice that have come far in one go were most likely pushed the same way."""
    were_lifted = all(old.has_left_before(new) for old in moved.values() for new in moved)
    pushes = []
    for one, later in pairwise(sorted(moved, key=lambda new: new.appearance.showed_at)):
        ways = np.array([(new.place - moved[new].place) / new.die.size for new in (one, later)])
        if (were_lifted or np.hypot(*ways.T).min() > FAR) and not later.appearance.is_after(one.appearance):
            pushes.append(PUSHED_ALONG * LANDING_AREA * _spread(math.dist(*ways), 0.8))
    if not pushes:
        return 1
    return (TWO_HANDED if were_lifted else REARRANGED) + math.prod(pushes)


def _out_of_a_fist(account: Provenance, missing: list[Track], aside: Sequence[int]) -> float:
    """Dice that a hand has closed on seldom come out the right way up. There are two signs that it has."""
    moved = account.moved
    taken = [old for old in missing if old not in moved.values()]
    escaped_a_scoop = any(
        old.went_with(other) and old.has_left_before(new) and other.has_left_before(new)
        for new, old in moved.items()
        for other in taken
        if old.die.face not in aside
    )
    # One die may be carried about for long, but several that are pushed soon show again.
    with_others = [new for new, old in moved.items() if any(map(old.went_with, taken)) or _has_company(new, account)]
    seconds = min((moved[new].seconds_in_a_moving_hand(new) for new in with_others), default=0)
    return min(OUT_OF_A_SCOOP if escaped_a_scoop else 1, float(AFTER_A_SHAKE ** np.interp(seconds, SHAKING, (0, 1))))


def _has_company(new: Track, account: Provenance) -> bool:
    others = [other for other in (*account.thrown, *account.moved) if other is not new]
    return any(new.appearance.came_with(other.appearance) for other in others)


def _assigned(ratios: Array) -> tuple[float, list[int]]:
    """Give each row its best column that is left. The weight counts every column that it might have had.

    The row with the least choice goes first, or another might take the only column that suits it.
    """
    weight = 1.0
    columns = [0] * len(ratios)
    rows = list(range(len(ratios)))
    while rows:
        shares = ratios[rows].max(axis=1) / (ratios[rows].sum(axis=1) + 1e-300)
        row = rows.pop(int(shares.argmax()))
        weight *= float(ratios[row].sum())
        columns[row] = int(ratios[row].argmax())
        ratios[:, columns[row]] = 0
    return weight, columns


def _carried(old: Track, new: Track) -> float:
    gap = old.die.gap_to(new.die)
    if gap > FAR and old.seen_at > new.rested_at + ROLL / 2:  # both were in view at once
        return 0.0
    place = 1 + 0.3 * LANDING_AREA * _spread(gap, 1.5)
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
    slid = _faces(old, new, kept=1) * (0.6 * _spread(gap, 0.25) + 0.4 * _spread(gap, 0.8))
    tumbled = _spread(gap, 1.5) * float(np.interp(gap, (0.6, 1.4), (0.05, 1)))  # turning over takes it an edge away
    return ((1 - TUMBLES) * slid + TUMBLES * tumbled) * LANDING_AREA * _looks(old, new)


def _struck(old: Track, new: Track, handful: list[Track]) -> float:
    """How well the others lie for one of them to have knocked this die here. One die seldom passes through another."""
    way = complex(*(new.place - old.place))
    others = [complex(*(other.place - new.place)) for other in handful if other is not new]
    if not (way and others):
        return 1.0
    return float(np.exp(-FROM_BEHIND * np.cos(np.angle(np.divide(others, way)))).mean() / np.i0(FROM_BEHIND))


def _spread(gap: float, scale: float) -> float:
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
    spread = COLOUR_SPREAD + COLOUR_NOISE / min(one.sum(), other.sum())
    return max(OTHER_LOOKS, math.exp(-0.5 * max(0, difference / spread - 1) ** 2))
