"""USB input devices as Linux shows them: folders in sysfs, and evdev's devices with pipes behind them."""

import errno
import itertools
import os
import shutil
import sys
from collections import deque
from types import SimpleNamespace

import evdev
from evdev import ecodes

from hardware.seats.usb import inputs
from hub.devices.usb_seats.supervisor import UsbSeats
from tests.support.tables import Play

COLOURS = ("red", "yellow", "green", "orange", "blue")
PAD = range(ecodes.BTN_TRIGGER, ecodes.BTN_TRIGGER + 12)
KEYS = range(ecodes.KEY_ESC, ecodes.KEY_KPDOT + 1)


def bitmap(bits):
    number = sum(1 << bit for bit in bits)
    return " ".join(f"{number >> at & 2**64 - 1:x}" for at in reversed(range(0, number.bit_length() or 1, 64)))


class Usb:
    """A computer's ports."""

    def __init__(self, monkeypatch, folder):
        self.sysfs = folder / "sys"
        self.dev = folder / "dev"
        self.sysfs.mkdir(parents=True)
        self.dev.mkdir()
        self.nodes = {}
        self.numbers = itertools.count(3)
        monkeypatch.setattr(inputs, "INPUTS", self.sysfs)
        monkeypatch.setattr(inputs, "NODES", self.dev / "input")
        monkeypatch.setitem(sys.modules, "evdev", SimpleNamespace(InputDevice=self._open, ff=evdev.ff))

    def handsets(self, port, product="0002"):
        keys = range(ecodes.BTN_TRIGGER_HAPPY1, ecodes.BTN_TRIGGER_HAPPY21)
        return Handsets(self, "Logitech Buzz(tm) Controller V1", f"054c:{product}", keys).plug(port)

    def encoder(self, port):
        return Device(self, "Generic USB Joystick", "0079:0006", PAD, ff=[ecodes.FF_RUMBLE]).plug(port)

    def gamepad(self, port, serial=""):
        return Device(self, "Pad", "045e:028e", PAD, ff=[ecodes.FF_RUMBLE], serial=serial).plug(port)

    def keyboard(self, port, bus="0003"):
        return Device(self, "Keyboard", "04d9:1203", KEYS, leds=[ecodes.LED_NUML], bus=bus).plug(port)

    def mouse(self, port):
        return Device(self, "Mouse", "046d:c077", [ecodes.BTN_LEFT, ecodes.BTN_RIGHT]).plug(port)

    def _open(self, node):
        device = self.nodes.get(node.name)
        if device is None:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        if device.is_forbidden:
            raise PermissionError(errno.EACCES, "Permission denied")
        return Handle(device)


class Device:
    def __init__(self, usb, name, ids, keys, ff=(), leds=(), serial="", bus="0003"):
        self.usb = usb
        self.port = None
        self.is_forbidden = False
        self.handles = []
        self.grabber = None
        self.down = set()
        self.is_signalling = False
        self._files = {"name": name, "uniq": serial, "id/bustype": bus, "id/vendor": ids[:4], "id/product": ids[5:]}
        for kind, bits in (("key", keys), ("ff", ff), ("led", leds)):
            self._files[f"capabilities/{kind}"] = bitmap(bits)

    def plug(self, port):
        """It takes the lowest free event node, and an input number that is never used again."""
        usb = self.usb
        self.port = port
        self._event = next(name for number in itertools.count() if (name := f"event{number}") not in usb.nodes)
        usb.nodes[self._event] = self
        draft = usb.sysfs / "draft"
        for name, text in (self._files | {"phys": f"usb-xhci-{port}/input0", f"{self._event}/dev": ""}).items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text(f"{text}\n")
        self.folder = draft.rename(usb.sysfs / f"input{next(usb.numbers)}")
        return self

    def unplug(self):
        """The kernel lets go of the keys first, in a report of its own."""
        self.send([(ecodes.EV_KEY, key, 0) for key in self.down], own=True)
        shutil.rmtree(self.folder.rename(self.usb.sysfs / "gone"))
        del self.usb.nodes[self._event]
        for handle in self.handles:
            handle.is_gone = True
            handle.ring()
        self.handles = []
        self.down = set()
        self.port = self.grabber = None
        self.is_signalling = False

    def key(self, key, is_down):
        if self.port is not None and is_down != (key in self.down):
            self.down ^= {key}
            self.send([(ecodes.EV_MSC, ecodes.MSC_SCAN, key), (ecodes.EV_KEY, key, int(is_down))])

    def send(self, events, own=False):
        for handle in [self.grabber] if self.grabber else self.handles:
            handle.events.extend([*events, (ecodes.EV_SYN, ecodes.SYN_REPORT, int(own))])
            handle.ring()


class Handsets(Device):
    def __init__(self, *args):
        super().__init__(*args)
        self._files |= {f"device/leds/0003:054C:0002.0001::buzz{at}/brightness": "0" for at in range(1, 5)}
        self._files["device/hidraw/hidraw0/dev"] = ""
        self.hidraw = self.usb.dev / "hidraw0"
        self.hidraw.touch()

    def push(self, handset, colour, is_down):
        self.key(ecodes.BTN_TRIGGER_HAPPY1 + 5 * handset + COLOURS.index(colour), is_down)

    def light(self, handset):
        return self.folder / f"device/leds/0003:054C:0002.0001::buzz{handset + 1}/brightness"

    def lit(self):
        return {handset for handset in range(4) if self.port is not None and int(self.light(handset).read_text())}


class Handle:
    """What evdev's InputDevice does."""

    def __init__(self, device):
        self._device = device
        self.fd, self._bell = os.pipe2(os.O_NONBLOCK)
        self.events = deque()
        self.is_gone = False
        device.handles.append(self)

    def ring(self):
        os.write(self._bell, b"!")

    def read(self):
        if not self.events:
            self._check()
        if not self.is_gone:
            os.read(self.fd, 65536)
        while self.events:
            yield evdev.InputEvent(0, 0, *self.events.popleft())

    def grab(self):
        self._check()
        if self._device.grabber:
            raise OSError(errno.EBUSY, "Device or resource busy")
        self._device.grabber = self

    def active_keys(self):
        return sorted(self._device.down)

    def upload_effect(self, effect):
        return 0

    def write(self, kind, code, value):
        self._check()
        self._device.is_signalling = bool(value)

    def set_led(self, led, value):
        self.write(ecodes.EV_LED, led, value)

    def close(self):
        if not self.is_gone:
            self._device.handles.remove(self)
        if self._device.grabber is self:
            self._device.grabber = None
        os.close(self.fd)
        os.close(self._bell)

    def _check(self):
        if self.is_gone:
            raise OSError(errno.ENODEV, "No such device")


class UsbPlay(Play):
    """A table whose presses come from `sets` of fake handsets, four seats to each, by way of the real driver."""

    def __init__(self, journal=None, sets=(), **more):
        self.sets = sets
        self.usb = None
        super().__init__(journal, **more)
        self._push = self._push_handset
        self.usb = UsbSeats(self.table, self.journal, lambda do: do(self.referee), lambda: self.now)
        self.wait(0)

    def close(self):
        self.usb.close()

    def shining(self):
        return {4 * at + handset + 1 for at, handsets in enumerate(self.sets) for handset in handsets.lit()}

    def tap(self, device, key, seconds=0.1):
        self.listen()
        device.key(key, True)
        self.wait(seconds)
        device.key(key, False)
        self.wait(0.1)

    def teach(self, device, yes, no):
        self.tap(device, yes, 2)
        self.tap(device, no, 2)

    def settle(self):
        """Long enough for a plug to be noticed."""
        self.wait(0.5)
        self.wait(0.5)

    @property
    def notice(self):
        return self.usb.notice and self.catalogue.show(self.usb.notice)

    def _push_handset(self, seat, yes, is_down):
        self.sets[(seat - 1) // 4].push((seat - 1) % 4, "blue" if yes else "yellow", is_down)

    def _tick(self, now):
        super()._tick(now)
        if self.usb:
            self.usb.monitor.poll(0)
            self.usb.update(self.referee, now)
            self.usb.monitor.poll(0)
            super()._tick(now)
