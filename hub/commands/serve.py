"""`mafia-hub serve`."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing

import click

from hub.api.access import Keys
from hub.commands.address import qr_code
from hub.commands.options import with_settings
from hub.devices.address import Address
from hub.devices.camera import PHONE
from hub.devices.synthesisers import how_to_do_better, neural_synthesiser
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.runtime.serving import ServedApp
from hub.settings import Settings
from web.hub import Rank


def run_hub(settings: Settings, on_ready: Callable[[Address, str], None] | None = None) -> None:
    """`on_ready` is given the hub's address and the table key."""
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))  # it unwinds, so that the lights are put out
    catalogue = Catalogue(settings.language)
    with closing(ServedApp(settings, catalogue, Inbox())) as hub:
        gc.freeze()  # or reading many past games would have the collector go through every module, again and again
        keys = hub.app.keys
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
