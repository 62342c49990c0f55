"""How soon open pages get each throw of a 16-player game: one page, forty, and forty beside unfinished requests."""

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


class Loiterers:
    """Requests that stop in their headers, or in their bodies. Each that the hub gives up on is begun again."""

    BEGINNINGS = (
        b"POST /api/actions HTTP/1.1\r\nHost: h",
        f"POST /api/actions HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer {KEY}\r\nContent-Length: 9\r\n\r\n{{".encode(),
    )

    def __init__(self, hub, count):
        self._port = hub.port
        self._open = selectors.DefaultSelector()
        for number in range(count):
            self._begin(self.BEGINNINGS[number % 2])

    def renew(self):
        for key, _ in self._open.select(0):
            self._open.unregister(key.fileobj).fileobj.close()
            self._begin(key.data)

    def _begin(self, sent):
        client = socket.create_connection(("127.0.0.1", self._port))
        client.sendall(sent)
        self._open.register(client, selectors.EVENT_READ, sent)


def delays(hub, pages, loiterers):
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
        loiterers.renew()
        time.sleep(0.004)  # stays under the limit on requests
    return found


for count, reloads, unfinished in ((1, 0, 0), (40, 100, 0), (40, 100, 500)):
    with TemporaryDirectory() as folder, Hub(Path(folder) / "data", *BARE) as running:
        opened = [open_page(running) for _ in range(count)]
        for reload in range(reloads):
            opened[reload % count].close()
            opened[reload % count] = open_page(running)
        times = delays(running, opened, Loiterers(running, unfinished))
    tenth = len(times) // 10
    whole, first, last = (quantiles(part, n=20)[-1] for part in (times, times[:tenth], times[-tenth:]))
    print(
        f"{count} pages, {unfinished} unfinished requests, {len(times)} throws:",
        f"95th percentile {whole:.1f} ms; first tenth {first:.1f}, last {last:.1f}",
    )
