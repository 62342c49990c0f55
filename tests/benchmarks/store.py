"""The size of a data folder with 1,000 past games, and how long a hub takes to start on it, beside one with none."""

import os
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hub.store.journal import Journal
from tests.support.disks import play_out, size_of
from tests.support.hubs import BARE, Hub
from tests.support.tables import NAMES, Play

GAMES = 1000
STARTS = 9


def play_games(data):
    """One in fifty is a full game for eight. The others are short ones for three to six."""
    play = Play(Journal(data / "journal.sqlite"))
    for number in range(GAMES):
        is_full = number % 50 == 0
        players = NAMES[: 8 if is_full else 3 + number % 4]
        options = {} if is_full else {"scoring": "most_wins", "rounds": 3}
        play_out(play.act("start", game="dice", players=players, options=options), Random(number))
        if number == 0:
            print(f"A full game for eight, of {play.state['throws']} throws: {size_of(data) / 1e6:.2f} MB")
        play.trace.clear()


def seconds_to_start(data):
    began = time.perf_counter()
    with Hub(data, *BARE) as hub:
        hub.state()
        return time.perf_counter() - began


with TemporaryDirectory() as name:
    full, empty = Path(name, "full"), Path(name, "empty")
    full.mkdir()
    with patch.object(os, "fsync"):
        play_games(full)
    times = [(seconds_to_start(full), seconds_to_start(empty)) for _ in range(STARTS)]
    with_games, with_none = (median(column) for column in zip(*times, strict=True))
    print(f"{GAMES} games: {size_of(full) / 1e6:.1f} MB; start in {with_games:.2f} s, against {with_none:.2f} s")
