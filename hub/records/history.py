"""Every game that is not being played, and who counts as whom."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii

from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import plain_name
from hub.games.view import Placing
from hub.store.journal import Journal
from hub.store.results import Result, StoredGame

ACCENTS = dict.fromkeys(range(0x300, 0x370))  # the marks of other scripts make other letters


@dataclass(frozen=True)
class History:
    """A snapshot of the games that were real, which any thread may read."""

    results: list[Result]  # the newest first
    struck: frozenset[str]  # uids
    merged: Mapping[str, str]

    @classmethod
    def of(cls, journal: Journal) -> "History":
        results = {**journal.past.results, **{game.number: game.result() for game in ended_lately(journal)}}
        real = [result for result in results.values() if not result.is_trial]
        real.sort(key=lambda result: (result.day, result.number), reverse=True)
        struck = frozenset(uid for uid, is_struck in journal.past.strikes.items() if is_struck)
        merged = {key: target for key, target in journal.past.merged.items() if key != target}
        return cls(real, struck, merged)

    @property
    def counted(self) -> list[Result]:
        """Those that the records go by."""
        return [result for result in self.results if result.is_finished and result.uid not in self.struck]

    def player_of(self, placing: Placing) -> str:
        key = player_key(placing.name, placing.animal)
        return self.merged.get(key, key)


@lru_cache(maxsize=10_000)
def player_key(name: str, animal: int = 0) -> str:
    """The same for names that differ only in letter case or accents. No name begins with a space."""
    if not name:
        return f" {animal}"
    letters = unicodedata.normalize("NFD", plain_name(name)).translate(ACCENTS)
    return "".join(anyascii(one) if unicodedata.name(one, "").startswith("LATIN") else one for one in letters)


def ended_lately(journal: Journal) -> list[StoredGame]:
    """The games that are over or abandoned, but can still be brought back by undo."""
    present = journal.last()
    return [
        game for game in journal.recent_games() if not (present.is_under_way and game.number == present.game_number)
    ]


def find_game(journal: Journal, number: int) -> StoredGame:
    game = next((game for game in ended_lately(journal) if game.number == number), None) or journal.past.game(number)
    if game is None:
        raise Refused(line("refused.no_recap"))
    return game


def strike(journal: Journal, number: int, *, is_struck: bool) -> None:
    """Take a game out of the records, or put it back."""
    journal.past.strike({find_game(journal, number).uid: is_struck})


def merge(journal: Journal, player: str, into: str | None) -> None:
    """Count one player's games as another's, or with None as their own again. Both are given by their keys."""
    history = History.of(journal)
    known = {player_key(one.name, one.animal) for result in history.results for one in result.placings or ()}
    if player not in known or (into is not None and into not in known):
        raise Refused(line("refused.no_such_player"))
    merged = journal.past.merged | {player: player}  # a parting is kept too, so that no backup undoes it
    if into is not None:
        target = merged.get(into, into)
        merged = {key: target if old == player else old for key, old in merged.items()}
    journal.past.keep_merged(merged)
