"""Keep every step on disk, with the state that it led to. The journal is as secret as the roles."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.seating import Who
from hub.games.view import Json
from hub.store import format_one
from hub.store.calendar import Calendar
from hub.store.entries import Key, StepWriter, id_digest, newest_ids, squeezed, step_text, under, unsqueezed
from hub.store.ledger import LOSS, Entries, Ledger
from hub.store.past import Past, game_entry
from hub.store.results import StoredGame, uid_from
from hub.store.step import Step, UnknownGame, packed, unpacked

MOST_SPENT_STEPS = 50  # that no undo can reach; below that, a new file is not worth the card's wear


class Journal:
    """The present game's steps, and notes. With no path it lives in memory.

    It opens whatever the state of the disk: `fault` says if it cannot be written. With `only_look`, nothing is mended
    or migrated on the disk. `claim` is as for a ledger.
    """

    def __init__(
        self,
        path: Path | None = None,
        *,
        only_look: bool = False,
        claim: Callable[[], None] = lambda: None,
        calendar: Calendar | None = None,
    ) -> None:
        self.fault: StorageError | None = None
        self.calendar = calendar or Calendar()
        self._ledger = Ledger(path, claim)
        self._unsaved_notes: Entries = {}
        computers = [Who(*who) for who in self.note("bots").get("players", [])]
        self.past = Past(path and path.with_stem(f"{path.stem}-past"), claim, computers)
        self._writer = StepWriter()
        self._unsettled = path  # until the ledgers are whole on the disk, and the first release's file is retired
        self._is_migrating = False
        self._kept_aside: list[str] = []
        self._unknown: str | None = None  # the name of the last game, if this release does not know it
        self._begun_at: dict[int, float] = {}  # the uptime, for each game that no host's clock has dated
        if path and self._ledger.is_new and path.exists():
            self._migrate(path)
        self._last = self._newest_sound_step()
        self._mark_older_games(computers)
        if not only_look:
            try:
                self._settle()
                if not self.past.seems_whole:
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
        if self.past.has_found_a_loss:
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
        return Key.ID + digest in self._ledger.entries or digest in self._ledger.entries.get(Key.OLDER_IDS, "")

    def append(self, steps: list[Step], action_id: str | None = None) -> None:
        """All of the steps reach the disk, or none."""
        last = steps[-1]
        change: Entries = {Key.HEAD: str(last.number)}
        for step in steps:
            change |= self._writer.entry(step.number, packed(step))
        if action_id is not None:
            change[Key.ID + id_digest(action_id)] = ""
        is_new_game = last.game_number != self._last.game_number
        if is_new_game:
            change |= {Key.FIRST: str(steps[0].number), LOSS: ""}
        is_kept = last.rules is not None and not last.rules.is_drill
        if is_kept:
            change[f"{Key.LAST}{last.game_number}"] = str(last.number)
        if is_kept and is_new_game:
            change[f"{Key.DAY}{last.game_number}"] = squeezed(self.calendar.day())
            change[f"{Key.UID}{last.game_number}"] = secrets.token_hex(8)
        try:
            self._put(change)
        except StorageError:
            self._writer = StepWriter()
            raise
        if is_kept and is_new_game and not self.calendar.has_heard_the_host:
            self._begun_at[last.game_number] = self.calendar.uptime()
        self._last = last
        self._unknown = None if is_new_game else self._unknown
        with suppress(StorageError):  # the step is safe, and this is tried again after the next
            self._tidy()

    def next_game_number(self) -> int:
        """One that no stored game has, even if those were restored, or this journal's own files lost."""
        return max([self._last.game_number, *self.past.results]) + 1

    def recent_games(self) -> list[StoredGame]:
        """Those that are not among the past ones yet, the newest first."""
        entries = self._ledger.entries
        games = []
        for number, last in sorted(under(Key.LAST, entries).items(), key=lambda game: -int(game[0])):
            with suppress(KeyError, ValueError):
                day = unsqueezed(entries[Key.DAY + number]) if Key.DAY + number in entries else ""
                text = step_text(entries, int(last))
                games.append(
                    StoredGame(int(number), day, text, entries.get(Key.UID + number, ""), Key.TRIAL + number in entries)
                )
        return games

    def mend_past(self) -> None:
        """Damage that changes no file's size is first found when the games are read."""
        if self._unsettled is None:
            with suppress(StorageError):
                self.past.mend()

    @property
    def is_trial(self) -> bool:
        """Whether the present game has had computer players or rendered dice."""
        return f"{Key.TRIAL}{self._last.game_number}" in self._ledger.entries

    def mark_as_trial(self) -> None:
        if not self.is_trial:
            self._put({f"{Key.TRIAL}{self._last.game_number}": "1"})

    @property
    def latest_date(self) -> datetime:
        """The time now, or the last day that a host gave if the clock is behind that."""
        return max(self.calendar.now(), datetime.fromisoformat(self.note("date").get("day", "1970-01-02")))

    def set_date(self, hosts_time: datetime) -> None:
        """If the system's clock is wrong, the games that it has dated since the hub started are dated again."""
        calendar = self.calendar
        calendar.set(hosts_time)
        if self.note("date") != (today := {"day": str(hosts_time.date())}):
            self.keep_note_when_possible("date", today)
        if calendar.goes_by_the_host and self._begun_at:
            days = {number: calendar.day(calendar.uptime() - then) for number, then in self._begun_at.items()}
            self.past.redate(days)
            recent = [number for number in days if f"{Key.DAY}{number}" in self._ledger.entries]
            self._put({f"{Key.DAY}{number}": squeezed(days[number]) for number in recent})
        self._begun_at = {}

    def note(self, name: str) -> Json:
        value = self._unsaved_notes.get(Key.NOTE + name) or self._ledger.entries.get(Key.NOTE + name)
        return json.loads(unsqueezed(value)) if value else {}

    def keep_note(self, name: str, body: Json) -> None:
        """Raises StorageError, and then nothing has changed."""
        self._put({Key.NOTE + name: squeezed(json.dumps(body))})

    def keep_note_when_possible(self, name: str, body: Json) -> None:
        """It holds at once. If the disk is full, it is saved with the next change for which there is room."""
        self._unsaved_notes[Key.NOTE + name] = squeezed(json.dumps(body))
        with suppress(StorageError):
            self.check()

    def check(self) -> None:
        """Raises StorageError if nothing can be saved just now."""
        self._put({})

    def _put(self, change: Entries) -> None:
        self._settle()
        self._ledger.put(self._unsaved_notes | change)
        self._unsaved_notes = {}

    def _migrate(self, path: Path) -> None:
        if format_one.is_signpost(path):
            self._ledger.entries[LOSS] = "1"
            return
        migration = format_one.migrate(path)
        self._ledger.entries |= migration.entries
        for game in migration.past:
            self.past.ledger.entries |= game_entry(game)
        self._is_migrating = True

    def _mark_older_games(self, computers: list[Who]) -> None:
        """Earlier releases gave a game no uid, and did not mark trials."""
        for game in self.recent_games():
            if not game.uid:
                placings = game.result().placings or ()
                self._ledger.entries[f"{Key.UID}{game.number}"] = uid_from(game.day, game.last_step)
                if any(one.who in computers for one in placings):
                    self._ledger.entries[f"{Key.TRIAL}{game.number}"] = "1"
                self._ledger.revise(self._ledger.entries)

    def _settle(self) -> None:
        """A migration counts once the journal's own ledger exists, so that is written after the past games."""
        if self._unsettled is None:
            return
        if self._is_migrating:
            self.past.ledger.revise(self.past.ledger.entries)
            self.past.mend()
        self._ledger.mend()
        if kept := format_one.retire(self._unsettled, self._ledger.entries.get(Key.MIGRATED)):
            self._kept_aside.append(kept)
        self._unsettled = None

    def _newest_sound_step(self) -> Step:
        entries = self._ledger.entries
        head = int(entries.get(Key.HEAD, max(map(int, under(Key.STEP, entries)), default=0)))
        for number in sorted((number for number in map(int, under(Key.STEP, entries)) if number <= head), reverse=True):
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
        return Step(head, game_number=max(map(int, under(Key.DAY, entries)), default=0))

    def _tidy(self) -> None:
        """Drop the steps that no undo can reach. A game among them goes to the past ones first."""
        last = self._last
        entries = self._ledger.entries
        is_mid_game = last.is_under_way and entries.get(Key.FIRST) != str(last.number)
        if is_mid_game or last.undo_to is not None or self._unknown or self.has_lost_steps:
            return
        steps = under(Key.STEP, entries)
        spent = {Key.STEP + number: value for number, value in steps.items() if int(number) != last.number}
        ended = [number for number, step in under(Key.LAST, entries).items() if int(step) != last.number]
        if len(spent) <= MOST_SPENT_STEPS and not ended:
            return
        games = [game for game in self.recent_games() if str(game.number) in ended and not game.is_trial]
        if results := [(game.without_secrets(), game.result()) for game in games]:
            is_unknown = any(result.placings is None for _, result in results)
            self.past.add(results, also=spent if is_unknown else {})  # steps that cannot be read may not be dropped
        dropped = {LOSS, *(prefix + number for number in ended for prefix in (Key.DAY, Key.LAST, Key.UID, Key.TRIAL))}
        dropped |= {name for name in entries if name.startswith((Key.STEP, Key.ID))}
        kept = {name: value for name, value in entries.items() if name not in dropped}
        kept[Key.OLDER_IDS] = newest_ids([entries.get(Key.OLDER_IDS, ""), *under(Key.ID, entries)])
        self._writer = StepWriter()
        self._ledger.replace(kept | self._writer.entry(last.number, step_text(entries, last.number)))
