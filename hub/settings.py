"""Read and check the settings file."""

import logging
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from hardware.seats import wiring
from hardware.seats.driver import SeatDriver
from hardware.seats.registry import NO_SEATS, SEAT_KINDS, SeatKind
from hub.checking import Invalid, Strict, checked
from hub.errors import HubError
from hub.files import read_text

FORMAT = 1
Mains = Literal[50, 60] | None
Pin = Annotated[int, Field(ge=0, le=27)]


class Section(Strict):
    """A section of the settings file. An unknown key is refused, since it is most likely a slip."""

    model_config = ConfigDict(extra="forbid")


class WebSettings(Section):
    """Where the page is served."""

    host: str = "0.0.0.0"
    port: int = Field(8080, ge=0, le=65535)
    https_port: int = Field(8443, ge=0, le=65535)


class CameraSettings(Section):
    """The camera over the tray."""

    source: str | int = "auto"
    mains: Mains = None


class SeatSettings(Section):
    """How the buttons and lights are wired."""

    kind: Literal[*SEAT_KINDS, NO_SEATS] = "direct"  # type: ignore[valid-type]
    count: int | None = Field(None, ge=1)
    library: Literal["lgpio", "RPi.GPIO"] = "lgpio"
    yes: list[Pin] | None = Field(None, min_length=1)
    no: list[Pin] | None = Field(None, min_length=1)
    light: list[Pin] | None = Field(None, min_length=1)
    bus: int = Field(1, ge=0)
    addresses: list[Annotated[int, Field(ge=0x20, le=0x27)]] = Field(list(wiring.ADDRESSES), min_length=1)
    longest_on: float | None = Field(None, gt=0)

    @property
    def driver(self) -> SeatKind | None:
        return SEAT_KINDS.get(self.kind)

    @property
    def are_real(self) -> bool:
        return self.driver is not None and not self.driver.is_virtual

    @property
    def are_wired(self) -> bool:
        return self.driver is not None and self.driver.open is not None and self.are_real

    @property
    def pins(self) -> wiring.Pins:
        """For direct wiring, those of the seats in use; for expanders, those of one chip."""
        usual = wiring.EXPANDER if self.kind == "expander" else wiring.DIRECT
        pins = wiring.Pins(tuple(self.yes or usual.yes), tuple(self.no or usual.no), tuple(self.light or usual.light))
        mapped = min(len(pins.yes), len(pins.no), len(pins.light))
        if self.kind == "expander" or self.count is None:
            return pins.first(mapped)
        return pins.first(min(mapped, self.count))

    def open(self) -> SeatDriver:
        """Only for a kind that has a driver, as all but `usb` and `none` have."""
        assert self.driver is not None and self.driver.open is not None
        return self.driver.open(wiring.Wiring(self.pins, self.count, self.library, self.bus, tuple(self.addresses)))


class SpeakerSettings(Section):
    """The speaker, and the voice that it speaks with."""

    kind: Literal["auto", "none"] = "auto"
    device: str | None = None
    volume: int = Field(100, ge=0, le=200)
    voice: str | None = None
    speed: int = Field(160, ge=80, le=300)
    piper_model: str | None = None


class Settings(Section):
    """The whole file. docs/settings.md says what each key means."""

    format: int = FORMAT
    data: str | None = None
    language: str = "en"
    web: WebSettings = WebSettings()
    camera: CameraSettings = CameraSettings()
    seats: SeatSettings = SeatSettings()
    speaker: SpeakerSettings = SpeakerSettings()
    options: dict[str, dict[str, Any]] = Field({})


def load(path: Path | None, overrides: dict[str, Any] | None = None) -> Settings:
    """`overrides` maps dotted keys to values from the command line; None leaves a key alone."""
    try:
        table = _table_in(path) if path else {}
        for dotted, value in (overrides or {}).items():
            _override(table, dotted, value)
        settings = checked(Settings, table, "setting")
        if settings.seats.are_wired:
            _check_room(settings.seats)
            _check_pins(settings.seats)
    except Invalid as error:
        raise HubError(f"{path}: {error}" if path else str(error)) from error
    return settings


def _table_in(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Invalid(f'this is not TOML: {error}. Text needs quotes, as in kind = "direct".') from error
    version = table.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Invalid(f"these settings are for a newer release (format {version}). Upgrade Mafia Hub.")
    speaker = table.get("speaker")
    if isinstance(speaker, dict) and speaker.pop("piper_program", None) is not None:
        logging.warning("%s: speaker.piper_program is unused. The hub speaks with Piper from its voice extra.", path)
    return table


def _override(table: dict[str, Any], dotted: str, value: Any) -> None:
    section, _, key = dotted.rpartition(".")
    target = table.setdefault(section, {}) if section else table
    if value is not None and isinstance(target, dict):
        target[key] = value


def _check_room(seats: SeatSettings) -> None:
    if len({len(row) for row in (seats.yes, seats.no, seats.light) if row}) > 1:
        raise Invalid("seats.yes, seats.no and seats.light differ in length. Give each seat one pin of each kind.")
    if len(set(seats.addresses)) < len(seats.addresses):
        raise Invalid("seats.addresses names one address twice. Give each expander its own.")
    mapped = len(seats.pins.light)
    if seats.kind == "expander":
        count = seats.count or 0
        room = min(mapped * len(seats.addresses), wiring.MOST_ON_EXPANDERS)
        fix = "add to seats.addresses"
    else:
        count = seats.count or mapped
        room = min(mapped, wiring.MOST_DIRECT)
        fix = 'list more pins or set seats.kind = "expander"'
    if count > room:
        raise Invalid(
            f"seats.count is {count}, but this wiring has room for {room}. Lower it, or {fix} (16 seats at most)."
        )


def _check_pins(seats: SeatSettings) -> None:
    pins = seats.pins
    rows = {"yes": pins.yes, "no": pins.no, "light": pins.light}
    for pin, uses in Counter(pin for row in rows.values() for pin in row).items():
        keys = " and ".join(f"seats.{key}" for key, row in rows.items() if pin in row)
        is_light = pin in pins.light
        if uses > 1:
            raise Invalid(f"Pin {pin} is used twice, in {keys}. Give each button and light a pin of its own.")
        if seats.kind == "expander" and (pin > 15 or (pin in wiring.OUTPUT_ONLY and not is_light)):
            raise Invalid(
                f"{keys} cannot use pin {pin}. An expander has pins 0 to 15, and 7 and 15 are for lights only."
            )
        if seats.kind == "direct" and is_light and pin in wiring.HIGH_AT_BOOT:
            raise Invalid(
                f"seats.light cannot use pin {pin}, which is high while the Pi starts. Use 9 to 27, but not 14."
            )
