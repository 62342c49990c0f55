"""Read a table script, and play it."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from hub.checking import Strict
from hub.devices.synthesisers import open_renderer
from hub.errors import HubError, unknown
from hub.files import MEGABYTE, read_text
from hub.games.moves import SEAT_HINT
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.language.catalogue import Catalogue
from hub.scripting.recorder import Recorder
from hub.scripting.scripted_table import PRESS_SECONDS, ScriptedTable
from hub.settings import Settings
from hub.table import orders
from vision.capture.clips import Clip
from vision.capture.pictures import open_picture
from vision.errors import VisionError

LONGEST_WAIT = 86_400
CLOCK_STEPS = ("press", "wait", "until")
MOST_BYTES = 8 * MEGABYTE
Seconds = Annotated[float, Field(ge=0, le=LONGEST_WAIT, description=f"Use a number from 0 to {LONGEST_WAIT}.")]
FileName = Annotated[str, Field(pattern=r"^[^\x00-\x1f]*$", description="It is a file's name, in quotes.")]


class _PressStep(Strict):
    """Hold a button at one seat or several, and let go."""

    seat: orders.Seat | list[orders.Seat] = Field(description=SEAT_HINT)
    button: Literal["yes", "no"] = Field(description='Use "yes" or "no".')
    hold: Seconds = 0


class _WaitStep(Strict):
    """Run the clock."""

    seconds: Seconds


class _FileStep(Strict):
    """A photo or a film, relative to the script."""

    file: FileName


STEPS: dict[str, type[Strict]] = {
    "press": _PressStep,
    "wait": _WaitStep,
    "photo": _FileStep,
    "film": _FileStep,
    "until": Strict,
}


def play(
    script: Path, emit: Callable[[Json], None], settings: Settings | None = None, sound: Path | None = None
) -> None:
    """The whole script is checked before any of it is played."""
    steps = {}
    for number, text in enumerate(read_text(script, MOST_BYTES).split("\n"), 1):
        if text.strip():
            with _at(script, number):
                steps[number] = _checked(json.loads(text.strip()))
    settings = settings or Settings()
    catalogue = Catalogue(settings.language)
    with ExitStack() as opened:
        recorder = None
        if sound:
            renderer = opened.enter_context(closing(open_renderer(settings, catalogue)))
            recorder = Recorder(renderer, sound, settings.speaker.volume)
        table = ScriptedTable(emit, catalogue=catalogue, defaults=settings.options, recorder=recorder)
        for number, step in steps.items():
            with _at(script, number):
                do(table, step, script.parent)
    for number in _unseen_films(steps):
        message = '%s, line %d: the film was not shown, since no time passed. Put a "wait" or an "until" after it.'
        logging.warning(message, script, number)


def do(table: ScriptedTable, step: Json, folder: Path = Path()) -> None:
    """Take one checked step. A refusal is part of the trace."""
    try:
        match step["type"]:
            case "press":
                seats = step["seat"] if isinstance(step["seat"], list) else [step["seat"]]
                table.press(seats, step["button"] == "yes", step.get("hold") or PRESS_SECONDS)
            case "wait":
                table.wait(step["seconds"])
            case "until":
                table.until({key: value for key, value in step.items() if key != "type"})
            case "photo":
                _show_photo(table, folder / step["file"])
            case "film":
                table.film(iter(Clip(folder / step["file"]).on_demand()))
            case _:
                table.submit(step)
    except Refused as refusal:
        table.refused(refusal)
    table.wait(0)


def _unseen_films(steps: dict[int, Json]) -> list[int]:
    """The lines of those that the next film replaces, or the script ends with, before the clock has run."""
    unseen: list[int] = []
    latest = None
    for number, step in steps.items():
        if step["type"] == "film":
            unseen.append(number)
            latest = number
        elif step["type"] in CLOCK_STEPS and latest in unseen:
            unseen.pop()
    return unseen


def _show_photo(table: ScriptedTable, file: Path) -> None:
    try:
        picture = open_picture(file)
    except VisionError as error:
        raise HubError(f"{file}: {error}") from error
    table.photo(picture.frame)


def _checked(step: Any) -> Json:
    """Only the shape. Whether an action's values will do is for the table to say, in the trace."""
    if not isinstance(step, dict) or not isinstance(step.get("type"), str):
        raise Malformed('Each line must be a JSON object with a "type", such as {"type": "wait", "seconds": 3}.')
    kind = step["type"]
    if kind in STEPS:
        orders.refuse_slips(step, STEPS[kind].model_fields)
        orders.valid(STEPS[kind], step)
    elif kind not in orders.action_types():
        raise Malformed(unknown("action or step", kind, [*STEPS, *orders.action_types()]))
    return step


@contextmanager
def _at(script: Path, number: int) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise HubError(f"{script}, line {number}: not JSON ({error.msg}). Write one object on each line.") from error
    except (Malformed, HubError, VisionError, RecursionError, ValueError) as error:
        raise HubError(f"{script}, line {number}: {error}") from error
