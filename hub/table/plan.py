"""Work out the steps that an action leads to, without taking them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from hub.games import GAMES
from hub.games.actions import Action, Setup
from hub.games.game import Undo
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.games.seating import Who, plain_name, sitter
from hub.games.view import Json
from hub.store.step import Step
from hub.table.orders import move_of

COMING = ("sit", "join")
GOING = ("stand", "leave")


@dataclass(frozen=True)
class Plan:
    """The steps to store, and what to say once they are stored."""

    steps: list[Step]
    news: tuple[Line, ...] = ()
    rewinds: bool = False  # lines still waiting to be said are out of date


class Planner:
    """`recall` fetches an earlier step by its number, and `name_of` says what a player is called."""

    def __init__(self, recall: Callable[[int], Step], name_of: Callable[[Who], str]) -> None:
        self._recall = recall
        self._name_of = name_of

    def start(self, step: Step, action: Action, setup: Setup) -> Plan:
        game = GAMES[action.name]
        self._check_names(setup.players)
        game.check(len(setup.players), setup.options)
        outcome = game.start(setup)
        if step.is_under_way:
            raise Refused(line("refused.under_way"))
        first = Step(step.number + 1, action, setup.players, game.name, step.game_number + 1, outcome.state)
        return Plan([first], outcome.news, rewinds=step.game is None)

    def plan(self, step: Step, action: Action, photo: Json | None = None) -> Plan:
        match action.type:
            case "sit" | "stand":
                return self._reseat(step, action)
            case "join" | "leave" if step.game is None:
                return self._reseat(step, action)
            case "undo":
                return self._undo(step, action)
            case "correct":
                return self._correct(step, action)
            case "abandon" if step.game:
                return Plan([_lobby(step, action)], (line("abandoned"),) if step.is_under_way else (), rewinds=True)
        if not step.is_under_way:
            raise Refused(line("refused.over") if step.game else line("refused.no_game"))
        if action.type == "pause":
            if step.paused:
                raise Refused(line("refused.already_paused"))
            return Plan([_after(step, action, paused=True)])
        if action.type == "resume":
            if not step.paused:
                raise Refused(line("refused.not_paused"))
            resumed = self._play(replace(step, paused=False), action)
            return replace(resumed, news=(line("resumed"), *resumed.news))
        if step.paused and action.type not in ("leave", "join"):
            raise Refused(line("refused.paused"))
        return self._play(step, action, photo)

    def _play(self, step: Step, action: Action, photo: Json | None = None) -> Plan:
        game = step.rules
        assert game is not None
        if action.type not in game.moves and any(action.type in other.moves for other in GAMES.values()):
            raise Refused(line("refused.another_game", game=game.title))
        outcome = game.apply(step.state, action)
        changes: dict[str, Any] = {"state": outcome.state, "seating": _seating(step.seating, action)}
        if action.type == "throw":
            changes["photo"] = photo
            deed = replace(action, seat=step.view.turn or 0)
        else:
            deed = action
        if outcome.undo is Undo.STEP:
            changes |= {"undo_to": step.number, "undoes": deed}
        elif outcome.undo is Undo.FINAL:
            changes |= {"undo_to": None, "undoes": None}
        after = _after(step, action, **changes)
        if action.type == "join":
            self._check_names(player.who for player in after.view.players)
        if not after.is_under_way:
            return Plan([_lobby(step, action) if game.is_drill else replace(after, paused=False)], outcome.news)
        if outcome.is_deserted:
            return Plan([replace(after, paused=True)], (*outcome.news, line("left_alone")))
        return Plan([after], outcome.news)

    def _reseat(self, step: Step, action: Action) -> Plan:
        if step.is_under_way:
            raise Refused(line("refused.sitting_in_a_game"))
        sitting = sitter(step.seating, action.seat)
        if sitting and action.type == "join":
            raise Refused(line("refused.seat_taken", who=sitting, seat=action.seat))
        if action.type in COMING:
            news = line("lobby.sat", who=Who(action.seat, action.name))
        elif sitting:
            news = line("lobby.stood", who=sitting)
        else:
            raise Refused(line("refused.seat_empty", seat=action.seat))
        seating = _seating(step.seating, action)
        self._check_names(seating)
        return Plan([_after(step, action, seating=seating)], (news,))

    def _undo(self, step: Step, action: Action) -> Plan:
        if step.undo_to is None:
            raise Refused(line("refused.nothing_to_undo"))
        back = _restored(step, self._recall(step.undo_to), action)
        return Plan([back], (line("undone", deed=last_deed(step)),), rewinds=True)

    def _correct(self, step: Step, action: Action) -> Plan:
        """Go back to before the last throw, take the right one, then repeat whoever came or went since."""
        earlier = step
        deeds: list[Action] = []
        while not deeds or deeds[0].type != "throw":
            if earlier.undo_to is None or earlier.undoes is None:
                raise Refused(line("refused.nothing_to_correct"))
            deeds.insert(0, earlier.undoes)
            earlier = self._recall(earlier.undo_to)
        steps = [_restored(step, earlier, Action("undo"))]
        news = [line("corrected")]
        for deed in (replace(action, type="throw"), *deeds[1:]):
            if steps[-1].is_under_way:
                played = self._play(steps[-1], deed, step.photo)
                steps += played.steps
                news += played.news
        return Plan(steps, tuple(news), rewinds=True)

    def _check_names(self, players: Iterable[Who]) -> None:
        seen: dict[str, Who] = {}
        for player in players:
            first = seen.setdefault(plain_name(self._name_of(player)), player)
            if first is not player:
                raise Refused(line("refused.same_name", one=first.seat, other=player.seat, who=player))


def last_deed(step: Step) -> Line:
    """What undo would take back, in words."""
    assert step.undoes is not None
    seat = step.undoes.seat
    players = (*step.seating, *(player.who for player in step.view.players))
    deed = move_of(step.undoes.type, step.rules).deed or line("deed.any")
    return deed.filled(who=sitter(players, seat) or Who(seat))


def _after(step: Step, action: Action, **changes: Any) -> Step:
    return replace(step, number=step.number + 1, action=action, **changes)


def _lobby(step: Step, action: Action) -> Step:
    return Step(step.number + 1, action, step.seating, game_number=step.game_number)


def _restored(step: Step, earlier: Step, action: Action) -> Step:
    return replace(earlier, number=step.number + 1, action=action, paused=step.paused)


def _seating(seating: tuple[Who, ...], action: Action) -> tuple[Who, ...]:
    if action.type not in (*COMING, *GOING):
        return seating
    sitters = [who for who in seating if who.seat != action.seat]
    if action.type in COMING:
        sitters.append(Who(action.seat, action.name))
    return tuple(sorted(sitters, key=lambda who: who.seat))
