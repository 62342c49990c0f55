"""List the input devices that could be seats. This reads sysfs, and opens none of them."""

import os
import struct
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

INPUTS = Path("/sys/class/input")
NODES = Path("/dev/input")
WORD_BITS = 8 * struct.calcsize("L")

# From linux/input.h and linux/input-event-codes.h.
PLUGGABLE_BUSES = (0x03, 0x05)  # USB and Bluetooth
TYPING_KEYS = range(1, 84)  # KEY_ESC to KEY_KPDOT
GAMEPAD_BUTTONS = (*range(0x120, 0x140), *range(0x2C0, 0x2E8))  # BTN_JOYSTICK, BTN_GAMEPAD and BTN_TRIGGER_HAPPY
LED_NUML = 0x00
FF_RUMBLE = 0x50

BUZZ_WIRED = "054c:0002"
BUZZ_WIRELESS = "054c:1000"
# hid-sony gives each handset five codes in a row: red, yellow, green, orange and blue.
BUZZ_BUTTONS = range(0x2C0, 0x2C0 + 20)
BUZZ_BLUE = BUZZ_BUTTONS[4::5]
BUZZ_YELLOW = BUZZ_BUTTONS[1::5]


class Kind(Enum):
    """What an input device is."""

    HANDSETS = auto()  # four Buzz! handsets
    GAMEPAD = auto()  # or an arcade encoder
    KEYBOARD = auto()  # or a keypad, which mostly claims to have every key


@dataclass(frozen=True)
class Input:
    """An input device that is plugged in. Its `number` is the kernel's, and is new each time that it is plugged in."""

    number: int
    kind: Kind
    ids: str  # vendor and product, as lsusb gives them
    name: str
    serial: str
    port: str
    node: Path
    claims_rumble: bool  # many arcade encoders do, and have no motor
    claims_num_lock: bool

    @property
    def model(self) -> str:
        """Devices with the same one differ only in their ports."""
        interface = self.port.rpartition("/")[2] if "/" in self.port else ""
        return " ".join((self.ids, self.name, interface, self.serial))

    @property
    def parent(self) -> Path:
        """In sysfs, the HID device that it is part of."""
        return INPUTS / f"input{self.number}" / "device"


def numbers() -> set[int]:
    """Of every input device. There are none but on Linux."""
    names = os.listdir(INPUTS) if INPUTS.is_dir() else []
    return {int(name.removeprefix("input")) for name in names if name.startswith("input")}


def describe(number: int) -> Input | None:
    """None if it can be no seat, as a mouse or a laptop's own keyboard. Raises OSError while it is coming or going."""
    folder = INPUTS / f"input{number}"

    def read(name: str) -> str:
        return (folder / name).read_text(errors="replace").strip()

    ids = f"{read('id/vendor')}:{read('id/product')}"
    kind = _kind(ids, _bits(read("capabilities/key")))
    if kind is None or int(read("id/bustype"), 16) not in PLUGGABLE_BUSES:
        return None
    event = next(folder.glob("event*"), None)
    if event is None:
        raise FileNotFoundError(folder / "event")
    claims_rumble = FF_RUMBLE in _bits(read("capabilities/ff"))
    claims_num_lock = LED_NUML in _bits(read("capabilities/led"))
    node = NODES / event.name
    return Input(number, kind, ids, read("name"), read("uniq"), read("phys"), node, claims_rumble, claims_num_lock)


def plugged_in() -> list[Input]:
    found = []
    for number in sorted(numbers()):
        with suppress(OSError):
            found.append(describe(number))
    return [source for source in found if source]


def _kind(ids: str, keys: set[int]) -> Kind | None:
    if ids in (BUZZ_WIRED, BUZZ_WIRELESS) and keys.issuperset(BUZZ_BUTTONS):
        return Kind.HANDSETS
    if keys.intersection(TYPING_KEYS):
        return Kind.KEYBOARD
    return Kind.GAMEPAD if keys.intersection(GAMEPAD_BUTTONS) else None


def _bits(words: str) -> set[int]:
    """sysfs gives a bitmap as words in hexadecimal, the highest first."""
    bitmap = sum(int(word, 16) << at * WORD_BITS for at, word in enumerate(reversed(words.split())))
    return {bit for bit in range(bitmap.bit_length()) if bitmap >> bit & 1}
