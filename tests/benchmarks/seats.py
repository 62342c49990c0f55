"""How soon a press reaches the table, and what idle seats cost: sixteen handsets, beside sixteen wired seats and none.

The hub is whole and on the real clock. The devices are fakes, so the time on the USB itself is left out.
"""

import os
import random
import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

import numpy as np
from pytest import MonkeyPatch  # noqa: PT013

from hub.inbox import Inbox
from tests.support import fakes
from tests.support.hubs import KEY
from tests.support.local_hubs import LocalHub
from tests.support.tables import NAMES
from tests.support.usb import Usb

PRESSES = 300
IDLE_SECONDS = 10
ROUNDS = 3
LONG_DEAL = {"deal": "cards", "shuffle_seconds": 3600}


def delays(hub, push):
    """Milliseconds from each edge of a button until the table's thread has it."""
    arrivals = SimpleQueue()
    gestures = hub.ask(lambda referee: referee.gestures)
    edge = gestures.edge
    gestures.edge = lambda *what: (arrivals.put(time.perf_counter()), edge(*what))
    found = []
    for _ in range(PRESSES // 2):
        seat = random.randint(1, 16)
        for is_down in (True, False):
            time.sleep(random.uniform(0.02, 0.07))
            began = time.perf_counter()
            push(seat, True, is_down)
            found.append(1000 * (arrivals.get(timeout=5) - began))
    return found


def idle_share():
    began = time.process_time()
    time.sleep(IDLE_SECONDS)
    return 100 * (time.process_time() - began) / IDLE_SECONDS


def measure(kind, folder, with_presses):
    with MonkeyPatch.context() as patch:
        usb = Usb(patch, folder / "usb")
        sets = [usb.handsets(port, product="1000") for port in range(4 if kind == "usb" else 0)]
        chips = fakes.Expanders(patch)

        def push_handset(seat, _, is_down):
            sets[(seat - 1) // 4].push((seat - 1) % 4, "blue", is_down)

        with closing(LocalHub(folder / "data", inbox=Inbox(), seats_kind=kind)) as hub:
            hub.act("start", game="mafia", players=NAMES, options=LONG_DEAL)
            time.sleep(2)
            idle = idle_share()
            return idle, delays(hub, push_handset if sets else chips.push) if with_presses else []


os.environ["MAFIA_HUB_KEY"] = KEY
shares = {"none": [], "usb": [], "expander": []}
for turn in range(ROUNDS):
    for kind, found in shares.items():
        with TemporaryDirectory() as name:
            idle, times = measure(kind, Path(name), with_presses=kind != "none" and turn == 0)
        found.append(idle)
        if times:
            median, most, worst = np.percentile(times, [50, 99, 100])
            print(
                f"{kind}: a press takes {median:.1f} ms; 99% take under {most:.1f} ms, and the slowest {worst:.1f} ms"
            )
bare = np.median(shares.pop("none"))
print(f"with no seats, the hub idles at {bare:.2f}% of a core")
for kind, found in shares.items():
    print(f"{kind}: sixteen idle seats add {np.median(found) - bare:.2f}%")
