"""Handsets that hid-sony drives, made with uhid; and a keypad and a gamepad, made with uinput."""

import os
import select
import struct
import threading
import time

import evdev
from evdev import ecodes

# From linux/uhid.h.
DESTROY, OUTPUT, CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = 1, 6, 11, 12, 13, 14
EVENT_BYTES = 4380
# Two unused axes and twenty buttons come in, and seven bytes go out, of which four are the lights.
BUZZ_REPORTS = bytes.fromhex(
    "0501 0904 a101"
    "a102 7508 9502 1500 26ff00 0930 0931 8102 7501 9514 2501 0509 1901 2914 8102 9504 8101 c0"
    "a102 0600ff 7508 9507 26ff00 0902 9102 c0"
    "c0"
)
COLOURS = ("red", "yellow", "green", "orange", "blue")
TAP_SECONDS = 0.15
HOLD_SECONDS = 2.5


class Handsets:
    """Four handsets on one plug. `lit` is what the last report from the kernel told them to show."""

    def __init__(self, product):
        self.lit = set()
        self.reports = 0
        self._product = product
        self._uhid = os.open("/dev/uhid", os.O_RDWR)
        threading.Thread(target=self._listen, daemon=True).start()

    def plug(self, port):
        names = b"Buzz handsets", f"usb-guest-{port}/input0".encode(), b""
        numbers = len(BUZZ_REPORTS), ecodes.BUS_USB, 0x054C, self._product, 0, 0
        os.write(self._uhid, struct.pack("<I128s64s64sHHIIII", CREATE, *names, *numbers) + BUZZ_REPORTS)

    def unplug(self):
        os.write(self._uhid, struct.pack("<I", DESTROY))
        self.lit = set()

    def press(self, handsets, colour, seconds=TAP_SECONDS):
        self.keep_down(handsets, colour)
        time.sleep(seconds)
        self.keep_down((), colour)

    def keep_down(self, handsets, colour):
        buttons = sum(1 << 5 * handset + COLOURS.index(colour) for handset in handsets)
        os.write(self._uhid, struct.pack("<IHxx3s", INPUT, 5, buttons.to_bytes(3, "little")))

    def _listen(self):
        while event := os.read(self._uhid, EVENT_BYTES):
            (kind,) = struct.unpack_from("<I", event)
            if kind == SET_REPORT:
                request, size = struct.unpack_from("<IxxH", event, 4)
                self._show(event[12 : 12 + size])
                os.write(self._uhid, struct.pack("<IIH", SET_REPORT_REPLY, request, 0))
            elif kind == OUTPUT:
                (size,) = struct.unpack_from("<H", event, 4100)
                self._show(event[4 : 4 + size])

    def _show(self, report):
        self.lit = {handset for handset, light in enumerate(report[-7:][1:5]) if light}
        self.reports += 1


class Keys:
    """A device with keys. `is_signalling` follows its Num Lock light or its motor, and `signals` counts them."""

    def __init__(self, name, abilities):
        self.is_signalling = False
        self.signals = 0
        self._name = name
        self._abilities = abilities

    @classmethod
    def keypad(cls):
        return cls("Keypad", {ecodes.EV_KEY: range(ecodes.KEY_KP7, ecodes.KEY_KPDOT), ecodes.EV_LED: [ecodes.LED_NUML]})

    @classmethod
    def gamepad(cls):
        stick = [(ecodes.ABS_X, evdev.AbsInfo(0, 0, 255, 0, 0, 0))]
        buttons = [ecodes.BTN_A, ecodes.BTN_B]
        return cls("Gamepad", {ecodes.EV_KEY: buttons, ecodes.EV_ABS: stick, ecodes.EV_FF: [ecodes.FF_RUMBLE]})

    def plug(self, port):
        self._uinput = evdev.UInput(self._abilities, self._name, phys=f"usb-guest-{port}/input0")
        self._is_plugged = True
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def unplug(self):
        self._is_plugged = False
        self._listener.join()
        self._uinput.close()

    def press(self, key, seconds=TAP_SECONDS):
        for is_down, wait in ((1, seconds), (0, 0)):
            self._uinput.write(ecodes.EV_KEY, key, is_down)
            self._uinput.syn()
            time.sleep(wait)

    def tremble(self, times):
        for turn in range(times):
            self._uinput.write(ecodes.EV_ABS, ecodes.ABS_X, turn % 2 * 100)
            self._uinput.syn()
            time.sleep(0.005)

    def reaches_others(self, key):
        """Whether a press gets to another program, such as the console."""
        other = evdev.InputDevice(self._uinput.device.path)
        self.press(key)
        heard = other.read_one() is not None
        other.close()
        return heard

    def _listen(self):
        while self._is_plugged:
            for event in self._uinput.read() if select.select([self._uinput], [], [], 0.2)[0] else ():
                if event.type in (ecodes.EV_LED, ecodes.EV_FF):
                    self.is_signalling = bool(event.value)
                    self.signals += self.is_signalling
                elif event.code == ecodes.UI_FF_UPLOAD:
                    self._uinput.end_upload(self._uinput.begin_upload(event.value))
                elif event.code == ecodes.UI_FF_ERASE:
                    self._uinput.end_erase(self._uinput.begin_erase(event.value))
