"""One seat is pressed at random for half a minute, as a small child would, while nobody else presses at all."""

from random import Random

from tests.support.tables import NAMES, Play, dice_table, mafia_table

SECONDS = 30


def _little_ones(rng):
    """The grown-up has seat 4, which is never the one that is pressed."""
    options = {"scoring": "first_to", "coach": True, "coached": [1, 2, 3], "first_seat": 1}
    return Play().act("start", game="dice", players=NAMES[:4], options=options, grown_up=4).throw(1, 6, 6, 3, 4)


def _drop_dead(rng):
    return Play().act("start", game="drop_dead", players=NAMES[:3], options={"first_seat": 1}).throw(3, 3, 3, 4, 6)


def _farkle(rng):
    """With a choice to make, or with enough to bank."""
    play = Play().act("start", game="farkle", players=NAMES[:3], options={"first_seat": 1})
    return play.throw(6, 6, 6, 2, 3, rng.choice([1, 4]))


def _sevens(rng):
    """The first player may stop, or has."""
    play = Play().act("start", game="sevens", players=NAMES[:3], options={"first_seat": 1}).throw(1, 6, 2, 2, 3, 3)
    return play.act("stop") if rng.random() < 0.5 else play


def _buck(rng):
    play = Play().act("start", game="buck", players=NAMES[:3], options={"first_seat": 1, "buck": 4})
    return play.throw(1, 2, rng.choice([3, 4]))


def _mafia(rng, **options):
    """At any point of a day's trial, or of the night after it."""
    play = mafia_table(**options).to("day").act("accuse", seat=1, target=2)
    steps = [
        lambda: play.act("second", seat=3),
        lambda: play.act("end_speech"),
        lambda: play.act("end_speech").to("vote"),
        lambda: play.to("day").sleep(),
        lambda: play.to("roll_call"),
    ]
    for step in steps[: rng.randint(0, len(steps))]:
        step()
    return play


TABLES = {
    "dice": lambda _: dice_table(4).throw(1, 6, 2, 3, 4),
    "dice for little ones": lambda _: dice_table(4, coach=True).throw(1, 6, 2, 3, 4),
    "dice for little ones, with a grown-up": _little_ones,
    "drop dead": _drop_dead,
    "farkle": _farkle,
    "sevens": _sevens,
    "buck": _buck,
    "mafia": _mafia,
    "mafia for little ones": lambda rng: _mafia(rng, wording="gentle"),
}
SPOILERS = {"undo", "correct", "leave", "stand", "clear", "abandon"}


def harm_done(kind, seed):
    """The actions that came of it, and that one seat alone must never bring about. Under a grown-up, that is any."""
    rng = Random(seed)
    play = TABLES[kind](rng)
    seat = rng.randint(1, 3)
    since = play.table.step.number
    longest_gap = rng.choice([0.3, 1, 3, 6])  # the slower ones hear each question out
    end = play.now + SECONDS
    while play.now < end:
        play.press([seat], rng.random() < 0.5, rng.choice([0.05, 0.1, 0.3, 0.6, 1.7, 2.5]))
        play.wait(rng.uniform(0, longest_gap))
    done = {play.journal.step(number).move.type for number in range(since + 1, play.table.step.number + 1)}
    if play.table.step.grown_up:
        return done
    return done & (SPOILERS | {"pause"} if "little ones" in kind else SPOILERS)
