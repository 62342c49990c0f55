"""`mafia-hub serve`, and `mafia-hub demo`, which is the same with no hardware."""

import gc
import os
import signal
import sys
import webbrowser
from collections.abc import Callable
from contextlib import closing

import click

from hub.api.access import Keys
from hub.commands.address import qr_code
from hub.commands.options import HOST, PORT, with_settings
from hub.devices.address import EVERYWHERE, THIS_MACHINE, Address
from hub.devices.camera import PHONE, RENDERED
from hub.devices.synthesisers import how_to_do_better, installed_model, neural_synthesiser
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.runtime.app import App
from hub.settings import Settings, load
from hub.store.folder import Folder
from web.hub import Rank


def run_hub(settings: Settings, on_ready: Callable[[Address, str], None] | None = None) -> None:
    """`on_ready` is given the hub's address and the table key."""
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))  # it unwinds, so that the lights are put out
    catalogue = Catalogue(settings.language)
    with closing(App(settings, catalogue, Inbox())) as hub:
        gc.freeze()  # or reading many past games would have the collector go through every module, again and again
        keys = hub.keys
        _welcome(hub.address, keys, wants_a_phone=settings.camera.source == PHONE)
        if neural_synthesiser(settings, catalogue) is None:
            click.echo(how_to_do_better())
        if on_ready:
            on_ready(hub.address, keys.of(Rank.HOST))
        hub.server.wait()


def _welcome(address: Address, keys: Keys, *, wants_a_phone: bool) -> None:
    key = keys.of(Rank.HOST)
    click.echo(f"Mafia Hub is ready at {address.link()}")
    is_a_service = "JOURNAL_STREAM" in os.environ and "INVOCATION_ID" in os.environ and not sys.stdout.isatty()
    if is_a_service:
        click.echo("For the QR code, which is kept out of the system's log, run: sudo mafia-hub address")
        return
    click.echo(f"Scan this to run the table from a phone:\n{qr_code(address.link(key))}")
    if sys.stdout.isatty():
        click.echo(f"Or open {address.link(key)}")
    if wants_a_phone:
        camera_key = keys.of(Rank.CAMERA)
        click.echo(f"Scan this with the phone that is to be the camera:\n{qr_code(address.camera_link(camera_key))}")
        click.echo(f"Or open {address.secure_camera_link(camera_key)}")


@click.command()
@with_settings
def serve(settings: Settings) -> None:
    """Run the hub, and print its address and QR code.

    A game that was under way goes on where it stopped. MAFIA_HUB_KEY sets the table key.
    """
    run_hub(settings)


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
