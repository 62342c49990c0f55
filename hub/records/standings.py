"""Count each player's games and wins: in all, tonight, by game, and by side."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from hub.games.seating import Who
from hub.games.view import Placing
from hub.records.history import History, player_key
from hub.store.results import Result

NEW_DAY_HOUR = 5  # an evening may run past midnight


class Scope(NamedTuple):
    """Which games a table of records counts. With nothing set, it counts all."""

    is_tonight: bool = False
    game: str = ""
    side: str = ""


@dataclass(frozen=True)
class PlayerRecord:
    """One player's line in a table."""

    player: str  # their key
    played: int
    won: int


def standings(history: History, now: datetime) -> dict[Scope, list[PlayerRecord]]:
    """The most wins come first. A scope with no game in it is left out."""
    tonight = _start_of_the_evening(now)
    outcomes = Counter(
        (result.day >= tonight, result.game, placing.side, player, placing.has_won)
        for result in history.counted
        for player, placing in _by_player(history, result).items()
    )
    played: dict[Scope, Counter[str]] = defaultdict(Counter)
    won: dict[Scope, Counter[str]] = defaultdict(Counter)
    for (is_tonight, game, side, player, has_won), games in outcomes.items():
        for scope in {Scope(), Scope(is_tonight), Scope(game=game), Scope(game=game, side=side or "")}:
            played[scope][player] += games
            won[scope][player] += games if has_won else 0
    return {scope: _ranked(played[scope], won[scope]) for scope in played}


def spellings(history: History) -> dict[str, Who]:
    """For each key, how that name was last written."""
    newest_first = dict.fromkeys(one[:2] for result in history.results for one in result.placings or ())
    return {player_key(name, animal): Who(animal, name) for name, animal in reversed(newest_first)}


def _by_player(history: History, result: Result) -> dict[str, Placing]:
    """If two of one game's players count as one, that player has played it once, and won it if either did."""
    placings: dict[str, Placing] = {}
    for placing in result.placings or ():
        player = history.player_of(placing)
        if placing.has_won or player not in placings:
            placings[player] = placing
    return placings


def _ranked(played: Counter[str], won: Counter[str]) -> list[PlayerRecord]:
    records = [PlayerRecord(player, games, won[player]) for player, games in played.items()]
    return sorted(records, key=lambda record: (-record.won, record.played, record.player))


def _start_of_the_evening(now: datetime) -> str:
    """As a game is dated."""
    return f"{(now - timedelta(hours=NEW_DAY_HOUR)).date()} {NEW_DAY_HOUR:02}:00"
