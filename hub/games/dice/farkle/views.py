"""What a game of Farkle shows: the thrower's buttons and dice, the headline, and the recap."""

from hub.games.dice import rounds
from hub.games.dice.farkle import rules, scoring
from hub.games.dice.farkle.rules import Bank, Keep, KeepAndBank, NextKeep
from hub.games.dice.farkle.state import KEEP, FarkleState
from hub.games.dice.state import THROW
from hub.games.lines import Line, line
from hub.games.moves import Faces, Move
from hub.games.view import Button, Chapter, Hand, Request, SeatView, Selection

UNTHROWN = 0


def buttons(state: FarkleState) -> SeatView:
    """For a thrower in mid-turn. YES keeps and NO banks, so that no second tap on YES can bank."""
    if state.phase == KEEP:
        keep = Button(line("farkle.button.keep"), Keep(state.keeps[0]))
        return SeatView(keep, Button(line("farkle.button.other_keep"), NextKeep()))
    read = Button(line("button.read_tray"), Request.READ_TRAY, waits_for_prompt=True)
    if state.may_bank:
        return SeatView(read, _bank(state, Bank()))
    return SeatView(read, Button(line("button.say_again"), Request.SAY_AGAIN))


def hand(state: FarkleState) -> Hand | None:
    if state.phase == KEEP:
        selections = tuple(_keeping(state, keep) for keep in state.keeps)
        return Hand(state.thrower.who, state.kept, state.thrown, selections, line("farkle.hand.no_score"))
    if state.phase != THROW:
        return None
    throw = Button(line("farkle.hand.throw", dice=state.dice_left))
    selection = Selection((), line("farkle.hand.stake", stake=state.at_stake), (throw, _bank(state, Bank())))
    return Hand(state.thrower.who, (*state.kept, *(UNTHROWN,) * state.dice_left), (), (selection,))


def doing(state: FarkleState) -> Line:
    """The line under the thrower's name, in mid-turn."""
    if state.phase == KEEP:
        return line("farkle.headline.keep")
    return line("farkle.headline.throw", dice=state.dice_left, stake=state.at_stake)


def highlights(state: FarkleState) -> Chapter:
    story = []
    for who in rounds.places(state):
        record = state.record_of(who)
        if record.best_turn:
            story.append(line("farkle.recap.player", who=who, best=record.best_turn, farkles=record.farkles))
        else:
            story.append(line("farkle.recap.no_bank", who=who, farkles=record.farkles))
    if hottest := max((one for one in state.records if one.hot_dice), key=lambda one: one.hot_dice, default=None):
        story.append(line("farkle.recap.hottest", who=hottest.who, times=hottest.hot_dice))
    if boldest := max((one for one in state.records if one.worst_loss), key=lambda one: one.worst_loss, default=None):
        story.append(line("farkle.recap.worst_loss", who=boldest.who, points=boldest.worst_loss))
    return Chapter(line("farkle.recap.title"), tuple(story))


def _keeping(state: FarkleState, keep: Faces) -> Selection:
    after = rules.after_keeping(state, keep)
    throw_on = Button(line("farkle.hand.keep", dice=after.dice_left), Keep(keep))
    words = line("farkle.hand.worth", points=scoring.points(keep))
    return Selection(keep, words, (throw_on, _bank(after, KeepAndBank(keep))))


def _bank(state: FarkleState, move: Move) -> Button:
    if state.may_bank:
        return Button(line("farkle.button.bank", stake=state.at_stake), move)
    if state.least_to_bank > scoring.SMALLEST_SCORE:
        return Button(line("farkle.hand.not_open", opening=state.options.opening))
    return Button(line("farkle.hand.no_bank"))
