"""A small file beside a ledger's two copies that says how far they had got.

An old copy, or one cut at the end of a line, is sound in itself. Only a third party can tell that more was written.
"""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Extent:
    """How far a ledger has got."""

    serial: int
    size: int  # of each copy, in bytes


def read(path: Path) -> Extent | None:
    """None if the file is missing or damaged."""
    try:
        text = path.read_bytes()
        extent = Extent(*map(int, text.split()[1:]))
    except (OSError, ValueError, TypeError):
        return None
    return extent if text == _text_of(extent) else None


def write(path: Path, extent: Extent) -> None:
    """It is written after the copies and never flushed: falling behind them does no harm."""
    with suppress(OSError), open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(_text_of(extent))
        file.truncate()


def _text_of(extent: Extent) -> bytes:
    body = b"%012d %012d" % (extent.serial, extent.size)
    return b"%08x %s\n" % (zlib.crc32(body), body)
