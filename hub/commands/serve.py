"""`mafia-hub serve`."""

import errno
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

import click

from hub.commands.address import qr_code
from hub.commands.options import with_settings
from hub.errors import HubError
from hub.language.catalogue import Catalogue
from hub.live.inbox import Inbox
from hub.live.network import Address
from hub.live.station import Station
from hub.live.studios import how_to_do_better, neural_synthesiser
from hub.settings import Settings
from web.app import create_app
from web.feed import Feed
from web.server import listen, server_for


def run_hub(settings: Settings, on_ready: Callable[[Address, str], None] | None = None) -> None:
    """`on_ready` is given the hub's address and the table key."""
    with _listener(settings.web.host, settings.web.port) as listener:
        address = Address(settings.web.host, listener.getsockname()[1])
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, partial(_leave, None))
        catalogue = Catalogue(settings.language)
        with closing(Station(settings, address, catalogue, Inbox())) as station:
            for stop in (signal.SIGTERM, signal.SIGINT):
                signal.signal(stop, partial(_leave, station.api.feed))
            server = server_for(create_app(station.api), listener)
            _welcome(address, station.key)
            if neural_synthesiser(settings, catalogue) is None:
                click.echo(how_to_do_better())
            if on_ready:
                on_ready(address, station.key)
            server.run()


def _listener(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HubError(f"Port {port} is in use. Stop what is using it, or choose another --port.") from error
        raise HubError(f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port.") from error


def _leave(feed: Feed | None, *_: object) -> None:
    """Unwind, so that the lights are put out. The server waits for its streams, so they end first."""
    if feed:
        feed.close()
    sys.exit(0)


def _welcome(address: Address, key: str) -> None:
    click.echo(f"Mafia Hub is ready at {address.link()}")
    is_a_service = "JOURNAL_STREAM" in os.environ and "INVOCATION_ID" in os.environ and not sys.stdout.isatty()
    if is_a_service:
        click.echo("For the QR code, which is kept out of the system's log, run: sudo mafia-hub address")
        return
    click.echo(f"Scan this to run the table from a phone:\n{qr_code(address.link(key))}")
    if sys.stdout.isatty():
        click.echo(f"Or open {address.link(key)}")


@click.command()
@with_settings
def serve(settings: Settings) -> None:
    """Run the hub, and print its address and QR code.

    A game that was under way goes on where it stopped. MAFIA_HUB_KEY sets the table key.
    """
    run_hub(settings)
