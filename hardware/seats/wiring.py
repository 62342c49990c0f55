"""The pin maps. The drivers and the wiring diagrams are both made from these."""

from dataclasses import dataclass

MOST_DIRECT, MOST_ON_EXPANDERS = 8, 16
ADDRESSES = (0x20, 0x21, 0x22, 0x23)
HIGH_AT_BOOT = (*range(9), 14)  # a light on one of these would glow until the hub starts


@dataclass(frozen=True)
class Pins:
    """One pin of each kind for every seat, in seat order."""

    yes: tuple[int, ...]
    no: tuple[int, ...]
    light: tuple[int, ...]

    def first(self, count: int) -> "Pins":
        return Pins(self.yes[:count], self.no[:count], self.light[:count])


@dataclass(frozen=True)
class Wiring:
    """What a driver is opened with. docs/settings.md says what each means."""

    pins: Pins
    count: int | None
    library: str
    bus: int
    addresses: tuple[int, ...]


# BCM numbers.
DIRECT = Pins(
    yes=(5, 12, 20, 18, 9, 4, 7, 14),
    no=(6, 13, 21, 19, 10, 11, 8, 15),
    light=(17, 27, 22, 23, 24, 25, 16, 26),
)
# Bits of one MCP23017: 0-7 are GPA0-7, and 8-15 are GPB0-7.
EXPANDER = Pins(yes=(0, 1, 2, 3, 4), no=(8, 9, 10, 11, 12), light=(5, 6, 7, 13, 14))
OUTPUT_ONLY = (7, 15)  # as inputs these can corrupt the bus


def expander_pin(bit: int) -> str:
    return f"GP{'AB'[bit // 8]}{bit % 8}"
