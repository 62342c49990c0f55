"""`mafia-hub serve`."""

import errno
import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

import click

from hub.commands.address import qr_code
from hub.commands.options import with_settings
from hub.desk import Desk
from hub.errors import HubError
from hub.folder import Folder
from hub.settings import Settings
from hub.station import Station
from web.app import create_app
from web.server import listen, server_for


def run_hub(settings: Settings, on_ready: Callable[[Station], None] = lambda station: None) -> None:
    host, port = settings.web.host, settings.web.port
    try:
        listener = listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HubError(f"Port {port} is in use. Stop what is using it, or choose another --port.") from error
        raise HubError(f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port.") from error
    with listener, closing(Station(settings, Folder(settings.data))) as station:
        station.port = listener.getsockname()[1]
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, partial(_leave, station))
        server = server_for(create_app(Desk(station)), listener)
        station.runner.watchdog.notify("READY=1")
        station.start()
        _welcome(station)
        on_ready(station)
        server.run()


def _leave(station: Station, *_: object) -> None:
    """Unwind, so that the lights are put out. The server waits for its streams, so they end first."""
    station.feed.close()
    sys.exit(0)


def _welcome(station: Station) -> None:
    click.echo(f"Mafia Hub is ready at {station.address()}")
    if "JOURNAL_STREAM" in os.environ and "INVOCATION_ID" in os.environ and not sys.stdout.isatty():
        click.echo("For the QR code, which is kept out of the system's log, run: sudo mafia-hub address")
        return
    click.echo(f"Scan this to run the table from a phone:\n{qr_code(station.address(with_key=True))}")
    if sys.stdout.isatty():
        click.echo(f"Or open {station.address(with_key=True)}")


@click.command()
@with_settings
def serve(settings: Settings) -> None:
    """Run the hub, and print its address and QR code.

    A game that was under way goes on where it stopped. MAFIA_HUB_KEY sets the table key.
    """
    run_hub(settings)
