"""Read the dice in one picture, by combining what the finder, the examiner, the verifier and the counter say."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.arrays import Array, Frame
from vision.reader.counter import PipCounter
from vision.reader.examiner import VIEWS, Candidate, Examiner
from vision.reader.finder import Finder, Spot, load_net, softmax
from vision.reader.lean import is_cocked, upright_by
from vision.reader.trouble import CRISP, SHARP, SMALLEST, is_smeared, trouble_with
from vision.reader.verifier import Verifier
from vision.reading import ALL_FACES, Die, Reading

# docs/figures.md says how these were chosen.
CERTAIN = 0.99  # a face's chance, by all looks together
PLAIN = 0.999  # two looks this sure need no more
TYPICAL = 0.95  # a thing that is less surely a die is unlike what the nets have seen, so its face must be plain
FINDER_AGREES = 0.95  # enough, on a plain face, to spare the counter
ODD, ODD_SIX, ODD_ASIDE = 0.4, 0.03, 0.55
HIDDEN = 0.005  # the verifier's chance that something is in front of a pip's place
IS_DIE, SURELY_DIE, MAYBE_DIE = 0.6, 0.75, 0.4
FAINT_DIE = 0.08  # enough, with a plain face, to keep a picture from being surely empty
NO_DIE = 0.05  # the examiner's chance, under which a thing is plainly none
SURELY_NO_DIE = 0.02  # a die that is cocked or half hidden gets more
LOGO = 0.9  # its chance that a die is odd, over which the face may be a picture
FINDER_SAY = 1.4  # the power of the finder's odds that something is a die; the examiner's have 1
PRIOR = 0.8  # the odds that something is a die when finder and examiner are undecided
MUDDLED, MUDDLE_COST = 0.9, 12  # the odds of a thing with no likelier face than this are divided by so much
MANY_PIPS, MANY_PIPS_GAIN = 3, 3
DOMINO = 0.8  # the examiner is less sure than this of some half of a domino
FINDER_VETO = 0.02  # the finder gave the face less chance than this
SAYS = (0.15, 0.85)  # on a face: the examiner's and the counter's
SAYS_IN_A_TRAY = (0.6, 0.55)  # the first with the verifier's; they seldom err together, so the sum is over 1
ADRIFT = 0.2  # of an edge
KEEN, LARGE = 0.6, 100  # a spot so hot, and of so many pixels, may hide a die that the examiner was not centred on
HINTED = 0.5  # the heat of a place where something has landed: the examiner alone decides
HUNCH = 0.55  # a finder this keen on what the examiner cannot make out hints at a poor picture


class Reader:
    """Reads the dice in a picture. Not for sharing between threads."""

    def __init__(self) -> None:
        self._finder, self._examiner = Finder(load_net("finder")), Examiner()
        self._counter = PipCounter()
        self._verifier = Verifier()

    def find(self, picture: Frame, die_size: float | None, flat: Sequence[Die] = ()) -> list[Spot]:
        """The finder's spots alone, for a caller that may read the picture twice."""
        return self._finder.find(picture, die_size, upright_by(flat))

    def read(
        self,
        picture: Frame,
        die_size: float | None = None,
        flat: Sequence[Die] = (),
        *,
        spots: Sequence[Spot] | None = None,
    ) -> Reading:
        """Read a BGR picture. `die_size`, the dice's edge in pixels, saves searching for it.

        `flat` are dice that this camera has seen lying flat, which show which way is up, and when a lone die is cocked.
        `spots` are the places to examine, if they have been found already.
        """
        if spots is not None:
            return self._weigh(picture, spots, die_size, flat)
        reading = self._weigh(picture, self.find(picture, die_size, flat), die_size, flat)
        if reading.dice or die_size:
            return reading
        second = self._weigh(picture, self._finder.find(picture, None, between=True), None, flat)
        if second.dice and second.sure():  # "no dice" takes two searches
            return second
        return replace(reading, unexplained=reading.unexplained or second.dice or second.unexplained)

    def rules_out(self, picture: Frame, spot: Spot) -> bool:
        """Whether the examiner is as sure that this is no die as it is of a chip or a coin."""
        case = Candidate(spot, spot.centre, spot.size)
        for view in range(3):
            self._examiner.look(picture, [case], view)
        return case.die_chance < SURELY_NO_DIE

    def _weigh(self, picture: Frame, spots: Sequence[Spot], die_size: float | None, flat: Sequence[Die]) -> Reading:
        upright = upright_by(flat)
        heard = self._hear(picture, [Candidate(spot, spot.centre, spot.size, upright) for spot in spots])
        cases = _of_one_table(_apart(heard))
        found = [case for case in cases if _belief(case) >= (SURELY_DIE if _crowded(case, cases) else IS_DIE)]
        maybe = [case for case in cases if _may_be_no_die(case, found)]
        if not found and not maybe:
            maybe = [case for case in heard if case.spot.heat > KEEN and case.size > LARGE][:1]
        landed = [case for case in cases if _has_landed(case, found + maybe)]
        if die_size:  # then the picture is a camera's own frame
            for case in found + maybe + landed:  # only now, since the verifier takes a side for a top
                self._verifier.look(picture, case)
                case.spin = self._counter.spin(picture, case)
        told = {case: _die(case, self._recount(picture, case)) for case in found + maybe + landed}
        witnesses = [case for case in found if told[case].certain]  # a knot in the wood leans any way
        for case, die in told.items():
            others = [told[other] for other in witnesses if other is not case]
            cocked = is_cocked(die, others, flat, picture.shape, is_levelled=bool(die_size))
            doubted = replace(die, confidence=min(die.confidence, 0.5), could_be=ALL_FACES, is_askew=cocked)
            knows_the_lean = bool(die_size) and len(flat) > 1  # so finely that a die on its edge is plainly cocked
            is_obscured = case.hidden_chance > HIDDEN or _is_cut_off(case, picture.shape)
            sharpness = CRISP if die_size and die.confidence < PLAIN else SHARP  # a camera will soon focus
            if cocked or is_obscured or is_smeared(picture, die, sharpness):
                told[case] = doubted
            elif case.odd_chance > ODD or (not knows_the_lean and self._may_be_on_edge(picture, case)):
                told[case] = replace(doubted, looks_odd=True)
        dice = sorted((told[case] for case in found), key=lambda die: (die.face, die.x))
        hunches = [] if dice else [_die(case) for case in cases if case.spot.heat > HUNCH]
        trouble = trouble_with(picture, dice, hunches, die_size)
        return Reading(tuple(dice), tuple(told[case] for case in (maybe if trouble else maybe + landed)), trouble)

    def _recount(self, picture: Frame, case: Candidate) -> Array | None:
        """The counter's scores, unless the other nets leave no doubt."""
        best = case.face_chances.argmax()
        plain = case.face_chances[best] >= PLAIN and case.spot.faces[best] >= FINDER_AGREES
        return None if plain else self._counter.count(picture, case)

    def _may_be_on_edge(self, picture: Frame, case: Candidate) -> bool:
        """A die on its edge shows two faces. The finder points at one, and the examiner slides to between them.

        Together they can pass for one six, but not when looked at off centre.
        """
        if np.hypot(*case.centre - case.spot.centre) > ADRIFT * case.size:
            return True
        if case.face_chances.argmax() != 5 or case.odd_chance < ODD_SIX:
            return False
        steps = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * 0.22 * case.size
        asides = [Candidate(case.spot, case.centre + step, case.size * 0.92, case.upright) for step in steps]
        self._examiner.look(picture, asides, 0)
        return any(aside.die_chance > IS_DIE and aside.odd_chance > ODD_ASIDE for aside in asides)

    def _hear(self, picture: Frame, cases: list[Candidate]) -> list[Candidate]:
        """Two looks at anything die-like, and more where those leave any doubt."""
        self._examiner.look(picture, cases, 0)
        cases = [case for case in cases if case.die_chance > 0.01 or case.spot.heat > 0.4]
        self._examiner.look(picture, cases, 1)
        unsettled = [
            case
            for case in cases
            if _belief(case) > 0.03
            and (_belief(case) < 0.99 or case.odd_chance > 0.2 or case.face_chances.max() < PLAIN)
        ]
        for view in range(2, len(VIEWS)):
            self._examiner.look(picture, unsettled, view)
        return cases


def hinted(centre: Array, size: float) -> Spot:
    """A place where something has landed, to be examined whether or not the finder marks it."""
    return Spot(centre, size, HINTED, np.full(6, 1 / 6))


def _belief(case: Candidate) -> float:
    """The chance that this is a die, by the finder and the examiner."""
    heat, chance = min(case.spot.heat, 0.9), min(max(case.die_chance, 1e-4), 0.9995)
    odds = chance / (1 - chance) * (heat / (1 - heat)) ** FINDER_SAY * PRIOR
    if case.face_chances.max() < MUDDLED or case.odd_chance > ODD:  # as chips, stickers and printed squares are
        odds /= MUDDLE_COST
    face = int(case.face_chances.argmax())
    if face + 1 >= MANY_PIPS and case.face_chances[face] >= CERTAIN and case.spot.faces.argmax() == face:
        odds *= MANY_PIPS_GAIN  # one hole or two are common, but so many in just these places are no accident
    odds *= min(1, case.size / (1.5 * SMALLEST)) ** 5  # the grain of cloth looks most like very small dice
    return float(odds / (1 + odds))


def _may_be_no_die(case: Candidate, found: list[Candidate]) -> bool:
    """Whether it is in doubt that this is a die, counted or not."""
    if case not in found and _looks_the_part(case, found):
        return True
    if not found and case.face_chances.max() >= MUDDLED:
        return _belief(case) >= FAINT_DIE
    is_joined = any(0 < case.gap_to(other) < 1.15 * case.size for other in found)
    if case in found and is_joined and case.die_chance < DOMINO:
        return True
    return MAYBE_DIE <= _belief(case) < SURELY_DIE


def _looks_the_part(case: Candidate, found: list[Candidate]) -> bool:
    """Whether a thing that was thrown out is too like the dice for that to go unmentioned."""
    has_a_face = case.face_chances.max() >= CERTAIN or case.odd_chance > LOGO
    is_their_size = not found or 0.75 < case.size / median(die.size for die in found) < 1.33
    is_likely = case.die_chance > SURELY_DIE or (has_a_face and case.spot.heat > HUNCH and case.die_chance > NO_DIE)
    return bool(is_likely and is_their_size and case.size > 2 * SMALLEST and not _crowded(case, found))


def _apart(cases: list[Candidate]) -> list[Candidate]:
    """Of cases that claim the same place, the best believed."""
    kept: list[Candidate] = []
    for case in sorted(cases, key=lambda case: -_belief(case)):
        if not any(case.gap_to(other) < 0.5 * max(case.size, other.size) for other in kept):
            kept.append(case)
    return kept


def _crowded(case: Candidate, cases: list[Candidate]) -> bool:
    """Closer to a likelier die than two tops can be, so perhaps only its side."""
    return any(case.gap_to(other) < 0.85 * other.size and _belief(other) > _belief(case) for other in cases)


def _has_landed(case: Candidate, others: list[Candidate]) -> bool:
    """A tray's mask may take a chip for a die, but the examiner does not."""
    is_apart = all(case.gap_to(other) > other.size for other in others)
    return case.spot.has_landed and case.die_chance > NO_DIE and is_apart


def _of_one_table(cases: list[Candidate]) -> list[Candidate]:
    """Without look-alikes that are far larger or smaller than the clearest dice."""
    clear = [case for case in cases if _belief(case) >= SURELY_DIE]
    if not clear:
        return cases
    hottest = max(case.spot.heat for case in clear)
    usual = median(case.size for case in clear if case.spot.heat > 0.75 * hottest)
    return [case for case in cases if 0.6 < case.size / usual < 1.65 or _belief(case) > 0.998]


def _die(case: Candidate, recount: Array | None = None) -> Die:
    chances = case.face_chances
    could_be = {int(chances.argmax())}
    if case.verifiers_face is not None:  # the smaller nets can both take a clear die's underside for its top
        could_be.add(case.verifiers_face)
    if recount is not None:
        first, second = SAYS_IN_A_TRAY if case.is_verified else SAYS
        chances = softmax(first * np.log(chances + 1e-9) + second * recount)
        could_be |= {int(chances.argmax()), int(recount.argmax())}
    best, confidence = int(chances.argmax()), float(chances.max())
    needed = CERTAIN if _belief(case) >= TYPICAL else PLAIN
    if confidence < needed:
        could_be |= set(np.flatnonzero(chances > (1 - needed) / 6).tolist())
    is_settled = case.is_verified and confidence >= PLAIN  # by three nets that see more detail than the finder
    if not is_settled and case.spot.faces[best] < (FINDER_VETO if confidence < PLAIN else FINDER_VETO / 10):
        could_be.add(int(case.spot.faces.argmax()))
    x, y = case.centre.tolist()
    faces = tuple(sorted(face + 1 for face in could_be))
    return Die(best + 1, x, y, case.size, confidence, faces, tuple(case.tilt.tolist()), case.spin or 0)


def _is_cut_off(case: Candidate, shape: tuple[int, ...]) -> bool:
    x, y = case.centre.tolist()
    return bool(min(x, y, shape[1] - 1 - x, shape[0] - 1 - y) < 0.42 * case.size)
