"""Open the devices that the settings name. A mock is used only when asked for."""

import shutil
from functools import partial
from pathlib import Path

from hardware.direct import DirectSeats, pin_factory
from hardware.expander import ExpanderSeats
from hardware.mock import MockSeats
from hardware.seats import HardwareError, Seats
from hardware.speaker import Speaker, find_device
from hardware.voices import Espeak, Piper
from hub.settings import CameraSettings, SeatSettings, Settings
from vision.capture.cameras import ask_leave, open_camera
from vision.capture.sources import ClipSource, LiveSource, Source, TraySource

RENDERED = "rendered"


def open_seats(settings: SeatSettings) -> Seats:
    if settings.kind == "mock":
        return MockSeats()
    if settings.kind == "expander":
        return ExpanderSeats(settings.pins, settings.bus, settings.addresses, settings.count)
    return DirectSeats(settings.pins, pin_factory(settings.library))


def open_speaker(settings: Settings) -> Speaker:
    speaker = settings.speaker
    device = speaker.device or find_device()
    if speaker.piper_model:
        return Speaker(Piper(speaker.piper_program, Path(speaker.piper_model).expanduser()), device, speaker.volume)
    if not shutil.which("espeak-ng"):
        raise HardwareError("espeak-ng is missing, so the hub is silent. Install it: sudo apt install espeak-ng")
    return Speaker(Espeak(speaker.voice or settings.language, speaker.speed), device, speaker.volume)


def is_live(source: str) -> bool:
    return source in ("auto", "pi") or source.isdecimal() or (source.startswith("/dev/") and not Path(source).is_file())


def open_source(settings: CameraSettings) -> Source | None:
    source = str(settings.source)
    if source == "none":
        return None
    if source == RENDERED:
        return TraySource()
    if not is_live(source):
        return ClipSource(Path(source).expanduser())
    ask_leave(source)
    return LiveSource(partial(open_camera, source, settings.mains))
