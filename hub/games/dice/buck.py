"""Buck Dice: throw three dice for the buck, and be the first to have exactly 15."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hub.games.dice import guesses, rounds
from hub.games.dice.game import DiceGame
from hub.games.dice.naming import alike
from hub.games.dice.state import OPENING_ROLL, THROW, DiceOptions, DiceState, Player, ScoredThrow
from hub.games.game import Due, Guess, Offer
from hub.games.lines import Line, News, Sound, line
from hub.games.moves import Faces, Setup, Throw
from hub.games.options import Number, option
from hub.games.seating import Who, clockwise
from hub.games.view import Chapter, Thrown

BUCK_ROLL = "buck_roll"
DICE = 3
TARGET = 15
THREE_ALIKE = 5  # points, unless they are bucks
THROWS_EACH = 21  # in a game, on average
THROW_SECONDS = 7


@dataclass(frozen=True)
class BuckOptions(DiceOptions):
    """The options of Buck Dice. docs/buck.md says what each means."""

    buck: int | None = option(Number(None, 1, 6))


@dataclass(frozen=True)
class Finish:
    """A player has reached 15."""

    who: Who
    turns: int
    by_three_bucks: bool


@dataclass(frozen=True)
class BuckState(DiceState):
    """A game of Buck Dice, which is one long round. It is stored."""

    options: BuckOptions
    buck: int | None = None
    is_mid_turn: bool = False
    turns: tuple[int, ...] = ()  # the seat of each that has begun
    finishes: tuple[Finish, ...] = ()

    @property
    def takes_newcomers(self) -> bool:
        return False

    @property
    def finished(self) -> tuple[int, ...]:
        """First to last. Whoever has left since keeps their place, unless their seat has been taken."""
        return tuple(one.who.seat for one in self.finishes if self.who(one.who.seat) == one.who)

    @property
    def contenders(self) -> tuple[int, ...]:
        return self.finished + self.unfinished

    @property
    def unfinished(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_in if seat not in self.finished)

    def tie_break(self, player: Player) -> int:
        return -self.finished.index(player.who.seat) if player.who.seat in self.finished else 0


class BuckDice(DiceGame[BuckState]):
    """The game of Buck Dice. It is pure chance, and goes on until all but one have finished."""

    name = "buck"
    state_type = BuckState
    options_type = BuckOptions
    preliminaries = (OPENING_ROLL, BUCK_ROLL)

    def lay_table(self, setup: Setup, news: News) -> BuckState:
        options = BuckOptions(**setup.options)
        news.append(line("buck.welcome").as_preamble())
        return BuckState(options, tuple(Player(who, dice=DICE) for who in setup.players), rounds=1, buck=options.buck)

    def begin(self, state: BuckState, starter: int, news: News) -> BuckState:
        state = replace(state, starter=starter)
        if state.buck is not None:
            return _first_turn(state, state.buck, news)
        news.append(line("buck.choosing"))
        return _await_buck(state)

    def play_throw(self, state: BuckState, faces: Faces, news: News) -> BuckState:
        if state.buck is None:
            return _first_turn(state, faces[0], news)
        seat = state.waiting[0]
        thrown = _telling(faces, state.buck)
        has_three_bucks = faces.count(state.buck) == DICE
        points = state.at(seat).points
        total = TARGET if has_three_bucks else points + _points(faces, state.buck)
        if not state.is_mid_turn:
            state = replace(state, turns=(*state.turns, seat))
        if total == points:
            news.append(line("buck.nothing", thrown=thrown).after(Sound.DROP))
            return _pass_turn(state, seat, news)
        if total > TARGET:
            news.append(line("buck.too_many", thrown=thrown, needed=TARGET - points).after(Sound.DROP))
            return _pass_turn(state, seat, news)
        state = state.changed(seat, points=total)
        if total < TARGET:
            news.append(line("buck.scored", thrown=thrown, total=total).after(Sound.SCORE))
            return replace(state, is_mid_turn=True)
        who = state.who(seat)
        news.append(line("buck.fifteen", thrown=thrown).after(Sound.ROUND))
        state = replace(state, finishes=(*state.finishes, Finish(who, state.turns.count(seat), has_three_bucks)))
        if len(state.finished) > 1:
            news.append(line("buck.finished", who=who))
        elif len(state.unfinished) > 1:
            news.append(line("buck.first", who=who))
        return _pass_turn(state, seat, news)

    def go_on_without(self, state: BuckState, seat: int, news: News) -> BuckState:
        if state.phase == BUCK_ROLL:
            return _await_buck(state)
        if seat == state.turn or len(state.unfinished) < 2:
            return _pass_turn(state, seat, news)
        return state

    def finale(self, state: BuckState) -> list[Line]:
        order = [who for who in rounds.places(state) if who.seat in state.contenders and state.who(who.seat) == who]
        return [line("buck.order", order=order).decisive()] if len(order) > 2 else []

    def gist(self, state: BuckState, faces: Faces) -> Line:
        if state.phase != THROW or state.buck is None:
            return super().gist(state, faces)
        return _telling(faces, state.buck)

    def guesses(self, state: BuckState, wrong: Faces) -> tuple[Guess, ...]:
        if state.phase != THROW:
            return super().guesses(state, wrong)
        return guesses.by_gists(wrong, partial(self.gist, state))

    def turn_prompt(self, state: BuckState, due: Due) -> Line:
        return line("turn.again", who=due.who, dice=DICE) if state.is_mid_turn else super().turn_prompt(state, due)

    def likely_throws(self, state: BuckState) -> list[Throw]:
        if state.phase != THROW or state.buck is None:
            return super().likely_throws(state)
        others = [face for face in range(1, 7) if face != state.buck]
        return [Throw((*(state.buck,) * bucks, *others)[:DICE]) for bucks in range(DICE)]

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        return (Offer(line("buck.way"), line("buck.offer")),)

    def unused_options(self, options: Mapping[str, Any]) -> set[str]:
        return {"tie_roll"}

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return round(players * THROWS_EACH * THROW_SECONDS / 60)

    def facts(self, state: BuckState) -> dict[str, Any]:
        return super().facts(state) | {"buck": state.buck, "finished": list(state.finished)}

    def thrown(self, state: BuckState, throw: ScoredThrow) -> Thrown:
        thrown = super().thrown(state, throw)
        if throw.phase != THROW or state.buck is None:
            return thrown
        return replace(thrown, telling=throw.faces if len(set(throw.faces)) == 1 else (state.buck,))

    def heading(self, state: BuckState) -> Line:
        if state.phase == BUCK_ROLL:
            return line("buck.heading.buck_roll")
        return line("buck.heading.throw", buck=state.buck) if state.phase == THROW else super().heading(state)

    def chapters(self, state: BuckState) -> tuple[Chapter, ...]:
        story = [line("buck.recap.buck", buck=state.buck)] if state.buck else []
        for one in state.finishes:
            how = "three_bucks" if one.by_three_bucks else "finished"
            story.append(line(f"buck.recap.{how}", who=one.who, turns=one.turns))
        return (Chapter(line("buck.recap.title"), tuple(story)),)


def _points(faces: Faces, buck: int) -> int:
    is_another_triple = buck not in faces and len(set(faces)) == 1
    return THREE_ALIKE if is_another_triple else faces.count(buck)


def _telling(faces: Faces, buck: int) -> Line:
    """The dice that count, such as two fours, or no fours."""
    face = faces[0] if len(set(faces)) == 1 else buck
    return alike(face, faces.count(face))


def _await_buck(state: BuckState) -> BuckState:
    """From the player on the starter's right. If the starter has left, the next player starts."""
    in_turn = clockwise(state.seats_in, state.starter - 1)
    return replace(state, phase=BUCK_ROLL, starter=in_turn[0], waiting=in_turn[-1:])


def _first_turn(state: BuckState, buck: int, news: News) -> BuckState:
    news.append(line("buck.chosen", buck=buck).after(Sound.SCORE))
    return replace(state, phase=THROW, buck=buck, waiting=(state.starter,))


def _pass_turn(state: BuckState, after: int, news: News) -> BuckState:
    state = replace(state, is_mid_turn=False)
    if len(state.unfinished) < 2:
        return rounds.won_by(state, state.finished[:1], news)
    return replace(state, waiting=clockwise(state.unfinished, after)[:1])
