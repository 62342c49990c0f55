"""A running hub when its devices fail."""

import itertools
import resource
import signal
import socket
import sys
import time

import pytest

from hub.inbox import Inbox
from tests.support import fakes
from tests.support.hubs import BARE, KEY, Hub, eventually
from tests.support.tables import NAMES

MAFIA = {"type": "start", "game": "mafia", "players": NAMES[:5]}
ON_A_FULL_DISK = """
import hub.commands, tests.support.disks
with tests.support.disks.full_disk():
    hub.commands.main()
"""
DICE = {"type": "start", "game": "dice", "players": NAMES[:2], "options": {"first_seat": 1}}


def notices(hub):
    return {notice["about"] for notice in hub.live()["notices"]}


def press(hub, chips, seats):
    """YES on the expanders' own pins, at a pace that the seats' thread sets."""
    hub.wait(1)
    for seat in seats:
        chips.push(seat, True, True)
    eventually(lambda: hub.ask(lambda referee: len(referee.gestures._down)) == len(seats))
    chips.grounded.clear()
    eventually(lambda: hub.ask(lambda referee: not referee.gestures._down))


def test_a_failed_seat_pauses_mafia_and_puts_the_lights_out(local_hub, monkeypatch):
    chips = fakes.Expanders(monkeypatch, 2)
    hub = local_hub(seats_kind="expander", seats_count=10)
    hub.ok("/api/actions", MAFIA)
    hub.until(calling="mafia")
    (mafioso,) = eventually(chips.lit)
    del chips.chips[0x21]
    eventually(lambda: hub.state()["paused"])
    assert chips.lit() == set()
    chips.reset(0x21)
    hub.wait(3)
    eventually(lambda: not notices(hub))
    hub.act("resume")
    hub.until(calling="mafia")
    assert eventually(chips.lit) == {mafioso}


def test_wired_seats_and_phones_mix(local_hub, monkeypatch):
    chips = fakes.Expanders(monkeypatch, 1)
    hub = local_hub(seats_kind="expander")
    assert hub.ok("/api/seats", {"name": "Zoë"})["seat"] == 6  # the wired seats are left free
    press(hub, chips, [1, 2, 3, 4])
    eventually(lambda: chips.lit() == {1, 2, 3, 4})
    hub.ok("/api/actions", MAFIA | {"players": ["", "", "", "", None, "Zoë"]})
    hub.act("pause")
    token = hub.ok("/api/seats", {"seat": 2})["token"]
    hub.listen()
    assert hub.live()["phones"] == [6]
    press(hub, chips, [2])
    assert hub.live()["phones"] == [2, 6]
    hub.listen()
    hub.ok("/api/seat", {"button": "yes", "hold": True}, token=token)
    assert not hub.state()["paused"]


def test_computer_players_play_a_whole_game_of_mafia(local_hub):
    hub = local_hub(seats_kind="mock")
    hub.ok("/api/virtual", {"type": "fill", "players": 7})
    hub.act("start", game="mafia", players=[player["name"] for player in hub.state()["players"]])
    state = hub.until(phase="over")
    assert state["side"] and state["verdicts"]
    assert "The mafia took" in hub.ok("/api/past/1")["chapters"][0]["lines"][0]


@pytest.mark.parametrize(("game", "options"), [("drop_dead", {"rounds": 1}), ("farkle", {"target": 1000})])
def test_computer_players_throw_by_lot_where_there_is_no_rendered_tray(local_hub, game, options):
    hub = local_hub(seats_kind="mock")
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    hub.act("start", game=game, players=["Bolt", "Cog"], options=options)
    assert hub.until(phase="over")["throws"] >= 4


class WallClockInbox(Inbox):
    def now(self):
        return time.time()


@pytest.mark.parametrize(("inbox", "is_upset"), [(Inbox, False), (WallClockInbox, True)])
def test_jumps_of_the_wall_clock_upset_only_a_hub_that_goes_by_it(local_hub, monkeypatch, inbox, is_upset):
    hub = local_hub(inbox=inbox())
    start = MAFIA | {"options": {"deal": "cards", "shuffle_seconds": 7200}}
    hub.ok("/api/actions", start)
    before = hub.ask(lambda referee: referee.table.step.number)
    days = itertools.count(time.time(), 86_400)
    with monkeypatch.context() as patched:
        patched.setattr(time, "time", lambda: next(days))
        steps = [hub.ask(lambda referee: referee.table.step.number) for _ in range(10)]
    assert (steps[-1] != before) == is_upset


def test_missing_hardware_is_named_and_dice_go_on(tmp_path):
    with Hub(tmp_path / "data", "--camera", "/dev/video99", "--seats", "direct", "--speaker", "none") as hub:
        eventually(lambda: {notice["about"] for notice in hub.live()["notices"]} == {"seats", "camera"})
        hub.ok("/api/actions", DICE)
        assert hub.act("throw", ones=1, sixes=0)["turn"] == 2
        assert "--seats none" in hub.log.read_text() and hub.send("/api/virtual", {"type": "throw"})[0] == 404


def test_a_disk_that_fills_refuses_with_503_and_goes_on_when_there_is_room(tmp_path):
    with Hub(tmp_path / "data", *BARE) as hub:
        before = hub.ok("/api/actions", DICE)
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (100, -1))
        status, answer = hub.send("/api/actions", {"type": "throw", "faces": [1] * 5, "id": "x"})
        assert (status, hub.state()) == (503, before) and "Free some space" in answer["error"]
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        assert hub.act("throw", faces=[1] * 5, id="x")["round"] == 2


def test_a_hub_starts_on_a_disk_that_takes_nothing_and_says_so(tmp_path):
    with Hub(tmp_path / "data", *BARE) as hub:
        before = hub.ok("/api/actions", DICE)
    (tmp_path / "data/journal.a").write_bytes(b"")
    program = [sys.executable, "-c", ON_A_FULL_DISK]
    with Hub(tmp_path / "data", *BARE, program=program) as hub:
        live = hub.live()
        assert hub.state() == before and "Free some space" in live["notices"][0]["text"]
        assert hub.send("/api/actions", {"type": "throw", "faces": [1] * 5})[0] == 503
        assert "Free some space" in hub.log.read_text()


def test_sigterm_stops_it_cleanly_with_pages_open_and_an_upload_unfinished(tmp_path):
    with Hub(tmp_path / "data", verb="demo") as hub, hub.open("/api/events"), socket.socket() as uploader:
        uploader.connect(("127.0.0.1", hub.port))
        headers = f"Host: hub\r\nAuthorization: Bearer {KEY}\r\nContent-Length: 999999"
        uploader.sendall(f"POST /api/photo HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        hub.state()
        hub.process.send_signal(signal.SIGTERM)
        assert hub.process.wait(20) == 0 and "Traceback" not in hub.log.read_text()
