"""The data folder: its lock, the table key and kept photos."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from hub.errors import HubError, StorageError
from hub.files import NotText, read_text, write_whole

KEPT_PHOTOS = 100
PHOTO_NAME = re.compile(r"\d{9}-[0-9a-f]{8}\.jpg")


class InUse(HubError):
    """A running hub holds the folder."""


class Folder:
    """With no path, it is the user's own data folder. One hub at a time may claim it."""

    def __init__(self, path: str | Path | None) -> None:
        self.path = Path(path).expanduser() if path else user_data_path("mafia-hub", appauthor=False)
        self.journal = self.path / "journal.sqlite"
        self.calibration = self.path / "calibration.json"
        self.certificate = self.path / "certificate.pem"
        self.voices = self.path / "voices"
        self.clips = self.path / "clips"
        self._photos = self.path / "photos"
        self._lock = FileLock(self.path / "hub.lock", thread_local=False)

    def claim(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._photos.mkdir(mode=0o700, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout as error:
            raise InUse(f"Another hub is using {self.path}. Stop it, or choose another --data folder.") from error
        except OSError as error:
            fix = "Choose another --data folder."
            raise StorageError(f"Cannot write in {self.path}: {error.strerror}. {fix}") from error

    def release(self) -> None:
        self._lock.release()

    def key(self) -> str:
        """That of the environment, or the one that is kept. One that is missing or damaged is made anew."""
        if given := os.environ.get("MAFIA_HUB_KEY", "").strip():
            if not _can_be_a_key(given):
                raise HubError("MAFIA_HUB_KEY may hold only plain letters, digits and punctuation. Choose another.")
            return given
        file = self.path / "key"
        with suppress(NotText):
            if _is_there(file) and _can_be_a_key(kept := read_text(file).strip()):
                return kept
        key = secrets.token_urlsafe(12)
        write_whole(file, key.encode())
        return key

    def keep_photo(self, jpeg: bytes) -> str | None:
        """The photo's name, or None if there is no room: a throw counts without one."""
        try:
            kept = sorted(file for file in self._photos.iterdir() if PHOTO_NAME.fullmatch(file.name))
            for old in kept[: 1 - KEPT_PHOTOS]:
                old.unlink()
            newest = int(kept[-1].name.partition("-")[0]) if kept else 0
            name = f"{newest + 1:09}-{secrets.token_hex(4)}.jpg"
            (self._photos / name).write_bytes(jpeg)
        except OSError:
            return None
        return name

    def photo(self, name: str) -> bytes | None:
        if PHOTO_NAME.fullmatch(name):
            with suppress(OSError):
                return (self._photos / name).read_bytes()
        return None


def _can_be_a_key(text: str) -> bool:
    return bool(text) and text.isascii() and text.isprintable()


def _is_there(file: Path) -> bool:
    try:
        return file.exists()
    except OSError as error:
        fix = "Run this as the hub's user, or with sudo."
        raise StorageError(f"Cannot read {file}: {error.strerror}. {fix}") from error
