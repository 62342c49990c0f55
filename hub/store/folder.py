"""The data folder: its lock, its files' names and kept photos."""

import errno
import os
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from hub.errors import HubError, StorageError

DISK_FAULTS = (errno.ENOSPC, errno.EROFS, errno.EDQUOT)
KEPT_PHOTOS = 100
PHOTO_NAME = re.compile(r"\d{9}-[0-9a-f]{8}\.jpg")


class InUse(HubError):
    """A running hub holds the folder."""


class Folder:
    """The data folder. With no path, it is the user's own data folder. One hub at a time may claim it."""

    def __init__(self, path: str | Path | None) -> None:
        self.path = Path(path).expanduser() if path else user_data_path("mafia-hub", appauthor=False)
        self.journal = self.path / "journal.sqlite"
        self.key = self.path / "key"
        self.calibration = self.path / "calibration.json"
        self.certificate = self.path / "certificate.pem"
        self.voices = self.path / "voices"
        self.clips = self.path / "clips"
        self._photos = self.path / "photos"
        self._lock = FileLock(self.path / "hub.lock", thread_local=False)
        self._held: int | None = None  # the folder itself, open and locked

    def claim(self) -> None:
        """Before the journal is read. A full or read-only disk is no reason to refuse: `check_room` tells of that."""
        try:
            self._lock_it()
        except OSError as error:
            if error.errno not in DISK_FAULTS and not os.path.isdir(self.path):
                fix = "Choose another --data folder."
                raise StorageError(f"Cannot write in {self.path}: {error.strerror}. {fix}") from error

    def confirm_claim(self) -> None:
        """Before each write. The folder may have been impossible to make at first, or been removed since."""
        try:
            if self._is_held():
                return
            if any(self.path.glob("journal*")):
                raise InUse(f"Another hub has used {self.path} since this one started. Start this one again.")
            self.close()
            self._lock_it()
        except InUse as error:
            raise StorageError(str(error)) from error
        except OSError as error:
            raise self._cannot_save(error) from error

    def close(self) -> None:
        self._lock.release(force=True)
        if self._held is not None:
            os.close(self._held)
            self._held = None

    def _lock_it(self) -> None:
        """A lock file can be deleted, and cannot be made on a read-only disk, so the folder is locked as well."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            if sys.platform != "win32":  # where an open file cannot be deleted
                self._held = _locked(self.path)
            self._lock.acquire(timeout=0)
        except (Timeout, BlockingIOError) as error:
            self.close()
            raise InUse(f"Another hub is using {self.path}. Stop it, or choose another --data folder.") from error

    def _is_held(self) -> bool:
        if self._held is None:
            return self._lock.is_locked
        return self.path.exists() and os.path.samestat(os.fstat(self._held), self.path.stat())

    def _cannot_save(self, error: OSError) -> StorageError:
        fix = "Free some space on the disk, or make it writable."
        return StorageError(f"No game can be saved in {self.path}: {error.strerror}. {fix}")

    def check_room(self) -> None:
        """Raises StorageError if nothing can be saved."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryFile(dir=self.path, buffering=0) as probe:
                probe.write(b"room")
        except OSError as error:
            raise self._cannot_save(error) from error

    def keep_photo(self, jpeg: bytes) -> str | None:
        """The photo's name, or None if there is no room: a throw counts without one."""
        try:
            self._photos.mkdir(mode=0o700, exist_ok=True)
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


def _locked(folder: Path) -> int:
    """Its descriptor. Raises BlockingIOError if another process holds it."""
    import fcntl  # Windows has none

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor
