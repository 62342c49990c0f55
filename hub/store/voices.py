"""The neural voice in the data folder: where it lies, and downloading it."""

import http.client
import os
import shutil
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from hub.errors import HubError
from hub.files import sha256_of

MODEL_HUB = "https://huggingface.co"  # unless HF_ENDPOINT names a mirror
REPOSITORY = "rhasspy/piper-voices"
REVISION = "v1.0.0"
PATIENCE_SECONDS = 60
MOST_BYTES = 300 * 2**20
CHUNK_BYTES = 2**18


@dataclass(frozen=True)
class NeuralVoice:
    """One of Piper's: its model's path in the repository, and the SHA-256 of the model and of its settings."""

    path: str
    model_digest: str
    settings_digest: str
    terms: str = ""  # to be shown before it is downloaded

    def model_in(self, voices: Path) -> Path:
        """Each voice has a folder of its own, which appears whole or not at all."""
        name = Path(self.path)
        return voices / name.stem / name.name

    def is_whole_in(self, voices: Path) -> bool:
        folder = self.model_in(voices).parent
        digests = {folder / Path(path).name: digest for path, digest in self._files.items()}
        return all(file.is_file() and sha256_of(file) == digest for file, digest in digests.items())

    def download(self, voices: Path) -> None:
        folder = self.model_in(voices).parent
        try:
            voices.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise HubError(f"Cannot write in {voices}: {error.strerror}. Choose another --data folder.") from error
        try:
            for leftover in voices.glob(".download-*"):  # of one that was killed
                shutil.rmtree(leftover)
            with TemporaryDirectory(prefix=".download-", dir=voices) as scratch:
                draft = Path(scratch, folder.name)
                draft.mkdir()
                for path, digest in self._files.items():
                    _fetch(path, draft / Path(path).name, digest)
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
        except (OSError, http.client.HTTPException) as error:
            fix = f"Check the internet, and that there is room in {voices}; then try again."
            raise HubError(f"The voice could not be downloaded ({error}). {fix}") from error

    @property
    def _files(self) -> dict[str, str]:
        return {f"{self.path}.json": self.settings_digest, self.path: self.model_digest}


def _ask_for(path: str) -> Any:
    """A mirror may keep only the main branch. The digest holds whatever comes from there to the same bytes."""
    files = f"{os.environ.get('HF_ENDPOINT', MODEL_HUB).rstrip('/')}/{REPOSITORY}/resolve"
    try:
        return urllib.request.urlopen(f"{files}/{REVISION}/{path}", timeout=PATIENCE_SECONDS)
    except urllib.error.HTTPError as error:
        error.close()
        return urllib.request.urlopen(f"{files}/main/{path}", timeout=PATIENCE_SECONDS)


def _fetch(path: str, file: Path, digest: str) -> None:
    with _ask_for(path) as reply, file.open("wb") as out:
        with tqdm(desc=file.name, total=reply.length, unit="B", unit_scale=True, mininterval=0.5) as progress:
            while out.tell() < MOST_BYTES and (chunk := reply.read(CHUNK_BYTES)):
                progress.update(out.write(chunk))
        out.flush()
        os.fsync(out.fileno())
    if sha256_of(file) != digest:
        raise HubError(f"{file.name} arrived damaged, so nothing was installed. Try again.")
