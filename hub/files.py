"""Read text however it was saved, and write files whole or not at all."""

import hashlib
import io
import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from hub.errors import HubError, StorageError

MEGABYTE = 2**20


def read_text(path: Path, most_bytes: int = MEGABYTE) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise HubError(f"Cannot read {path}: {error.strerror}. Check its name and its owner.") from error
    if len(raw) > most_bytes:
        raise HubError(f"{path} is larger than {most_bytes // MEGABYTE} MB. Is it the right file?")
    try:
        return io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw)).read()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise NotText(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from error


class NotText(HubError):
    """A file is neither UTF-8 nor UTF-16."""


def write_whole(path: Path, content: bytes, mode: int = 0o600) -> None:
    draft = path.with_name(path.name + ".new")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        _flush_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        fix = "Free some space on the disk, or make it writable."
        raise StorageError(f"Cannot save {path.name}: {error.strerror}. {fix}") from error


def _flush_folder(folder: Path) -> None:
    """Until then a power cut could bring the old file back. Windows cannot open a folder, and need not."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def aside(path: Path) -> Path:
    """An unused name under which to keep a damaged file."""
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
