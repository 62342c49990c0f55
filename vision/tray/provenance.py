"""Step 3, provenance: which of the dice that have just come to rest were thrown, and which are old ones, moved.

Each way of dividing them is weighed by Bayes' rule: by what was due, by each pair of an old die and a new one, and by
how the moved dice came together.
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
from vision.tray.pairs import FAR, LANDING_AREA, PairOdds, spread
from vision.tray.tracker import Tracker
from vision.tray.tracks import Age, Track

SURE = 0.98
WORTH_ASKING = 0.04  # the chance that what looks like handling was the throw
WORTH_ASKING_IF_DUE = 0.001  # likewise, if just the dice that are wanted came in one go
TELLING_FACES = 5  # so many dice that all keep their faces were pushed, unless some were off the tray
# The odds of each kind of handful, against a throw of just the dice that are wanted.
HANDLING = 0.3
TOO_FEW, TOO_MANY = 0.02, 0.004
OTHER_COUNT = 0.05  # than the likeliest, while a choice is open
SOME_UNSEEN = 0.15  # too few, while a hand may hide the rest
# Evidence, as the ratio of its chance for a moved die to its chance for a thrown one.
ONE_BY_ONE = 4.0  # for each pause between dice that a move explains
REARRANGED = 0.15  # for dice that have come far in one go, each its own way
TWO_HANDED = 0.02  # likewise, if all had left their places before any came to a new one
PUSHED_ALONG = 0.3  # for each that has come with another, before its way is weighed
OUT_OF_A_SCOOP = 0.1  # for a die that has come away with others, and they have not come back
AFTER_A_SHAKE = 0.05  # for dice that go or come with others, after a moving hand has long hidden them
SHAKING = (1.0, 2.0)  # seconds of that, from as long as a push takes to as long as a scoop and a throw do
SPARE = 4  # candidates that are tried beyond the likeliest
NEGLIGIBLE = 1e-7  # an account that cannot be likelier than this is not worked out
MOST_TOGETHER = 5.0  # more than `_together` gives for each further die


@dataclass(frozen=True)
class Provenance:
    """The likeliest account of a handful."""

    thrown: list[Track]
    moved: dict[Track, Track]  # each with the old die that it is
    concern: Concern | None = None  # why the thrown dice may not be the right ones

    def taken_of(self, missing: list[Track]) -> list[Track]:
        """The old dice that have not come back in the handful."""
        return [old for old in missing if old not in self.moved.values()]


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
    worth_asking = WORTH_ASKING_IF_DUE if _is_like_a_throw(best[throw][1], missing, prior) else WORTH_ASKING
    faces = throw if weights[throw] > worth_asking * total else likeliest
    account = best[faces][1]
    if weights[faces] >= SURE * total:
        return account
    is_of_a_knock = account.moved or (faces == likeliest and any(track.has_rolled for track in account.thrown))
    return Provenance(account.thrown, account.moved, Concern.KNOCKED if is_of_a_knock else Concern.MOVED)


def _is_like_a_throw(account: Provenance, missing: list[Track], prior: Prior) -> bool:
    """Whether its thrown dice came as the throw that is due would, whatever their faces."""
    thrown = account.thrown
    taken = account.taken_of(missing)
    is_due = 1 < len(thrown) == prior.wanted and _goes(thrown) == 1
    one_was_lifted = any(all(map(old.has_left_before, thrown)) for old in taken)
    all_had_gone = all(old.gone_at < new.rested_at for old in taken for new in thrown)
    return is_due and (one_was_lifted or all_had_gone or len(thrown) < TELLING_FACES)


def _accounts(handful: list[Track], missing: list[Track], aside: Sequence[int]) -> Iterator[tuple[float, Provenance]]:
    """Each division into thrown and moved dice, with its likelihood against all having been thrown."""
    yield 1.0, Provenance(handful, {})
    if not missing:
        return
    pairs = PairOdds(handful, missing, aside)
    goes = _goes(handful)
    for count in range(1, min(len(handful), len(missing)) + 1):
        for weight, account in _with_so_many_moved(count, handful, missing, pairs):
            weight *= _together(account.moved) * _out_of_a_fist(account, missing, aside)
            weight *= ONE_BY_ONE ** (goes - _goes(account.thrown))
            yield weight, account


def _with_so_many_moved(
    count: int, handful: list[Track], missing: list[Track], pairs: PairOdds
) -> Iterator[tuple[float, Provenance]]:
    """The likelier of those divisions, each weighed by its pairs alone."""
    if count == len(handful):
        apart = in_one_act = pairs.with_no_throw()
    else:
        apart = pairs.beside_a_throw(count, in_one_act=False)
        in_one_act = pairs.beside_a_throw(count, in_one_act=True)
    goes = _goes(handful)
    go_of = {new: _goes(_up_to(new, handful)) for new in handful}
    ratios = apart if goes > 1 else in_one_act
    likeliest = np.argsort(-ratios.max(axis=1))[: count + SPARE]
    sums = ratios.sum(axis=1).tolist()
    orders = math.perm(len(handful), count)
    at_most = MOST_TOGETHER ** (count - 1) * ONE_BY_ONE ** (goes - 1) / orders
    for chosen in combinations(sorted(likeliest.tolist()), count):
        if at_most * math.prod(sums[new] for new in chosen) < NEGLIGIBLE:
            continue
        thrown = [track for number, track in enumerate(handful) if number not in chosen]
        throws = {go_of[track] for track in thrown}
        rows = [(in_one_act if go_of[handful[new]] in throws else apart)[new] for new in chosen]
        weight, sources = _assigned(np.array(rows))
        moved = {handful[new]: missing[old] for new, old in zip(chosen, sources, strict=True)}
        yield weight / orders, Provenance(thrown, moved)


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
            pushes.append(PUSHED_ALONG * LANDING_AREA * spread(math.dist(*ways), 0.8))
    if not pushes:
        return 1
    return (TWO_HANDED if were_lifted else REARRANGED) + math.prod(pushes)


def _out_of_a_fist(account: Provenance, missing: list[Track], aside: Sequence[int]) -> float:
    """Dice that a hand has closed on seldom come out the right way up. There are two signs that it has."""
    moved = account.moved
    taken = account.taken_of(missing)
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
