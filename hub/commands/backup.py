"""`mafia-hub backup` and `mafia-hub restore`."""

from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from hub.commands.options import CONFIG, DATA, checked_settings
from hub.errors import HubError
from hub.files import write_whole
from hub.records.backup import MOST_BYTES, gather, is_a_backup, pack, unpack
from hub.records.backup import restore as restore_into
from hub.store.folder import Folder, InUse
from hub.store.journal import Journal

HEADING_BYTES = 2**16


@click.command()
@click.argument("file", type=Path)
@DATA
@CONFIG
def backup(file: Path, data: str | None, config: Path | None) -> None:
    """Write the past games, the records and the table's choices to FILE.

    A hub may be running. The file holds no key, and leaves out a game that is under way.
    """
    folder = Folder(checked_settings(config, {"data": data}).data)
    if not any(folder.path.glob("journal*")):
        raise HubError(f"No hub has run in {folder.path}. Give the same --config or --data as for serve.")
    _check_may_replace(file)
    journal = Journal(folder.journal, only_look=True)
    games, choices = gather(journal)
    write_whole(file, pack(games, choices), mode=0o666)
    click.echo(f"Saved {len(games)} {'game' if len(games) == 1 else 'games'} in {file}.")
    if journal.last().is_under_way:
        click.echo("The game that is under way is not among them.")
    if journal.has_lost_steps or journal.past.has_lost_some:
        click.echo(f"Files in {folder.path} have been damaged, so some games may be missing.", err=True)


def _check_may_replace(file: Path) -> None:
    if not file.parent.is_dir():
        raise HubError(f"There is no folder {file.parent}. Choose another place for the backup.")
    if not file.exists():
        return
    try:
        with file.open("rb") as opened:
            start = opened.read(HEADING_BYTES) if file.is_file() else None
    except OSError as error:
        raise HubError(f"Cannot replace {file}: {error.strerror}. Give the backup a name of its own.") from error
    if start is None or (start and not is_a_backup(start)):
        raise HubError(f"{file} is there already, and is no backup. Choose another name.")


@click.command()
@click.argument("file", type=click.File("rb"))
@DATA
@CONFIG
def restore(file: BinaryIO, data: str | None, config: Path | None) -> None:
    """Add the games, records and choices of the backup FILE to the data folder.

    Nothing that is there is lost, and no game is added twice. Stop the hub first, or restore from the host's page.
    """
    folder = Folder(checked_settings(config, {"data": data}).data)
    unpacked = unpack(file.read(MOST_BYTES + 1))
    try:
        folder.claim()
    except InUse as error:
        raise HubError(f"A hub is using {folder.path}. Stop it first, or restore from the host's page.") from error
    with closing(folder):
        journal = Journal(folder.journal, claim=folder.confirm_claim)
        if journal.fault:
            raise journal.fault
        added = restore_into(unpacked, journal)
    click.echo(f"Games added to {folder.path}: {added}. Games that were there already: {len(unpacked.games) - added}.")
