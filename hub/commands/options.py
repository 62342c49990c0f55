"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hardware.seats.registry import NO_SEATS, SEAT_KINDS
from hub.errors import HubError, unknown
from hub.games.refusals import Malformed
from hub.language.catalogue import languages
from hub.settings import Settings, load
from hub.table.orders import check_options, game_called

PORT = click.option("--port", type=click.IntRange(0, 65535), help="Port of the page.  [default: 8080]")
HOST = click.option("--host", help="Address to listen on.  [default: every one]")
CONFIG = click.option("--config", metavar="FILE", type=Path, help="Settings, in TOML. Other options override them.")
DATA = click.option("--data", metavar="DIR", help="Folder for games and the voice.  [default: your user's data folder]")
SETTINGS = (
    HOST,
    PORT,
    DATA,
    CONFIG,
    click.option(
        "--camera",
        metavar="SRC",
        help="auto, pi, a device's number or path, a stream's address, phone, none, or a video for the next game.",
    ),
    click.option("--seats", type=click.Choice([*SEAT_KINDS, NO_SEATS]), help="[default: direct]"),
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


def checked_settings(config: Path | None, overrides: dict[str, Any] | None = None) -> Settings:
    """With the language and the games' options held against those that there are."""
    settings = load(config, overrides)
    if settings.language not in languages():
        raise HubError(f"{config}: language: {unknown('language', settings.language, languages())}")
    for name, options in settings.options.items():
        try:
            check_options(game_called(name), options)
        except Malformed as error:
            raise HubError(f"{config}: options.{name}: {error}") from error
    return settings


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `serve`'s options, and hand it the settings that they lead to."""

    @wraps(command)
    def run(config: Path | None, **options: Any) -> None:
        settings = checked_settings(config, {key: options.pop(name) for name, key in KEYS.items()})
        command(settings, **options)

    decorated: Callable[..., None] = run
    for option in reversed(SETTINGS):
        decorated = option(decorated)
    return decorated
