"""Keep every step on disk, with the state that it led to. The journal is as secret as the roles."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from hub.errors import HubError, StorageError
from hub.files import aside
from hub.games.lines import Line, line
from hub.games.view import Json
from hub.store.step import Step, packed, unpacked

FORMAT = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE steps (number INTEGER PRIMARY KEY, action_id TEXT UNIQUE, body TEXT NOT NULL);
CREATE TABLE games (number INTEGER PRIMARY KEY, day TEXT NOT NULL, last_step INTEGER NOT NULL);
CREATE TABLE notes (name TEXT PRIMARY KEY, body TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Journal:
    """With no path it lives in memory. `notice` says if a damaged file had to be set aside."""

    def __init__(self, path: Path | None = None) -> None:
        self.notice = _set_aside_if_damaged(path) if path else None
        try:
            if path:
                os.close(os.open(path, os.O_RDONLY | os.O_CREAT, 0o600))
            self.db = sqlite3.connect(path or ":memory:", check_same_thread=False, timeout=1)
            self.db.execute("PRAGMA journal_mode = WAL")
            self.db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose a commit at a power cut
            if self.db.execute("PRAGMA user_version").fetchone()[0] == 0:
                self.db.executescript(SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"Cannot open {path}: {error}. Free some space, or choose another --data.") from error

    def close(self) -> None:
        self.db.close()

    def last(self) -> Step:
        return _last(self.db)

    def step(self, number: int) -> Step:
        with self._guard():
            return unpacked(self.db.execute("SELECT body FROM steps WHERE number = ?", (number,)).fetchone()[0])

    def has(self, action_id: str) -> bool:
        with self._guard():
            return bool(self.db.execute("SELECT 1 FROM steps WHERE action_id = ?", (action_id,)).fetchone())

    def append(self, steps: list[Step], action_id: str | None = None) -> None:
        """All of the steps reach the disk, or none."""
        last = steps[-1]
        rows = [(step.number, action_id if step is last else None, packed(step)) for step in steps]
        with self._guard(), self.db:
            self.db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
            if last.rules and not last.rules.is_drill:
                self.db.execute(
                    "INSERT INTO games VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET last_step = excluded.last_step",
                    (last.game_number, datetime.now().isoformat(" ", "minutes"), last.number),
                )

    def games(self, most: int, number: int | None = None) -> list[tuple[str, Step]]:
        """The day and the last step of the newest games, or of one."""
        query = (
            "SELECT day, body FROM games JOIN steps ON steps.number = last_step "
            "WHERE coalesce(games.number = ?, 1) ORDER BY games.number DESC LIMIT ?"
        )
        with self._guard():
            return [(day, unpacked(body)) for day, body in self.db.execute(query, (number, most))]

    def note(self, name: str) -> Json:
        with self._guard():
            row = self.db.execute("SELECT body FROM notes WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else {}

    def keep_note(self, name: str, body: Json) -> None:
        with self._guard(), self.db:
            self.db.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(body)))

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StorageError(
                f"The game cannot be saved ({error}), so nothing has changed. "
                "Free some space on the disk, or make it writable, and try again."
            ) from error


def _last(db: sqlite3.Connection) -> Step:
    row = db.execute("SELECT body FROM steps ORDER BY number DESC LIMIT 1").fetchone()
    return unpacked(row[0]) if row else Step()


def damage_in(path: Path) -> str | None:
    """What is wrong with a journal, if anything. It is only read. One from a newer release raises."""
    if not path.exists():
        return None
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise HubError(
                    f"{path} was saved by a newer release (format {version}; this one reads {FORMAT}) and has been "
                    "left as it is. Upgrade Mafia Hub, or choose another --data."
                )
            if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                return None
            _last(db)
            return None if db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok" else "its pages do not add up"
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
        if name == "SQLITE_READONLY_ROLLBACK":  # cut off while being created: opening it properly mends that
            return None
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return str(error).splitlines()[0][:30]  # no more, since a decoding error quotes the row
        raise StorageError(f"Cannot read {path}: {error}. Check its owner and the disk's free space.") from error
    except (ValueError, KeyError, TypeError):
        return "its last step cannot be read"


def _set_aside_if_damaged(path: Path) -> Line | None:
    if damage_in(path) is None:
        return None
    kept = aside(path)
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(kept.with_name(kept.name + suffix))
    return line("notice.journal_damaged", kept=kept.name)
