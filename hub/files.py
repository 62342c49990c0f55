"""Read text however it was saved, and write files whole or not at all."""

import codecs
import os
from pathlib import Path

from hub.errors import HubError, StorageError


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise HubError(f"Cannot read {path}: {error.strerror}. Check its name.") from error
    if len(raw) > most_bytes:
        raise HubError(f"{path} is larger than {most_bytes // 2**20} MB. Is it the right file?")
    try:
        text = raw.decode("utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise HubError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(path.name + ".new")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot save {path.name}: {error.strerror}. Free some space on the disk.") from error


def aside(path: Path) -> Path:
    """An unused name under which to keep a damaged file."""
    taken = {other.name for other in path.parent.iterdir()}
    names = (f"{path.stem}.damaged-{number}{path.suffix}" for number in range(1, len(taken) + 2))
    return path.with_name(next(name for name in names if name not in taken))
