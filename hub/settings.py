"""Read and check the settings file."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hardware import wiring
from hub.errors import HubError
from hub.files import read_text
from hub.games import GAMES
from hub.games.errors import Malformed, unknown
from hub.games.options import parsed
from hub.narration import languages

FORMAT = 1
Pin = Annotated[int, Field(ge=0, le=27)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class WebSettings(Section):
    host: str = "0.0.0.0"
    port: int = Field(8080, ge=0, le=65535)


class CameraSettings(Section):
    source: str | int = "auto"
    mains: Literal[50, 60] | None = None


class SeatSettings(Section):
    kind: Literal["direct", "expander", "mock", "none"] = "direct"
    count: int | None = Field(None, ge=1)
    library: Literal["lgpio", "RPi.GPIO"] = "lgpio"
    yes: list[Pin] | None = Field(None, min_length=1)
    no: list[Pin] | None = Field(None, min_length=1)
    light: list[Pin] | None = Field(None, min_length=1)
    bus: int = Field(1, ge=0)
    addresses: list[Annotated[int, Field(ge=0x20, le=0x27)]] = Field(list(wiring.ADDRESSES), min_length=1)
    longest_on: float | None = Field(None, gt=0)

    @property
    def pins(self) -> wiring.Pins:
        """For direct wiring, those of the seats in use; for expanders, those of one chip."""
        usual = wiring.EXPANDER if self.kind == "expander" else wiring.DIRECT
        pins = wiring.Pins(tuple(self.yes or usual.yes), tuple(self.no or usual.no), tuple(self.light or usual.light))
        mapped = min(len(pins.yes), len(pins.no), len(pins.light))
        return pins.first(mapped if self.kind == "expander" else min(mapped, self.count or mapped))


class SpeakerSettings(Section):
    kind: Literal["auto", "none"] = "auto"
    device: str | None = None
    volume: int = Field(100, ge=0, le=200)
    voice: str | None = None
    speed: int = Field(160, ge=80, le=300)
    piper_model: str | None = None
    piper_program: str = "piper"


class Settings(Section):
    format: int = FORMAT
    data: str | None = None
    language: str = "en"
    web: WebSettings = WebSettings()
    camera: CameraSettings = CameraSettings()
    seats: SeatSettings = SeatSettings()
    speaker: SpeakerSettings = SpeakerSettings()
    options: dict[str, dict[str, Any]] = {}


def load(path: Path | None, overrides: dict[str, Any] | None = None) -> Settings:
    """`overrides` maps dotted keys to values from the command line; None leaves a key alone."""
    where = f"{path}: " if path else ""
    try:
        table = tomllib.loads(read_text(path, 2**20)) if path else {}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise HubError(f'{where}this is not TOML: {error}. Text needs quotes, as in kind = "direct".') from error
    if isinstance(table.get("format"), int) and table["format"] > FORMAT:
        raise HubError(f"{where}these settings are for a newer release (format {table['format']}). Upgrade Mafia Hub.")
    for dotted, value in (overrides or {}).items():
        section, _, key = dotted.rpartition(".")
        target = table.setdefault(section, {}) if section else table
        if value is not None and isinstance(target, dict):
            target[key] = value
    try:
        settings = Settings.model_validate(table)
    except ValidationError as error:
        raise HubError(where + _explained(error.errors()[0])) from error
    if problem := _seat_problem(settings.seats) or _other_problem(settings):
        raise HubError(where + problem)
    return settings


def _explained(error: Any) -> str:
    path = [part for part in error["loc"] if isinstance(part, str)][:2]
    if error["type"] == "model_type":
        return f"{path[0]} must be a section: write [{path[0]}] on a line, and its keys below it."
    if error["type"] != "extra_forbidden":
        return f"{'.'.join(path)} cannot be {error['input']!r}. {error['msg'].replace('Input', 'It')}."
    known = []
    for name, field in Settings.model_fields.items():
        is_section = isinstance(field.default, Section)
        known += [name, *(f"{name}.{key}" for key in type(field.default).model_fields)] if is_section else [name]
    return unknown("setting", ".".join(path), known)


def _seat_problem(seats: SeatSettings) -> str | None:
    if seats.kind not in ("direct", "expander"):
        return None
    pins, on_chips = seats.pins, seats.kind == "expander"
    rows = {"yes": pins.yes, "no": pins.no, "light": pins.light}
    if len({len(row) for row in (seats.yes, seats.no, seats.light) if row}) > 1:
        return "seats.yes, seats.no and seats.light differ in length. Give each seat one pin of each kind."
    room = min(len(pins.light) * (len(seats.addresses) if on_chips else 1), 16 if on_chips else wiring.MOST_DIRECT)
    if (count := seats.count or (0 if on_chips else len(pins.light))) > room:
        fix = "add to seats.addresses" if on_chips else 'list more pins or set seats.kind = "expander"'
        return f"seats.count is {count}, but this wiring has room for {room}. Lower it, or {fix} (16 seats at most)."
    if len(set(seats.addresses)) < len(seats.addresses):
        return "seats.addresses names one address twice. Give each expander its own."
    for pin, uses in Counter(pin for row in rows.values() for pin in row).items():
        keys = " and ".join(f"seats.{key}" for key, row in rows.items() if pin in row)
        if uses > 1:
            return f"Pin {pin} is used twice, in {keys}. Give each button and light a pin of its own."
        if on_chips and (pin > 15 or (pin in wiring.OUTPUT_ONLY and pin not in pins.light)):
            return f"{keys} cannot use pin {pin}. An expander has pins 0 to 15, and 7 and 15 are for lights only."
        if not on_chips and pin in pins.light and pin in wiring.HIGH_AT_BOOT:
            return f"seats.light cannot use pin {pin}, which is high while the Pi starts. Use 9 to 27, but not 14."
    return None


def _other_problem(settings: Settings) -> str | None:
    if settings.language not in languages():
        return "language: " + unknown("language", settings.language, languages())
    for name, options in settings.options.items():
        if name not in GAMES:
            return f"options.{name}: " + unknown("game", name, GAMES)
        try:
            parsed(GAMES[name].options_type, options)
        except Malformed as error:
            return f"options.{name}: {error}"
    return None
