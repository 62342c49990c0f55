"""`mafia-hub lights-out`: put every seat's light out."""

import click

from hardware.seats.usb.signals import put_handsets_out
from hub.commands.options import with_settings
from hub.settings import Settings


@click.command("lights-out")
@with_settings
def lights_out(settings: Settings) -> None:
    """Put every seat's light out. The service runs this after the hub stops or crashes."""
    if settings.seats.are_real:
        put_handsets_out()
    if settings.seats.are_wired:
        settings.seats.open().close()
