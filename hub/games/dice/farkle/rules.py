"""The moves and rules of Farkle. Each rule returns the new state, and adds what to announce to `news`."""

from collections import Counter
from dataclasses import dataclass, replace

from hub.games.dice import rounds
from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.scoring import DICE, named
from hub.games.dice.farkle.state import KEEP, FarkleState
from hub.games.dice.state import THROW
from hub.games.lines import News, Sound, line
from hub.games.moves import Faces, Move
from hub.games.refusals import Refused
from hub.games.seating import clockwise


@dataclass(frozen=True)
class Keep(Move):
    """Set these dice aside."""

    type = "keep"
    deed = line("farkle.deed.keep")
    faces: Faces


class KeepAndBank(Keep):
    type = "keep_and_bank"
    deed = line("farkle.deed.bank")


class NextKeep(Move):
    """Hear another way to keep."""

    type = "next_keep"


class Bank(Move):
    type = "bank"
    deed = line("farkle.deed.bank")


def throw(state: FarkleState, faces: Faces, news: News) -> FarkleState:
    keeps = scoring.keeps(faces)
    if not keeps:
        return _farkle(state, news)
    if len(keeps) > 1:
        return replace(state, phase=KEEP, offered=0)
    news.append(line("turn.aside", dice=named(keeps[0])).after(Sound.SCORE))
    return _set_aside(state, keeps[0], news)


def choose(state: FarkleState, move: Move, news: News) -> FarkleState:
    """Any of the thrower's moves but a throw."""
    if isinstance(move, Bank):
        return _bank(state, news)
    if state.phase != KEEP:
        raise Refused(line("farkle.refused.nothing_to_keep", who=state.thrower.who))
    if isinstance(move, KeepAndBank):
        return _bank(_keep(state, move.faces, []), news)
    if isinstance(move, Keep):
        return _keep(state, move.faces, news)
    return replace(state, offered=(state.offered + 1) % len(state.keeps))


def after_keeping(state: FarkleState, faces: Faces) -> FarkleState:
    """For looking ahead: the keep is not checked, and nothing is said."""
    return _set_aside(state, faces, [])


def begin_round(state: FarkleState, news: News) -> FarkleState:
    state = rounds.seat_newcomers(state, news)
    return replace(state, phase=THROW, waiting=clockwise(state.seats_in, state.starter - 1))


def go_on_without(state: FarkleState, seat: int, news: News) -> FarkleState:
    was_throwing = seat == state.turn
    state = rounds.without(state, seat)
    return _next_turn(state, news) if was_throwing else state


def _keep(state: FarkleState, faces: Faces, news: News) -> FarkleState:
    faces = tuple(sorted(faces))
    if not Counter(faces) <= Counter(state.thrown):
        raise Refused(line("farkle.refused.not_thrown", kept=named(faces), thrown=list(state.thrown)))
    if idle := Counter(faces) - Counter(scoring.scorers(faces)):
        raise Refused(line("farkle.refused.no_score", idle=named(tuple(idle.elements()))))
    if faces != state.keeps[0]:
        news.append(line("turn.aside", dice=named(faces)))
    return _set_aside(state, faces, news)


def _set_aside(state: FarkleState, faces: Faces, news: News) -> FarkleState:
    at_stake = state.at_stake + scoring.points(faces)
    state = replace(state, phase=THROW, at_stake=at_stake, kept=(*state.kept, *faces), offered=0)
    if len(state.kept) < DICE:
        return state
    news += [line("farkle.hot_dice").after(Sound.ROUND), line("farkle.take_back").as_preamble()]
    record = state.record_of(state.thrower.who)
    return replace(state.with_record(replace(record, hot_dice=record.hot_dice + 1)), kept=())


def _farkle(state: FarkleState, news: News) -> FarkleState:
    lost = state.at_stake
    news.append((line("farkle.lost", points=lost) if lost else line("farkle.nothing")).after(Sound.DROP))
    record = state.record_of(state.thrower.who)
    state = state.with_record(replace(record, farkles=record.farkles + 1, worst_loss=max(lost, record.worst_loss)))
    return _next_turn(replace(state, waiting=state.waiting[1:]), news)


def _bank(state: FarkleState, news: News) -> FarkleState:
    _check_bank(state)
    who = state.thrower.who
    total = state.thrower.points + state.at_stake
    if state.thrower.points:
        news.append(line("farkle.banked", who=who, total=total).after(Sound.PASS))
    else:
        news.append(line("farkle.opened", who=who, total=total).after(Sound.PASS))
    if state.least_to_bank < state.least_to_lead <= state.at_stake:
        news.append(line("farkle.takes_lead"))
    record = state.record_of(who)
    state = state.with_record(replace(record, best_turn=max(state.at_stake, record.best_turn)))
    state = state.changed(who.seat, points=total)
    if total >= state.options.target and not state.are_last_turns:
        state = _begin_last_turns(state, news)
    return _next_turn(replace(state, waiting=state.waiting[1:]), news)


def _check_bank(state: FarkleState) -> None:
    who = state.thrower.who
    if state.phase == KEEP:
        raise Refused(line("farkle.refused.keep_first", who=who))
    if not state.at_stake:
        raise Refused(line("farkle.refused.nothing_to_bank", who=who))
    if not state.may_bank:
        raise Refused(line("farkle.refused.opening", who=who, opening=state.options.opening, stake=state.at_stake))


def _begin_last_turns(state: FarkleState, news: News) -> FarkleState:
    closer = state.thrower.who
    news.append(line("farkle.last_turns", who=closer, target=state.options.target).after(Sound.WARNING).decisive())
    news += [line("rounds.joining_next_game", who=one.who) for one in state.players if one.standing == "joining"]
    return replace(state, rounds=state.round, waiting=clockwise(state.seats_in, closer.seat - 1))


def _next_turn(state: FarkleState, news: News) -> FarkleState:
    state = replace(state, phase=THROW, at_stake=0, kept=(), offered=0)
    if state.waiting:
        return state
    if state.are_last_turns:
        return rounds.end_game(state, news)
    if state.round % rounds.STANDINGS_EVERY == 0:
        rounds.tell_standings(state, news)
    return begin_round(replace(state, round=state.round + 1), news)
