"""Keep what the hub has learnt about its tray. It is learnt again if it is lost."""

import json
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, model_validator

from hub.errors import HubError
from hub.files import aside, read_text, write_whole
from hub.games.lines import Line, line
from vision.tray.calibration import SCENE, Calibration

FORMAT = 1
Share = Annotated[float, Field(ge=0, le=1)]
Sine = Annotated[float, Field(ge=-2, le=2)]  # an estimate of one, which can overshoot


class _Stored(BaseModel):
    """The file, in format 1."""

    die_share: float | None = Field(None, ge=0, lt=1)
    area: tuple[Share, Share, Share, Share] | None = None
    scene: str | None = Field(None, pattern=f"^[0-9a-fA-F]{{{2 * SCENE[0] * SCENE[1]}}}$")
    lean: tuple[Sine, Sine] | None = None

    @model_validator(mode="after")
    def _encloses_something(self) -> Self:
        left, top, right, bottom = self.area or (0, 0, 1, 1)
        if left >= right or top >= bottom:
            raise ValueError("the area is empty")
        return self


class CalibrationFile:
    """The stored calibration.

    `notice` says why the file could not be used. One from a newer release is never overwritten.
    """

    def __init__(self, path: Path) -> None:
        self.calibration = Calibration()
        self.notice: Line | None = None
        self._path = path
        self._is_from_newer_release = False
        if path.exists():
            self._read()

    def keep(self, calibration: Calibration) -> None:
        if calibration == self.calibration:
            return
        self.calibration = calibration
        if not self._is_from_newer_release:
            stored = {"format": FORMAT} | asdict(calibration) | {"check": _check_of(calibration)}
            write_whole(self._path, json.dumps(stored).encode())

    def _read(self) -> None:
        try:
            stored = json.loads(read_text(self._path))
            if stored["format"] > FORMAT:
                self._is_from_newer_release = True
                self.notice = line("notice.calibration_newer", kept=self._path.name)
            else:
                self.calibration = _checked(stored)
        except (HubError, ValueError, KeyError, TypeError, RecursionError):
            kept = self._path
            with suppress(OSError):  # on a read-only disk it stays where it is
                kept = self._path.rename(aside(self._path))
            self.notice = line("notice.calibration_damaged", kept=kept.name)


def _checked(stored: dict[str, Any]) -> Calibration:
    """The first release stored no check."""
    calibration = Calibration(**dict(_Stored.model_validate(stored)))
    if stored.get("check") not in (None, _check_of(calibration)):
        raise ValueError("a figure has changed")
    return calibration


def _check_of(calibration: Calibration) -> int:
    figures = [calibration.die_share, *(calibration.area or ()), *(calibration.lean or ())]
    return zlib.crc32(repr([float(figure) for figure in figures if figure]).encode())
