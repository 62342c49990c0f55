"""The rules of Mafia Dice. Each step returns the new state, and adds what to announce to `news`."""

from dataclasses import replace

from hub.games.dice.state import UNNOTED, Options, Player, Round, State, Throw
from hub.games.errors import Malformed, Refused
from hub.games.game import Action, Line, line
from hub.games.seating import Who, check_names, clockwise

COACH_SECONDS = 4.0
News = list[Line]


def start(players: tuple[Who, ...], options: Options, news: News) -> State:
    chips = options.chips if options.with_chips else 0
    state = State(
        options, tuple(Player(who, dice=options.dice, chips=chips) for who in players), options.rounds_for(len(players))
    )
    news.append(line("dice.welcome"))
    if options.first_seat is None:
        news.append(line("dice.opening"))
        return replace(state, waiting=state.seats_in)
    if options.first_seat not in state.seats_in:
        raise Refused(f"Nobody sits in seat {options.first_seat}. Set first_seat to a seat that is taken.")
    return _begin_round(state, options.first_seat, news)


def dice_due(state: State) -> int:
    return state.at(state.waiting[0]).dice if state.phase in ("throw", "payout") else 1


def throw(state: State, action: Action, news: News) -> State:
    seat, faces = state.waiting[0], _faces(state, action)
    state = replace(state, last=Throw(seat, state.phase, faces), throws=state.throws + 1)
    if state.phase == "throw":
        return _take_turn(state, seat, faces, news)
    if state.phase == "payout":
        return _pay(state, seat, sum(faces), news)
    news.append(line("dice.rolled", who=state.who(seat), face=faces[0]))
    return _roll_off(replace(state, waiting=state.waiting[1:], rolls=(*state.rolls, (seat, faces[0]))), news)


def _faces(state: State, action: Action) -> tuple[int, ...]:
    name, due = state.who(state.waiting[0]).label, dice_due(state)
    dice = "1 die" if due == 1 else f"{due} dice"
    if action.ones is None and action.sixes is None:
        if not action.faces:
            raise Malformed('A throw needs "faces", such as [1, 6, 3], or a count of "ones" and "sixes".')
        if len(action.faces) != due:
            verb = "has" if state.phase in ("throw", "payout") else "rolls"
            raise Refused(f"{name} {verb} {dice}, not {len(action.faces)}. Give one face for each die.")
        return action.faces
    ones, sixes = action.ones or 0, action.sixes or 0
    if action.faces:
        raise Malformed('Give "faces", or "ones" and "sixes", but not both.')
    if state.phase != "throw":
        raise Refused("Every face counts in this throw. Give the faces.")
    if ones + sixes > due:
        raise Refused(f"{name} has only {dice}. Count the 1s and 6s again.")
    return (1,) * ones + (UNNOTED,) * (due - ones - sixes) + (6,) * sixes


def _take_turn(state: State, seat: int, faces: tuple[int, ...], news: News) -> State:
    who, ones, sixes = state.who(seat), faces.count(1), faces.count(6)
    left = clockwise(state.holders, seat)[0]
    state = state.changed(seat, dice=len(faces) - ones - sixes).changed(left, dice=state.at(left).dice + sixes)
    state = replace(state, last=Throw(seat, "throw", faces, left))
    if state.options.coach:
        news.append(Line("dice.coach", {"who": who}, COACH_SECONDS))
    deed = "both" if ones and sixes else "ones" if ones else "sixes" if sixes else "neither"
    kind = "coached" if state.options.coach else "threw"
    news.append(line(f"dice.{kind}.{deed}", who=who, left=state.who(left), ones=ones, sixes=sixes))
    if state.at(seat).dice == 0:
        if state.finished:
            news.append(line("dice.finished", who=who))
        else:
            news.append(line("dice.round_won", who=who))
            state = replace(state.changed(seat, wins=state.at(seat).wins + 1), history=(*state.history, Round(who)))
        state = replace(state, finished=(*state.finished, seat))
    return _pass_turn(state, seat, news)


def _pass_turn(state: State, after: int, news: News) -> State:
    if not state.finished or (state.options.play_on and len(state.holders) > 1):
        return replace(state, waiting=clockwise(state.holders, after)[:1])
    losers = clockwise(state.holders, state.finished[0])
    if state.options.scoring == "payout":
        return _collect(replace(state, phase="payout", waiting=losers), news)
    if not state.options.with_chips:
        return _end_round(state, news)
    if len(losers) > 1:
        news.append(line("dice.chip_roll"))
    return _roll_off(replace(state, phase="chip_roll", waiting=losers, rolls=()), news)


def _roll_off(state: State, news: News) -> State:
    contenders = [seat for seat, _ in state.rolls] + list(state.waiting)
    if len(contenders) > 1:
        if state.waiting:
            return state
        best = max(face for _, face in state.rolls)
        contenders = [seat for seat, face in state.rolls if face == best]
    if len(contenders) > 1:
        news.append(line("dice.tie", tied=[state.who(seat) for seat in contenders]))
        return replace(state, waiting=tuple(contenders), rolls=())
    if state.phase == "opening_roll":
        news.append(line("dice.starts", who=state.who(contenders[0])))
        return _begin_round(state, contenders[0], news)
    return _end_round(_lose_chip(state, contenders[0], news), news)


def _lose_chip(state: State, seat: int, news: News) -> State:
    who, chips = state.who(seat), state.at(seat).chips - 1
    news.append(line("dice.chip_lost" if chips else "dice.last_chip_lost", who=who, chips=chips))
    state = replace(state, history=(*state.history[:-1], replace(state.history[-1], loser=who)))
    return state.changed(seat, chips=chips) if chips else _put_out(state, seat)


def _put_out(state: State, seat: int) -> State:
    return replace(state.changed(seat, standing="out", dice=0, chips=0), gone=(*state.gone, state.who(seat)))


def _pay(state: State, seat: int, pips: int, news: News) -> State:
    winner = state.finished[0]
    news.append(line("dice.paid", who=state.who(seat), winner=state.who(winner), pips=pips))
    state = state.changed(seat, points=state.at(seat).points - pips)
    state = state.changed(winner, points=state.at(winner).points + pips)
    return _collect(replace(state, waiting=state.waiting[1:]), news)


def _collect(state: State, news: News) -> State:
    return state if state.waiting and state.finished[0] in state.seats_in else _end_round(state, news)


def _end_round(state: State, news: News) -> State:
    if len(state.seats_in) == 1 or state.round == state.rounds:
        return _end_game(state, news)
    state = replace(state, round=state.round + 1)
    key = "dice.last_round" if state.round == state.rounds else "dice.new_round"
    news.append(line(key, round=state.round, dice=state.options.dice))
    state = _seat_newcomers(state, news)
    return _begin_round(state, clockwise(state.seats_in, state.starter)[0], news)


def _seat_newcomers(state: State, news: News) -> State:
    poorest = min(state.at(seat).chips for seat in state.seats_in)
    for player in state.players:
        if player.standing == "joining":
            news.append(line("dice.joined", who=player.who))
            state = state.changed(player.who.seat, standing="in", chips=poorest)
    return state


def _begin_round(state: State, starter: int, news: News) -> State:
    state = _seat_newcomers(state, news)
    for seat in state.seats_in:
        state = state.changed(seat, dice=state.options.dice)
    return replace(state, phase="throw", starter=starter, waiting=(starter,), rolls=(), finished=())


def _end_game(state: State, news: News) -> State:
    best = max(state.score(state.at(seat)) for seat in state.seats_in)
    winners = tuple(seat for seat in state.seats_in if state.score(state.at(seat)) == best)
    news.append(line("dice.won" if len(winners) == 1 else "dice.shared", winners=[state.who(s) for s in winners]))
    return replace(state, phase="over", waiting=(), rolls=(), winners=winners)


def leave(state: State, seat: int, news: News) -> State:
    if not any(player.who.seat == seat and player.standing != "out" for player in state.players):
        raise Refused(f"Nobody is playing in seat {seat}.")
    news.append(line("left", who=state.who(seat)))
    if seat not in state.seats_in:
        return replace(state, players=tuple(player for player in state.players if player.who.seat != seat))
    state = _put_out(state, seat)
    if len(state.seats_in) == 1:
        return _end_game(state, news)
    if state.phase == "throw":
        return _pass_turn(state, state.waiting[0] - 1, news)
    state = replace(
        state,
        waiting=tuple(other for other in state.waiting if other != seat),
        rolls=tuple(roll for roll in state.rolls if roll[0] != seat),
    )
    return _collect(state, news) if state.phase == "payout" else _roll_off(state, news)


def join(state: State, who: Who, news: News) -> State:
    others = [player for player in state.players if player.who.seat != who.seat]
    if len(others) < len(state.players) and state.at(who.seat).standing != "out":
        raise Refused(f"{state.who(who.seat).label} sits in seat {who.seat}. Choose an empty seat.")
    check_names([*(player.who for player in others), who])
    news.append(line("dice.joining", who=who))
    players = sorted([*others, Player(who, "joining")], key=lambda player: player.who.seat)
    return replace(state, players=tuple(players), gone=tuple(gone for gone in state.gone if gone != who))
