"""`mafia-hub address`: print the page's link and QR code."""

import io

import click
import segno

from hub.commands.options import with_settings
from hub.devices.address import Address
from hub.errors import HubError
from hub.settings import Settings
from hub.store.folder import Folder
from hub.store.key import key_to_show


def qr_code(link: str) -> str:
    text = io.StringIO()
    segno.make_qr(link).terminal(text, compact=True, border=2)
    return text.getvalue()


@click.command()
@with_settings
def address(settings: Settings) -> None:
    """Print the page's link and QR code. Both carry the table key."""
    folder = Folder(settings.data)
    if not folder.path.is_dir():
        raise HubError(f"No hub has run in {folder.path}. Give the same --config or --data as for serve.")
    link = Address(settings.web.host, settings.web.port).link(key_to_show(folder.key, folder.journal))
    click.echo(f"{link}\n{qr_code(link)}")
