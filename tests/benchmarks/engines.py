"""In each browser engine: how long a load and an update take to show. Usage: engines [LOADS [UPDATES [ENGINE...]]]"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.engines import PROGRAMS, tab_in
from tests.support.hubs import BARE, Hub

HEADLINE = ".headline"


def seconds_until(tab, name, do):
    began = time.perf_counter()
    do()
    while tab.text(HEADLINE) != name:
        time.sleep(0.005)
    return time.perf_counter() - began


def measure(engine, loads, updates):
    names = ["Ana", "Ben"]
    with TemporaryDirectory() as folder, Hub(Path(folder) / "data", *BARE) as hub, tab_in(engine) as tab:
        hub.act("start", game="dice", players=names, options={"first_seat": 1})
        tab.open(hub.url)
        loading = [seconds_until(tab, "Ana", lambda at=at: tab.open(f"{hub.url}/?{at}")) for at in range(loads)]
        updating = [
            seconds_until(tab, names[at % 2], lambda: hub.act("throw", faces=[2] * 5)) for at in range(1, updates + 1)
        ]
    for what, times in (("loads", loading), ("updates", updating)):
        print(f"{engine}, {len(times)} {what}: a median of {median(times):.2f} s, and at most {max(times):.2f} s")


def main(loads=50, updates=200, *engines):
    for engine in engines or PROGRAMS:
        measure(engine, int(loads), int(updates))


if __name__ == "__main__":
    main(*sys.argv[1:])
