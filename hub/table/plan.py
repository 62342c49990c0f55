"""Work out the steps that an action leads to, without taking them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from hub.games import GAMES
from hub.games.actions import Action, Setup
from hub.games.game import Undoing
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.games.seating import Who, sitter
from hub.games.view import Json, Words
from hub.store.journal import Journal
from hub.store.step import Step
from hub.table import seating
from hub.table.orders import move_of


@dataclass(frozen=True)
class Plan:
    """The steps to store, and what to say once they are stored."""

    steps: list[Step]
    news: tuple[Line, ...] = ()
    rewinds: bool = False  # lines still waiting to be said are out of date


class Planner:
    """It only reads the journal. `show` puts words into the table's language."""

    def __init__(self, journal: Journal, show: Callable[[Words], str]) -> None:
        self._journal = journal
        self._names = seating.UniqueNames(show)

    def start(self, step: Step, action: Action, setup: Setup) -> Plan:
        game = GAMES[action.name]
        players = [replace(who, buttons=_other_buttons(step, who.seat)) for who in setup.players]
        setup = replace(setup, players=tuple(self._names.apart(who, players) for who in players))
        self._names.check(setup.players)
        game.check(len(setup.players), setup.options)
        outcome = game.start(setup)
        if step.is_under_way:
            raise Refused(line("refused.under_way"))
        first = Step(step.number + 1, action, setup.players, game.name, self._journal.next_game_number(), outcome.state)
        first = replace(first, starter=action.seat or None, wiring=step.wiring)
        return Plan([first], outcome.news, rewinds=step.game is None)

    def plan(self, step: Step, action: Action, photo: Json | None = None) -> Plan:
        if action.type in seating.COMING:
            action = replace(action, buttons=_other_buttons(step, action.seat))
            action = replace(action, name=self._names.apart(action.newcomer, step.seating).name)
        match action.type:
            case "sit" | "stand" | "clear":
                return self._sit_or_stand(step, action)
            case "reseat":
                return _reseated(step, action)
            case "join" | "leave" if step.game is None:
                return self._join_or_leave_lobby(step, action)
            case "undo":
                return self._undo(step, action)
            case "correct":
                return self._correct(step, action)
            case "abandon" if step.game:
                return _abandoned(step, action)
        if not step.is_under_way:
            raise Refused(line("refused.over") if step.game else line("refused.no_game"))
        if action.type == "pause":
            if step.paused:
                raise Refused(line("refused.already_paused"))
            assert step.rules is not None
            return Plan([_after(step, action, paused=True)], step.rules.before_pausing(step.state))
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
        changes: dict[str, Any] = {"state": outcome.state, "seating": seating.after(step.seating, action)}
        if action.type == "throw":
            changes["photo"] = photo
            deed = replace(action, seat=step.view.turn or 0)
        else:
            deed = action
        if outcome.undo is Undoing.STEP:
            changes |= {"undo_to": step.number, "undoes": deed}
        elif outcome.undo is Undoing.FINAL:
            changes |= {"undo_to": None, "undoes": None}
        after = _after(step, action, **changes)
        if action.type == "join":
            self._names.check(player.who for player in after.view.players)
        if not after.is_under_way:
            return Plan([_lobby(step, action) if game.is_drill else replace(after, paused=False)], outcome.news)
        if outcome.is_deserted:
            return Plan([replace(after, paused=True)], (*outcome.news, line("left_alone")))
        return Plan([after], outcome.news)

    def _join_or_leave_lobby(self, step: Step, action: Action) -> Plan:
        if action.type == "leave":
            return self._sit_or_stand(step, replace(action, type="stand"))
        if sitting := sitter(step.seating, action.seat):
            raise Refused(line("refused.seat_taken", who=sitting, seat=action.seat))
        return self._sit_or_stand(step, replace(action, type="sit"))

    def _sit_or_stand(self, step: Step, action: Action) -> Plan:
        if step.is_under_way:
            raise Refused(line("refused.sitting_in_a_game"))
        news = []
        if action.type == "sit":
            news.append(line("lobby.sat", who=action.newcomer))
        elif action.type == "stand":
            sitting = sitter(step.seating, action.seat)
            if sitting is None:
                raise Refused(line("refused.seat_empty", seat=action.seat))
            news.append(line("lobby.stood", who=sitting))
        after = _after(step, action, seating=seating.after(step.seating, action))
        self._names.check(after.seating)
        if not after.seating and (step.game or not step.undoes):  # all have gone, so the table is as new
            after = Step(after.number, action, game_number=step.game_number)
        return Plan([after], tuple(news))

    def _recall(self, number: int) -> Step:
        step = self._journal.step(number)
        if step is None:
            raise Refused(line("refused.step_lost"))
        return step

    def _undo(self, step: Step, action: Action) -> Plan:
        if step.undo_to is None or step.undoes is None:
            raise Refused(line("refused.nothing_to_undo"))
        earlier = self._recall(step.undo_to)
        back = _restored(step, earlier, action, seating.before(step.seating, step.undoes, earlier.seating))
        news = [line("undone", deed=last_deed(step))]
        if not step.is_under_way:
            news += _come_or_gone_since(back)
        return Plan([back], tuple(news), rewinds=True)

    def _correct(self, step: Step, action: Action) -> Plan:
        """Go back to before the last throw, take the right one, then repeat whoever came or went since.

        What was chosen on the strength of that throw stands only if nothing in it that matters has changed.
        """
        earlier = step
        deeds: list[Action] = []
        while not deeds or deeds[0].type != "throw":
            if earlier.game is None or earlier.undo_to is None or earlier.undoes is None:
                raise Refused(line("refused.nothing_to_correct"))
            deeds.insert(0, earlier.undoes)
            earlier = self._recall(earlier.undo_to)
        game = earlier.rules
        if game and game.gist(earlier.state, action.faces) != game.gist(earlier.state, deeds[0].faces):
            deeds[1:] = [deed for deed in deeds[1:] if deed.type not in game.moves]
        steps = [_restored(step, earlier, Action("undo"), earlier.seating)]
        news = [line("corrected")]
        for deed in (replace(action, type="throw"), *deeds[1:]):
            if steps[-1].is_under_way:
                played = self._play(steps[-1], deed, step.photo)
                steps += played.steps
                news += played.news
        steps[-1] = replace(steps[-1], seating=step.seating)
        if steps[-1].is_under_way and not step.is_under_way:
            news += _come_or_gone_since(steps[-1])
        return Plan(steps, tuple(news), rewinds=True)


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
    return _after(step.lobby(), action)


def _other_buttons(step: Step, seat: int) -> int:
    return step.buttons_at(seat) if step.wiring else 0


def _reseated(step: Step, action: Action) -> Plan:
    if step.is_under_way:
        raise Refused(line("refused.under_way"))
    after = _after(seating.reseated(step, action.seats), action)
    return Plan([after], (line("lobby.reseated", players=list(after.seating)),))


def _abandoned(step: Step, action: Action) -> Plan:
    if not step.is_under_way or not step.rules:
        return Plan([_lobby(step, action)], rewinds=True)
    # What undo brings back. In the dark it waits, since heads will be up by then.
    kept = _after(step, action, paused=step.paused or step.view.is_dark)
    lobby = _lobby(kept, action)
    if not step.rules.is_drill:
        lobby = replace(lobby, undo_to=kept.number, undoes=action)
    return Plan([kept, lobby], (line("abandoned"),), rewinds=True)


def _restored(step: Step, earlier: Step, action: Action, seated: tuple[Who, ...]) -> Step:
    paused = step.paused if step.game else earlier.paused
    return replace(earlier, number=step.number + 1, action=action, paused=paused, seating=seated)


def _come_or_gone_since(step: Step) -> list[Line]:
    """A game that had ended is under way again. Those who have come or gone meanwhile must know where they stand."""
    playing = [player.who for player in step.view.players if player.is_in]
    dealt_in = [player.who for player in step.view.players]
    news = [line("undone_for.newcomer", who=who) for who in step.seating if who not in dealt_in]
    return news + [line("undone_for.leaver", who=who) for who in playing if who not in step.seating]
