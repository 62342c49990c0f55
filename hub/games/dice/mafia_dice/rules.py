"""The rules of Mafia Dice. Each returns the new state, and adds what to announce to `news`."""

from dataclasses import replace
from typing import Any

from hub.games.dice import rounds
from hub.games.dice.mafia_dice import praise
from hub.games.dice.mafia_dice.state import CHIP_ROLL, PAYOUT, MafiaDiceState, Round
from hub.games.dice.state import THROW, ScoredThrow
from hub.games.lines import Line, News, Riddle, Sound, line
from hub.games.moves import Faces
from hub.games.seating import Who, clockwise

ASK_FOR_NONE_EVERY = 3  # throws


def begin_round(state: MafiaDiceState, starter: int, news: News) -> MafiaDiceState:
    state = rounds.seat_newcomers(state, news)
    for seat in state.seats_in:
        state = state.changed(seat, dice=state.options.dice)
    news.append(_take_dice(state))
    return replace(state, phase=THROW, starter=starter, waiting=(starter,), rolls=(), finished=())


def _take_dice(state: MafiaDiceState) -> Line:
    """Dice are put back first, or a child would add five to those in their hand."""
    if state.options.with_chips and state.gone:
        return line("dice.take_dice.with_chips", dice=state.options.dice)
    take_dice = line("dice.take_dice.everyone", dice=state.options.dice)
    return take_dice if state.history else take_dice.as_preamble()


def throw(state: MafiaDiceState, faces: Faces, news: News) -> MafiaDiceState:
    if state.phase == THROW:
        return _take_turn(state, faces, news)
    if state.phase == PAYOUT:
        return _pay(state, sum(faces), news)
    return _settle_chip_roll(rounds.rolled(state, faces[0], news), news)


def go_on_without(state: MafiaDiceState, seat: int, news: News) -> MafiaDiceState:
    if state.phase == THROW:
        return _pass_turn(state, state.waiting[0] - 1, news)
    state = rounds.without(state, seat)
    if state.phase == PAYOUT:
        return _collect(state, news)
    return _settle_chip_roll(state, news)


def _take_turn(state: MafiaDiceState, faces: Faces, news: News) -> MafiaDiceState:
    seat = state.waiting[0]
    who = state.who(seat)
    left = clockwise(state.holders, seat)[0]
    ones = faces.count(1)
    sixes = faces.count(6)
    state = state.changed(seat, dice=len(faces) - ones - sixes)
    state = state.changed(left, dice=state.at(left).dice + sixes)
    state = replace(state, last=ScoredThrow(who, THROW, faces, left, state.round))
    state = praise.noted(state, who, faces)
    is_coached = state.options.is_coached(seat)
    if is_coached:
        news += _riddle(state, who, faces)
    first, *later = _what_to_do(state.who(left), ones, sixes, state.at(seat).dice, in_full=is_coached)
    news += [first.after(Sound.PASS if sixes else Sound.DROP if ones else Sound.SCORE), *later]
    if state.at(seat).dice == 0:
        state = _finish(state, seat, news)
    elif state.is_for_little_ones and state.at(seat).dice == 1 and len(faces) > 1:
        news.append(line("dice.one_left"))
    return _pass_turn(state, seat, news)


def _riddle(state: MafiaDiceState, who: Who, faces: Faces) -> list[Line]:
    """About the face of which there are more. One die is nothing to count, and none is an answer only now and then."""
    in_turn = ("sixes", "ones") if state.throws % 2 else ("ones", "sixes")
    counts = {"sixes": faces.count(6), "ones": faces.count(1)}
    asked = max(in_turn, key=counts.__getitem__)
    if len(faces) == 1 or (not counts[asked] and state.throws % ASK_FOR_NONE_EVERY):
        return []
    riddle = Riddle(who, line(f"dice.how_many.{asked}"), counts[asked], len(faces))
    return [replace(line(f"dice.riddle.{asked}", who=who), riddle=riddle).after(Sound.SCORE)]


def putting_back(undone: MafiaDiceState, state: MafiaDiceState) -> list[Line]:
    """What each should have, since nobody knows how many dice have been moved by now."""
    were = {player.who: player for player in undone.players}
    players = [state.at(seat) for seat in state.seats_in]
    lines = []
    for player in players:
        was = were.get(player.who, player)
        if was.dice != player.dice:
            lines.append(line("dice.should_have.dice", who=player.who, dice=player.dice))
        if was.chips != player.chips:
            lines.append(line("dice.should_have.chips", who=player.who, chips=player.chips))
    return lines


def _what_to_do(left: Who, ones: int, sixes: int, kept: int, *, in_full: bool) -> list[Line]:
    manner = "in_full" if in_full else "move"
    if not ones and not sixes:
        return [line(f"dice.{manner}.nothing", dice=kept)]
    lines = []
    if sixes:
        lines.append(line(f"dice.{manner}.sixes", sixes=sixes, left=left))
    if ones:
        lines.append(line(f"dice.{manner}.ones", ones=ones))
    if kept:
        lines.append(line(f"dice.{manner}.rest", dice=kept))
    return lines


def _finish(state: MafiaDiceState, seat: int, news: News) -> MafiaDiceState:
    who = state.who(seat)
    if state.finished:
        news.append(line("dice.finished", who=who))
    else:
        news.append(line("dice.round_won", who=who).after(Sound.ROUND))
        state = state.changed(seat, wins=state.at(seat).wins + 1)
        state = replace(state, history=(*state.history, Round(who)))
    if state.options.play_on:
        state = _noted(state, order=(*state.history[-1].order, who))
    return replace(state, finished=(*state.finished, seat))


def _noted(state: MafiaDiceState, **changes: Any) -> MafiaDiceState:
    """With the record of this round changed."""
    return replace(state, history=(*state.history[:-1], replace(state.history[-1], **changes)))


def _pass_turn(state: MafiaDiceState, after: int, news: News) -> MafiaDiceState:
    plays_on = state.options.play_on and len(state.holders) > 1
    if not state.finished or plays_on:
        return replace(state, waiting=clockwise(state.holders, after)[:1])
    losers = clockwise(state.holders, state.finished[0])
    if state.options.play_on:
        state = _noted(state, order=(*state.history[-1].order, *map(state.who, losers)))
        news.append(line("dice.order", order=list(state.history[-1].order)))
    if state.options.scoring == "payout":
        return _collect(replace(state, phase=PAYOUT, waiting=losers), news)
    if not state.options.with_chips:
        return _end_round(state, news)
    if len(losers) > 1:
        news.append(line("dice.chip_roll"))
    return _settle_chip_roll(replace(state, phase=CHIP_ROLL, waiting=losers, rolls=()), news)


def _settle_chip_roll(state: MafiaDiceState, news: News) -> MafiaDiceState:
    state, loser = rounds.highest(state, news)
    if loser is None:
        return state
    who = state.who(loser)
    chips = state.at(loser).chips - 1
    state = _noted(state, loser=who)
    if chips:
        news.append(line("dice.chip_lost", who=who, chips=chips))
        state = state.changed(loser, chips=chips)
    else:
        news.append(line("dice.last_chip_lost", who=who))
        state = rounds.put_out(state, loser)
    return _end_round(state, news)


def _pay(state: MafiaDiceState, pips: int, news: News) -> MafiaDiceState:
    payer = state.waiting[0]
    winner = state.finished[0]
    news.append(line("dice.paid", who=state.who(payer), winner=state.who(winner), pips=pips).after(Sound.SCORE))
    state = state.changed(payer, points=state.at(payer).points - pips)
    state = state.changed(winner, points=state.at(winner).points + pips)
    state = _noted(state, payments=(*state.history[-1].payments, (state.who(payer), pips)))
    return _collect(replace(state, waiting=state.waiting[1:]), news)


def _collect(state: MafiaDiceState, news: News) -> MafiaDiceState:
    """Wait for the next payer, if there is one and the round's winner has not left."""
    if state.waiting and state.finished[0] in state.seats_in:
        return state
    return _end_round(state, news)


def _end_round(state: MafiaDiceState, news: News) -> MafiaDiceState:
    if state.is_decided:
        return rounds.end_game(state, news)
    state = rounds.seat_newcomers(rounds.next_round(state, news), news)
    return begin_round(state, clockwise(state.seats_in, state.starter)[0], news)
