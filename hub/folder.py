"""The data folder: its lock, the table key, kept photos and the calibration."""

import json
import os
import re
import secrets
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import TypeAdapter

from hub.errors import HubError, StorageError
from hub.files import aside, write_whole
from vision.tray.calibration import SCENE, Calibration

KEPT_PHOTOS = 100
CALIBRATION_FORMAT = 1
PHOTO_NAME = re.compile(r"\d{9}-[0-9a-f]{8}\.jpg")


class Folder:
    def __init__(self, path: str | Path | None) -> None:
        self.path = Path(path).expanduser() if path else user_data_path("mafia-hub", appauthor=False)
        self.journal = self.path / "journal.sqlite"
        self.notice: str | None = None
        self._photos, self._calibration = self.path / "photos", self.path / "calibration.json"
        self._lock = FileLock(self.path / "hub.lock", thread_local=False)
        self._leave_calibration = False

    def claim(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._photos.mkdir(mode=0o700, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout as error:
            raise InUse(f"Another hub is using {self.path}. Stop it, or choose another --data folder.") from error
        except OSError as error:
            raise StorageError(
                f"Cannot write in {self.path}: {error.strerror}. Choose another --data folder."
            ) from error

    def release(self) -> None:
        self._lock.release()

    def key(self) -> str:
        if given := os.environ.get("MAFIA_HUB_KEY", "").strip():
            if not (given.isascii() and given.isprintable()):
                raise HubError("MAFIA_HUB_KEY may hold only plain letters, digits and punctuation. Choose another.")
            return given
        file = self.path / "key"
        try:
            if kept := file.read_text("ascii", "ignore").strip():
                return kept
        except FileNotFoundError:
            pass
        except OSError as error:
            raise StorageError(
                f"Cannot read {file}: {error.strerror}. Run this as the hub's user, or with sudo."
            ) from error
        write_whole(file, (key := secrets.token_urlsafe(12)).encode())
        return key

    def keep_photo(self, jpeg: bytes) -> str | None:
        """The photo's name, or None if there is no room: a throw counts without one."""
        try:
            kept = sorted(file for file in self._photos.iterdir() if PHOTO_NAME.fullmatch(file.name))
            for old in kept[: 1 - KEPT_PHOTOS]:
                old.unlink()
            name = f"{int(kept[-1].name[:9]) + 1 if kept else 1:09}-{secrets.token_hex(4)}.jpg"
            (self._photos / name).write_bytes(jpeg)
        except OSError:
            return None
        return name

    def photo(self, name: str) -> bytes | None:
        with suppress(OSError):
            return (self._photos / name).read_bytes() if PHOTO_NAME.fullmatch(name) else None
        return None

    def calibration(self) -> Calibration:
        try:
            stored = json.loads(self._calibration.read_text("utf-8-sig"))
            if stored["format"] <= CALIBRATION_FORMAT:
                return _checked(TypeAdapter(Calibration).validate_python(stored))
            self._leave_calibration = True
            self.notice = "calibration.json is from a newer release, and is left alone. Upgrade Mafia Hub to use it."
        except FileNotFoundError:
            pass
        except (OSError, ValueError, KeyError, TypeError):
            kept = self._calibration.rename(aside(self._calibration))
            self.notice = f"The calibration was damaged, and is kept as {kept.name}. The hub will learn it again."
        return Calibration()

    def keep_calibration(self, calibration: Calibration) -> None:
        if not self._leave_calibration:
            write_whole(self._calibration, json.dumps({"format": CALIBRATION_FORMAT} | asdict(calibration)).encode())


class InUse(HubError):
    """A running hub holds the folder."""


def _checked(calibration: Calibration) -> Calibration:
    left, top, right, bottom = calibration.area or (0, 0, 1, 1)
    scene_fits = calibration.scene is None or len(bytes.fromhex(calibration.scene)) == SCENE[0] * SCENE[1]
    if not (scene_fits and 0 <= left < right <= 1 and 0 <= top < bottom <= 1 and 0 <= (calibration.die_share or 0) < 1):
        raise ValueError("out of range")
    return calibration
