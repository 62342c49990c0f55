"""Disks that fill, and files that are damaged."""

import errno
import os
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

PAGE = 4096


@contextmanager
def full_disk(after_flushes=0):
    flushes = count()

    def flush(_):
        if next(flushes) >= after_flushes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with patch("os.fsync", flush):
        yield


def contents(folder):
    return {file: file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file()}


def size_of(folder):
    return sum(map(len, contents(folder).values()))


def last_steps(journal):
    """Of every stored game, the newest first."""
    past = [journal.past.game(number) for number in sorted(journal.past.results, reverse=True)]
    return [game.opened() for game in {game.number: game for game in (*journal.recent_games(), *past)}.values()]


def play_out(play, rng):
    """Throw until a dice game is over. Each throw's id is the game's number and its own."""
    while due := play.table.due:
        name = f"{play.table.step.game_number} {play.table.step.number}"
        play.submit({"type": "throw", "faces": [rng.randint(1, 6) for _ in range(due.count)], "id": name})
    play.wait(0)


def _overwritten(whole, at, part):
    return (whole[:at] + part + whole[at + len(part) :])[: len(whole)]


DAMAGES = {
    "one bit": lambda whole, at, rng: _overwritten(whole, at, bytes([whole[at] ^ 1 << rng.randrange(8)])),
    "a page of zeros": lambda whole, at, _: _overwritten(whole, at - at % PAGE, bytes(PAGE)),
    "a sector of noise": lambda whole, at, rng: _overwritten(whole, at, rng.randbytes(512)),
    "cut short": lambda whole, at, _: whole[:at],
    "cut at a line's end": lambda whole, at, _: whole[: whole.rfind(b"\n", 0, at) + 1],
    "emptied": lambda *_: b"",
}


def mislay(file, older, rng):
    """Delete it, or put back what it held at an earlier time. Gives what was done."""
    if file.name in older and rng.random() < 0.5:
        file.write_bytes(older[file.name])
        return f"{file.name}: an older copy"
    file.unlink()
    return f"{file.name}: deleted"


def damage(file, rng):
    """Gives what was done."""
    whole = file.read_bytes()
    kind = rng.choice(list(DAMAGES))
    at = rng.choice([rng.randrange(len(whole)), len(whole) - 1 - rng.randrange(min(300, len(whole)))])
    file.write_bytes(DAMAGES[kind](whole, at, rng))
    return f"{file.name}: {kind} at {at} of {len(whole)}"
