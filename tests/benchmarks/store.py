"""A data folder with 10,000 past games, beside one with none: its size, a start, the records, and a backup."""

import os
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hub.store.journal import Journal
from tests.support.disks import play_out, size_of
from tests.support.hubs import BARE, Hub
from tests.support.tables import NAMES, Play

PLAYED, COPIES = 100, 100
STARTS = 9


def fill(data):
    """One in fifty is a full game for eight, and the others are short ones for three to six. Each is then copied."""
    play = Play(Journal(data / "journal.sqlite"))
    for number in range(PLAYED + 1):
        rng = Random(number)
        is_full = number % 50 == 0 and number < PLAYED
        players = rng.sample(NAMES, 8 if is_full else 3 + number % 4)
        options = {} if is_full else {"scoring": "most_wins", "rounds": 3}
        play_out(play.act("start", game="dice", players=players, options=options), rng)
        if number == 0:
            print(f"A full game for eight, of {play.state['throws']} throws: {size_of(data) / 1e6:.2f} MB")
        play.trace.clear()
    past = play.journal.past
    played = [(past.game(number), result) for number, result in past.results.items()]
    copies = [
        (replace(game, uid=uid), result._replace(uid=uid))
        for copy in range(1, COPIES)
        for game, result in played
        for uid in [f"{copy:08x}{game.number:08x}"]
    ]
    past.add(copies, reserved=PLAYED + 1)


def timed(job):
    began = time.perf_counter()
    return job(), time.perf_counter() - began


def one_run(data):
    """Seconds until the first answer, and for the records: the first time, and again."""
    hub, start = timed(lambda: Hub(data, *BARE))
    with hub:
        start += timed(hub.state)[1]
        return start, timed(lambda: hub.ok("/api/past"))[1], timed(lambda: hub.ok("/api/past"))[1]


with TemporaryDirectory() as name:
    full, empty = Path(name, "full"), Path(name, "empty")
    full.mkdir()
    with patch.object(os, "fsync"):
        fill(full)
    print(f"{PLAYED * COPIES} games: {size_of(full) / 1e6:.1f} MB")
    runs = [(*one_run(full), *one_run(empty)) for _ in range(STARTS)]
    medians = [median(column) for column in zip(*runs, strict=True)]
    for what, with_games, with_none in zip(("A start", "The records", "Again"), medians, medians[3:], strict=False):
        print(f"{what}: {with_games:.3f} s, against {with_none:.3f} s with none")
    with Hub(full, *BARE) as old, Hub(empty, *BARE) as new:
        content, saving = timed(lambda: old.open("/api/backup").read())
        answer, restoring = timed(lambda: new.ok("/api/restore", content))
    print(f"A backup: {len(content) / 1e6:.1f} MB, saved in {saving:.1f} s")
    print(f"{answer['added']} games restored in {restoring:.1f} s")
