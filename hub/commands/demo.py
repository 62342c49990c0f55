"""`mafia-hub demo`."""

import os
import sys
import webbrowser

import click

from hub.commands.options import HOST, PORT
from hub.commands.serve import run_hub
from hub.devices.address import EVERYWHERE, THIS_MACHINE, Address
from hub.devices.camera import RENDERED
from hub.devices.synthesisers import installed_model
from hub.language.catalogue import Catalogue
from hub.settings import load
from hub.store.folder import Folder


def _open_page(address: Address, key: str) -> None:
    host = THIS_MACHINE if address.host in EVERYWHERE else address.host
    link = Address(host, address.port).link(key)
    if sys.stdout.isatty() or not os.environ.get("MAFIA_HUB_KEY"):
        click.echo(f"On this computer, open {link}")
    # With no screen, a text browser would take over the terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if sys.stdout.isatty() and has_screen:
        webbrowser.open(link)


def _usual_voice() -> str | None:
    """The one in the user's own data folder."""
    model = installed_model(Folder(None), Catalogue())
    return str(model) if model else None


@click.command()
@PORT
@HOST
@click.option("--data", metavar="DIR", help="Folder for saved games.  [default: your user's data folder]")
@click.option("--speaker", type=click.Choice(["auto", "none"]), default="none", help="With none, a browser speaks.")
def demo(port: int | None, host: str | None, data: str | None, speaker: str) -> None:
    """Play in a browser, with no hardware.

    The table has computer players, and a rendered tray whose dice go through the real reader. Guests on the same
    network can sit down with their phones. Games between people with real dice are kept.
    """
    chosen = {"web.port": port, "web.host": host, "speaker.kind": speaker, "seats.kind": "none"}
    if installed_model(Folder(data), Catalogue()) is None:
        chosen["speaker.piper_model"] = _usual_voice()
    run_hub(load(None, chosen | {"data": data, "camera.source": RENDERED}), _open_page)
