"""`mafia-hub doctor`."""

import json
from contextlib import closing

import click

from hardware.errors import HardwareError
from hardware.seats.walk import walk as walk_round
from hub.commands.checkup import CHECKS
from hub.commands.options import with_settings
from hub.errors import HubError
from hub.settings import Settings
from vision.errors import VisionError


def _walk(settings: Settings) -> str:
    if not settings.seats.are_wired:
        raise HubError(
            "There are no wires to walk. Use --seats direct or --seats expander. USB seats have the hood check."
        )
    with closing(settings.seats.open()) as seats:
        faults = walk_round(seats, lambda words: click.echo(words, err=True))
    if faults:
        raise HardwareError(" ".join(faults))
    return f"every button and light of {seats.count} seats is right"


@click.command()
@with_settings
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each check.")
@click.option("--walk", is_flag=True, help="Light each seat in turn and ask for each button, to find wrong wires.")
def doctor(settings: Settings, as_json: bool, walk: bool) -> None:
    """Check the camera, seats, speaker, voice, storage and network, and say how to fix each.

    Stop the hub first. Exits with 1 if any check fails.
    """
    healthy = True
    for name, check in ({"walk": _walk} if walk else CHECKS).items():
        try:
            detail = check(settings)
            ok = True
        except (HubError, HardwareError, VisionError) as error:
            detail = str(error)
            ok = False
        healthy &= ok
        report = {"check": name, "ok": ok, "detail": detail}
        click.echo(json.dumps(report) if as_json else f"{'ok  ' if ok else 'FAIL'}  {name:8} {detail}")
    if not healthy:
        raise SystemExit(1)
