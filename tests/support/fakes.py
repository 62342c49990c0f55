"""Stand-ins for a Pi's libraries that behave as their documentation and bug reports say, faults included."""

import errno
import sys
from types import SimpleNamespace

from hardware.seats import direct, wiring

PI_5, PI_4 = 0xC04170, 0xC03114


def install(monkeypatch, revision=PI_5, **modules):
    for name in ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio"):
        monkeypatch.setitem(sys.modules, name, None)  # so that it is removed again afterwards
        del sys.modules[name]
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
    monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory.pins", {})
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name.replace("_", "."), module)


class Header:
    """The pins. An output keeps its level when its owner lets go, as on a Pi's kernel."""

    def __init__(self):
        self.outputs, self.pulled_up, self.grounded = {}, set(), set()

    def level(self, pin):
        return self.outputs.get(pin, int(pin in self.pulled_up and pin not in self.grounded))

    def push(self, seat, yes, down):
        pin = (wiring.DIRECT.yes if yes else wiring.DIRECT.no)[seat - 1]
        (self.grounded.add if down else self.grounded.discard)(pin)

    def lit(self):
        return {seat for seat, pin in enumerate(wiring.DIRECT.light, 1) if self.outputs.get(pin)}

    def as_input(self, pin, pull_up):
        self.outputs.pop(pin, None)
        (self.pulled_up.add if pull_up else self.pulled_up.discard)(pin)


class Lgpio(Header):
    BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    class error(Exception):
        pass

    def __init__(self, monkeypatch, folder, labels=None):
        super().__init__()
        self.labels, self.busy, self.used = {0: "pinctrl-rp1"} if labels is None else labels, set(), set()
        for number in self.labels:
            (folder / f"gpiochip{number}").touch()
        monkeypatch.setattr(direct, "DEVICES", folder)
        install(monkeypatch, lgpio=self)

    def gpiochip_open(self, number):
        if not self.labels.get(number):
            raise self.error("can not open gpiochip")
        return number

    def gpiochip_close(self, handle):
        return 0

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.used.add(handle)
        self.as_input(pin, flags & self.SET_PULL_UP)

    def gpio_claim_output(self, handle, pin, level=0, flags=0):
        self.outputs[pin] = int(level)

    def gpio_free(self, handle, pin):
        return 0

    def gpio_get_mode(self, handle, pin):
        return 2 if pin in self.outputs else self.SET_PULL_UP * (pin in self.pulled_up)

    def gpio_read(self, handle, pin):
        return self.level(pin)

    def gpio_write(self, handle, pin, level):
        self.outputs[pin] = int(level)


class RpiGpio(Header):
    BCM, IN, OUT, I2C, SPI, HARD_PWM, SERIAL, UNKNOWN = 11, 1, 0, 42, 41, 43, 40, -1
    PUD_OFF, PUD_DOWN, PUD_UP, RISING, FALLING, BOTH = 20, 21, 22, 31, 32, 33

    def __init__(self, monkeypatch):
        super().__init__()
        install(monkeypatch, PI_4, RPi=SimpleNamespace(GPIO=self), RPi_GPIO=self)

    def _nothing(self, *args):
        return None

    setmode = setwarnings = cleanup = remove_event_detect = _nothing

    def setup(self, pin, direction, pull=PUD_OFF, initial=0):
        self.as_input(pin, pull == self.PUD_UP)
        if direction == self.OUT:
            self.outputs[pin] = int(initial)

    def gpio_function(self, pin):
        return self.OUT if pin in self.outputs else self.IN

    def input(self, pin):
        return self.level(pin)

    def output(self, pin, level):
        self.outputs[pin] = int(level)

    def add_event_detect(self, *args, **options):
        raise RuntimeError("Failed to add edge detection")


class Expanders:
    """MCP23017s on a bus, by the data sheet's registers at BANK=0."""

    def __init__(self, monkeypatch, chips=4):
        self.chips, self.grounded = {}, set()
        for address in range(0x20, 0x20 + chips):
            self.reset(address)
        monkeypatch.setitem(sys.modules, "smbus2", SimpleNamespace(SMBus=lambda number: self))

    def reset(self, address):
        self.chips[address] = [0xFF, 0xFF] + [0] * 20

    def _chip(self, address):
        if address not in self.chips:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        return self.chips[address]

    def write_byte_data(self, address, register, value):
        assert 0 <= value <= 0xFF
        assert register > 1 or not value & 0x80, "GPA7 and GPB7 must not be made inputs"
        self._chip(address)[register] = value

    def read_i2c_block_data(self, address, register, length):
        chip = self._chip(address)
        for port in (0, 1):  # an input with no pull-up floats, here to low
            held = sum(1 << bit for at, side, bit in self.grounded if (at, side) == (address, port))
            chip[0x12 + port] = chip[port] & chip[0x0C + port] & ~held | ~chip[port] & chip[0x14 + port]
        return chip[register : register + length]

    def close(self):
        return None

    def push(self, seat, yes, down):
        (self.grounded.add if down else self.grounded.discard)((0x20 + (seat - 1) // 5, int(not yes), (seat - 1) % 5))

    def lit(self):
        outputs = ((0, 5), (0, 6), (0, 7), (1, 5), (1, 6))
        return {
            (address - 0x20) * 5 + at
            for address, chip in self.chips.items()
            for at, (port, bit) in enumerate(outputs, 1)
            if (chip[0x14 + port] & ~chip[port]) >> bit & 1
        }
