"""How soon open pages get each throw of a whole 16-player game: one page, and forty after a hundred reloads."""

import selectors
import socket
import time
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.support.hubs import BARE, KEY, Hub
from tests.support.tables import NAMES


def open_page(hub):
    """The stream that the page itself opens."""
    page = socket.create_connection(("127.0.0.1", hub.port))
    page.sendall(f"GET /api/live HTTP/1.0\r\nAuthorization: Bearer {KEY}\r\n\r\n".encode())
    page.recv(65536)
    return page


def delays(hub, pages):
    """For each throw, the milliseconds from sending it to the last page's having it."""
    rng, found, waiting = Random(0), [], selectors.DefaultSelector()
    state = hub.act("start", game="dice", players=NAMES)
    while state["phase"] != "over":
        faces, began = [rng.randint(1, 6) for _ in range(state["due"]["count"])], time.perf_counter()
        state = hub.act("throw", faces=faces)
        for page in pages:
            waiting.register(page, selectors.EVENT_READ, bytearray())
        while waiting.get_map():
            ready = waiting.select(10)
            assert ready, "a page never got the throw"
            for key, _ in ready:
                key.data.extend(key.fileobj.recv(65536))
                if f'"number":{state["throws"]},"faces"'.encode() in key.data:
                    waiting.unregister(key.fileobj)
        found.append((time.perf_counter() - began) * 1000)
        time.sleep(0.004)  # stays under the limit on requests
    return found


for count, reloads in ((1, 0), (40, 100)):
    with TemporaryDirectory() as folder, Hub(Path(folder) / "data", *BARE) as running:
        opened = [open_page(running) for _ in range(count)]
        for reload in range(reloads):
            opened[reload % count].close()
            opened[reload % count] = open_page(running)
        times = delays(running, opened)
    tenth = len(times) // 10
    whole, first, last = (quantiles(part, n=20)[-1] for part in (times, times[:tenth], times[-tenth:]))
    print(
        f"{count} pages, {len(times)} throws, 95th percentile: {whole:.1f} ms; first tenth {first:.1f}, last {last:.1f}"
    )
