"""Referees for Sevens and Buck Dice, written from the rules alone. They share no code with the hub.

Each is a generator. It yields what it sees, and is sent the faces of the next throw, or STOP.
"""

from itertools import cycle
from typing import NamedTuple

STOP = "stop"


class Seen(NamedTuple):
    turn: int | None
    dice: int | None
    points: list[int]
    may_stop: bool = False
    winners: tuple[int, ...] = ()
    order: tuple[int, ...] = ()  # of finishing


def from_seat(seats, first):
    at = seats.index(first)
    return seats[at:] + seats[:at]


def highest_roll(seats, points):
    while len(seats) > 1:
        rolled = {}
        for seat in seats:
            (rolled[seat],) = yield Seen(seat, 1, list(points.values()))
        seats = [seat for seat in seats if rolled[seat] == max(rolled.values())]
    return seats[0]


def without_sevens(faces):
    rest = []
    for face in faces:
        if 7 - face in rest:
            rest.remove(7 - face)
        else:
            rest.append(face)
    return rest


def sevens(seats, rounds):
    points = dict.fromkeys(seats, 0)
    starters = cycle(from_seat(seats, (yield from highest_roll(seats, points))))
    for _ in range(rounds):
        limit = 3
        for place, seat in enumerate(from_seat(seats, next(starters))):
            rest = [0] * 6
            throws = 0
            while rest and throws < limit:
                move = yield Seen(seat, len(rest), list(points.values()), may_stop=throws > 0)
                if move == STOP:
                    break
                rest = without_sevens(move)
                throws += 1
            points[seat] += sum(rest)
            if place == 0:
                limit = throws
    winner = yield from highest_roll([seat for seat in seats if points[seat] == max(points.values())], points)
    yield Seen(None, None, list(points.values()), winners=(winner,))


def buck_dice(seats):
    points = dict.fromkeys(seats, 0)
    in_turn = from_seat(seats, (yield from highest_roll(seats, points)))
    (buck,) = yield Seen(in_turn[-1], 1, list(points.values()))
    order = []
    for seat in cycle(in_turn):
        while points[seat] < 15:
            a, b, c = yield Seen(seat, 3, list(points.values()))
            gain = (a == buck) + (b == buck) + (c == buck)
            if a == b == c:
                gain = 15 - points[seat] if a == buck else 5
            if gain == 0 or points[seat] + gain > 15:
                break
            points[seat] += gain
            if points[seat] == 15:
                order.append(seat)
        if len(order) == len(seats) - 1:
            order += [seat for seat in seats if seat not in order]
            yield Seen(None, None, list(points.values()), winners=(order[0],), order=tuple(order))
            return


def agree(play, referee, rng):
    """Play a game at both, comparing them after every move. Gives the referee's last word."""
    seen = next(referee)
    while True:
        state = play.state
        at_the_hub = state["turn"], state["due"] and state["due"]["count"], play.column("points")
        assert (*at_the_hub, "stop" in state["actions"], tuple(state["winners"])) == seen[:5]
        if seen.winners:
            assert state["phase"] == "over"
            return seen
        if seen.may_stop and rng.random() < 0.4:
            play.act("stop")
            seen = referee.send(STOP)
        else:
            faces = rng.choices(range(1, 7), k=seen.dice)
            play.throw(*faces)
            seen = referee.send(faces)


def some_seats(rng):
    """Two to five of the first seven, and the list of names that seats them."""
    seats = sorted(rng.sample(range(1, 8), rng.randint(2, 5)))
    return seats, ["" if seat in seats else None for seat in range(1, 8)]
