"""How a move, or undoing one, changes who sits where."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from hub.games.lines import line
from hub.games.moves import Arrival, Clear, Join, Leave, Move, Stand
from hub.games.refusals import Refused
from hub.games.seating import SEATS, Who, plain_name, sitter
from hub.games.view import Words
from hub.store.step import Step

Seating = tuple[Who, ...]


def after(seating: Seating, move: Move) -> Seating:
    match move:
        case Clear(seats):
            return tuple(who for who in seating if who.seat not in seats)
        case Stand(seat) | Leave(seat):
            return tuple(who for who in seating if who.seat != seat)
        case Arrival():
            others = [who for who in seating if who.seat != move.seat]
            if isinstance(move, Join):  # somebody who is out of the game may come back in another seat
                others = [who for who in others if not who.is_namesake_of(move.newcomer)]
            return _in_order([*others, move.newcomer])
    return seating


def before(seating: Seating, undone: Move, earlier: Seating) -> Seating:
    """Only the undone move's own player goes back, and not if somebody has sat down there since."""
    if isinstance(undone, Join):
        seating = tuple(who for who in seating if who != undone.newcomer)
        mover = next((who for who in earlier if who.is_namesake_of(undone.newcomer)), None)
    else:
        mover = sitter(earlier, undone.seat) if isinstance(undone, Leave) else None
    if mover is None or any(who.seat == mover.seat or who.is_namesake_of(mover) for who in seating):
        return seating
    return _in_order([*seating, mover])


def moves_of(order: tuple[int, ...]) -> dict[int, int]:
    """Where each seat's player goes when they are put in that order. The same seats stay taken."""
    return dict(zip(order, sorted(order), strict=True))


def reseated(step: Step, order: tuple[int, ...]) -> Step:
    """Everyone keeps their buttons. Undo would bring the old seats back, so there is none after this."""
    taken = [who.seat for who in step.seating]
    if not taken or sorted(order) != taken:
        raise Refused(line("refused.order", seats=taken) if taken else line("refused.nobody_seated"))
    moves = moves_of(order)
    came_from = {seat: old for old, seat in moves.items()}
    return replace(
        step,
        seating=_in_order(Who(moves[who.seat], who.name, step.buttons_at(who.seat)) for who in step.seating),
        wiring=tuple(step.buttons_at(came_from.get(seat, seat)) for seat in SEATS),
        starter=moves.get(step.starter or 0),
        undo_to=None,
        undoes=None,
    )


def _in_order(sitters: Iterable[Who]) -> Seating:
    return tuple(sorted(sitters, key=lambda who: who.seat))


class UniqueNames:
    """Keeps everyone at the table called something different. `show` says what that is."""

    def __init__(self, show: Callable[[Words], str]) -> None:
        self._show = show

    def apart(self, who: Who, others: Iterable[Who]) -> Who:
        """A seat goes by its number if somebody else has its animal for a name."""
        taken = {plain_name(other.name) for other in others if other.seat != who.seat}
        if who.name or plain_name(self._show(who)) not in taken:
            return who
        return replace(who, name=self._show(line("seat_by_number", seat=who.seat)))

    def check(self, players: Iterable[Who]) -> None:
        seen: dict[str, Who] = {}
        for player in players:
            first = seen.setdefault(plain_name(self._show(player)), player)
            if first is not player:
                raise Refused(line("refused.same_name", one=first.seat, other=player.seat, who=player))
