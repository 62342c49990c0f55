"""Count each player's games and wins: in all, tonight, by game, and by side."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from hub.games.seating import Who
from hub.records.history import History, player_key

NEW_DAY_HOUR = 5  # an evening may run past midnight


class Scope(NamedTuple):
    """Which games a table of records counts. With nothing set, it counts all."""

    is_tonight: bool = False
    game: str = ""
    side: str = ""


@dataclass(frozen=True)
class Record:
    """One player's line in a table."""

    player: str  # their key
    played: int
    won: int


def standings(history: History, now: datetime) -> dict[Scope, list[Record]]:
    """The most wins come first. A scope with no game in it is left out."""
    tonight = _start_of_the_evening(now)
    outcomes: Counter[tuple[bool, str, str, str, bool]] = Counter()
    for result in history.counted:
        is_tonight = result.day >= tonight
        # If two of one game's players count as one, that player has played it once, and won it if either did.
        by_player = {history.player_of(one): one for one in sorted(result.placings or (), key=lambda one: one.has_won)}
        outcomes.update((is_tonight, result.game, one.side or "", key, one.has_won) for key, one in by_player.items())
    played: dict[Scope, Counter[str]] = defaultdict(Counter)
    won: dict[Scope, Counter[str]] = defaultdict(Counter)
    for (is_tonight, game, side, player, has_won), games in outcomes.items():
        for scope in {Scope(), Scope(is_tonight), Scope(game=game), Scope(game=game, side=side)}:
            played[scope][player] += games
            won[scope][player] += games if has_won else 0
    return {scope: _ranked(played[scope], won[scope]) for scope in played}


def spellings(history: History) -> dict[str, Who]:
    """For each key, how that name was last written."""
    placings = (one for result in reversed(history.results) for one in result.placings or ())
    latest = {player_key(one.name, one.animal): one for one in placings}
    return {key: one.who for key, one in latest.items()}


def _ranked(played: Counter[str], won: Counter[str]) -> list[Record]:
    records = [Record(player, games, won[player]) for player, games in played.items()]
    return sorted(records, key=lambda record: (-record.won, record.played, record.player))


def _start_of_the_evening(now: datetime) -> str:
    """As a game is dated."""
    return f"{(now - timedelta(hours=NEW_DAY_HOUR)).date()} {NEW_DAY_HOUR:02}:00"
