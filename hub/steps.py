"""Work out the steps that an action leads to, without taking them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from hub.games import GAMES
from hub.games.errors import Refused
from hub.games.game import Action, Game, Json, Line, Outcome, Setup, Undo, line
from hub.games.seating import Who, check_names
from hub.journal import Step

Recall = Callable[[int], Step]


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    news: tuple[Line, ...] = ()
    rewinds: bool = False  # lines still waiting to be said are out of date


def game_of(step: Step) -> Game[Any] | None:
    return GAMES[step.game] if step.game else None


def under_way(step: Step) -> bool:
    game = game_of(step)
    return game is not None and game.view(step.state)["phase"] != "over"


def _next(step: Step, action: Action, **changes: Any) -> Step:
    return replace(step, number=step.number + 1, action=action, **changes)


def _lobby(step: Step, action: Action) -> Step:
    return Step(step.number + 1, action, step.seating, game_number=step.game_number)


def start(step: Step, action: Action, setup: Setup) -> Plan:
    check_names(setup.players)
    outcome = GAMES[action.name].start(setup)
    if under_way(step):
        raise Refused("A game is under way. Finish it, or abandon it first.")
    first = Step(step.number + 1, action, setup.players, action.name, step.game_number + 1, outcome.state)
    return Plan([first], outcome.news, rewinds=step.game is None)


def plan(step: Step, action: Action, recall: Recall, photo: Json | None = None) -> Plan:
    if action.type in ("sit", "stand") or (action.type in ("join", "leave") and step.game is None):
        return _reseat(step, action)
    if action.type == "undo":
        return _undo(step, action, recall)
    if action.type == "correct":
        return _correct(step, action, recall)
    if action.type == "abandon" and step.game:
        return Plan([_lobby(step, action)], (line("abandoned"),) if under_way(step) else (), rewinds=True)
    if not under_way(step):
        raise Refused("The game is over. Start another." if step.game else "No game is under way. Start one first.")
    if action.type == "pause":
        if step.paused:
            raise Refused("The game is already paused.")
        return Plan([_next(step, action, paused=True)])
    if action.type == "resume":
        if not step.paused:
            raise Refused("The game is not paused.")
        return _play(replace(step, paused=False), action, news=(line("resumed"),))
    if step.paused and action.type not in ("leave", "join"):
        raise Refused("The game is paused. Resume it first.")
    return _play(step, action, photo)


def _play(step: Step, action: Action, photo: Json | None = None, news: tuple[Line, ...] = ()) -> Plan:
    game = game_of(step)
    assert game is not None
    outcome: Outcome[Any] = game.apply(step.state, action)
    after = _next(step, action, state=outcome.state, seating=_seating(step.seating, action))
    if outcome.undo is Undo.STEP:
        due = game.due(step.state)
        undoes = replace(action, seat=due.who.seat) if due and action.type == "throw" else action
        after = replace(after, undo_to=step.number, undoes=undoes)
    elif outcome.undo is Undo.FINAL:
        after = replace(after, undo_to=None, undoes=None)
    if not under_way(after):
        after = _lobby(step, action) if game.is_drill else replace(after, paused=False)
    after = replace(after, paused=after.paused or outcome.pause, photo=photo if action.type == "throw" else after.photo)
    return Plan([after], (*news, *outcome.news, *([line("left_alone")] if outcome.pause else [])))


def _seating(seating: tuple[Who, ...], action: Action) -> tuple[Who, ...]:
    if action.type not in ("sit", "join", "stand", "leave"):
        return seating
    others = [who for who in seating if who.seat != action.seat]
    newcomer = [Who(action.seat, action.name)] if action.type in ("sit", "join") else []
    return tuple(sorted(others + newcomer, key=lambda who: who.seat))


def _reseat(step: Step, action: Action) -> Plan:
    if under_way(step):
        raise Refused("A game is under way. Use join or leave.")
    sitter = next((who for who in step.seating if who.seat == action.seat), None)
    if sitter and action.type == "join":
        raise Refused(f"{sitter.label} sits in seat {action.seat}. Choose an empty seat.")
    if not sitter and action.type in ("stand", "leave"):
        raise Refused(f"Nobody sits in seat {action.seat}.")
    seating = _seating(step.seating, action)
    check_names(seating)
    sat = action.type in ("sit", "join")
    news = line("lobby.sat", who=Who(action.seat, action.name)) if sat else line("lobby.stood", who=sitter)
    return Plan([_next(step, action, seating=seating)], (news,))


def _restored(step: Step, earlier: Step, action: Action) -> Step:
    return replace(earlier, number=step.number + 1, action=action, paused=step.paused)


def described(step: Step) -> Line:
    """The step that undo would take back, in words."""
    game, action = game_of(step), step.undoes
    assert game is not None and action is not None
    names = {player["seat"]: player["name"] for player in game.view(step.state)["players"]}
    who = next((who for who in step.seating if who.seat == action.seat), Who(action.seat, names.get(action.seat, "")))
    return line(f"deed.{action.type}", who=who)


def _undo(step: Step, action: Action, recall: Recall) -> Plan:
    if step.undo_to is None:
        raise Refused("There is nothing that can be undone.")
    back = _restored(step, recall(step.undo_to), action)
    return Plan([back], (line("undone", deed=described(step)),), rewinds=True)


def _correct(step: Step, action: Action, recall: Recall) -> Plan:
    """Go back to before the last throw, take the right one, then repeat whoever came or went since."""
    earlier, deeds = step, list[Action]()
    while not deeds or deeds[0].type != "throw":
        if earlier.undo_to is None or earlier.undoes is None:
            raise Refused("There is no throw to correct.")
        deeds.insert(0, earlier.undoes)
        earlier = recall(earlier.undo_to)
    steps, news = [_restored(step, earlier, Action("undo"))], [line("corrected")]
    for deed in (replace(action, type="throw"), *deeds[1:]):
        if under_way(steps[-1]):
            played = _play(steps[-1], deed, step.photo)
            steps += played.steps
            news += played.news
    return Plan(steps, tuple(news), rewinds=True)
