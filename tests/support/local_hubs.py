"""A whole hub inside the test's process, on a clock that moves only when the test says so."""

import threading
from contextlib import ExitStack

from hub.live.inbox import Inbox
from hub.live.network import Address
from hub.live.station import Station
from hub.settings import load
from tests.support.hubs import Client
from tests.support.tables import ENGLISH
from web.app import create_app
from web.server import listen, server_for

BARE = {"camera.source": "none", "seats.kind": "none", "speaker.kind": "none"}
LONGEST_STRIDE = 1.0  # computer players have no next event to jump to


class HandWoundInbox(Inbox):
    time = 0.0

    def now(self):
        return self.time


class LocalHub(Client):
    """Settings are given with _ for the dot, as in `seats_kind="mock"`. Set MAFIA_HUB_KEY first."""

    def __init__(self, data, catalogue=ENGLISH, inbox=None, **settings):
        chosen = BARE | {"data": str(data)} | {key.replace("_", ".", 1): value for key, value in settings.items()}
        self.data = data
        self.inbox = inbox or HandWoundInbox()
        with ExitStack() as opened:
            listener = opened.enter_context(listen("127.0.0.1", 0))
            self.port = listener.getsockname()[1]
            station = Station(load(None, chosen), Address("127.0.0.1", self.port), catalogue, self.inbox)
            server = server_for(create_app(station.api), listener)
            thread = threading.Thread(target=server.run, daemon=True)
            thread.start()
            opened.callback(_stop, server, thread)
            opened.callback(station.close)
            self._opened = opened.pop_all()

    def close(self):
        self._opened.close()

    def ask(self, question):
        """Run `question(referee)` on the table's thread."""
        return self.inbox.call(question)

    def run(self, is_done, seconds=3600):
        """Wind the clock from event to event until `is_done()`."""
        deadline = self.inbox.time + seconds
        while not is_done():
            assert self.inbox.time < deadline, "it never came true"
            self.stride()

    def stride(self):
        event = self.ask(lambda referee: referee.next_event)
        latest = self.inbox.time + LONGEST_STRIDE
        self.inbox.time = max(self.inbox.time, min(event or latest, latest))
        self.ask(lambda _: None)

    def nudge(self):
        """Too little for a browser to fall behind."""
        self.inbox.time += 0.05

    def wait(self, seconds):
        end = self.inbox.time + seconds
        self.run(lambda: self.inbox.time >= end)

    def until(self, **wanted):
        self.run(lambda: self.state().items() >= wanted.items())
        return self.state()

    def listen(self):
        """Until the narrator is quiet, and no press would be taken for a late one."""
        self.run(lambda: self.ask(lambda referee: referee.table.dialogue.is_quiet and referee.buttons.are_ready(0)))


def _stop(server, thread):
    """Waitress's loop ends when it has no socket left, and only its own thread may close them."""
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: [channel.close() for channel in list(server._map.values())])
    thread.join(5)
