"""Farkle: keep dice that score, and bank before a throw in which none does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hub.games.dice.farkle import bot, prompts, rules, scoring, views
from hub.games.dice.farkle.offers import expected_minutes, offers
from hub.games.dice.farkle.rules import Bank, Keep, KeepAndBank, NextKeep
from hub.games.dice.farkle.scoring import named
from hub.games.dice.farkle.state import KEEP, FarkleOptions, FarkleState
from hub.games.dice.game import DiceGame
from hub.games.dice.state import THROW, Player, ScoredThrow
from hub.games.game import Due, Intent, Offer, Shortcut
from hub.games.lines import Line, News, line
from hub.games.moves import Faces, Move, Setup, Throw
from hub.games.refusals import Refused
from hub.games.view import Chapter, Headline, SeatView, Thrown, View

TURN_PHASES = (THROW, KEEP)
# Their first words are those of most throws: a farkle, a lone 1 or 5, and the commonest choices.
LIKELY_SCORERS = ((), (1,), (5,), (1, 5), (1, 1), (5, 5))
FILLERS = (2, 3, 4, 6, 2, 3)


class Farkle(DiceGame[FarkleState]):
    """The game of Farkle.

    No throw is due while the thrower chooses what to keep, but one may come all the same: see `shortcuts`.
    """

    name = "farkle"
    state_type = FarkleState
    options_type = FarkleOptions
    moves = (Throw, Keep, NextKeep, Bank, KeepAndBank)
    browsing = (NextKeep,)

    def lay_table(self, setup: Setup, news: News) -> FarkleState:
        options = FarkleOptions(**setup.options)
        news += [line("farkle.welcome").as_preamble(), line("farkle.aim", target=options.target)]
        return FarkleState(options, tuple(Player(who) for who in setup.players), rounds=None)

    def begin(self, state: FarkleState, starter: int, news: News) -> FarkleState:
        return rules.begin_round(replace(state, starter=starter), news)

    def play_choice(self, state: FarkleState, move: Move, news: News) -> FarkleState:
        return rules.choose(state, move, news)

    def refusal(self, state: FarkleState, move: Move) -> Refused:
        """The rules name the cause."""
        try:
            rules.choose(state, move, [])
        except Refused as refused:
            return refused
        return super().refusal(state, move)

    def faces_of(self, state: FarkleState, throw: Throw) -> Faces:
        if state.phase == KEEP:
            raise Refused(line("farkle.refused.keep_first", who=state.thrower.who))
        return super().faces_of(state, throw)

    def play_throw(self, state: FarkleState, faces: Faces, news: News) -> FarkleState:
        return rules.throw(state, faces, news)

    def go_on_without(self, state: FarkleState, seat: int, news: News) -> FarkleState:
        return rules.go_on_without(state, seat, news)

    def moves_now(self, state: FarkleState) -> tuple[str, ...]:
        if state.phase == KEEP:
            richest = rules.after_keeping(state, scoring.scorers(state.thrown))
            return ("keep", "next_keep", "keep_and_bank") if richest.may_bank else ("keep", "next_keep")
        return ("throw", "bank") if state.may_bank else ("throw",)

    def due(self, state: FarkleState) -> Due | None:
        return None if state.phase == KEEP else super().due(state)

    def throw_due(self, state: FarkleState, seat: int) -> Due:
        return super().throw_due(state, seat) if state.is_rolling_off else prompts.throw_due(state)

    def shortcuts(self, state: FarkleState) -> tuple[Shortcut, ...]:
        return prompts.shortcuts(state) if state.phase in TURN_PHASES else ()

    def gist(self, state: FarkleState, faces: Faces) -> Line:
        if state.phase not in TURN_PHASES:
            return super().gist(state, faces)
        scorers = scoring.scorers(faces)
        if not scorers:
            return line("farkle.gist.nothing")
        if len(scorers) == len(faces):
            return line("farkle.gist.all", scorers=named(scorers))
        return line("farkle.gist.some", scorers=named(scorers))

    def moment(self, state: FarkleState) -> object:
        return super().moment(state), state.offered

    def prompt(self, state: FarkleState) -> tuple[Line, ...]:
        if state.phase == KEEP:
            return prompts.point(state), *prompts.hints(state)
        return super().prompt(state)

    def turn_prompt(self, state: FarkleState, due: Due) -> Line:
        return prompts.point(state)

    def turn_hints(self, state: FarkleState) -> tuple[Line, ...]:
        return prompts.hints(state)

    def reminder(self, state: FarkleState) -> Line | None:
        return prompts.reminder(state) if state.phase in TURN_PHASES else super().reminder(state)

    def likely_news(self, state: FarkleState) -> tuple[Line, ...]:
        """A throw that leaves a choice has no news, so its first words are the offer."""
        if state.phase == KEEP:
            return (prompts.point(rules.after_keeping(state, state.keeps[0])),)
        outcomes = [self.apply(state, throw) for throw in self.likely_throws(state)]
        return tuple((*outcome.news, *self.prompt(outcome.state))[0] for outcome in outcomes)

    def likely_throws(self, state: FarkleState) -> list[Throw]:
        if state.phase != THROW:
            return super().likely_throws(state)
        dice = state.dice_left
        return [Throw((*some, *FILLERS)[:dice]) for some in LIKELY_SCORERS if len(some) <= dice]

    def seat(self, state: FarkleState, seat: int) -> SeatView | None:
        return views.buttons(state) if seat == state.turn and state.is_mid_turn else super().seat(state, seat)

    def bot(self, view: View, seat: int, own: SeatView, lot: int) -> Intent | None:
        is_mid_turn = view.phase == KEEP or view.facts["at_stake"] > 0
        return bot.intent(view) if view.turn == seat and is_mid_turn else super().bot(view, seat, own, lot)

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        return offers(settings)

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return expected_minutes(players, FarkleOptions(**options))

    def view(self, state: FarkleState) -> View:
        return replace(super().view(state), hand=views.hand(state))

    def facts(self, state: FarkleState) -> dict[str, Any]:
        is_a_turn = state.phase in TURN_PHASES
        return super().facts(state) | {
            "at_stake": state.at_stake if is_a_turn else 0,
            "kept": list(state.kept) if is_a_turn else [],
            "keeps": [list(keep) for keep in state.keeps],
            "least_to_bank": state.least_to_bank if is_a_turn else None,
            "least_to_lead": state.least_to_lead if is_a_turn else None,
            "last_turns": state.are_last_turns,
        }

    def thrown(self, state: FarkleState, throw: ScoredThrow) -> Thrown:
        telling = scoring.scorers(throw.faces) if throw.phase == THROW else ()
        return replace(super().thrown(state, throw), telling=telling)

    def heading(self, state: FarkleState) -> Line:
        if state.phase not in TURN_PHASES:
            return super().heading(state)
        if state.are_last_turns:
            return line("farkle.heading.last_turn", needed=state.least_to_lead)
        return line("farkle.heading.round", round=state.round, target=state.options.target)

    def headline(self, state: FarkleState) -> Headline:
        if not state.is_mid_turn:
            return super().headline(state)
        return Headline(self.heading(state), state.thrower.who, views.doing(state))

    def chapters(self, state: FarkleState) -> tuple[Chapter, ...]:
        return (views.highlights(state),)
