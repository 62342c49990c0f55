"""The settings that a host may change on the page, other than the language and the volume."""

from typing import Any

from hub.games.game import Game
from hub.games.view import Json
from hub.settings import CameraSettings, Mains, Settings
from hub.store.choices import Choice
from hub.store.journal import Journal


class Everyday:
    """`options` holds each game's usual ones. It is shared with the table, and so changed in place."""

    def __init__(self, settings: Settings, journal: Journal) -> None:
        self.mains = Choice[Mains](journal, "mains", settings.camera.mains)
        self._settings = settings
        self._options = Choice(journal, "options", settings.options)
        self.options = dict(self._options.value)

    @property
    def camera(self) -> CameraSettings:
        return self._settings.camera.model_copy(update={"mains": self.mains.value})

    @property
    def settings(self) -> Settings:
        return self._settings.model_copy(update={"camera": self.camera, "options": dict(self.options)})

    def keep_options(self, game: Game[Any], options: Json) -> None:
        """Those that are the game's own defaults are left out, so that the lobby's offers may still differ in them."""
        chosen = {name: value for name, value in options.items() if value != game.options[name].default}
        self._options.keep(self.options | {game.name: chosen})
        self.options[game.name] = chosen
