"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hub.settings import load

PORT = click.option("--port", type=click.IntRange(0, 65535), help="Port of the page.  [default: 8080]")
HOST = click.option("--host", help="Address to listen on.  [default: every one]")
SETTINGS = (
    HOST,
    PORT,
    click.option("--data", metavar="DIR", help="Folder for saved games.  [default: your user's data folder]"),
    click.option("--config", metavar="FILE", type=Path, help="Settings, in TOML. These options override them."),
    click.option("--camera", metavar="SRC", help="auto, pi, a device's number or path, a video file, or none."),
    click.option("--seats", type=click.Choice(["direct", "expander", "mock", "none"]), help="[default: direct]"),
    click.option("--speaker", type=click.Choice(["auto", "none"]), help="[default: auto]"),
)
KEYS = {
    "host": "web.host",
    "port": "web.port",
    "data": "data",
    "camera": "camera.source",
    "seats": "seats.kind",
    "speaker": "speaker.kind",
}


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `serve`'s options, and hand it the settings that they lead to."""

    @wraps(command)
    def run(config: Path | None, **options: Any) -> None:
        settings = load(config, {key: options.pop(name) for name, key in KEYS.items()})
        command(settings, **options)

    decorated: Callable[..., None] = run
    for option in reversed(SETTINGS):
        decorated = option(decorated)
    return decorated
