"""The rules that dice games share. Each returns the new state, and adds what to announce to `news`."""

from dataclasses import replace
from typing import TypeVar

from hub.games.dice.state import TIE_ROLL, DiceState, Player, Turn
from hub.games.lines import Line, News, Sound, line
from hub.games.refusals import Refused
from hub.games.seating import Who
from hub.games.view import OVER, Chapter

D = TypeVar("D", bound=DiceState)
MOST_LEADERS_NAMED = 3
STANDINGS_EVERY = 3  # rounds
CLAPPING_SECONDS = 2.5


def rolled(state: D, face: int, news: News) -> D:
    """The next player in a roll-off has rolled."""
    seat, *waiting = state.waiting
    news.append(line("rolls.rolled", who=state.who(seat), face=face).after(Sound.SCORE))
    return replace(state, waiting=tuple(waiting), rolls=(*state.rolls, (seat, face)))


def highest(state: D, news: News) -> tuple[D, int | None]:
    """The seat that has rolled highest, or None while the roll-off goes on. A lone player need not roll."""
    contenders = [seat for seat, _ in state.rolls] + list(state.waiting)
    if len(contenders) == 1:
        return state, contenders[0]
    if state.waiting:
        return state, None
    best = max(face for _, face in state.rolls)
    tied = tuple(seat for seat, face in state.rolls if face == best)
    if len(tied) == 1:
        return state, tied[0]
    news.append(line("rolls.tie", tied=[state.who(seat) for seat in tied]))
    return replace(state, waiting=tied, rolls=()), None


def put_out(state: D, seat: int) -> D:
    state = state.changed(seat, standing="out", dice=0, chips=0)
    return replace(state, gone=(*state.gone, state.who(seat)))


def seat_newcomers(state: D, news: News) -> D:
    poorest = min(state.at(seat).chips for seat in state.seats_in)
    for player in state.players:
        if player.standing == "joining":
            news.append(line("rounds.joined", who=player.who))
            if poorest:
                news.append(line("rounds.take_chips", who=player.who, chips=poorest))
            state = state.changed(player.who.seat, standing="in", chips=poorest)
    return state


def join(state: D, who: Who, news: News) -> D:
    """Someone who has played in this game before has their wins and points back."""
    sitting = [player for player in state.players if player.who.seat == who.seat]
    if sitting and sitting[0].standing != "out":
        raise Refused(line("refused.seat_taken", who=sitting[0].who, seat=who.seat))
    out = [*state.unseated, *(player for player in state.players if player.standing == "out")]
    former = next((player for player in out if player.who.is_namesake_of(who)), Player(who))
    others = [player for player in state.players if player != former and player not in sitting]
    players = sorted(
        [*others, replace(former, who=who, standing="joining", came_or_went=True)], key=lambda player: player.who.seat
    )
    news.append(line("rounds.joining", who=who) if state.takes_newcomers else line("rounds.joining_next_game", who=who))
    return replace(
        state,
        players=tuple(players),
        gone=tuple(gone for gone in state.gone if gone != former.who),
        unseated=tuple(player for player in (*state.unseated, *sitting) if player != former),
    )


def leave(state: D, seat: int, news: News) -> D:
    """Only takes the player out. Whose turn it then is, is for the game to say."""
    if not any(player.who.seat == seat and player.standing != "out" for player in state.players):
        raise Refused(line("refused.not_playing", seat=seat))
    leaver = state.at(seat)
    news.append(line("left", who=leaver.who))
    if leaver.standing == "in":
        return put_out(state.changed(seat, came_or_went=True), seat)
    players = tuple(player for player in state.players if player != leaver)
    return replace(state, players=players, unseated=(*state.unseated, leaver))


def without(state: D, seat: int) -> D:
    """A roll-off, or any other queue of throws, goes on without a leaver."""
    waiting = tuple(other for other in state.waiting if other != seat)
    rolls = tuple((other, face) for other, face in state.rolls if other != seat)
    return replace(state, waiting=waiting, rolls=rolls)


def next_round(state: D, news: News) -> D:
    """Standings after every round would drag, so they come now and then, and before the last."""
    is_time_for_standings = state.round % STANDINGS_EVERY == 0 or state.round + 1 == state.rounds
    if is_time_for_standings and len(state.seats_in) > 1:
        tell_standings(state, news)
    state = replace(state, round=state.round + 1)
    news.append(line("rounds.last") if state.round == state.rounds else line("rounds.new", round=state.round))
    return state


def end_game(state: D, news: News) -> D:
    scores = {seat: state.score(state.at(seat)) for seat in state.seats_in}
    best = tuple(seat for seat, score in scores.items() if score == max(scores.values()))
    if len(best) > 1 and state.options.tie_roll:
        news.append(line("rolls.tie_for_game", tied=[state.who(seat) for seat in best]))
        return replace(state, phase=TIE_ROLL, waiting=best, rolls=())
    return won_by(state, best, news)


def won_by(state: D, seats: tuple[int, ...], news: News) -> D:
    winners = [state.who(seat) for seat in seats]
    if len(winners) == 1 and state.is_for_little_ones:
        news.append(line("rounds.hooray", winners=winners).after(Sound.FANFARE).decisive())
        news.append(line("rounds.clap").then_wait(CLAPPING_SECONDS))
    elif len(winners) == 1:
        news.append(line("rounds.won", winners=winners).after(Sound.WIN).decisive())
    elif winners:
        news.append(line("rounds.shared", winners=winners).after(Sound.WIN).decisive())
    return replace(state, phase=OVER, waiting=(), rolls=(), winners=seats)


def tell_standings(state: DiceState, news: News) -> None:
    """Every score would take too long, so the table hears who leads."""
    scores = {state.who(seat): state.score(state.at(seat)) for seat in state.seats_in}
    best = max(scores.values())
    leaders = [who for who, score in scores.items() if score == best]
    score = line(f"tally.{state.score_name}", count=best)
    if len(leaders) == 1:
        news.append(line("rounds.leader", who=leaders[0], score=score))
    elif len(leaders) == len(scores):
        news.append(line("rounds.all_level", score=score))
    elif len(leaders) <= MOST_LEADERS_NAMED:
        news.append(line("rounds.leaders", leaders=leaders, score=score))
    else:
        news.append(line("rounds.many_leaders", leaders=len(leaders), score=score))


def final_scores(state: DiceState) -> Line:
    scores = {state.who(seat): state.score(state.at(seat)) for seat in state.seats_in}
    in_order = [line("rounds.score", who=who, score=scores[who]) for who in places(state) if who in scores]
    return line(f"rounds.final.{state.score_name}", scores=in_order).decisive()


def turn_by_turn(turns: tuple[Turn, ...]) -> Chapter:
    story = (line("recap.turn", round=turn.round, who=turn.who, points=turn.points) for turn in turns)
    return Chapter(line("recap.rounds"), tuple(story), is_folded=True)


def places(state: DiceState) -> dict[Who, int]:
    """Best first. Those who went out come last, in the order of their going."""

    def rank(player: Player) -> tuple[int, ...]:
        if player.who.seat in state.winners:
            return (1,)
        return 0, state.score(player), state.tie_break(player)

    still_in = sorted(map(state.at, state.contenders), key=rank, reverse=True)
    placed = {player.who: 1 + sum(rank(other) > rank(player) for other in still_in) for player in still_in}
    gone = [who for who in reversed(state.gone) if who not in placed]
    return placed | {who: place for place, who in enumerate(gone, len(still_in) + 1)}
