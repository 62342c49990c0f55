"""Tell whether an SQLite write-ahead log has lost commits. SQLite itself stops at the first bad byte, and says nothing.

The layout is that of https://www.sqlite.org/fileformat.html#the_write_ahead_log and walformat.html.
"""

import struct
import sys
from pathlib import Path

HEADER = 32
FRAME_HEADER = 24
INDEX_FRAME_COUNT = slice(16, 20)
Sums = tuple[int, int]


def has_lost_commits(wal: Path, index: Path) -> bool:
    """Ask before SQLite opens it, since that makes the index anew."""
    log = wal.read_bytes() if wal.exists() else b""
    indexed = int.from_bytes(index.read_bytes()[INDEX_FRAME_COUNT], sys.byteorder) if index.exists() else 0
    if not log:
        return indexed > 0
    if len(log) < HEADER:
        return True
    order = ">" if log[3] & 1 else "<"
    sums = _summed(log[:24], (0, 0), order)
    if struct.pack(">II", *sums) != log[24:HEADER]:
        return True
    size = FRAME_HEADER + int.from_bytes(log[8:12])
    frames = [log[at : at + size] for at in range(HEADER, len(log), size)]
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
