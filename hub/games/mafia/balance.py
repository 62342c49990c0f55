"""Guess how a set-up will go. Its figures were fitted to simulated games, as docs/figures.md tells."""

from collections.abc import Mapping
from functools import cache
from math import sqrt

from hub.games.lines import Line, line
from hub.games.mafia import cast
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Side
from hub.games.mafia.state import TableRules

MAFIA_STICK_TOGETHER = 0.7  # the town's odds, against those of a vote that is purely random
LOST_TURN = 1 / 3  # the chance that a save or a second death swaps the turns of night and day
# The town's chances beyond which a set-up is lopsided. The usual games lie between them.
POOREST_CHANCE = 0.2
BEST_CHANCE = 0.75


def warning(counts: Mapping[str, int], rules: TableRules) -> Line | None:
    chance = towns_chance(counts, rules)
    if chance < POOREST_CHANCE:
        return line("mafia.lopsided.mafia")
    if chance > BEST_CHANCE:
        return line("mafia.lopsided.town")
    return None


def towns_chance(counts: Mapping[str, int], rules: TableRules) -> float:
    """Of a game that the town or the mafia win: the odds of random play, times those that each role brings."""
    mafia = cast.mafia_among(counts)
    others = sum(counts.values()) - mafia
    starts_by_day = rules.first_night == "quiet"
    as_set = _by_random_play(mafia, others, rules.mafia_wins, is_day=starts_by_day)
    swapped = _by_random_play(mafia, others, rules.mafia_wins, is_day=not starts_by_day)
    by_luck = (1 - LOST_TURN) * as_set + LOST_TURN * swapped
    odds = MAFIA_STICK_TOGETHER * by_luck / (1 - by_luck)
    findable = sum(count for name, count in counts.items() if ROLES[name].seems is Side.MAFIA) / mafia
    for name, count in counts.items():
        role = ROLES[name]
        strength = sqrt(count)  # a second player of a role adds less than the first
        if role.is_answered:
            strength *= findable
        odds *= role.towns_odds**strength
    return odds / (1 + odds)


@cache
def _by_random_play(mafia: int, others: int, mafia_wins: str, *, is_day: bool) -> float:
    """The town's exact chance, if one of the others is murdered each night and anybody is voted out each day."""
    if not mafia:
        return 1
    if cast.mafia_win(mafia, others, TableRules(mafia_wins=mafia_wins)):
        return 0
    if not is_day:
        return _by_random_play(mafia, others - 1, mafia_wins, is_day=True)
    if_right = _by_random_play(mafia - 1, others, mafia_wins, is_day=False)
    if_wrong = _by_random_play(mafia, others - 1, mafia_wins, is_day=False)
    return (mafia * if_right + others * if_wrong) / (mafia + others)
