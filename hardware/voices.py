"""Turn text into a WAV file, by espeak-ng or by Piper. Each runs as a process of its own, fed on standard input."""

import os
import re
import select
import subprocess
import time
from pathlib import Path
from typing import Protocol

from hardware.seats import HardwareError

RENDER_SECONDS = 10.0


class Synthesiser(Protocol):
    def render(self, text: str, file: Path) -> None: ...
    def close(self) -> None: ...


def _plain(text: str) -> bytes:
    """Both programs read [[...]] as phonemes, which a player's name must not be."""
    return re.sub(r"[\[\]\x00-\x1f]", " ", text).encode() + b"\n"


class Espeak:
    def __init__(self, voice: str, words_a_minute: int) -> None:
        self._command = ["espeak-ng", "-v", voice, "-s", str(words_a_minute), "--stdin", "-w"]

    def render(self, text: str, file: Path) -> None:
        try:
            command = [*self._command, str(file)]
            subprocess.run(command, input=_plain(text), capture_output=True, timeout=RENDER_SECONDS, check=True)
        except OSError as error:
            raise HardwareError("espeak-ng is missing. Install it: sudo apt install espeak-ng") from error
        except subprocess.SubprocessError as error:
            raise HardwareError("espeak-ng failed. Check speaker.voice against 'espeak-ng --voices'.") from error

    def close(self) -> None:
        """Nothing stays running."""


class Piper:
    """Kept running, since loading a voice takes seconds."""

    def __init__(self, program: str, model: Path) -> None:
        self._command = [program, "--model", str(model), "--output-dir"]
        self._process: subprocess.Popen[bytes] | None = None

    def render(self, text: str, file: Path) -> None:
        try:
            patience = RENDER_SECONDS if self._process else 3 * RENDER_SECONDS
            self._process = self._process or subprocess.Popen(
                [*self._command, str(file.parent)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                bufsize=0,
            )
            assert self._process.stdin and self._process.stderr
            self._process.stdin.write(_plain(text))
            _written(self._process.stderr.fileno(), time.monotonic() + patience).replace(file)
        except OSError as error:
            self.close()
            raise HardwareError(
                f"Piper did not speak ({error}). Check speaker.piper_program and speaker.piper_model."
            ) from error

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with process:
                process.kill()


def _written(log: int, deadline: float) -> Path:
    heard = b""
    while not (found := re.search(rb"Wrote (.+\.wav)\n", heard)):
        if not select.select([log], [], [], max(0, deadline - time.monotonic()))[0]:
            raise TimeoutError("it took too long")
        if not (more := os.read(log, 4096)):
            raise OSError("it stopped")
        heard += more
    return Path(os.fsdecode(found[1]))
