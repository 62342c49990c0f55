"""Sevens: pairs that make seven go aside, and the other dice are the score. Stop, or throw those again."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from statistics import fmean
from typing import Any

from hub.games.dice import rounds
from hub.games.dice.game import DiceGame
from hub.games.dice.naming import put_aside
from hub.games.dice.state import THROW, DiceOptions, DiceState, Player, ScoredThrow, Turn
from hub.games.game import Due, Intent, Offer, Shortcut
from hub.games.lines import Line, News, Sound, line
from hub.games.moves import UNNOTED, Faces, Move, Setup, Throw
from hub.games.options import Number, option
from hub.games.refusals import Refused
from hub.games.seating import clockwise
from hub.games.view import Button, Chapter, Hand, Headline, Request, SeatView, Selection, Thrown, View

DICE = 6
MOST_THROWS = 3
TURN_SECONDS = 19
THINKING_SECONDS = 0.6


class Stop(Move):
    """End the turn, and take its score."""

    type = "stop"
    deed = line("sevens.deed")


@dataclass(frozen=True)
class SevensOptions(DiceOptions):
    """The options of Sevens. docs/sevens.md says what each means."""

    rounds: int = option(Number(5, 1, 200))


@dataclass(frozen=True)
class SevensState(DiceState):
    """A game of Sevens. `waiting` holds all who have yet to play this round. It is stored."""

    options: SevensOptions
    aside: Faces = ()  # in the turn under way
    at_stake: int = 0
    taken: int = 0  # throws, in the turn under way
    allowed: int | None = None  # throws a turn, once the round's first player has set that
    turns: tuple[Turn, ...] = ()

    @property
    def dice_left(self) -> int:
        return DICE - len(self.aside)

    @property
    def throws_left(self) -> int:
        return (self.allowed or MOST_THROWS) - self.taken

    @property
    def may_stop(self) -> bool:
        return self.phase == THROW and self.taken > 0


class Sevens(DiceGame[SevensState]):
    """The game of Sevens. A throw is due even while its thrower may stop instead."""

    name = "sevens"
    state_type = SevensState
    options_type = SevensOptions
    moves = (Throw, Stop)

    def lay_table(self, setup: Setup, news: News) -> SevensState:
        options = SevensOptions(**setup.options)
        news.append(line("sevens.welcome", rounds=options.rounds).as_preamble())
        return SevensState(options, tuple(Player(who) for who in setup.players), options.rounds)

    def begin(self, state: SevensState, starter: int, news: News) -> SevensState:
        return _begin_round(rounds.seat_newcomers(state, news), starter)

    def play_throw(self, state: SevensState, faces: Faces, news: News) -> SevensState:
        pairs = _pairs(faces)
        state = replace(state, aside=(*state.aside, *pairs), at_stake=_score(faces), taken=state.taken + 1)
        if not state.dice_left:
            news.append(line("sevens.none_left", who=state.who(state.waiting[0])).after(Sound.DROP))
        elif not state.throws_left:
            news.append(_scored(state).after(Sound.SCORE))
        else:
            news.append(put_aside(pairs).after(Sound.DROP) if pairs else line("sevens.no_pair").after(Sound.SCORE))
            return state
        return _end_turn(state, news)

    def play_choice(self, state: SevensState, move: Move, news: News) -> SevensState:
        news.append(_scored(state).after(Sound.PASS))
        return _end_turn(state, news)

    def refusal(self, state: SevensState, move: Move) -> Refused:
        return Refused(line("sevens.refused", who=state.who(state.waiting[0])))

    def go_on_without(self, state: SevensState, seat: int, news: News) -> SevensState:
        was_throwing = seat == state.turn
        state = rounds.without(state, seat)
        return _next_turn(state, news) if was_throwing else state

    def moves_now(self, state: SevensState) -> tuple[str, ...]:
        return ("throw", "stop") if state.may_stop else ("throw",)

    def throw_due(self, state: SevensState, seat: int) -> Due:
        if state.is_rolling_off:
            return super().throw_due(state, seat)
        return Due(state.who(seat), state.dice_left, aside=state.aside)

    def shortcuts(self, state: SevensState) -> tuple[Shortcut, ...]:
        """Six dice may be the next player's."""
        if not state.may_stop:
            return ()
        stopped = _end_turn(state, [])
        following = self.due(stopped)
        if following is None or stopped.phase != THROW:
            return ()
        who = state.who(state.waiting[0])
        return (Shortcut(Stop(), following, line("sevens.ask_stopped", who=who), line("sevens.has_stopped", who=who)),)

    def turn_prompt(self, state: SevensState, due: Due) -> Line:
        if not state.may_stop:
            return super().turn_prompt(state, due)
        return line("sevens.choose", points=state.at_stake, dice=due.count).aside()

    def turn_hints(self, state: SevensState) -> tuple[Line, ...]:
        if not state.may_stop:
            return (line("missed.throw"),)
        may_pass_on = self.shortcuts(state) and state.dice_left < DICE
        return (line("sevens.hint.pass_on") if may_pass_on else line("sevens.hint.stop"),)

    def reminder(self, state: SevensState) -> Line | None:
        if not state.may_stop:
            return super().reminder(state)
        return line("sevens.reminder", who=state.who(state.waiting[0]), points=state.at_stake, dice=state.dice_left)

    def likely_throws(self, state: SevensState) -> list[Throw]:
        if state.phase != THROW:
            return super().likely_throws(state)
        dice = state.dice_left
        pairs = ((), (1, 6), (2, 5), (3, 4))
        return [Throw((*pair, *(3,) * (dice - len(pair)))) for pair in pairs]

    def seat(self, state: SevensState, seat: int) -> SeatView | None:
        if seat != state.turn or not state.may_stop:
            return super().seat(state, seat)
        return SeatView(Button(line("button.read_tray"), Request.READ_TRAY, waits_for_prompt=True), _stop(state))

    def bot(self, view: View, seat: int, own: SeatView, lot: int) -> Intent | None:
        """It stops unless throwing on is worth more, on average."""
        if view.turn != seat or "stop" not in view.moves:
            return super().bot(view, seat, own, lot)
        worth = _worth_of_throwing(view.facts["due"]["count"], view.facts["throws_left"])
        return Intent(Stop() if view.facts["at_stake"] >= worth else Throw(()), THINKING_SECONDS)

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        return (Offer(line("sevens.way", rounds=SevensOptions(**settings).rounds), line("sevens.offer")),)

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return max(1, round(players * SevensOptions(**options).rounds * TURN_SECONDS / 60))

    def view(self, state: SevensState) -> View:
        if not state.may_stop:
            return super().view(state)
        throw = Button(line("sevens.hand.throw", dice=state.dice_left))
        words = line("sevens.hand.words", points=state.at_stake, throws=state.throws_left)
        held = (*state.aside, *(UNNOTED,) * state.dice_left)
        hand = Hand(state.who(state.waiting[0]), held, (), (Selection((), words, (throw, _stop(state))),))
        return replace(super().view(state), hand=hand)

    def facts(self, state: SevensState) -> dict[str, Any]:
        throws_left = state.throws_left if state.phase == THROW else None
        own = {"at_stake": state.at_stake, "aside": list(state.aside), "throws_left": throws_left}
        return super().facts(state) | own

    def headline(self, state: SevensState) -> Headline:
        if not state.may_stop:
            return super().headline(state)
        doing = line("sevens.headline", points=state.at_stake, dice=state.dice_left)
        return replace(super().headline(state), below=doing)

    def thrown(self, state: SevensState, throw: ScoredThrow) -> Thrown:
        pairs = _pairs(throw.faces)
        return replace(super().thrown(state, throw), telling=pairs, dropped=pairs)

    def chapters(self, state: SevensState) -> tuple[Chapter, ...]:
        return (rounds.turn_by_turn(state.turns),)


def _pairs(faces: Faces) -> Faces:
    """The dice that make seven with another, pair by pair."""
    counts = Counter(faces)
    return tuple(face for low in (1, 2, 3) for face in (low, 7 - low) * min(counts[low], counts[7 - low]))


def _score(faces: Faces) -> int:
    return sum(faces) - sum(_pairs(faces))


@cache
def _worth_of_throwing(dice: int, throws: int) -> float:
    """The mean score of a player who has so many throws left, and stops whenever that is better."""
    if not dice or not throws:
        return 0
    ways = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
    worths = [max(_score(faces), _worth_of_throwing(dice - len(_pairs(faces)), throws - 1)) for faces in ways]
    return fmean(worths, list(ways.values()))


def _stop(state: SevensState) -> Button:
    return Button(line("sevens.button", points=state.at_stake), Stop())


def _scored(state: SevensState) -> Line:
    return line("sevens.scored", who=state.who(state.waiting[0]), points=state.at_stake)


def _begin_round(state: SevensState, starter: int) -> SevensState:
    return replace(state, phase=THROW, starter=starter, waiting=clockwise(state.seats_in, starter - 1), allowed=None)


def _end_turn(state: SevensState, news: News) -> SevensState:
    seat, *waiting = state.waiting
    if state.allowed is None and waiting and state.taken < MOST_THROWS:
        news.append(line("sevens.allowed", throws=state.taken))
    turn = Turn(state.round, state.who(seat), state.at_stake)
    state = state.changed(seat, points=state.at(seat).points + state.at_stake)
    state = replace(state, allowed=state.allowed or state.taken, turns=(*state.turns, turn), waiting=tuple(waiting))
    return _next_turn(state, news)


def _next_turn(state: SevensState, news: News) -> SevensState:
    state = replace(state, aside=(), at_stake=0, taken=0)
    if state.waiting:
        return state
    if state.round == state.rounds:
        return rounds.end_game(state, news)
    state = rounds.seat_newcomers(rounds.next_round(state, news), news)
    return _begin_round(state, clockwise(state.seats_in, state.starter)[0])
