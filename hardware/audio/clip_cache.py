"""Keep rendered sentences: the latest in memory, and more on disk, under a cap."""

import hashlib
import os
import wave
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

from hardware.audio.sounds import SoundClip

IN_MEMORY = 40
MOST_BYTES = 100 * 2**20


class ClipCache:
    """A cache of rendered sentences. A disk that is full, read-only or damaged costs only the time to render again."""

    def __init__(self, folder: Path | None, most_bytes: int = MOST_BYTES) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._latest: OrderedDict[str, SoundClip] = OrderedDict()
        self._sizes: dict[Path, int] = {}  # oldest first
        if folder:
            with suppress(OSError):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._sizes = {file: file.stat().st_size for file in sorted(folder.iterdir(), key=os.path.getmtime)}

    def get(self, key: str) -> SoundClip | None:
        if key in self._latest:
            return self._latest[key]
        if file := self._file(key):
            with suppress(OSError, EOFError, wave.Error):
                return SoundClip.of_wav(file.read_bytes())
        return None

    def put(self, key: str, wav: bytes) -> None:
        self._latest[key] = SoundClip.of_wav(wav)
        if len(self._latest) > IN_MEMORY:
            self._latest.popitem(last=False)
        if file := self._file(key):
            self._sizes.pop(file, None)
            self._sizes[file] = len(wav)
            with suppress(OSError):
                self._make_room()
                file.write_bytes(wav)

    def _make_room(self) -> None:
        while sum(self._sizes.values()) > self._most_bytes:
            oldest = next(iter(self._sizes))
            del self._sizes[oldest]
            oldest.unlink(missing_ok=True)

    def _file(self, key: str) -> Path | None:
        return self._folder and self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.wav"
