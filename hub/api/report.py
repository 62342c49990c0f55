"""The file for bug reports. It is made from a list of what may go in, so nothing secret can get in by accident."""

import logging
import os
import platform
from collections import deque
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from hub.devices.camera import Choice, is_live
from hub.games.view import Json
from hub.settings import Settings
from hub.store.step import Step
from vision.capture.cameras import is_stream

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


def bug_report(settings: Settings, step: Step, checks: list[Json], log: Sequence[str], camera: Choice) -> Json:
    """It has no key, password, role, pick, player's name or network's name. `camera` is the one in use."""
    view = step.view
    source = _kind_of(str(settings.camera.source)) if camera == "own" else camera
    return {
        "computer": MODEL.read_text().strip("\0") if MODEL.exists() else platform.machine(),
        "system": platform.platform(),
        "python": platform.python_version(),
        "versions": {name: _version(name) for name in LIBRARIES},
        "settings": {
            "language": settings.language,
            "camera": {"source": source, "mains": settings.camera.mains},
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
        "checks": [check | {"detail": _without_home(check["detail"])} for check in checks],
        "log": [_without_home(message) for message in log],
    }


def _without_home(text: str) -> str:
    """Its path has the user's name."""
    home = os.path.expanduser("~").rstrip(os.sep)
    return text.replace(home + os.sep, "~" + os.sep) if home else text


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
