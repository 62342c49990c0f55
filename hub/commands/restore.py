"""`mafia-hub restore`."""

from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from hub.commands.options import CONFIG, DATA, checked_settings
from hub.errors import HubError
from hub.records import backup
from hub.store.folder import Folder, InUse
from hub.store.journal import Journal


@click.command()
@click.argument("file", type=click.File("rb"))
@DATA
@CONFIG
def restore(file: BinaryIO, data: str | None, config: Path | None) -> None:
    """Add the games, records and choices of the backup FILE to the data folder.

    Nothing that is there is lost, and no game is added twice. Stop the hub first, or restore from the host's page.
    """
    folder = Folder(checked_settings(config, {"data": data}).data)
    unpacked = backup.unpack(file.read(backup.MOST_BYTES + 1))
    try:
        folder.claim()
    except InUse as error:
        raise HubError(f"A hub is using {folder.path}. Stop it first, or restore from the host's page.") from error
    with closing(folder):
        journal = Journal(folder.journal, claim=folder.confirm_claim)
        if journal.fault:
            raise journal.fault
        added = backup.restore(unpacked, journal)
    click.echo(f"Games added to {folder.path}: {added}. Games that were there already: {len(unpacked.games) - added}.")
