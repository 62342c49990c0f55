"""Drop Dead: throw until every die has died of a 2 or a 5. A throw with neither adds its pips."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from hub.games.dice import rounds
from hub.games.dice.game import DiceGame
from hub.games.dice.naming import put_aside
from hub.games.dice.state import THROW, DiceOptions, DiceState, Player, ScoredThrow, Turn
from hub.games.game import Due, Offer
from hub.games.lines import Line, News, Sound, line
from hub.games.moves import Faces, Setup, Throw
from hub.games.options import Number, option
from hub.games.seating import clockwise
from hub.games.view import Chapter, Tally, Thrown

DICE = 5
DEADLY = (2, 5)
LIKELY_DEAD = ((2,), (5,), (2, 5), (2, 2), (5, 5))
THROWS_A_TURN = 6.13  # on average
THROW_SECONDS = 7


@dataclass(frozen=True)
class DropDeadOptions(DiceOptions):
    """The options of Drop Dead. docs/drop-dead.md says what each means."""

    rounds: int = option(Number(3, 1, 200))


@dataclass(frozen=True)
class DropDeadState(DiceState):
    """A game of Drop Dead. `waiting` holds all who have yet to play this round. It is stored."""

    options: DropDeadOptions
    gained: int = 0  # in the turn under way
    turns: tuple[Turn, ...] = ()


class DropDead(DiceGame[DropDeadState]):
    """The game of Drop Dead. Everyone has the same number of turns, and the most points win."""

    name = "drop_dead"
    state_type = DropDeadState
    options_type = DropDeadOptions
    fewest_players = 1

    def lay_table(self, setup: Setup, news: News) -> DropDeadState:
        options = DropDeadOptions(**setup.options)
        news.append(line("drop_dead.welcome", rounds=options.rounds).as_preamble())
        return DropDeadState(options, tuple(Player(who) for who in setup.players), options.rounds)

    def begin(self, state: DropDeadState, starter: int, news: News) -> DropDeadState:
        return _begin_round(replace(state, phase=THROW, starter=starter), news)

    def play_throw(self, state: DropDeadState, faces: Faces, news: News) -> DropDeadState:
        seat = state.waiting[0]
        dead = _dead(faces)
        if not dead:
            pips = sum(faces)
            state = replace(state.changed(seat, points=state.at(seat).points + pips), gained=state.gained + pips)
            news.append(line("drop_dead.scored", pips=pips, gained=state.gained).after(Sound.SCORE))
            return state
        state = state.changed(seat, dice=len(faces) - len(dead))
        if len(dead) < len(faces):
            news.append(put_aside(dead).after(Sound.DROP))
            return state
        player = state.at(seat)
        news.append(line("drop_dead.dropped", who=player.who, gained=state.gained).after(Sound.DROP))
        if state.gained and player.points != state.gained:
            news.append(line("drop_dead.in_all", points=player.points))
        turn = Turn(state.round, player.who, state.gained)
        return _next_turn(replace(state, turns=(*state.turns, turn), waiting=state.waiting[1:]), news)

    def go_on_without(self, state: DropDeadState, seat: int, news: News) -> DropDeadState:
        was_throwing = seat == state.turn
        state = rounds.without(state, seat)
        return _next_turn(state, news) if was_throwing else state

    def gist(self, state: DropDeadState, faces: Faces) -> Line:
        if state.phase != THROW:
            return super().gist(state, faces)
        dead = len(_dead(faces))
        return line("drop_dead.gist.dead", dead=dead) if dead else line("drop_dead.gist.pips", pips=sum(faces))

    def turn_prompt(self, state: DropDeadState, due: Due) -> Line:
        if due.count == DICE and not state.gained:
            return super().turn_prompt(state, due)
        return line("turn.again", who=due.who, dice=due.count)

    def likely_throws(self, state: DropDeadState) -> list[Throw]:
        if state.phase != THROW:
            return super().likely_throws(state)
        dice = state.at(state.waiting[0]).dice
        return [Throw((*dead, *(3,) * (dice - len(dead)))) for dead in LIKELY_DEAD if len(dead) <= dice]

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        return (Offer(line("drop_dead.way", turns=DropDeadOptions(**settings).rounds), line("drop_dead.offer")),)

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        turns = players * DropDeadOptions(**options).rounds
        return max(1, round(turns * THROWS_A_TURN * THROW_SECONDS / 60))

    def player_facts(self, player: Player) -> dict[str, Any]:
        return {"dice": player.dice, "points": player.points}

    def tallies(self, state: DropDeadState, player: Player) -> tuple[Tally, ...]:
        living = Tally("die", player.dice, line("tally.dice", count=player.dice))
        points = super().tallies(state, player)
        return (living, *points) if player.dice else points

    def thrown(self, state: DropDeadState, throw: ScoredThrow) -> Thrown:
        thrown = super().thrown(state, throw)
        return replace(thrown, telling=DEADLY, dropped=_dead(throw.faces)) if throw.phase == THROW else thrown

    def chapters(self, state: DropDeadState) -> tuple[Chapter, ...]:
        return (rounds.turn_by_turn(state.turns),)


def _dead(faces: Faces) -> Faces:
    return tuple(face for face in faces if face in DEADLY)


def _begin_round(state: DropDeadState, news: News) -> DropDeadState:
    state = rounds.seat_newcomers(state, news)
    return _next_turn(replace(state, waiting=clockwise(state.seats_in, state.starter - 1)), news)


def _next_turn(state: DropDeadState, news: News) -> DropDeadState:
    if state.waiting:
        return replace(state.changed(state.waiting[0], dice=DICE), gained=0)
    if state.round == state.rounds:
        return rounds.end_game(state, news)
    return _begin_round(rounds.next_round(state, news), news)
