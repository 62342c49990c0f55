"""The games that can no longer be undone, with what the host has struck out of the records or merged in them."""

import base64
import binascii
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import starmap
from pathlib import Path

from hub.errors import StorageError
from hub.games.seating import Who
from hub.games.view import Placing
from hub.store.entries import squeezed, under, unsqueezed
from hub.store.ledger import LOSS, Entries, Ledger, seems_whole
from hub.store.results import Result, StoredGame

GAME = "game:"
RESULT = "result:"
STRUCK = "struck:"
MERGED = "merged"


class Past:
    """The store of past games.

    Its files are first read when they are needed, so that a hub starts as quickly with many games as with none.
    `computers` are the computer players, by which games from a release that marked no trials are told.
    """

    def __init__(self, path: Path | None, claim: Callable[[], None], computers: Collection[Who] = ()) -> None:
        self.has_found_a_loss = False  # since the hub started
        self._path = path
        self._claim = claim
        self._computers = computers
        self._ledger: Ledger | None = None
        self._results: dict[int, Result] | None = None

    @property
    def ledger(self) -> Ledger:
        if self._ledger is None:
            self._ledger = Ledger(self._path, self._claim)
            self.has_found_a_loss = self._ledger.has_found_a_loss
        return self._ledger

    @property
    def kept_aside(self) -> list[str]:
        return self._ledger.kept_aside if self._ledger else []

    @property
    def has_lost_some(self) -> bool:
        return LOSS in self.ledger.entries

    @property
    def seems_whole(self) -> bool:
        """As far as can be told without reading the games."""
        return self._path is None or seems_whole(self._path)

    @property
    def results(self) -> Mapping[int, Result]:
        """By number. The mapping is replaced whole and never changed, so any thread may keep it."""
        if self._results is None:
            self._results = self._read_results()
        return self._results

    @property
    def strikes(self) -> dict[str, bool]:
        """By uid, whether each game that the host has ever struck out still is."""
        return {uid: value == "1" for uid, value in under(STRUCK, self.ledger.entries).items()}

    @property
    def merged(self) -> dict[str, str]:
        """For a player's key, that of the player whom they count as."""
        value = self.ledger.entries.get(MERGED)
        return dict(json.loads(unsqueezed(value))) if value else {}

    def mend(self) -> None:
        if self.results or self.ledger.entries or self.ledger.damaged:
            self.ledger.mend()

    def game(self, number: int) -> StoredGame | None:
        result = self.results.get(number)
        game = self._stored(number)
        return replace(game, uid=result.uid, is_trial=result.is_trial) if game and result else None

    def add(self, games: Iterable[tuple[StoredGame, Result]], reserved: int = 0, also: Entries | None = None) -> int:
        """Take in those that are not here yet, and say how many. No game is overwritten but by its own ending.

        Each keeps its number if that is free. Numbers up to `reserved` are not.
        """
        results = dict(self.results)
        by_uid = {result.uid: result for result in results.values()}
        highest = max([reserved, *results])
        change = dict(also or {})
        added = 0
        for game, result in games:
            known = by_uid.get(result.uid)
            if known and (known.is_finished or not result.is_finished):
                continue
            is_free = game.number > reserved and game.number not in results
            number = known.number if known else game.number if is_free else highest + 1
            highest = max(highest, number)
            results[number] = by_uid[result.uid] = result._replace(number=number)
            change |= _entries_of(game, results[number])
            added += 1
        if change:
            self.ledger.put(change)
        self._results = results
        if added > 1:
            with suppress(StorageError):  # a line for each, so that a bad byte cannot cost them all
                self.ledger.replace(self.ledger.entries)
        return added

    def redate(self, days: Mapping[int, str]) -> None:
        games = [replace(game, day=day) for number, day in days.items() if (game := self.game(number))]
        results = {game.number: game.result() for game in games}
        if games:
            entries = (_entries_of(game, results[game.number]) for game in games)
            self.ledger.put({name: value for some in entries for name, value in some.items()})
            self._results = {**self.results, **results}

    def strike(self, strikes: Mapping[str, bool]) -> None:
        self.ledger.put({STRUCK + uid: str(int(is_struck)) for uid, is_struck in strikes.items()})

    def keep_merged(self, merged: Mapping[str, str]) -> None:
        self.ledger.put({MERGED: squeezed(json.dumps(merged))})

    def _stored(self, number: int) -> StoredGame | None:
        value = self.ledger.entries.get(f"{GAME}{number}")
        if value is None:
            return None
        day, last_step = unsqueezed(value).split("\n", 1)
        return StoredGame(number, day, last_step)

    def _read_results(self) -> dict[int, Result]:
        entries = self.ledger.entries
        rows = json.loads(b"[%s]" % b",".join(map(binascii.a2b_base64, under(RESULT, entries).values())))
        placing = cache(Placing)  # most have come up before
        results = {row[0]: Result._make((*row[:-1], tuple(starmap(placing, row[-1])))) for row in rows}
        change: Entries = {}
        for number in map(int, under(GAME, entries)):
            if number not in results and (game := self._stored(number)):
                result = game.result()
                is_trial = any(one.who in self._computers for one in result.placings or ())
                results[number] = result._replace(is_trial=is_trial)
                if result.placings is not None:
                    change |= _entries_of(game.without_secrets(), results[number])
        if change:
            self.ledger.revise(entries | change)
        return results


def _entries_of(game: StoredGame, result: Result) -> Entries:
    """A game that cannot be opened gets no result, so that a later release makes one."""
    entries = game_entry(replace(game, number=result.number))
    if result.placings is not None:
        entries[f"{RESULT}{result.number}"] = base64.b64encode(json.dumps(result).encode()).decode()
    return entries


def game_entry(game: StoredGame) -> Entries:
    return {f"{GAME}{game.number}": squeezed(f"{game.day}\n{game.last_step}")}
