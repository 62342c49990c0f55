"""The file for bug reports. It is made from a list of what may go in, so nothing secret can get in by accident."""

import logging
import platform
from collections import deque
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from hub.games.view import Json
from hub.live.camera import is_live
from hub.settings import Settings
from hub.store.step import Step
from vision.capture.stream import is_stream

LOG_LINES = 100
MODEL = Path("/proc/device-tree/model")
LIBRARIES = ("mafia-hub", "opencv-python-headless", "numpy", "pillow", "gpiozero", "lgpio", "picamera2", "piper-tts")
CAMERAS_WITH_NO_ADDRESS = ("none", "phone", "rendered")


class RecentLog(logging.Handler):
    """The hub's own latest messages, which hold no secret. Libraries' may quote a request, and are left out."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: deque[str] = deque(maxlen=LOG_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "root":
            self.lines.append(record.getMessage())


def bug_report(settings: Settings, step: Step, checks: list[Json], log: Sequence[str]) -> Json:
    """It has no key, password, role, pick or player's name."""
    view = step.view
    return {
        "computer": MODEL.read_text().strip("\0") if MODEL.exists() else platform.machine(),
        "system": platform.platform(),
        "python": platform.python_version(),
        "versions": {name: _version(name) for name in LIBRARIES},
        "settings": {
            "language": settings.language,
            "camera": {"source": _kind_of(str(settings.camera.source)), "mains": settings.camera.mains},
            "seats": settings.seats.model_dump(),
            "speaker": settings.speaker.model_dump(include={"kind", "device", "volume", "voice", "speed"}),
            "options": settings.options,
        },
        "game": {
            "name": step.game,
            "phase": view.phase,
            "paused": step.paused,
            "players": len(view.players),
            "options": dict(view.options),
        },
        "checks": checks,
        "log": list(log),
    }


def _version(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None


def _kind_of(source: str) -> str:
    """A stream's address may hold a password."""
    if source in CAMERAS_WITH_NO_ADDRESS or is_live(source):
        return source
    return "a stream" if is_stream(source) else "a file"
