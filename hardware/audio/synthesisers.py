"""Turn text into a WAV file, by Piper or by espeak-ng. Each runs as a process of its own, fed on standard input."""

import json
import logging
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from hardware.errors import HardwareError

RENDER_SECONDS = 30.0  # with time for a Pi to load a model
PHONEMES_SECONDS = 2.0


class Synthesiser(Protocol):
    """One thread renders. Any may interrupt."""

    name: str  # it changes whenever the sound would

    def render(self, text: str) -> bytes | None:
        """None if it was interrupted."""

    def interrupt(self) -> None: ...
    def close(self) -> None: ...


def _plain(text: str) -> str:
    """Both programs read [[...]] as phonemes, which a player's name must not be."""
    return re.sub(r"[\[\]\x00-\x1f]", " ", text)


@lru_cache(maxsize=1000)
def phonemes(text: str, language: str) -> str:
    """As espeak-ng would say it, and so Piper too. Empty if espeak-ng is not there to ask."""
    command = ["espeak-ng", "-q", "--ipa", "-v", language, "--stdin"]
    try:
        told = subprocess.run(command, input=_plain(text).encode(), capture_output=True, timeout=PHONEMES_SECONDS)
    except (OSError, subprocess.SubprocessError):
        return ""
    return told.stdout.decode(errors="replace").strip()


def has_piper() -> bool:
    return find_spec("piper") is not None


class Espeak:
    """The plain voice, for where no neural one is installed. The program is run once for each clip."""

    def __init__(self, voice: str, words_a_minute: int) -> None:
        self.name = f"espeak-ng {voice} {words_a_minute}"
        self._command = ["espeak-ng", "-v", voice, "-s", str(words_a_minute), "--stdin", "-w"]
        self._process: subprocess.Popen[bytes] | None = None
        self._is_interrupted = False

    def render(self, text: str) -> bytes | None:
        self._is_interrupted = False
        try:
            with TemporaryDirectory(prefix="mafia-hub-") as folder:
                clip = Path(folder, "clip.wav")
                self._run(_plain(text), clip)
                return None if self._is_interrupted else clip.read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise HardwareError("espeak-ng failed. Check speaker.voice against 'espeak-ng --voices'.") from error

    def _run(self, text: str, clip: Path) -> None:
        quiet = subprocess.DEVNULL
        try:
            self._process = subprocess.Popen([*self._command, clip], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
        except OSError as error:
            raise HardwareError("espeak-ng is missing. Install it: sudo apt install espeak-ng") from error
        with self._process as process:
            try:
                process.communicate(f"{text}\n".encode(), RENDER_SECONDS)
            finally:
                process.kill()

    def interrupt(self) -> None:
        self._is_interrupted = True
        self.close()

    def close(self) -> None:
        if self._process:
            self._process.kill()


class Piper:
    """The neural synthesiser, in a process of its own.

    Kept running, since loading a voice takes seconds. If it dies, the next line starts it again.
    """

    def __init__(self, model: Path) -> None:
        self.name = f"Piper {model.stem}"
        self.process: subprocess.Popen[bytes] | None = None
        self._model = model
        self._writing = threading.Lock()

    def render(self, text: str) -> bytes | None:
        process = self.process = self.process or self._start()
        assert process.stdout is not None
        overdue = threading.Timer(RENDER_SECONDS, process.kill)
        overdue.daemon = True
        overdue.start()
        self._send(_plain(text))
        header = process.stdout.read(4)
        wav = process.stdout.read(int.from_bytes(header))
        overdue.cancel()
        if len(header) < 4 or len(wav) < int.from_bytes(header):
            self.close()
            raise HardwareError(f"Piper cannot speak with {self._model}. Run 'mafia-hub voice install' again.")
        return wav or None

    def interrupt(self) -> None:
        self._send(None)

    def close(self) -> None:
        process = self.process
        self.process = None
        if process:
            process.kill()
            process.wait()

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", str(Path(__file__).with_name("piper_process.py")), str(self._model)]
        env = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}  # or onnxruntime would report to its makers
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env)

    def _send(self, request: str | None) -> None:
        process = self.process
        if process and process.stdin:
            with self._writing, suppress(OSError):  # a dead process is found when its answer is read
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()


class WithFallback:
    """A neural voice that fails twice running gives way to the plain one, and `fault` says why."""

    def __init__(self, neural: Synthesiser, plain: Synthesiser) -> None:
        self.name = neural.name
        self.fault: str | None = None
        self.current = neural
        self._plain = plain

    def render(self, text: str) -> bytes | None:
        with suppress(HardwareError):
            return self.current.render(text)
        try:
            return self.current.render(text)
        except HardwareError as error:
            if self.current is self._plain:
                raise
            logging.warning("%s Until then espeak-ng speaks.", error)
            self.fault = str(error)
        self.current = self._plain
        self.name = self._plain.name
        return self.current.render(text)

    def interrupt(self) -> None:
        self.current.interrupt()

    def close(self) -> None:
        closing = self.current
        self.current = self._plain  # or a render under way would start it again
        closing.close()
