"""A person reads the lines from a phone."""

import pytest

from tests.support.tables import NAMES
from web.hub import Rank


class Narrated:
    """Five phones play Mafia, and a guest with no seat narrates."""

    def __init__(self, hub):
        self.hub = hub
        self.tokens = [hub.ok("/api/seats", {"name": name})["token"] for name in NAMES[:5]]
        self.guest = {"key": hub.keys.of(Rank.GUEST), "headers": {"X-Page": "the guest"}}
        self.read = []

    def begin(self):
        self.hub.listen()
        self.hub.ok("/api/narrator", {"page": "n"}, **self.guest)
        self.hub.act("start", game="mafia", players=NAMES[:5])
        self.hub.stride()
        return self

    def read_until(self, is_done, sender=None):
        def reads():
            live = self.hub.live(key=self.guest["key"])
            if live["narrator"]["line"]:
                self.read.append(live["captions"][-1]["text"])
                self.hub.ok("/api/narrator/said", {"line": live["narrator"]["line"]}, **sender or self.guest)
            return is_done(self.hub.state())

        self.hub.run(reads)


@pytest.fixture
def table(local_hub):
    return Narrated(local_hub())


def test_the_game_waits_for_each_line_and_a_doubled_or_strange_tap_skips_none(table):
    hub = table.begin().hub
    hub.wait(8)
    number = hub.live()["narrator"]["line"]
    assert "Nether Crumpet" in hub.live()["captions"][-1]["text"]
    assert hub.send("/api/narrator/said", {"line": number}, key=None, token=table.tokens[0])[0] == 409
    for _ in range(2):
        hub.ok("/api/narrator/said", {"line": number}, **table.guest)
        hub.wait(1)
    assert hub.live()["narrator"]["line"] == number + 1 and "Among you" in hub.live()["captions"][-1]["text"]


def test_two_deals_read_alike_on_the_narrators_phone(local_hub):
    tables = [Narrated(local_hub()).begin() for _ in range(2)]
    for table in tables:
        table.read_until(lambda state: state["phase"] == "day")
    assert tables[0].read == tables[1].read and "The mafia, heads down." in tables[0].read


def test_when_the_narrator_goes_the_voice_says_that_line_and_goes_on(table):
    hub = table.begin().hub
    table.read_until(lambda state: state["calling"] == "police")
    hub.run(lambda: hub.live()["narrator"]["page"] is None)
    hub.stride()
    assert [caption["text"] for caption in hub.live()["captions"][-2:]] == ["Now the townspeople."] * 2
    assert not hub.until(phase="day")["paused"]


def test_only_someone_who_is_out_or_not_playing_narrates_and_only_one(table):
    hub = table.hub
    player = {"key": None, "token": table.tokens[0]}
    hub.ok("/api/narrator", {"page": "p"}, **player)
    assert hub.send("/api/narrator", {"page": "n"}, **table.guest)[0] == 409
    hub.act("start", game="mafia", players=NAMES[:5])
    hub.stride()
    assert hub.live()["narrator"]["page"] is None and hub.send("/api/narrator", {"page": "p"}, **player)[0] == 409
    hub.ok("/api/narrator", {"page": "n"}, **table.guest)
    assert hub.send("/api/narrator", {"page": None}, **player)[0] == 409
    hub.ok("/api/narrator", {"page": None})
    assert hub.live()["narrator"]["page"] is None
