"""Named entries, kept in two files that each hold all of them, so that damage to one file loses nothing.

A file is lines of text, each one change: a CRC-32, a serial number, and `name=value` for each entry that it sets.
"""

import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hub.errors import HubError, StorageError
from hub.files import aside, write_whole
from hub.store.migrations import FORMAT

HEADING = "format"  # the entry with which each file begins
LOSS = "loss"  # set when a change is in neither file, until the ledger's owner clears it
Entries = dict[str, str]


class NewerFormat(HubError):
    """A file was saved by a newer release."""

    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} was saved by a newer release (format {version}; this one reads {FORMAT}) and has been "
            "left as it is. Upgrade Mafia Hub, or choose another --data."
        )


@dataclass(frozen=True)
class _Witness:
    """How far a ledger had got, as a small file beside its two copies tells.

    An old copy, or one cut at the end of a line, is sound in itself. Only a third party can tell that more was written.
    """

    serial: int
    size: int  # of each copy, in bytes

    @classmethod
    def read(cls, ledger: Path) -> "_Witness | None":
        """None if the file is missing or damaged."""
        try:
            text = ledger.with_suffix(".witness").read_bytes()
            witness = cls(*map(int, text.split()[1:]))
        except (OSError, ValueError, TypeError):
            return None
        return witness if text == witness._text() else None

    def write(self, ledger: Path) -> None:
        """It is written after the copies and never flushed: falling behind them does no harm."""
        path = ledger.with_suffix(".witness")
        with suppress(OSError), open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(self._text())
            file.truncate()

    def _text(self) -> bytes:
        return _checked(b"%012d %012d" % (self.serial, self.size))


@dataclass
class _Copy:
    """What one file was found to hold."""

    path: Path
    content: bytes | None  # None if there is no file
    changes: dict[int, Entries] = field(default_factory=dict)
    has_bad_lines: bool = False
    ends_soundly: bool = False

    @classmethod
    def read(cls, path: Path, content: bytes | None) -> "_Copy":
        copy = cls(path, content)
        for text in (copy.content or b"").splitlines(keepends=True):
            change = _change_in(text)
            copy.ends_soundly = change is not None
            if change:
                copy.changes[change[0]] = change[1]
            else:
                copy.has_bad_lines = True
        return copy

    @property
    def last(self) -> int:
        return max(self.changes, default=0)

    def is_damaged(self, begun: int, newest: int) -> bool:
        """A kill can leave a file missing, one change behind, or as it was before the other was begun anew."""
        if self.content is None:
            return False
        is_cut_short = begun <= self.last < newest - 1
        return self.has_bad_lines or not self.changes or is_cut_short


class Ledger:
    """A key-value store in two files.

    With no path it lives in memory. Opening it only reads. Names and values are ASCII, without spaces.
    `claim` is called before each write, and raises StorageError if the folder is not this hub's to write in.
    """

    def __init__(self, path: Path | None = None, claim: Callable[[], None] = lambda: None) -> None:
        self._path = path
        self._paths = copies_of(path) if path else []
        self._claim = claim
        # First, so that it is never ahead of the copies, even while a hub is writing them.
        witnessed = _Witness.read(path) if path else None
        copies = _read_copies(self._paths)
        changes = {serial: change for copy in copies for serial, change in copy.changes.items()}
        begun = max((serial for serial, change in changes.items() if HEADING in change), default=0)
        newest = max(changes, default=0)
        has_gap = any(serial not in changes for serial in range(begun or 1, newest + 1))
        self.entries: Entries = {}
        for serial in sorted(changes):
            if serial >= begun or has_gap:  # what was dropped when the files were begun anew must not come back
                self.entries |= changes[serial]
        version = int(self.entries.pop(HEADING, FORMAT))
        if version > FORMAT:
            raise NewerFormat(self._paths[0], version)
        self.is_new = all(copy.content is None for copy in copies)
        self.kept_aside: list[str] = []  # the names under which damaged files have been kept
        self.has_found_a_loss = has_gap or not _reaches_the_end(copies, begun, newest, witnessed)
        if self.has_found_a_loss:
            self.entries[LOSS] = "1"
        self._serial = max(newest, witnessed.serial if witnessed else 0)
        self._damaged = [copy for copy in copies if copy.is_damaged(begun, newest)]
        are_alike = all(copy.content == copies[0].content for copy in copies)
        needs_writing = self.is_new or self._damaged or self.has_found_a_loss or version < FORMAT
        # None until the files are whole and alike.
        self._size = len(copies[0].content or b"") if are_alike and not needs_writing else None
        self._witnessed = witnessed

    @property
    def damaged(self) -> list[Path]:
        """Files that have not been mended yet."""
        return [copy.path for copy in self._damaged]

    def put(self, change: Mapping[str, str]) -> None:
        """All of it reaches both files, or it raises StorageError and nothing has changed."""
        if self._paths:
            self.mend()
            self._append(_line(self._serial + 1, change))
        self._serial += 1
        self.entries |= change
        self._tell_witness(self._size)

    def revise(self, entries: Entries) -> None:
        """Hold these alone from now on. They reach the disk with the next change."""
        self.entries = entries
        self._size = None

    def replace(self, entries: Entries) -> None:
        """Hold these alone from now on. If the disk refuses, the next change tries again."""
        self.revise(entries)
        self.mend()

    def mend(self) -> None:
        """Write both files anew, one after the other, unless they are whole and alike."""
        if not self._paths:
            return
        self._claim()
        if any(size_of(path) != self._size for path in self._paths):
            self._rewrite()
        self._tell_witness(self._size)

    def _rewrite(self) -> None:
        self._size = None
        while self._damaged:
            kept = aside(self._damaged[0].path)
            write_whole(kept, self._damaged[0].content or b"")
            self.kept_aside.append(kept.name)
            del self._damaged[0]
        if self._witnessed is None and not self.has_found_a_loss:
            self._tell_witness(0)  # or a kill between the two files would look like the loss of one
        changes = [{HEADING: str(FORMAT)}, *({name: value} for name, value in self.entries.items())]
        content = b"".join(_line(serial, change) for serial, change in enumerate(changes, self._serial + 1))
        self._serial += len(changes)
        for path in self._paths:
            write_whole(path, content)
        self._size = len(content)

    def _tell_witness(self, size: int | None) -> None:
        if self._path and size is not None and self._witnessed != _Witness(self._serial, size):
            self._witnessed = _Witness(self._serial, size)
            self._witnessed.write(self._path)

    def _append(self, text: bytes) -> None:
        assert self._size is not None
        try:
            for path in self._paths:
                with path.open("ab") as file:
                    file.write(text)
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            for path in self._paths:
                with suppress(OSError):  # then its size differs, and it is written anew before the next change
                    os.truncate(path, self._size)
            raise StorageError(
                f"The game cannot be saved ({error.strerror}), so nothing has changed. "
                "Free some space on the disk, or make it writable, and try again."
            ) from error
        self._size += len(text)


def copies_of(path: Path) -> list[Path]:
    return [path.with_suffix(".a"), path.with_suffix(".b")]


def seems_whole(path: Path) -> bool:
    """Whether a ledger's files have the size that they were left with, or have never been made."""
    witnessed = _Witness.read(path)
    return all(size_of(copy) == (witnessed.size if witnessed else -1) for copy in copies_of(path))


def _read_copies(paths: list[Path]) -> list[_Copy]:
    """They are nearly always alike, and then only one is parsed."""
    copies: list[_Copy] = []
    for path in paths:
        content = _content_of(path)
        is_alike = bool(copies) and copies[0].content == content
        copies.append(replace(copies[0], path=path) if is_alike else _Copy.read(path, content))
    return copies


def _reaches_the_end(copies: list[_Copy], begun: int, newest: int, witnessed: _Witness | None) -> bool:
    """Whether it can be known that the `newest` change is the last. That takes the witness, or both copies."""
    if witnessed and witnessed.serial > newest:
        return False
    if all(copy.content is None for copy in copies):
        return True
    if witnessed is None and any(copy.last < newest - 1 for copy in copies):
        return False
    return _has_an_end([copy for copy in copies if copy.last >= begun])


def _has_an_end(copies: list[_Copy]) -> bool:
    """Whether the last whole line of any is sound in one. A power cut may leave part of another after it."""
    furthest = max(((copy.content or b"").rfind(b"\n") + 1 for copy in copies), default=0)
    return any(copy.ends_soundly and len(copy.content or b"") >= furthest for copy in copies)


def _content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except PermissionError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}. Check its owner.") from error
    except OSError:
        return b""  # a worn card gives an I/O error


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return -1


def _line(serial: int, change: Mapping[str, str]) -> bytes:
    body = " ".join([str(serial), *(f"{name}={value}" for name, value in change.items())]).encode()
    return _checked(body)


def _checked(body: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(body), body)


def _change_in(text: bytes) -> tuple[int, Entries] | None:
    body = text[9:-1]
    if not body or text != _checked(body):
        return None
    serial, *entries = body.decode().split(" ")
    return int(serial), dict(entry.split("=", 1) for entry in entries)
