"""USB seats at a table, through the real driver on fake devices."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from random import Random

import pytest
from click.testing import CliRunner

from hub.commands import cli, doctor
from tests.hub.games.mafia import test_secrecy as secrecy
from tests.support import fakes
from tests.support.courses import Course
from tests.support.evenings import mafia_evening
from tests.support.hubs import ROOT, eventually
from tests.support.tables import NAMES, mafia_start

ecodes = pytest.importorskip("evdev").ecodes

from tests.support.usb import COLOURS, PAD, Usb, UsbPlay  # noqa: E402

A, B, C, D = PAD[:4]
ONE, TWO = ecodes.KEY_KP1, ecodes.KEY_KP2
LIT_AND_KILLED = """
import pathlib, sys
from hardware.seats.usb import inputs, signals
inputs.INPUTS = pathlib.Path(sys.argv[1])
lights = signals.HandsetLights(inputs.plugged_in()[0])
lights.show({1, 2})
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture
def usb(monkeypatch, tmp_path):
    return Usb(monkeypatch, tmp_path / "usb")


@pytest.fixture
def switch_on(usb):
    """Each hub is switched off as the next is switched on."""
    with ExitStack() as opened:

        def start(sets=(), journal=None, kind=UsbPlay, **more):
            opened.close()
            return opened.enter_context(closing(kind(journal, sets, **more)))

        yield start


@pytest.fixture
def mafia(usb, switch_on):
    """Eight players on two sets. Ana and Flo are the mafia, and their lights are on."""
    play = switch_on([usb.handsets(1), usb.handsets(2)])
    play.act("start", **mafia_start("MTTPDMTT")).to("night", calling="mafia")
    assert play.shining() == {1, 6}
    return play


def go_on(play):
    play.heard()
    play.act("resume").to("night", calling="mafia")
    return play.shining()


class Watched(UsbPlay):
    """At every moment, the handsets show what the table means them to, and nothing else."""

    def __init__(self, *args, **more):
        super().__init__(*args, **more)
        while (question := self.table.dialogue.question) and question.line.key == "usb.which":  # after a restart
            self.heard()
            self.yes(question.line.values["who"].seat)

    def _tick(self, now):
        super()._tick(now)
        if self.usb:
            meant = self.referee.wired_lights
            steady = {seat for seat, mode in meant.items() if mode == "on"}
            assert steady <= self.shining() <= meant.keys()


@pytest.mark.slow
def test_sixteen_handsets_keep_mafias_secrets(usb, switch_on, monkeypatch):
    def course(seed):
        drawn = Course(seed, players=16)
        drawn.on_phones = ()
        return drawn

    sets = [usb.handsets(port) for port in range(4)]
    monkeypatch.setattr(secrecy, "Course", course)
    monkeypatch.setattr(secrecy, "Play", lambda journal, **more: switch_on(sets, journal, Watched, **more))
    assert secrecy.differences(0) == []


@pytest.mark.slow
def test_sixteen_handsets_play_a_whole_game_from_the_seats_alone(usb, switch_on):
    play = switch_on([usb.handsets(port) for port in range(4)], kind=Watched)
    roles = mafia_evening(play, 16, Random(0), police=True, medic=True, deal="lights")
    assert {player["seat"]: player["role"] for player in play.state["players"]}.items() >= roles.items()


def test_handsets_are_found_when_plugged_in_and_a_wrong_button_is_explained(usb, switch_on):
    play = switch_on()
    play.sets = [usb.handsets(1)]
    play.settle()
    assert "four handsets. On a handset, the blue button is YES" in play.heard()
    play.tap(play.sets[0], ecodes.BTN_TRIGGER_HAPPY6)
    assert "the blue button is YES" in play.heard() and play.seated == []
    play.yes(2, 4)
    assert play.seated == [2, 4] and play.shining() == {2, 4}


def test_an_unplugged_set_is_named_pauses_mafia_and_is_itself_in_another_port(mafia):
    mafia.heard()
    mafia.sets[1].unplug()
    mafia.settle()
    assert mafia.state["paused"] and mafia.shining() == set()
    assert "Ed, Flo, Gus and Hal are unplugged" in mafia.heard() and "Ed, Flo" in mafia.notice
    assert mafia.act("resume").state["paused"]
    mafia.sets[1].plug(7)
    mafia.settle()
    assert "are plugged in" in mafia.heard() and mafia.notice is None
    assert go_on(mafia) == {1, 6}


def test_a_button_that_is_down_as_it_is_pulled_out_is_no_press(usb, switch_on):
    play = switch_on([usb.handsets(1)])
    play.sets[0].push(0, "blue", True)
    play.wait(0.1)
    play.sets[0].unplug()
    play.wait(0.1)
    play.wait(3)
    assert play.seated == []


def test_twins_that_were_out_together_are_told_apart_by_a_press(mafia):
    first, second = mafia.sets
    first.unplug()
    second.unplug()
    mafia.settle()
    first.plug(2)
    second.plug(1)
    mafia.settle()
    assert "Ana, press YES" in mafia.heard()
    mafia.yes(6)
    assert mafia.notice
    mafia.yes(1)
    assert mafia.notice is None and go_on(mafia) == {1, 6}


@pytest.mark.parametrize("ports", [(1, 2), (2, 1)], ids=["as before", "swapped"])
def test_after_a_restart_in_mafia_the_plugs_are_checked(mafia, switch_on, ports):
    for handsets in mafia.sets:
        handsets.unplug()
    for handsets, port in reversed(list(zip(mafia.sets, ports, strict=True))):
        handsets.plug(port)
    play = switch_on(mafia.sets, mafia.journal)
    assert "Ana, press YES" in play.heard()
    play.wait(100)
    play.act("resume").settle()
    assert play.state["paused"] and "Ana, press YES" in play.heard()
    play.yes(1)
    assert go_on(play) == {1, 6}


def test_the_dead_may_unplug(usb, switch_on):
    play = switch_on([usb.handsets(1), usb.handsets(2)])
    play.act("start", **mafia_start("MPDTT")).night({1: 5})
    play.sets[1].unplug()
    play.settle()
    assert not play.state["paused"] and play.notice is None


def test_a_dice_game_goes_on_without_a_set(usb, switch_on):
    play = switch_on([usb.handsets(1)])
    play.act("start", game="dice", players=NAMES[:2]).heard()
    play.sets[0].unplug()
    play.settle()
    assert "Ana and Ben are unplugged" in play.heard() and not play.state["paused"]


def test_a_handset_never_shows_or_speaks_for_a_player_who_has_moved_to_a_phone(mafia):
    mafia.sets[1].unplug()
    mafia.settle()
    mafia.referee.phones.give("TOKEN", mafia.table.step.seating[5])
    mafia.sets[1].plug(2)
    mafia.settle()
    assert mafia.usb.here == {1, 2, 3, 4, 5, 7, 8, 9}
    assert go_on(mafia) == {1}


def test_a_new_set_gets_no_seat_that_holds_a_secret(usb, switch_on):
    play = switch_on()
    play.act("start", **mafia_start("MPDTT"))
    usb.handsets(1)
    play.settle()
    assert play.usb.here == {6, 7, 8, 9} and not play.state["paused"]


def test_two_identical_encoders_keep_their_seats_across_a_restart(usb, switch_on):
    encoders = [usb.encoder(1), usb.encoder(2)]
    play = switch_on()
    for encoder in encoders:
        play.teach(encoder, A, B)
        assert "feel it rumble" in play.heard()
        play.tap(encoder, B)
        play.teach(encoder, C, D)
    for encoder in encoders:
        encoder.unplug()
    encoders[1].plug(2)
    encoders[0].plug(1)
    play = switch_on(journal=play.journal)
    play.tap(encoders[1], A)
    play.tap(encoders[0], C)
    assert play.seated == [2, 3]


def test_a_gamepad_is_taught_by_the_voice_and_rumbles_only_for_secrets(usb, switch_on):
    play = switch_on([usb.handsets(1)])
    pad = usb.gamepad(2)
    play.settle()
    assert "hold down the one that is to be YES" in play.heard()
    play.tap(pad, A, 2)
    assert "hold down the one that is to be NO" in play.heard()
    play.tap(pad, B, 2)
    assert any(play.wait(0.1) or pad.is_signalling for _ in range(4))
    play.tap(pad, A)
    assert "Press YES to sit down" in play.heard()
    play.tap(pad, A)
    assert play.seated == [5] and not pad.is_signalling
    play.act("start", **mafia_start("TTPDM")).to("night", calling="mafia")
    assert pad.is_signalling and play.shining() == set()


def test_a_pad_with_a_serial_number_is_itself_in_its_twins_port(usb, switch_on):
    pads = [usb.gamepad(1, "one"), usb.gamepad(2, "two")]
    play = switch_on()
    for pad in pads:
        play.teach(pad, A, B)
        play.tap(pad, A)
        pad.unplug()
    pads[1].plug(1)
    play.settle()
    play.tap(pads[1], A)
    assert play.seated == [2]


def test_mafia_waits_for_a_phone_where_a_seat_has_no_signal(usb, switch_on):
    encoder = usb.encoder(2)
    play = switch_on([usb.handsets(1)])
    play.teach(encoder, A, B)
    play.tap(encoder, B)
    play.act("start", **mafia_start("TTPDM"))
    assert play.state["paused"] and "I have none for Ed. Please take a phone" in play.heard()
    play.referee.claims.claim(5, "", play.usb.here)
    play.tap(encoder, A)
    assert play.notice is None and go_on(play) == set()


def test_a_keyboard_is_never_opened_unless_it_has_just_been_plugged_in(usb, switch_on):
    from_the_start = usb.keyboard(1)
    play = switch_on()
    built_in = usb.keyboard(0, bus="0011")
    mouse = usb.mouse(2)
    later = usb.keyboard(3)
    play.settle()
    assert not (from_the_start.handles or built_in.handles or mouse.handles)
    assert later.handles and later.grabber is None
    play.wait(60)
    assert not later.handles


def test_a_keyboard_that_is_typed_on_is_left_alone(usb, switch_on):
    play = switch_on()
    keyboard = usb.keyboard(1)
    play.settle()
    for key in range(ecodes.KEY_Q, ecodes.KEY_Y):
        play.tap(keyboard, key)
    play.teach(keyboard, ecodes.KEY_BACKSPACE, ecodes.KEY_SPACE)
    assert not keyboard.handles and not play.usb.here


def test_a_keypad_is_taken_once_taught_and_its_twin_is_not(usb, switch_on):
    play = switch_on()
    keypad = usb.keyboard(1)
    play.settle()
    play.teach(keypad, ONE, TWO)
    play.settle()
    assert keypad.grabber and "light is blinking" in play.heard()
    play.tap(keypad, ONE)
    play.tap(keypad, ONE)
    assert play.seated == [1] and keypad.is_signalling
    twin = usb.keyboard(0)
    play = switch_on(journal=play.journal)
    assert keypad.grabber and not twin.handles
    play.usb.forget()
    play.wait(0)
    assert not keypad.handles and not keypad.is_signalling


def test_a_seventeenth_seat_is_refused_until_a_set_is_taken_away(usb, switch_on):
    sets = [usb.handsets(port) for port in range(4)]
    pad = usb.gamepad(9)
    play = switch_on(sets)
    play.teach(pad, A, B)
    assert "no seat left" in play.heard()
    sets[2].unplug()
    play.settle()
    play.teach(pad, A, B)
    assert play.usb.here == {*range(1, 10), *range(13, 17)}


def test_a_device_that_may_not_be_opened_gets_the_fix_and_is_tried_again(usb, switch_on):
    handsets = usb.handsets(1)
    handsets.is_forbidden = True
    play = switch_on([handsets])
    assert "input group" in play.notice and not play.usb.here
    handsets.is_forbidden = False
    play.settle()
    play.yes(1)
    assert play.notice is None and play.seated == [1]


def test_lights_that_may_not_be_written_get_the_fix_and_stop_mafia_but_not_the_buttons(usb, switch_on):
    sets = [usb.handsets(1), usb.handsets(2)]
    sets[1].light(0).unlink()
    sets[1].light(0).mkdir()  # root could write to any file
    play = switch_on(sets)
    play.yes(5)
    assert "udev rule" in play.notice and play.seated == [5]
    assert play.act("start", **mafia_start("MPDTT")).state["paused"]


def test_a_missing_library_is_named(usb, switch_on, monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", None)
    assert "apt install python3-evdev" in switch_on([usb.handsets(1)]).notice


def test_the_wireless_receiver_is_kept_awake_with_the_lights_as_they_are(usb, switch_on):
    play = switch_on([usb.handsets(1, product="1000")])
    play.yes(3)
    before = play.sets[0].hidraw.stat().st_size
    for _ in range(8):
        play.wait(0.5)
    assert play.sets[0].hidraw.read_bytes()[before:] == bytes([0, 0, 0, 0, 0xFF, 0, 0, 0]) * 4


def test_lights_go_out_when_the_hub_is_killed_with_no_service_to_see_to_it(usb):
    handsets = usb.handsets(1)
    command = [sys.executable, "-c", LIT_AND_KILLED, usb.sysfs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as hub:
        hub.stdout.readline()
        assert handsets.lit() == {1, 2}
        hub.kill()
    eventually(lambda: [handsets.light(at).read_text() for at in (1, 2)] == ["0\n"] * 2)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_random_presses_and_replugs_harm_nothing(usb, switch_on, seed, caplog):
    """Whoever is asked which buttons are theirs answers truly, so no light may come on in the wrong hands."""
    rng = Random(seed)
    sets = [usb.handsets(port) for port in range(3)]
    pad, keyboard = usb.gamepad(3), usb.keyboard(4)
    play = switch_on(sets)
    options = mafia_start("MTTPDMTTTMTT")
    descriptors = len(os.listdir("/proc/self/fd"))
    for _ in range(500):
        if not play.table.step.is_under_way:
            play.act("start", **options)
        device = rng.choice([*sets, pad, keyboard])
        question = play.table.dialogue.question
        if device.port is None:
            device.plug(rng.choice(sorted(set(range(9)) - {other.port for other in usb.nodes.values()})))
        elif rng.random() < 0.04:
            for pulled in {device, rng.choice([*usb.nodes.values()])}:
                pulled.unplug()
        elif question and question.line.key == "usb.which":
            play.yes(question.line.values["who"].seat)
        elif device in sets and not play.usb.notice:
            device.push(rng.randrange(4), rng.choice(COLOURS), rng.random() < 0.4)
        elif device not in sets:
            device.key(rng.choice([A, B, ONE, TWO]), rng.random() < 0.5)
        play.wait(rng.choice([0.05, 0.6, 3]))
        if play.state["paused"] and not play.usb.notice:
            play.act("resume")
        assert play.shining() <= play.referee.wired_lights.keys() and keyboard.grabber is None
    assert {"usb.which", "usb.back", "mafia.morning"} <= {said.key for said in play.lines}
    assert len(os.listdir("/proc/self/fd")) <= descriptors and caplog.records == []


def notices(hub):
    return [notice["text"] for notice in hub.live()["notices"]]


def test_handsets_follow_the_wired_seats_and_phones_follow_both(usb, local_hub, monkeypatch):
    fakes.Expanders(monkeypatch, 1)
    handsets = usb.handsets(1)
    hub = local_hub(seats_kind="expander")
    assert hub.ok("/api/seats", {"name": "Zoë"})["seat"] == 10
    eventually(lambda: handsets.grabber)
    handsets.push(1, "blue", True)
    handsets.push(1, "blue", False)
    eventually(lambda: handsets.lit() == {1})
    eventually(lambda: [sitter["seat"] for sitter in hub.state()["seated"]] == [7, 10])


def test_a_laptop_needs_no_settings(usb, local_hub):
    sets = [usb.handsets(1), usb.handsets(2)]
    hub = local_hub(seats_kind=None)
    hub.act("start", game="mafia", players=NAMES[:8])
    hub.until(calling="mafia")
    assert eventually(lambda: sets[0].lit() | sets[1].lit()) and notices(hub) == []


def test_a_hub_with_no_usb_seats_says_what_to_plug_in_and_the_host_can_have_them_forgotten(usb, local_hub):
    usb.mouse(1)
    hub = local_hub(seats_kind="usb")
    assert "Plug in Buzz! handsets" in notices(hub)[0]
    sets = [usb.handsets(2), usb.handsets(3)]
    eventually(lambda: hub.nudge() or len(hub.live()["wired"]) == 8)
    sets[0].unplug()
    eventually(lambda: hub.live()["wired"] == [5, 6, 7, 8])
    hub.ok("/api/usb-seats/forget", {})
    assert hub.live()["wired"] == [1, 2, 3, 4] and notices(hub) == []
    hub.act("start", game="dice", players=NAMES[:2])
    assert hub.send("/api/usb-seats/forget", {})[0] == 409


def test_the_doctor_names_what_is_plugged_in_or_should_be(usb, tmp_path, monkeypatch):
    def seats():
        report = json.loads(CliRunner().invoke(cli, ["doctor", "--json", "--seats", "usb", "--data", tmp_path]).output)
        return report["ok"], report["detail"]

    monkeypatch.setattr("hub.commands.doctor.CHECKS", {"seats": doctor.seats})
    keyboard = usb.keyboard(1)
    keyboard.is_forbidden = True
    assert not seats()[0] and "Plug in Buzz! handsets" in seats()[1]
    usb.encoder(2)
    assert not seats()[0] and "Generic USB Joystick has no seats yet" in seats()[1]
    handsets = usb.handsets(3)
    assert seats()[0] and "V1, seats: 4" in seats()[1]
    handsets.push(0, "blue", True)
    assert not seats()[0] and "is down" in seats()[1]
    handsets.is_forbidden = True
    assert not seats()[0] and "input group" in seats()[1]
