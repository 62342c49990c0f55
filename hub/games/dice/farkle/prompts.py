"""What the hub asks of the thrower, and what it makes of a throw that comes before the answer."""

from hub.games.dice.farkle import rules, scoring
from hub.games.dice.farkle.rules import Bank, Keep, KeepAndBank
from hub.games.dice.farkle.scoring import DICE, named
from hub.games.dice.farkle.state import KEEP, FarkleState
from hub.games.dice.state import THROW
from hub.games.game import Due, Shortcut
from hub.games.lines import Line, Sound, line
from hub.games.moves import Move


def point(state: FarkleState) -> Line:
    """In mid-turn it is cut short by whoever knows their mind already."""
    who = state.thrower.who
    if state.phase == KEEP:
        return _offer(state).aside()
    if state.at_stake:
        return _throw_or_bank(state).aside()
    if state.are_last_turns:
        return line("farkle.prompt.last_turn", who=who, needed=state.least_to_lead)
    return line("turn.prompt", who=who, dice=DICE)


def hints(state: FarkleState) -> tuple[Line, ...]:
    if state.phase == KEEP:
        return (line("farkle.hint.keep"),)
    aside = (line("farkle.hint.aside"),) if state.kept else ()
    if state.may_bank:
        return line("farkle.hint.bank"), *aside
    return aside or (line("missed.throw"),)


def reminder(state: FarkleState) -> Line:
    who = state.thrower.who
    if state.phase == KEEP:
        keep = state.keeps[0]
        return line("farkle.reminder.keep", who=who, kept=named(keep), stake=state.at_stake + scoring.points(keep))
    if state.may_bank:
        return line("farkle.reminder.bank", who=who, dice=state.dice_left, stake=state.at_stake)
    return line("reminder", who=who, dice=state.dice_left)


def throw_due(state: FarkleState) -> Due:
    return Due(state.thrower.who, state.dice_left, aside=state.kept)


def shortcuts(state: FarkleState) -> tuple[Shortcut, ...]:
    """The number of dice that are thrown shows which were kept, or that the next player has begun."""
    who = state.thrower.who
    if state.phase == THROW:
        return _banking(state, Bank(), state.at_stake) if state.may_bank else ()
    found = []
    for keep in state.keeps:
        asking = line("farkle.ask.kept", who=who, kept=named(keep))
        telling = line("farkle.kept_for_you", kept=named(keep)) if keep == state.keeps[0] else None
        found.append(Shortcut(Keep(keep), throw_due(rules.after_keeping(state, keep)), asking, telling))
    best = scoring.scorers(state.thrown)
    richest = rules.after_keeping(state, best)
    if richest.may_bank:
        found += _banking(state, KeepAndBank(best), richest.at_stake)
    return tuple(found)


def _banking(state: FarkleState, bank: Move, stake: int) -> tuple[Shortcut, ...]:
    after = rules.choose(state, bank, [])
    if after.phase != THROW:
        return ()
    asking = line("farkle.ask.banked", who=state.thrower.who, stake=stake)
    return (Shortcut(bank, Due(after.thrower.who, DICE), asking),)


def _offer(state: FarkleState) -> Line:
    keep = state.keeps[0]
    stake = state.at_stake + scoring.points(keep)
    if state.offered:
        return line("farkle.prompt.other_keep", kept=named(keep), stake=stake)
    return line("farkle.prompt.keep", kept=named(keep), stake=stake).after(Sound.SCORE)


def _throw_or_bank(state: FarkleState) -> Line:
    stake = state.at_stake
    dice = state.dice_left
    if not state.may_bank:
        return line("farkle.prompt.go_on", stake=stake, dice=dice, opening=state.options.opening)
    if state.are_last_turns and stake < state.least_to_lead:
        return line("farkle.prompt.behind", stake=stake, dice=dice, needed=state.least_to_lead)
    if state.are_last_turns:
        return line("farkle.prompt.ahead", stake=stake, dice=dice)
    return line("farkle.prompt.bank", stake=stake, dice=dice)
