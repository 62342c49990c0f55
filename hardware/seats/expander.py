"""Seats on MCP23017 expanders over I2C."""

from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from importlib import import_module

from hardware.errors import HardwareError
from hardware.seats.driver import Button
from hardware.seats.wiring import MOST_ON_EXPANDERS, Wiring

IODIR, GPPU, GPIO, OLAT = 0x00, 0x0C, 0x12, 0x14  # port A at BANK=0; port B is one higher


class ExpanderSeats:
    """The seat driver for MCP23017 expanders.

    The wiring's `pins` map one chip. With no `count`, there are as many seats as the chips that answer hold.
    """

    def __init__(self, wiring: Wiring) -> None:
        pins, count = wiring.pins, wiring.count
        self._pins, self._each = pins, len(pins.light)
        self._inputs = sum(1 << bit for bit in (*pins.yes, *pins.no))
        self._outputs: dict[int, int] = {}
        try:
            self._bus = import_module("smbus2").SMBus(wiring.bus)
        except OSError as error:
            raise HardwareError(
                f"I2C bus {wiring.bus} cannot be opened ({error.strerror}). Turn it on with "
                "'sudo raspi-config nonint do_i2c 0', and add this user to the i2c group."
            ) from error
        failures: list[HardwareError] = []
        for address in wiring.addresses[: -(-(count or MOST_ON_EXPANDERS) // self._each)]:
            try:  # every chip, even past a dead one: they keep their lights across a crash
                self._set_up(address, 0)
                self._outputs |= {} if failures else {address: 0}
            except HardwareError as error:
                failures.append(error)
        if failures and (count or not self._outputs):
            self.close()
            raise failures[0]
        self.count = count or min(MOST_ON_EXPANDERS, len(self._outputs) * self._each)

    def sample(self) -> set[Button] | None:
        down, trusted = set(), True
        for chip, (address, outputs) in enumerate(self._outputs.items()):
            levels = self._read(address, GPIO)
            if self._read(address, IODIR) != self._inputs:  # it has reset, and its inputs were floating
                self._set_up(address, outputs)
                trusted = False
            for yes, row in ((True, self._pins.yes), (False, self._pins.no)):
                down |= {(chip * self._each + at, yes) for at, bit in enumerate(row, 1) if not levels >> bit & 1}
        return {button for button in down if button[0] <= self.count} if trusted else None

    def show(self, lit: Set[int]) -> None:
        for chip, address in enumerate(self._outputs):
            bits = (1 << bit for at, bit in enumerate(self._pins.light, 1) if chip * self._each + at in lit)
            self._outputs[address] = sum(bits)
            self._write(address, OLAT, self._outputs[address])

    def close(self) -> None:
        for address in self._outputs:
            with suppress(HardwareError):
                self._write(address, OLAT, 0)
        self._bus.close()

    def _set_up(self, address: int, outputs: int) -> None:
        for register, value in ((OLAT, outputs), (GPPU, self._inputs), (IODIR, self._inputs)):
            self._write(address, register, value)

    def _read(self, address: int, register: int) -> int:
        with _answering(address):
            return int.from_bytes(bytes(self._bus.read_i2c_block_data(address, register, 2)), "little")

    def _write(self, address: int, register: int, value: int) -> None:
        with _answering(address):
            self._bus.write_byte_data(address, register, value & 0xFF)
            self._bus.write_byte_data(address, register + 1, value >> 8)


@contextmanager
def _answering(address: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HardwareError(
            f"The expander at {address:#04x} does not answer. Check its power, SDA, SCL, RESET and address pins, "
            "or lower seats.count."
        ) from error
