"""`mafia-hub voice`: install a neural voice."""

from contextlib import closing
from pathlib import Path

import click

from hardware.audio.synthesisers import Piper, has_piper
from hub.commands.options import CONFIG, DATA, checked_settings
from hub.devices.synthesisers import GET_PIPER, neural_voice
from hub.errors import HubError
from hub.games.lines import line
from hub.language.catalogue import Catalogue, languages
from hub.settings import Settings
from hub.store.choices import KeptSetting
from hub.store.folder import Folder
from hub.store.journal import Journal


@click.group()
def voice() -> None:
    """Install the neural voice."""


@voice.command()
@DATA
@CONFIG
@click.option("--language", type=click.Choice(languages()), help="[default: the table's]")
def install(data: str | None, config: Path | None, language: str | None) -> None:
    """Download the language's neural voice, about 60 MB, into the data folder, and check it.

    From its next start the hub speaks with it, and needs no internet to do so.
    """
    settings = checked_settings(config, {"data": data})
    catalogue = Catalogue(language or _tables_language(settings))
    wanted = neural_voice(catalogue)
    if wanted is None:
        raise HubError(f"The language {catalogue.language} names no neural voice. Set speaker.piper_model to one.")
    if not has_piper():
        raise HubError(f"The voice needs Piper. In a clone of Mafia Hub, run: {GET_PIPER}")
    voices = Folder(settings.data).voices
    if not wanted.is_whole_in(voices):
        if wanted.terms:
            click.echo(wanted.terms)
        wanted.download(voices)
    with closing(Piper(wanted.model_in(voices))) as piper:
        piper.render(catalogue.show(line("lobby.empty")))
    click.echo(f"{piper.name} is installed in {voices}. The hub speaks with it from its next start.")


def _tables_language(settings: Settings) -> str:
    chosen = KeptSetting(Journal(Folder(settings.data).journal, only_look=True), "language", settings.language).value
    return chosen if chosen in languages() else settings.language
