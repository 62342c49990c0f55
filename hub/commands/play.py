"""`mafia-hub play`: play a table script on a simulated clock."""

import json
from pathlib import Path

import click

from hub.commands.options import CONFIG, checked_settings
from hub.scripting.script import play as play_script


@click.command()
@click.argument("script", type=Path)
@CONFIG
@click.option("--data", metavar="DIR", help="Folder with the installed voice. No game is kept in it.")
@click.option("--sound", metavar="DIR", type=Path, help="Write each line there as a WAV, and time it by its length.")
def play(script: Path, config: Path | None, data: str | None, sound: Path | None) -> None:
    """Play a table script on a simulated clock, and print all that comes out of the hub.

    SCRIPT has one JSON object on each line: an action, or a press, photo, film, wait or until step. The settings
    give the language, the voice and the games' default options. For example:

    \b
      {"type": "start", "game": "dice", "players": ["Ana", "Ben"], "options": {"first_seat": 1}}
      {"type": "throw", "faces": [1, 6, 3, 3, 2]}
      {"type": "wait", "seconds": 20}
    """
    settings = checked_settings(config, {"data": data})
    play_script(script, lambda line: click.echo(json.dumps(line, ensure_ascii=False)), settings, sound)
