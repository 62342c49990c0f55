"""Read the first release's journal, an SQLite file, and leave one in its place that tells that release to keep off."""

import json
import sqlite3
import struct
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hub.errors import StorageError
from hub.files import aside, sha256_of, write_whole
from hub.games import GAMES
from hub.store.entries import Key, StepWriter, id_digest, newest_ids, squeezed
from hub.store.ledger import LOSS, Entries, NewerFormat
from hub.store.migrations import FORMAT
from hub.store.results import StoredGame

SIGNPOST_FORMAT = 2  # anything above 1 keeps the first release off
COMPANIONS = ("-wal", "-shm", "-journal")
SQLITE_VERSION_BYTES = slice(92, 100)
SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT_READ")
WAL_HEADER = 32
FRAME_HEADER = 24
INDEX_FRAME_COUNT = slice(16, 20)
Sums = tuple[int, int]


@dataclass
class Migration:
    """All that could be read. Unless that is everything, and understood, the old file is kept."""

    entries: Entries = field(default_factory=dict)
    past: list[StoredGame] = field(default_factory=list)
    is_whole: bool = True


def migrate(path: Path) -> Migration:
    """The file is only read."""
    migration = Migration()
    has_wal = _companion(path, "-wal").exists() and _companion(path, "-wal").stat().st_size > 0
    if path.stat().st_size == 0:  # SQLite would delete the WAL
        migration.entries |= {LOSS: "1"} if has_wal else {}
        return migration
    address = f"{path.resolve().as_uri()}?{'mode=ro' if has_wal else 'immutable=1'}"
    try:
        if has_lost_commits(_companion(path, "-wal"), _companion(path, "-shm")):
            migration.entries[LOSS] = "1"
            migration.is_whole = False
        with closing(sqlite3.connect(address, uri=True)) as db:
            db.text_factory = bytes
            _SqliteReader(db, migration).read(path)
        digest = sha256_of(path)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Cannot read {path}: {error}. Check its owner and the disk's free space.") from error
    if migration.is_whole:
        migration.entries[Key.MIGRATED] = digest
    return migration


class _SqliteReader:
    """Reads row by row, so that a damaged one costs only itself."""

    def __init__(self, db: sqlite3.Connection, migration: Migration) -> None:
        self._db = db
        self._migration = migration
        self._entries = migration.entries

    def read(self, path: Path) -> None:
        version = next(self._rows("PRAGMA user_version"), (None,))[0]
        if version is not None and version > FORMAT:
            raise NewerFormat(path, version)
        if version == 0 and not list(self._rows("SELECT 1 FROM sqlite_master")):
            return  # it was cut off while being made
        present = self._read_present_game()
        for number, day, last_step in self._rows("SELECT number, day, last_step FROM games"):
            if number == present:
                self._entries[f"{Key.DAY}{number}"] = squeezed(_text(day))
                self._entries[f"{Key.LAST}{number}"] = str(min(last_step, int(self._entries[Key.HEAD])))
            elif step := self._step(last_step):
                self._migration.past.append(StoredGame(number, _text(day), json.dumps(step, ensure_ascii=False)))
        for name, body in self._rows("SELECT name, body FROM notes"):
            if (note := self._json(body)) is not None and name.isalpha():
                self._entries[Key.NOTE + name.decode()] = squeezed(json.dumps(note))
        ids = self._rows("SELECT action_id FROM steps WHERE action_id IS NOT NULL ORDER BY number")
        self._entries[Key.OLDER_IDS] = newest_ids(id_digest(_text(action_id)) for (action_id,) in ids)

    def _read_present_game(self) -> int | None:
        """Every step of it, since it can still be undone."""
        was_whole = self._migration.is_whole
        head = next(self._rows("SELECT max(number) FROM steps"), (0,))[0] or 0
        steps: dict[int, Any] = {}
        present = None
        for number in range(head, 0, -1):
            step = self._step(number)
            if step is None and not steps:
                self._entries[LOSS] = "1"
            elif step is not None and present not in (None, step["game_number"]):
                break
            elif step is not None:
                present = step["game_number"]
                steps[number] = step
        if not steps and not (was_whole and self._migration.is_whole):
            self._entries[LOSS] = "1"
        writer = StepWriter()
        for number in sorted(steps):
            self._entries |= writer.entry(number, json.dumps(steps[number], ensure_ascii=False, separators=(",", ":")))
        self._entries |= {Key.HEAD: str(max(steps, default=0)), Key.FIRST: str(min(steps, default=0))}
        return present

    def _step(self, number: int) -> Any:
        step = self._json(next(self._rows("SELECT body FROM steps WHERE number = ?", number), (None,))[0])
        if step is None or not step.keys() >= {"game", "game_number"}:
            self._migration.is_whole = False
            return None
        if step["game"] is not None and step["game"] not in GAMES:
            self._migration.is_whole = False
        return step

    def _json(self, body: Any) -> dict[str, Any] | None:
        try:
            return dict(json.loads(body))
        except (ValueError, TypeError):
            self._migration.is_whole = False
            return None

    def _rows(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        try:
            yield from self._db.execute(query, values)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(SIGNS_OF_DAMAGE):
                raise
            self._migration.is_whole = False


def _text(cell: object) -> str:
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _companion(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def signpost() -> bytes:
    """An empty database of a later format. The first release then says that a newer one saved these games."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA page_size = 512")
        db.execute(f"PRAGMA user_version = {SIGNPOST_FORMAT}")
        content = bytearray(db.serialize())
    content[SQLITE_VERSION_BYTES] = bytes(8)
    return bytes(content)


def is_signpost(path: Path) -> bool:
    content = signpost()
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False


def retire(path: Path, migrated: str | None) -> str | None:
    """Put the signpost in the file's place. Unless it has been `migrated` whole, it is kept, under the name given."""
    if is_signpost(path):
        return None
    kept = None
    try:
        if path.exists() and sha256_of(path) != migrated:
            kept = aside(path)
        for suffix in COMPANIONS:
            companion = _companion(path, suffix)
            if kept and companion.exists():
                companion.replace(_companion(kept, suffix))
            companion.unlink(missing_ok=True)
        if kept:
            path.rename(kept)
    except OSError as error:
        raise StorageError(f"Cannot replace {path.name}: {error.strerror}. Make the disk writable.") from error
    write_whole(path, signpost())
    return kept.name if kept else None


def has_lost_commits(wal: Path, index: Path) -> bool:
    """Of a write-ahead log. SQLite itself stops at the first bad byte, and says nothing.

    Ask before SQLite opens it, since that makes the index anew.
    The layout is that of https://www.sqlite.org/fileformat.html#the_write_ahead_log and walformat.html.
    """
    log = wal.read_bytes() if wal.exists() else b""
    indexed = int.from_bytes(index.read_bytes()[INDEX_FRAME_COUNT], sys.byteorder) if index.exists() else 0
    if not log:
        return indexed > 0
    if len(log) < WAL_HEADER:
        return True
    order = ">" if log[3] & 1 else "<"
    sums = _summed(log[:24], (0, 0), order)
    if struct.pack(">II", *sums) != log[24:WAL_HEADER]:
        return True
    size = FRAME_HEADER + int.from_bytes(log[8:12])
    frames = [log[at : at + size] for at in range(WAL_HEADER, len(log), size)]
    for number, frame in enumerate(frames):
        is_whole = len(frame) == size and frame[8:16] == log[16:24]
        sums = _summed(frame[:8] + frame[FRAME_HEADER:], sums, order) if is_whole else sums
        if not is_whole or struct.pack(">II", *sums) != frame[16:FRAME_HEADER]:
            # Frames left over from before the log was last begun again have other salts.
            return indexed > number or any(log[20:24] == rest[12:16] for rest in frames[number:])
    return indexed > len(frames)


def _summed(content: bytes, sums: Sums, order: str) -> Sums:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}II", content):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second
