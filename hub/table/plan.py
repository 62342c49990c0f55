"""Work out the steps that a move leads to, without taking them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from hub.games import GAMES
from hub.games.game import Undoing
from hub.games.lines import Line, line
from hub.games.moves import (
    NO_CONTEXT,
    Abandon,
    Arrival,
    Clear,
    Context,
    Correct,
    Join,
    Leave,
    Move,
    Pause,
    Reseat,
    Resume,
    SeatMove,
    Setup,
    Sit,
    Stand,
    Start,
    Throw,
    Timeout,
    Undo,
)
from hub.games.refusals import Refused
from hub.games.seating import Who, sitter
from hub.games.view import Json, Words
from hub.store.journal import Journal
from hub.store.step import Step
from hub.table import seating


@dataclass(frozen=True)
class Plan:
    """The steps to store, and what to say once they are stored."""

    steps: list[Step]
    news: tuple[Line, ...] = ()
    rewinds: bool = False  # lines still waiting to be said are out of date


class Planner:
    """Makes the Plan for a move. It only reads the journal. `show` puts words into the table's language."""

    def __init__(self, journal: Journal, show: Callable[[Words], str]) -> None:
        self._journal = journal
        self._names = seating.UniqueNames(show)

    def start(self, step: Step, move: Start, setup: Setup) -> Plan:
        game = GAMES[move.game]
        players = [replace(who, buttons=_other_buttons(step, who.seat)) for who in setup.players]
        setup = replace(setup, players=tuple(self._names.apart(who, players) for who in players))
        self._names.check(setup.players)
        game.check(len(setup.players), setup.options)
        outcome = game.start(setup)
        if step.is_under_way:
            raise Refused(line("refused.under_way"))
        first = Step(step.number + 1, move, setup.players, game.name, self._journal.next_game_number(), outcome.state)
        first = replace(first, starter=move.seat or None, wiring=step.wiring)
        in_charge = [line("lobby.in_charge", who=first.grown_up)] if first.grown_up else []
        return Plan([first], (*in_charge, *outcome.news), rewinds=step.game is None)

    def plan(self, step: Step, move: Move, context: Context = NO_CONTEXT, photo: Json | None = None) -> Plan:
        if isinstance(move, Arrival):
            move = replace(move, buttons=_other_buttons(step, move.seat))
            move = replace(move, name=self._names.apart(move.newcomer, step.seating).name)
        match move:
            case Sit() | Stand() | Clear():
                return self._sit_or_stand(step, move)
            case Reseat():
                return _reseated(step, move)
            case Join() if step.game is None:
                return self._join_lobby(step, move)
            case Leave(seat) if step.game is None:
                return self._sit_or_stand(step, Stand(seat))
            case Undo():
                return self._undo(step, move)
            case Correct(throw):
                return self._correct(step, throw, context)
            case Abandon() if step.game:
                return _abandoned(step, move)
        if not step.is_under_way:
            raise Refused(line("refused.over") if step.game else line("refused.no_game"))
        if isinstance(move, Pause):
            if step.paused:
                raise Refused(line("refused.already_paused"))
            assert step.rules is not None
            return Plan([_after(step, move, paused=True)], step.rules.before_pausing(step.state))
        if isinstance(move, Resume):
            if not step.paused:
                raise Refused(line("refused.not_paused"))
            resumed = self._play(replace(step, paused=False), move, context)
            return replace(resumed, news=(line("resumed"), *resumed.news))
        if step.paused and not isinstance(move, Leave | Join):
            raise Refused(line("refused.paused"))
        return self._play(step, move, context, photo)

    def _play(self, step: Step, move: Move, context: Context, photo: Json | None = None) -> Plan:
        game = step.rules
        assert game is not None
        known: list[type[Move]] = [*game.moves, *game.secret_moves, Join, Leave, Resume, Timeout]
        if move.type not in [kind.type for kind in known]:
            raise Refused(line("refused.another_game", game=game.title))
        outcome = game.apply(step.state, move, context)
        changes: dict[str, Any] = {"state": outcome.state, "seating": seating.after(step.seating, move)}
        if isinstance(move, Throw):
            changes["photo"] = photo
        if outcome.undo is Undoing.STEP:
            mover = move.seat if isinstance(move, SeatMove) else step.view.turn or 0
            changes |= {"undo_to": step.number, "undoes": move, "mover": mover}
        elif outcome.undo is Undoing.FINAL:
            changes |= {"undo_to": None, "undoes": None}
        after = _after(step, move, **changes)
        if isinstance(move, Join):
            self._names.check(player.who for player in after.view.players)
        if not after.is_under_way:
            return Plan([_lobby(step, move) if game.is_drill else replace(after, paused=False)], outcome.news)
        if outcome.is_deserted:
            return Plan([replace(after, paused=True)], (*outcome.news, line("left_alone")))
        return Plan([after], outcome.news)

    def _join_lobby(self, step: Step, move: Join) -> Plan:
        if sitting := sitter(step.seating, move.seat):
            raise Refused(line("refused.seat_taken", who=sitting, seat=move.seat))
        return self._sit_or_stand(step, Sit(move.seat, move.name, move.buttons))

    def _sit_or_stand(self, step: Step, move: Move) -> Plan:
        if step.is_under_way:
            raise Refused(line("refused.sitting_in_a_game"))
        news = []
        if isinstance(move, Sit):
            news.append(line("lobby.sat", who=move.newcomer))
        elif isinstance(move, Stand):
            sitting = sitter(step.seating, move.seat)
            if sitting is None:
                raise Refused(line("refused.seat_empty", seat=move.seat))
            news.append(line("lobby.stood", who=sitting))
        after = _after(step, move, seating=seating.after(step.seating, move))
        self._names.check(after.seating)
        if not after.seating and (step.game or not step.undoes):  # all have gone, so the table is as new
            after = Step(after.number, move, game_number=step.game_number)
        return Plan([after], tuple(news))

    def _recall(self, number: int) -> Step:
        step = self._journal.step(number)
        if step is None:
            raise Refused(line("refused.step_lost"))
        return step

    def _undo(self, step: Step, move: Move) -> Plan:
        if step.undo_to is None or step.undoes is None:
            raise Refused(line("refused.nothing_to_undo"))
        earlier = self._recall(step.undo_to)
        back = _restored(step, earlier, move, seating.before(step.seating, step.undoes, earlier.seating))
        news = [line("undone", deed=last_deed(step)), *_putting_back(step, earlier)]
        if not step.is_under_way:
            news += _come_or_gone_since(back)
        return Plan([back], tuple(news), rewinds=True)

    def _correct(self, step: Step, throw: Throw, context: Context) -> Plan:
        """Go back to before the last throw, take the right one, then repeat whoever came or went since.

        What was chosen on the strength of that throw stands only if nothing in it that matters has changed.
        """
        earlier = step
        since: list[Move] = []
        while not since or not isinstance(wrong := since[0], Throw):
            if earlier.game is None or earlier.undo_to is None or earlier.undoes is None:
                raise Refused(line("refused.nothing_to_correct"))
            since.insert(0, earlier.undoes)
            earlier = self._recall(earlier.undo_to)
        game = earlier.rules
        if game and game.gist(earlier.state, throw.faces) != game.gist(earlier.state, wrong.faces):
            since[1:] = [move for move in since[1:] if not isinstance(move, game.moves)]
        steps = [_restored(step, earlier, Undo(), earlier.seating)]
        news = [line("corrected"), *_putting_back(step, earlier)]
        for move in (throw, *since[1:]):
            if steps[-1].is_under_way:
                played = self._play(steps[-1], move, context, step.photo)
                steps += played.steps
                news += played.news
        steps[-1] = replace(steps[-1], seating=step.seating)
        if steps[-1].is_under_way and not step.is_under_way:
            news += _come_or_gone_since(steps[-1])
        return Plan(steps, tuple(news), rewinds=True)


def last_deed(step: Step) -> Line:
    """What undo would take back, in words."""
    assert step.undoes is not None
    players = (*step.seating, *(player.who for player in step.view.players))
    deed = step.undoes.deed or line("deed.any")
    return deed.filled(who=sitter(players, step.mover) or Who(step.mover))


def _putting_back(undone: Step, step: Step) -> tuple[Line, ...]:
    return step.rules.putting_back(undone.state, step.state) if step.rules and undone.game else ()


def _after(step: Step, move: Move, **changes: Any) -> Step:
    return replace(step, number=step.number + 1, move=move, **changes)


def _lobby(step: Step, move: Move) -> Step:
    return _after(step.lobby(), move)


def _other_buttons(step: Step, seat: int) -> int:
    return step.buttons_at(seat) if step.wiring else 0


def _reseated(step: Step, move: Reseat) -> Plan:
    if step.is_under_way:
        raise Refused(line("refused.under_way"))
    after = _after(seating.reseated(step, move.order), move)
    return Plan([after], (line("lobby.reseated", players=list(after.seating)),))


def _abandoned(step: Step, move: Move) -> Plan:
    if not step.is_under_way or not step.rules:
        return Plan([_lobby(step, move)], rewinds=True)
    # What undo brings back. In the dark it waits, since heads will be up by then.
    kept = _after(step, move, paused=step.paused or step.view.is_dark)
    lobby = _lobby(kept, move)
    if not step.rules.is_drill:
        lobby = replace(lobby, undo_to=kept.number, undoes=move)
    return Plan([kept, lobby], (line("abandoned"),), rewinds=True)


def _restored(step: Step, earlier: Step, move: Move, seated: tuple[Who, ...]) -> Step:
    paused = step.paused if step.game else earlier.paused
    return replace(earlier, number=step.number + 1, move=move, paused=paused, seating=seated)


def _come_or_gone_since(step: Step) -> list[Line]:
    """A game that had ended is under way again. Those who have come or gone meanwhile must know where they stand."""
    playing = [player.who for player in step.view.players if player.is_in]
    dealt_in = [player.who for player in step.view.players]
    news = [line("undone_for.newcomer", who=who) for who in step.seating if who not in dealt_in]
    return news + [line("undone_for.leaver", who=who) for who in playing if who not in step.seating]
