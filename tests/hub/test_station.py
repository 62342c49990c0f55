"""A running hub when its devices fail."""

import resource
import signal
import time
from random import Random

import pytest

from hardware import speaker
from hub import announcer
from hub.bots import Bots
from hub.desk import Desk
from hub.folder import Folder
from hub.gestures import DOUBLE_CLICK
from hub.settings import load
from hub.station import Station
from tests.support import fakes
from tests.support.hubs import BARE, QUICK_NIGHTS, Hub, eventually
from tests.support.sound import fake_sound
from tests.support.tables import NAMES, Play

MAFIA = {"type": "start", "game": "mafia", "players": NAMES[:5]}
DICE = {"type": "start", "game": "dice", "players": NAMES[:2], "options": {"first_seat": 1}}


@pytest.fixture
def station(tmp_path, monkeypatch):
    monkeypatch.setattr(announcer, "speaking_time", lambda text: 0.01)
    opened = []

    def start(**settings):
        chosen = {"camera.source": "none", "seats.kind": "none", "speaker.kind": "none"}
        chosen |= {key.replace("_", "."): value for key, value in settings.items()}
        opened.append(Station(load(None, chosen), Folder(tmp_path / "data")))
        opened[0].start()
        return opened[0], Desk(opened[0])

    yield start
    opened[0].close()


def test_b14_a_stuck_speaker_pauses_mafia_but_not_dice(station, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", fake_sound(tmp_path))
    monkeypatch.setattr(speaker, "OVERRUN_SECONDS", 0.5)
    hub, desk = station(speaker_kind="auto")
    (tmp_path / "hang").touch()
    desk.act(DICE)
    eventually(lambda: hub.speaker.failures > 1)
    assert desk.act({"type": "throw", "faces": [2] * 5})["turn"] == 2
    desk.act({"type": "abandon"})
    desk.act(MAFIA)
    eventually(lambda: desk.state()["paused"])
    (tmp_path / "hang").unlink()
    eventually(lambda: not hub.speaker.busy and hub.table.announcer.quiet)
    desk.act({"type": "resume"})
    eventually(lambda: desk.state()["calling"] == "mafia")
    assert not desk.state()["paused"]


def test_a_failed_seat_pauses_mafia_and_puts_the_lights_out(station, monkeypatch):
    chips = fakes.Expanders(monkeypatch, 2)
    hub, desk = station(seats_kind="expander", seats_count=10)
    desk.act(MAFIA | {"options": {"deal_seconds": 60, "settle_seconds": 1}})
    (mafioso,) = eventually(chips.lit)
    del chips.chips[0x21]
    eventually(lambda: desk.state()["paused"])
    assert chips.lit() == set()
    chips.reset(0x21)
    eventually(lambda: not hub.panel.fault)
    desk.act({"type": "resume"})
    assert eventually(chips.lit) == {mafioso}


def test_wired_seats_and_phones_mix(station, monkeypatch):
    chips = fakes.Expanders(monkeypatch, 1)
    hub, desk = station(seats_kind="expander")
    assert desk.claim_seat({"name": "Zoë"})["seat"] == 6  # the wired seats are left free
    for seat in range(1, 5):
        chips.push(seat, True, True)
    eventually(lambda: len(hub.referee.gestures._down) == 4)
    chips.grounded.clear()
    eventually(lambda: chips.lit() == {1, 2, 3, 4})
    desk.act(MAFIA | {"players": ["", "", "", "", None, "Zoë"]})
    desk.act({"type": "pause"})
    token = desk.claim_seat({"seat": 2})["token"]
    assert 2 not in hub.phones.seats.values()
    time.sleep(2 * DOUBLE_CLICK)  # or this press would be taken for a bounce of the last
    eventually(lambda: hub.runner.call(lambda: hub.table.announcer.quiet))
    chips.push(2, True, True)
    eventually(lambda: hub.referee.gestures.next_event)
    chips.grounded.clear()
    eventually(lambda: 2 in hub.phones.seats.values())
    desk.from_seat(token, {"button": "yes", "hold": True})
    assert not desk.state()["paused"]


def test_computer_players_play_a_whole_game_of_mafia():
    play = Play()
    bots = Bots(play.referee, lambda: None)
    bots._rng = Random(1)
    bots.fill(7)
    play.act("start", game="mafia", players=[who.name for who in play.table.step.seating], options=QUICK_NIGHTS)
    while play.state["phase"] != "over" and play.now < 3600:
        play.wait(0.2)
        bots.advance(play.now)
    assert play.state["side"] and play.state["verdicts"] and play.table.step.state.nights[0].victim


def test_missing_hardware_is_named_and_dice_go_on(tmp_path):
    with Hub(tmp_path / "data", "--camera", "/dev/video99", "--seats", "direct", "--speaker", "none") as hub:
        eventually(lambda: {notice["about"] for notice in hub.live()["notices"]} == {"seats", "camera"})
        hub.ok("/api/actions", DICE)
        assert hub.act("throw", ones=1, sixes=0)["turn"] == 2
        assert "--seats none" in hub.log.read_text() and hub.send("/api/virtual", {"type": "throw"})[0] == 404


def test_a_disk_that_fills_refuses_with_503_and_goes_on_when_there_is_room(tmp_path):
    with Hub(tmp_path / "data", *BARE) as hub:
        before = hub.ok("/api/actions", DICE)
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (1000, -1))
        status, answer = hub.send("/api/actions", {"type": "throw", "faces": [1] * 5, "id": "x"})
        assert (status, hub.state()) == (503, before) and "Free some space" in answer["error"]
        resource.prlimit(hub.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        assert hub.act("throw", faces=[1] * 5, id="x")["round"] == 2


def test_sigterm_stops_it_cleanly_with_pages_open(tmp_path):
    with Hub(tmp_path / "data", verb="demo") as hub, hub.open("/api/events"):
        hub.process.send_signal(signal.SIGTERM)
        assert hub.process.wait(20) == 0 and "Traceback" not in hub.log.read_text()
