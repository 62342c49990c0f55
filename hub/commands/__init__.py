"""The `mafia-hub` command."""

import io
import logging
import os
import sys
from importlib import import_module

import click

from hardware.errors import HardwareError
from hub.errors import HubError
from vision.errors import VisionError

COMMANDS = ("demo", "serve", "read", "watch", "play", "voice", "backup", "restore", "doctor", "address", "lights-out")
MODULES = {"demo": "serve", "restore": "backup"}  # any other has one of its own name


class Commands(click.Group):
    """Loads a command only when it is run, and shows our errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.replace("-", "_")
        return getattr(import_module(f"hub.commands.{MODULES.get(name, name)}"), name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (HubError, VisionError, HardwareError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mafia-hub")
def cli() -> None:
    """Referee a real table: Mafia Dice by camera, and the Mafia party game by buttons, lights and a voice.

    New here? Run `mafia-hub demo`.
    """


def main() -> None:
    # The pictures are small: more threads would only cost processor time and memory.
    for name, value in (("OPENBLAS_NUM_THREADS", "1"), ("OPENCV_FOR_THREADS_NUM", "1"), ("OPENCV_LOG_LEVEL", "SILENT")):
        os.environ.setdefault(name, value)
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # its messages quote a stream's address, password and all
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    cli(prog_name="mafia-hub")
