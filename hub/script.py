"""Play a table script on a simulated clock, through mock pins and the real table."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from hardware.mock import MockSeats
from hardware.panel import POLL_SECONDS, STEADY_SAMPLES, Panel
from hardware.seats import Seats
from hub import actions
from hub.announcer import Announcer
from hub.errors import HubError
from hub.files import read_text
from hub.games.errors import Malformed, Refused, unknown
from hub.games.game import Json
from hub.journal import Journal
from hub.narration import Narrator
from hub.projector import Projector, Shot
from hub.referee import Referee
from hub.table import Table
from vision.capture.clips import Clip
from vision.capture.pictures import open_picture
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.reading import Sighting
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera

PRESS_SECONDS = 0.1
UNTIL_SECONDS = 3600
LONGEST_WAIT = 86_400
MOST_BYTES = 8 * 2**20
STEPS = {"press": ("seat", "button", "hold?"), "photo": ("file",), "film": ("file",), "wait": ("seconds",), "until": ()}


class ScriptedTable:
    """Everything that comes out of the hub goes to `emit`. Other seats than the mock ones need their own `push`."""

    def __init__(
        self,
        emit: Callable[[Json], None],
        journal: Journal | None = None,
        wiring: tuple[Seats, Callable[[int, bool, bool], None]] | None = None,
    ) -> None:
        self.now = 0.0
        self._emit = emit
        self._shown: Json | None = None
        self._projector: Projector | None = None
        self._lit: dict[int, Any] = {}
        if wiring is None:
            mock = MockSeats()
            wiring = mock, mock.push
        self.seats, self._push = wiring
        self.table = Table(journal or Journal(), Announcer(Narrator(), lambda text: self._out(say=text)))
        self.table.lots = Random(0)  # so that a script always plays the same
        self.table.on_step = self._show_state
        self.referee = Referee(self.table)
        self.panel = Panel(lambda: self.seats, self._edge)
        self.panel.poll(0)
        self._show_state()

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def do(self, step: Json, folder: Path = Path()) -> None:
        """Take one checked step. A refusal is part of the trace."""
        try:
            match step["type"]:
                case "press":
                    self.press(_seats(step), step["button"] == "yes", step.get("hold") or PRESS_SECONDS)
                case "wait":
                    self.wait(step["seconds"])
                case "until":
                    self.until({key: value for key, value in step.items() if key != "type"})
                case "photo":
                    self._photo(folder / step["file"])
                case "film":
                    self.film(iter(_clip(folder / step["file"]).on_demand()))
                case _:
                    self.table.submit(actions.parse(step, scripted=True))
        except Refused as refusal:
            self._out(refused=str(refusal))
        self._tick(self.now)

    def press(self, seats: list[int], yes: bool, seconds: float = PRESS_SECONDS) -> None:
        for down, length in ((True, seconds), (False, PRESS_SECONDS)):
            end = self.now + length
            for seat in seats:
                self._push(seat, yes, down)
            # Only the samples after a change can matter, so the rest are not taken.
            for _ in range(min(STEADY_SAMPLES, int(length / POLL_SECONDS + 1e-6))):
                self.wait(POLL_SECONDS)
                self.panel.poll(self.now)
                self._tick(self.now)
            self.wait(max(0, end - self.now))
            self.panel.poll(self.now)

    def film(self, shots: Iterator[Shot]) -> None:
        """The camera starts to see these frames, in place of any others."""
        camera = TrayCamera(self._reader, Calibration())
        self._projector = Projector(shots, self.now, camera, self.referee.throws)
        self.referee.throws.look_now = self._projector.read_now

    def wait(self, seconds: float) -> None:
        self._run(round(self.now + seconds, 6), lambda: False)

    def until(self, wanted: Json) -> None:
        def met() -> bool:
            return all(key in self.table.state and self.table.state[key] == value for key, value in wanted.items())

        if not self._run(self.now + UNTIL_SECONDS, met):
            now = {key: self.table.state.get(key) for key in ("phase", "paused", *wanted)}
            raise HubError(f"the state did not become {json.dumps(wanted)} within an hour. It is {json.dumps(now)}.")

    def _run(self, end: float, met: Callable[[], bool]) -> bool:
        while not met():
            events = (self.referee.next_event, self._projector.next_event if self._projector else None)
            event = min((time for time in events if time is not None), default=None)
            if event is None or event > end:
                self._tick(end)
                return met()
            self._tick(max(event, self.now))
        return True

    def _tick(self, now: float) -> None:
        self.now = now
        self.referee.advance(now)
        if self._projector:
            self._projector.advance(now)
        lit = self.referee.lights()
        if lit != self._lit:
            for seat in sorted(lit.keys() | self._lit.keys()):
                if lit.get(seat) != self._lit.get(seat):
                    self._out(seat=seat, light=lit.get(seat, "off"))
            self.panel.wanted = self._lit = lit
            self.panel.light(now)

    def _edge(self, seat: int, yes: bool, down: bool) -> None:
        self.referee.gestures.edge(seat, yes, down, self.now)

    def _photo(self, file: Path) -> None:
        try:
            reading = self._reader.read(open_picture(file).frame)
        except VisionError as error:
            raise HubError(f"{file}: {error}") from error
        if self.table.due is None:
            raise Refused("No throw is due.")
        self.referee.throws.sighted(Sighting(self.table.turns, reading))

    def _show_state(self) -> None:
        if self.table.state != self._shown:
            self._shown = self.table.state
            self._out(state=self._shown)

    def _out(self, **what: Any) -> None:
        self._emit({"t": round(self.now, 3), **what})


def _clip(file: Path) -> Clip:
    try:
        return Clip(file)
    except VisionError as error:
        raise HubError(str(error)) from error


def _seats(step: Json) -> list[int]:
    return [actions.seat_number(seat) for seat in (step["seat"] if isinstance(step["seat"], list) else [step["seat"]])]


def _check(step: Any) -> None:
    """Only the shape. Whether an action's values will do is for the table to say, in the trace."""
    if not isinstance(step, dict) or not isinstance(step.get("type"), str):
        raise Malformed('Each line must be a JSON object with a "type", such as {"type": "wait", "seconds": 3}.')
    if step["type"] in actions.SHAPES:
        return
    if step["type"] not in STEPS:
        raise Malformed(unknown("action or step", step["type"], [*STEPS, *actions.SHAPES]))
    actions.require(step, STEPS[step["type"]])
    if step["type"] == "press":
        _seats(step)
        if step["button"] not in ("yes", "no"):
            raise Malformed(f'"button" must be "yes" or "no", not {actions.shown(step["button"])}.')
    if step["type"] in ("photo", "film") and not (isinstance(step["file"], str) and step["file"].isprintable()):
        raise Malformed('"file" must be a file\'s name in quotes.')
    for key in {"press": ["hold"], "wait": ["seconds"]}.get(step["type"], []):
        if type(seconds := step.get(key, 0)) not in (int, float) or not 0 <= seconds <= LONGEST_WAIT:
            raise Malformed(f'"{key}" must be a number from 0 to {LONGEST_WAIT}, not {actions.shown(seconds)}.')


@contextmanager
def _at(script: Path, number: int) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise HubError(f"{script}, line {number}: not JSON ({error.msg}). Write one object on each line.") from error
    except (Malformed, HubError, RecursionError, ValueError) as error:
        raise HubError(f"{script}, line {number}: {error}") from error


def play(script: Path, emit: Callable[[Json], None]) -> None:
    """The whole script is checked before any of it is played."""
    steps = []
    for number, text in enumerate(read_text(script, MOST_BYTES).split("\n"), 1):
        if text.strip():
            with _at(script, number):
                steps.append((number, json.loads(text.strip())))
                _check(steps[-1][1])
    table = ScriptedTable(emit)
    for number, step in steps:
        with _at(script, number):
            table.do(step, script.parent)
