import sys
from random import Random

import pytest

from hardware.errors import HardwareError
from hardware.seats.mock import MockSeats
from hardware.seats.poller import SeatPoller
from hardware.seats.walk import walk
from hub.settings import SeatSettings
from tests.support import fakes
from tests.support.evenings import dice_evening, mafia_evening
from tests.support.tables import Play

DRIVERS = {"lgpio": {}, "RPi.GPIO": {"library": "RPi.GPIO"}, "expander": {"kind": "expander"}}


def fake_for(driver, monkeypatch, tmp_path):
    if driver == "lgpio":
        return fakes.Lgpio(monkeypatch, tmp_path)
    return fakes.RpiGpio(monkeypatch) if driver == "RPi.GPIO" else fakes.Expanders(monkeypatch)


@pytest.fixture(params=DRIVERS)
def wired(request, monkeypatch, tmp_path):
    fake = fake_for(request.param, monkeypatch, tmp_path)
    seats = SeatSettings(**DRIVERS[request.param]).open()
    yield fake, seats
    seats.close()


class Polled:
    def __init__(self, open_them, **options):
        self.edges, self.now = [], 0.0
        self.panel = SeatPoller(open_them, lambda *edge: self.edges.append(edge), **options)
        self.poll()

    def poll(self, samples=1):
        for _ in range(samples):
            self.now += 0.01
            self.panel.poll(self.now)


@pytest.mark.slow
def test_both_games_are_played_whole_through_each_driver(wired):
    """These fakes have no working edge detection."""
    fake, seats = wired
    play = Play(wiring=(seats, fake.push))
    dice_evening(play, seats.count, Random(0))
    assert fake.lit() <= set(play.state["winners"]) and play.state["winners"]
    play = Play(wiring=(seats, fake.push))
    mafia_evening(play, seats.count, Random(0), police=True, medic=True, deal="lights")
    play.panel.wanted = dict.fromkeys(play.state["winners"], "on")
    play.panel.poll(play.now)
    assert sorted(fake.lit()) == play.state["winners"]


@pytest.mark.parametrize("driver", DRIVERS)
def test_lights_left_on_by_a_crash_go_out_at_start_and_at_stop(driver, monkeypatch, tmp_path):
    fake = fake_for(driver, monkeypatch, tmp_path)
    if driver == "expander":
        fake.chips[0x21][:2], fake.chips[0x21][0x14] = [0x1F, 0x1F], 0x20
    else:
        fake.outputs[25] = 1
    assert fake.lit() == {6}
    seats = SeatSettings(**DRIVERS[driver]).open()
    assert fake.lit() == set()
    seats.show({1, 8})
    assert fake.lit() == {1, 8}
    seats.close()
    assert fake.lit() == set()


def test_a_motors_time_is_capped():
    seats = MockSeats()
    table = Polled(lambda: seats, longest_on=1.0)
    table.panel.wanted = {3: "on"}
    table.poll(90)
    assert seats.lit() == {3}
    table.poll(20)
    assert seats.lit() == set()


def test_a_blinking_light_goes_on_and_off():
    seats = MockSeats()
    table, seen = Polled(lambda: seats), []
    table.panel.wanted = {16: "blink"}
    for _ in range(4):
        table.poll(10)
        seen.append(seats.lit())
        table.poll(10)
    assert seen == [{16}, set(), {16}, set()]


@pytest.mark.parametrize("chip", [0, 4, 15])
def test_the_header_is_found_by_its_label(monkeypatch, tmp_path, chip):
    lgpio = fakes.Lgpio(monkeypatch, tmp_path, {0: "gpio-brcmstb", 4: "gpio-brcmstb", 10: None} | {chip: "pinctrl-rp1"})
    SeatSettings().open().close()
    assert lgpio.used == {chip}


@pytest.mark.parametrize(("labels", "words"), [({}, "Is this a Raspberry Pi"), ({0: None}, "gpio group")])
def test_no_header_is_named(monkeypatch, tmp_path, labels, words):
    fakes.Lgpio(monkeypatch, tmp_path, labels)
    with pytest.raises(HardwareError, match=words):
        SeatSettings().open()


def test_a_busy_pin_is_named(monkeypatch, tmp_path):
    fakes.Lgpio(monkeypatch, tmp_path).busy = {14}
    with pytest.raises(HardwareError, match=r"GPIO busy.*serial port"):
        SeatSettings().open()
    SeatSettings(count=7).open().close()


def test_a_read_only_working_directory_is_named(monkeypatch, tmp_path):
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy-3', 'rb')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    with pytest.raises(HardwareError, match="directory that is writable"):
        SeatSettings().open()


def test_each_bouncy_press_counts_once_and_glitches_not_at_all(wired):
    fake, seats = wired
    table = Polled(lambda: seats)
    for level in "0010011000" + "1011011111" + "0100100000" + "1101111111" + "0010000000":
        fake.push(2, True, level == "1")
        table.poll()
    assert table.edges == [(2, True, True), (2, True, False)] * 2


def test_a_button_down_at_start_up_is_ignored_until_released(wired):
    fake, seats = wired
    fake.push(1, False, True)
    table = Polled(lambda: seats)
    for down in (True, False, True):
        fake.push(1, False, down)
        table.poll(5)
    assert table.edges == [(1, False, True)]


def test_an_expander_that_resets_presses_nothing_and_gets_its_lights_back(monkeypatch):
    chips = fakes.Expanders(monkeypatch)
    table = Polled(lambda: SeatSettings(kind="expander").open())
    table.panel.wanted = {7: "on", 16: "on"}
    table.poll()
    chips.reset(0x21)
    table.poll(10)
    assert (table.edges, chips.lit(), table.panel.fault) == ([], {7, 16}, None)


def test_a_lost_expander_is_named_and_picked_up_again(monkeypatch):
    chips = fakes.Expanders(monkeypatch, 2)
    table = Polled(lambda: SeatSettings(kind="expander", count=10).open())
    table.panel.wanted = {1: "on"}
    del chips.chips[0x21]
    table.poll(10)
    assert "0x21 does not answer" in table.panel.fault and chips.lit() == set()
    chips.reset(0x21)
    table.poll(250)
    assert (table.panel.fault, chips.lit()) == (None, {1})


def test_the_walk_names_swapped_stuck_and_dead_wires(monkeypatch):
    chips = fakes.Expanders(monkeypatch, 1)
    chips.push(3, False, True)
    wires = {(1, True): (1, False), (1, False): (1, True), (2, False): None}
    levels = []

    def tell(words):
        seat = min(int(word.strip(",.")) for word in words.split() if word.strip(",.").isdigit())
        button = wires.get((seat, "YES" in words), (seat, "YES" in words))
        if button and not (seat == 4 and "light" in words):
            levels[:] = [(*button, down) for down in (False,) * 4 + (True,) * 3]

    def pause(_):
        chips.grounded &= {(0x20, 1, 2)}
        if levels:
            chips.push(*levels.pop(0))

    faults = walk(SeatSettings(kind="expander").open(), tell, pause)
    assert [fault.split(".")[0] for fault in faults] == [
        "Seat 3 NO is stuck down",
        "The light of seat 4 is dead or swapped",
        "Seat 1 NO and seat 1 YES are swapped",
        "Seat 2 NO is dead",
    ]
