"""The steps of the check. Each one's docstring says what has held."""

import json
import re
import subprocess
import time
from pathlib import Path

import numpy as np
from evdev import ecodes

from tests.platforms.kernel.guest import radios
from tests.platforms.kernel.guest.inputs import HOLD_SECONDS, Handsets, Keys
from tests.platforms.kernel.guest.system import Service, insist, sh, wait_for

WIRED_SEATS = 5
HANDSET_SEATS = range(6, 14)
KEYPAD_SEAT = 14
GAMEPAD_SEAT = 15
PLAYERS = {6: "Ana", 7: "Ben", 8: "Cy", 10: "Di", 13: "Ed"}
SECONDS = {"deal": 6, "wake": 20, "call": 5, "day": 1800, "naming": 120, "second": 120, "case": 120, "vote": 120}
OPTIONS = {"mafia": 1, "police": 0, "medic": False} | {f"{name}_seconds": seconds for name, seconds in SECONDS.items()}
IODIR, GPIO, OLAT = 0x00, 0x12, 0x14
UDEV_RULE = "/etc/udev/rules.d/70-mafia-hub.rules"
UNIT = "/etc/systemd/system/mafia-hub.service"

hub = Service()
sets = [Handsets(0x0002), Handsets(0x1000)]


def lit():
    return {HANDSET_SEATS[4 * at + handset] for at, handsets in enumerate(sets) for handset in handsets.lit}


def press(seat, colour="blue", **how):
    at, handset = divmod(HANDSET_SEATS.index(seat), 4)
    sets[at].press([handset], colour, **how)


def has_buttons(seats):
    return set(seats) <= set(hub.live()["wired"])


def plug_handsets():
    for port, handsets in enumerate(sets):
        handsets.plug(port)
        wait_for("the handsets", lambda port=port: has_buttons(HANDSET_SEATS[4 * port : 4 * port + 4]))


def unplug_handsets():
    for handsets in sets:
        handsets.unplug()


def plug_expander():
    """It takes the lowest free bus, and the hub's is 1. Its buttons are up."""
    sh("modprobe i2c-dev && modprobe i2c-piix4 && modprobe i2c-stub chip_addr=0x20")
    sh(f"i2cset -y 1 0x20 {GPIO} 0xff 0xff i")
    wait_for("the expander", lambda: has_buttons(range(1, WIRED_SEATS + 1)))


def register(address):
    return int(sh(f"i2cget -y 1 0x20 {address}"), 16)


def usb_speaker(is_plugged):
    device = Path(sh("dirname $(grep -l 'QEMU USB Audio' /sys/bus/usb/devices/*/product)"))
    (device / "authorized").write_text(str(int(is_plugged)))


def rebind(driver, device, is_plugged):
    Path(f"/sys/bus/platform/drivers/{driver}/{'bind' if is_plugged else 'unbind'}").write_text(device)


def stand_everyone_up():
    for seat in hub.seated():
        hub.act("stand", seat=seat)


def install():
    """The installer has started the service, with no network."""
    sh("amixer -c Audio -- sset 'Audio Output Volume Control' -20dB")
    sh(f"/src/systemd/install.sh --seats expander --count {WIRED_SEATS} --hotspot GB")
    sh("/opt/mafia-hub/bin/python -m pip uninstall -y evdev-binary && systemctl restart mafia-hub")  # as on a Pi
    assert hub.show("ActiveState") == "active" and hub.state()["phase"] == "lobby"


def expander():
    """An expander on i2c-stub is missed, found, pressed and lit, and set up again after a reset."""
    wait_for("the missing bus to be named", lambda: "I2C bus 1" in hub.notice("seats"))
    plug_expander()

    def press_first_yes():
        sh(f"i2cset -y 1 0x20 {GPIO} 0xfe && sleep 0.3 && i2cset -y 1 0x20 {GPIO} 0xff")

    insist("seat 1 to be taken", press_first_yes, lambda: 1 in hub.seated())
    wait_for("its light", lambda: register(OLAT) == 0x20)
    sh(f"i2cset -y 1 0x20 {OLAT} 0 && i2cset -y 1 0x20 {IODIR} 0xff")
    wait_for("its light after a reset", lambda: (register(IODIR), register(OLAT)) == (0x1F, 0x20))
    stand_everyone_up()


def handsets():
    """Wired and wireless handsets under hid-sony are found, pressed and lit, and the receiver is kept awake."""
    plug_handsets()
    for seat in PLAYERS:
        insist(f"seat {seat} to be taken", lambda seat=seat: press(seat), lambda seat=seat: seat in hub.seated())
    wait_for("their lights", lambda: lit() == set(PLAYERS), 30)
    assert len(list(Path("/sys/bus/hid/drivers/sony").glob("0003:054C:*"))) == 2
    assert "Permission denied" in sh("! runuser -u nobody -- sh -c 'cat /sys/class/leds/*buzz1/brightness' 2>&1")
    before = sets[1].reports
    time.sleep(10)
    assert sets[1].reports - before >= 5 and lit() == set(PLAYERS) and not hub.notice("seats")
    sets[0].keep_down([3], "blue")
    time.sleep(0.3)
    unplug_handsets()
    hub.says("unplugged")
    assert hub.seated() == set(PLAYERS), "a button that was down as its plug came out was taken for a press"
    stand_everyone_up()


def without_udev_rule():
    """With the udev rule taken away there are no lights, and the hub names the fix."""
    sh(f"mv {UDEV_RULE} /root/rule && udevadm control --reload")
    plug_handsets()
    wait_for("the fix", lambda: "udev rule" in hub.notice("seats"))
    insist("a seat to be taken", lambda: press(6), hub.seated)
    assert lit() == set()
    sh(f"mv /root/rule {UDEV_RULE} && udevadm control --reload")
    sh("udevadm trigger --action=add --subsystem-match=leds --subsystem-match=hidraw")
    wait_for("the light to come back", lambda: lit() == {6} and not hub.notice("seats"))
    stand_everyone_up()
    unplug_handsets()


def without_input_group():
    """With the input group taken away there are no buttons, and the hub names the fix."""
    restart = "systemctl daemon-reload && systemctl restart mafia-hub"
    sh(f"cp {UNIT} /root/unit && sed -i 's/ input$//' {UNIT} && gpasswd -d mafia-hub input && {restart}")
    sets[0].plug(0)
    wait_for("the fix", lambda: "input group" in hub.notice("seats"))
    assert not has_buttons([6])
    sets[0].unplug()
    sh(f"cp /root/unit {UNIT} && gpasswd -a mafia-hub input && {restart}")


def teach(device, yes, no, asking, seat):
    insist("the lesson", lambda: device.press(yes, HOLD_SECONDS), lambda: "is to be NO" in str(hub.live()["captions"]))
    device.press(no, HOLD_SECONDS)
    hub.says(asking)
    wait_for("its signal", lambda: device.signals > 1)
    insist(f"seat {seat} to be taken", lambda: device.press(yes), lambda: seat in hub.seated())


def keypad():
    """A keypad is left alone until it is taught. Then it is taken, lit, known in another port, and dark at a crash."""
    keys = Keys.keypad()
    keys.plug(5)
    hub.says("found new buttons")
    assert keys.reaches_others(ecodes.KEY_KP9)
    teach(keys, ecodes.KEY_KP1, ecodes.KEY_KP2, "light is blinking", KEYPAD_SEAT)
    assert not keys.reaches_others(ecodes.KEY_KP9)
    keys.unplug()
    wait_for("it to be missed", lambda: "unplugged" in hub.notice("seats"))
    keys.is_signalling = False
    keys.plug(6)
    wait_for("its light", lambda: keys.is_signalling)
    sh("systemctl kill --signal KILL --kill-whom main mafia-hub")
    wait_for("its light to go out", lambda: not keys.is_signalling, 10)
    wait_for("the hub", lambda: has_buttons([KEYPAD_SEAT]))
    keys.unplug()
    stand_everyone_up()


def gamepad():
    """A gamepad is taught and rumbles, and its trembling stick does not wake the hub."""

    def reads():
        return int(sh(f"cat /proc/{hub.show('MainPID')}/task/*/io | awk '/syscr/ {{ n += $2 }} END {{ print n }}'"))

    pad = Keys.gamepad()
    pad.plug(7)
    hub.says("found new buttons")
    teach(pad, ecodes.BTN_A, ecodes.BTN_B, "feel it rumble", GAMEPAD_SEAT)
    before = reads()
    pad.tremble(500)
    assert reads() - before < 100 and not pad.is_signalling
    pad.unplug()
    stand_everyone_up()


def camera():
    """A camera on vivid is missed, found, seen to freeze, pulled out and found again; the watcher takes its frames."""
    wait_for("the camera to be missed", lambda: "cannot be opened" in hub.notice("camera"))
    sh("modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0")
    for _ in range(2):
        wait_for("its still picture to be named", lambda: "repeats one picture" in hub.notice("camera"))
        sh("v4l2-ctl --set-ctrl horizontal_movement=4")
        wait_for("a picture", lambda: not hub.notice("camera") and hub.open("/api/camera").read(2) == b"\xff\xd8")
        time.sleep(5)
        rebind("vivid", "vivid.0", is_plugged=False)
        wait_for("the camera to be missed", lambda: "cannot be opened" in hub.notice("camera"))
        rebind("vivid", "vivid.0", is_plugged=True)
    rebind("vivid", "vivid.0", is_plugged=False)  # watching takes all of an emulated processor
    log()


def throw():
    """The installed reader and watcher score a rendered throw, with Debian's numpy and the OpenCV that suits it."""
    sh("cd / && /opt/mafia-hub/bin/python /src/tests/platforms/smoke.py /src/tests/fixtures")


def speaker():
    """A USB speaker is turned up from -20 dB. When it is pulled out, the voice is heard on snd-aloop."""
    wait_for("the speaker to be turned up", lambda: re.search(r"\[-?0\.\d+dB\]", sh("amixer -c Audio")))
    sh("modprobe snd-aloop")
    usb_speaker(is_plugged=False)
    record = "arecord -q -D plughw:CARD=Loopback,DEV=1 -f S16_LE -r 22050 -c 1 -t raw -d 5"

    def loudness():
        sound = np.frombuffer(subprocess.check_output(record.split()), np.int16)
        return np.sqrt(np.mean((sound / 2**15) ** 2))

    wait_for("silence", lambda: loudness() < 0.001)
    insist("speech", lambda: hub.ok("/api/volume", {"way": 1}), lambda: loudness() > 0.02)


def wifi():
    """Phones join the hotspot, load the page, and cannot reach each other. The hub joins a router, and stays awake."""
    phone, other_phone, router = radios.switch_on()
    link = wait_for("the hotspot", lambda: "10.42.0.1" in (link := hub.live()["address"]) and link)
    card = hub.ok("/api/table-card", {})["wifi"]
    phone.join(card["name"], card["password"])
    other_address = other_phone.join(card["name"], card["password"])
    assert "<html" in phone.load(link) and "phase" in other_phone.load(f"{link}api/state")
    assert phone.reaches("10.42.0.1") and not phone.reaches(other_address)

    sh("ip link add enp1 type veth peer cable netns router && ip address add 192.168.7.2/24 dev enp1")
    sh("ip link set enp1 up && ip -n router address add 192.168.7.1/24 dev cable && ip -n router link set cable up")
    link = wait_for("the cable's address", lambda: "192.168.7.2" in (link := hub.live()["address"]) and link)
    assert "<html" in router.load(link) and "<html" in phone.load(link)
    sh("ip link delete enp1")

    router.host("Home", "correct horse", "192.168.8")
    hub.ok("/api/wifi", {"name": "Home", "password": "correct horse"})
    link = wait_for("the router's network", lambda: "192.168.8.50" in (link := hub.live()["address"]) and link)
    assert "<html" in router.load(link) and sh("iw dev wlan0 get power_save") == "Power save: off"
    sh("modprobe -r mac80211_hwsim")
    wait_for("the radio to be missed", lambda: "127.0.0.1" in hub.live()["address"])


def wake_the_mafia():
    """From a pause. Gives the seat that is lit."""
    wait_for("every device", lambda: has_buttons([1, *PLAYERS]) and not hub.notice("seats") + hub.notice("speaker"))
    insist("the game to go on", lambda: press(6, seconds=HOLD_SECONDS), lambda: not hub.state()["paused"])
    hub.reaches(calling="mafia")
    (seat,) = wait_for("the mafia's light", lit)
    return seat


def night():
    """A night of Mafia outlasts a pulled plug, a lost speaker, a crash and a hang, and each puts the lights out."""
    plug_handsets()
    hub.act("start", game="mafia", players=[PLAYERS.get(seat) for seat in range(1, 14)], options=OPTIONS)
    hub.reaches(phase="deal", calling="mafia")
    (mafioso,) = wait_for("the mafia's light", lit)
    hub.reaches(phase="night", calling="mafia")

    sets[1].unplug()
    hub.reaches(paused=True)
    assert "Di and Ed are unplugged" in hub.notice("seats") and wait_for("the dark", lambda: not lit())
    sets[1].plug(4)
    assert wake_the_mafia() == mafioso

    rebind("snd_aloop", "snd_aloop.0", is_plugged=False)
    hub.reaches(paused=True)
    usb_speaker(is_plugged=True)
    assert wake_the_mafia() == mafioso

    sh("systemctl kill --signal KILL --kill-whom main mafia-hub")
    wait_for("the dark after a crash", lambda: not lit(), 5)
    assert wake_the_mafia() == mafioso

    sh("systemctl kill --signal STOP --kill-whom main mafia-hub")
    assert lit() == {mafioso}
    wait_for("the dark after a hang", lambda: not lit(), 60)
    wait_for("the watchdog", lambda: "Watchdog timeout" in sh("journalctl -b -u mafia-hub"))
    assert wake_the_mafia() == mafioso

    victim = max(set(PLAYERS) - {mafioso})
    hub.reaches(phase="roll_call", called=victim)
    insist("the pick's light", lambda: press(mafioso), lambda: lit() == {mafioso})
    state = hub.reaches(phase="day")
    assert [player["seat"] for player in state["players"] if not player["in"]] == [victim]
    return json.dumps({"mafioso": mafioso, "state": state})


def day(kept):
    """After a power cut the game is whole, and the handsets vote the mafioso out."""
    mafioso, before = json.loads(kept).values()
    after = wait_for("the hub", hub.state)
    assert {key for key in before if before[key] != after[key]} == {"paused", "moment", "actions"}, (before, after)
    plug_expander()
    sets[0].plug(0)
    sets[1].plug(4)
    town = [player["seat"] for player in after["players"] if player["in"] and player["seat"] != mafioso]
    wait_for("the handsets", lambda: has_buttons(PLAYERS) and not hub.notice("seats"))
    insist("the game to go on", lambda: press(town[0], seconds=HOLD_SECONDS), lambda: not hub.state()["paused"])

    def press_on(seat, colour="blue"):
        moment = hub.state()["moment"]
        insist(f"seat {seat}'s press", lambda: press(seat, colour), lambda: hub.state()["moment"] != moment)

    press_on(town[0])
    while hub.state()["offered"] != mafioso:
        press_on(town[0], "yellow")
    for seat in (town[0], town[1], town[0], mafioso):  # accuse, second, and end each speech
        press_on(seat)
    hub.reaches(phase="vote")
    insist("a verdict", lambda: [press(seat) for seat in town], lambda: hub.state()["verdicts"])
    state = hub.reaches(phase="over")
    assert state["side"] == "town" and mafioso not in state["winners"]
    blinked = set()
    wait_for("the winners' lights", lambda: blinked.update(lit()) or blinked == set(state["winners"]))


def log():
    """The service has logged no traceback, and no player's name."""
    logged = sh("journalctl -u mafia-hub --output cat")
    assert "Traceback" not in logged and " in the table's thread" not in logged, logged[-3000:]
    assert not set(PLAYERS.values()) & set(logged.split()), logged[-3000:]


def switch_off():
    """The page has been told that the hub will switch off."""
    hub.ok("/api/off", {})
