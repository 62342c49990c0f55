"""Keep every step on disk, with the state that it led to. The journal is as secret as the roles."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, islice
from pathlib import Path

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.view import Json
from hub.store import format_one
from hub.store.entries import (
    DAY,
    FIRST,
    HEAD,
    ID,
    LAST,
    MIGRATED,
    NOTE,
    OLDER_IDS,
    STEP,
    StepWriter,
    id_digest,
    newest_ids,
    step_text,
    under,
)
from hub.store.ledger import LOSS, Ledger
from hub.store.packing import squeezed, unsqueezed
from hub.store.past import Kept, Past, entries_of
from hub.store.step import Step, UnknownGame, packed, unpacked

MOST_SPENT_STEPS = 50  # that no undo can reach; below that, a new file is not worth the card's wear


@dataclass(frozen=True)
class PastGame:
    """A game's day and last step. One that this release does not know has only its name."""

    day: str
    step: Step | UnknownGame


def copies(path: Path | None, part: str = "") -> list[Path]:
    """The two files of a ledger, which lie beside the journal's first."""
    return [path.with_name(f"{path.stem}{part}.{copy}") for copy in "ab"] if path else []


class Journal:
    """With no path it lives in memory. It opens whatever the state of the disk: `fault` says if it cannot be written.

    With `only_look`, nothing is mended or migrated on the disk.
    """

    def __init__(self, path: Path | None = None, *, only_look: bool = False) -> None:
        self.fault: StorageError | None = None
        self.past = Past(copies(path, "-past"))
        self._ledger = Ledger(copies(path))
        self._writer = StepWriter()
        self._unsettled = path  # until the ledgers are whole on the disk, and the first release's file is retired
        self._is_migrating = False
        self._kept_aside: list[str] = []
        self._unknown: str | None = None  # the name of the last game, if this release does not know it
        if path and self._ledger.is_new and path.exists():
            self._migrate(path)
        self._last = self._newest_sound_step()
        if not only_look:
            try:
                self._settle()
                if self.past.copies_differ:
                    self.past.mend()
                self._tidy()
            except StorageError as error:
                self.fault = error

    @property
    def has_lost_steps(self) -> bool:
        """It stays so until that game has given way to another."""
        return bool(self._ledger.entries.get(LOSS))

    @property
    def damaged(self) -> list[Path]:
        """Files that have not been mended yet. This reads the past games too."""
        return self._ledger.damaged + self.past.ledger.damaged

    @property
    def notice(self) -> Line | None:
        """It never says how many steps were lost, since some may have been secret presses."""
        kept = self._kept_aside + self._ledger.kept_aside + self.past.kept_aside
        if self.has_lost_steps:
            return line("notice.steps_lost")
        if self.past.kept_aside and self.past.has_lost_some:
            return line("shelf.lost")
        if self._unknown:
            return line("notice.game_unknown", game=self._unknown)
        return line("notice.file_damaged", kept=kept) if kept else None

    def last(self) -> Step:
        return self._last

    def step(self, number: int) -> Step | None:
        """None if it has been lost."""
        try:
            return unpacked(step_text(self._ledger.entries, number))
        except (KeyError, ValueError, UnknownGame):
            return None

    def has(self, action_id: str) -> bool:
        digest = id_digest(action_id)
        return ID + digest in self._ledger.entries or digest in self._ledger.entries.get(OLDER_IDS, "")

    def append(self, steps: list[Step], action_id: str | None = None) -> None:
        """All of the steps reach the disk, or none."""
        last = steps[-1]
        change = {HEAD: str(last.number)}
        for step in steps:
            change |= self._writer.entry(step.number, packed(step))
        if action_id is not None:
            change[ID + id_digest(action_id)] = ""
        is_new_game = last.game_number != self._last.game_number
        if is_new_game:
            change |= {FIRST: str(steps[0].number), LOSS: ""}
        if last.rules and not last.rules.is_drill:
            change[f"{LAST}{last.game_number}"] = str(last.number)
            if f"{DAY}{last.game_number}" not in self._ledger.entries:
                change[f"{DAY}{last.game_number}"] = squeezed(datetime.now().isoformat(" ", "minutes"))
        try:
            self._put(change)
        except StorageError:
            self._writer = StepWriter()
            raise
        self._last = last
        self._unknown = None if is_new_game else self._unknown
        with suppress(StorageError):  # the step is safe, and this is tried again after the next
            self._tidy()

    def games(self, most: int, number: int | None = None) -> list[PastGame]:
        """The newest games, or one. Damage among them is first found here."""
        if self._unsettled is None:
            with suppress(StorageError):
                self.past.mend()
        recent = list(self._recent_games())
        numbers = {game.number for game in recent}
        earlier = (game for game in self.past.newest_first() if game.number not in numbers)
        wanted = (game for game in chain(recent, earlier) if number in (None, game.number))
        return [_opened(game) for game in islice(wanted, most)]

    def note(self, name: str) -> Json:
        value = self._ledger.entries.get(NOTE + name)
        return json.loads(unsqueezed(value)) if value else {}

    def keep_note(self, name: str, body: Json) -> None:
        self._put({NOTE + name: squeezed(json.dumps(body))})

    def _put(self, change: dict[str, str]) -> None:
        self._settle()
        self._ledger.put(change)

    def _migrate(self, path: Path) -> None:
        if format_one.is_signpost(path):
            self._ledger.entries[LOSS] = "1"
            return
        migration = format_one.migrate(path)
        self._ledger.entries |= migration.entries
        self.past.ledger.entries |= entries_of(migration.past)
        self._is_migrating = True

    def _settle(self) -> None:
        """A migration counts once the journal's own ledger exists, so that is written after the past games."""
        if self._unsettled is None:
            return
        if self._is_migrating:
            self.past.ledger.replace(self.past.ledger.entries)
        self._ledger.mend()
        if kept := format_one.retire(self._unsettled, self._ledger.entries.get(MIGRATED)):
            self._kept_aside.append(kept)
        self._unsettled = None

    def _newest_sound_step(self) -> Step:
        entries = self._ledger.entries
        head = int(entries.get(HEAD, max(map(int, under(STEP, entries)), default=0)))
        for number in sorted((number for number in map(int, under(STEP, entries)) if number <= head), reverse=True):
            try:
                step = unpacked(step_text(entries, number))
            except UnknownGame as unknown:
                self._unknown = unknown.name
                return unknown.lobby
            except (KeyError, ValueError):
                continue
            if number != head:
                entries[LOSS] = "1"
            return replace(step, number=head)
        if not self.has_lost_steps and not head:
            return Step()
        entries[LOSS] = "1"
        numbers = [*map(int, under(DAY, entries)), *(game.number for game in islice(self.past.newest_first(), 1))]
        return Step(head, game_number=max(numbers, default=0))

    def _recent_games(self) -> Iterator[Kept]:
        entries = self._ledger.entries
        for number, last in sorted(under(LAST, entries).items(), key=lambda game: -int(game[0])):
            with suppress(KeyError, ValueError):
                day = unsqueezed(entries[DAY + number]) if DAY + number in entries else ""
                yield Kept(int(number), day, step_text(entries, int(last)))

    def _tidy(self) -> None:
        """Drop the steps that no undo can reach. A game among them goes to the past ones first."""
        last = self._last
        entries = self._ledger.entries
        is_mid_game = last.is_under_way and entries.get(FIRST) != str(last.number)
        if is_mid_game or last.undo_to is not None or self._unknown or self.has_lost_steps:
            return
        spent = {STEP + number: value for number, value in under(STEP, entries).items() if int(number) != last.number}
        ended = [number for number, step in under(LAST, entries).items() if int(step) != last.number]
        if len(spent) <= MOST_SPENT_STEPS and not ended:
            return
        if games := [game for game in self._recent_games() if str(game.number) in ended]:
            is_unknown = any(isinstance(_opened(game).step, UnknownGame) for game in games)
            self.past.add(games, spent if is_unknown else {})
        dropped = {LOSS, *(prefix + number for number in ended for prefix in (DAY, LAST))}
        kept = {name: value for name, value in entries.items() if not (name in dropped or name.startswith((STEP, ID)))}
        kept[OLDER_IDS] = newest_ids([entries.get(OLDER_IDS, ""), *under(ID, entries)])
        self._writer = StepWriter()
        self._ledger.replace(kept | self._writer.entry(last.number, step_text(entries, last.number)))


def _opened(game: Kept) -> PastGame:
    try:
        return PastGame(game.day, unpacked(game.last_step))
    except UnknownGame as unknown:
        return PastGame(game.day, unknown)
    except ValueError:
        return PastGame(game.day, UnknownGame("?", Step(game_number=game.number)))
