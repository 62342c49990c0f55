"""A whole hub inside the test's process, on a clock that moves only when the test says so."""

from hub.inbox import Inbox
from hub.runtime.app import App
from hub.settings import load
from tests.support.hubs import Client
from tests.support.tables import ENGLISH

BARE = {"web.host": "127.0.0.1", "web.port": 0} | {
    "camera.source": "none",
    "seats.kind": "none",
    "speaker.kind": "none",
}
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
        self._serving = App(load(None, chosen), catalogue, self.inbox)
        self.address = self._serving.address
        self.keys = self._serving.keys
        self.feed = self._serving.hub.feed
        self.port = self.address.port

    def close(self):
        self._serving.close()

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
