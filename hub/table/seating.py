"""How an action, or undoing one, changes who sits where."""

from collections.abc import Callable, Iterable

from hub.games.actions import Action
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import Who, plain_name, sitter
from hub.games.view import Words

Seating = tuple[Who, ...]
COMING = ("sit", "join")
GOING = ("stand", "leave")


def after(seating: Seating, action: Action) -> Seating:
    if action.type == "clear":
        return tuple(who for who in seating if who.seat not in action.seats)
    if action.type not in (*COMING, *GOING):
        return seating
    others = [who for who in seating if who.seat != action.seat]
    return _in_order([*others, Who(action.seat, action.name)] if action.type in COMING else others)


def before(seating: Seating, undone: Action, earlier: Seating) -> Seating:
    """Only the undone action's own seat goes back, and not if somebody has sat down there since."""
    leaver = sitter(earlier, undone.seat)
    if undone.type == "join":
        return tuple(who for who in seating if who != Who(undone.seat, undone.name))
    if undone.type != "leave" or leaver is None:
        return seating
    is_taken = any(who.seat == leaver.seat or who.is_namesake_of(leaver) for who in seating)
    return seating if is_taken else _in_order([*seating, leaver])


def _in_order(sitters: Iterable[Who]) -> Seating:
    return tuple(sorted(sitters, key=lambda who: who.seat))


class Names:
    """Keeps everyone at the table called something different. `show` says what that is."""

    def __init__(self, show: Callable[[Words], str]) -> None:
        self._show = show

    def apart(self, who: Who, others: Iterable[Who]) -> Who:
        """A seat goes by its number if somebody else has its animal for a name."""
        taken = {plain_name(other.name) for other in others if other.seat != who.seat}
        if who.name or plain_name(self._show(who)) not in taken:
            return who
        return Who(who.seat, self._show(line("seat_by_number", seat=who.seat)))

    def check(self, players: Iterable[Who]) -> None:
        seen: dict[str, Who] = {}
        for player in players:
            first = seen.setdefault(plain_name(self._show(player)), player)
            if first is not player:
                raise Refused(line("refused.same_name", one=first.seat, other=player.seat, who=player))
