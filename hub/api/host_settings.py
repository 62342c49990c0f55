"""The settings that a host may change on the page, other than the language and the volume."""

from typing import Any

from hub.games.game import Game
from hub.games.view import Json
from hub.settings import CameraSettings, Mains, Settings
from hub.store.choices import KeptSetting
from hub.store.journal import Journal


class HostSettings:
    """The settings that a host can change on the page.

    `options` holds each game's usual ones. It is shared with the table, and so changed in place.
    """

    def __init__(self, settings: Settings, journal: Journal) -> None:
        self.mains = KeptSetting[Mains](journal, "mains", settings.camera.mains)
        self.options: dict[str, Json] = {}
        self._settings = settings
        self._journal = journal
        self.recall_options()

    @property
    def camera(self) -> CameraSettings:
        return self._settings.camera.model_copy(update={"mains": self.mains.value})

    @property
    def settings(self) -> Settings:
        return self._settings.model_copy(update={"camera": self.camera, "options": dict(self.options)})

    def recall_options(self) -> None:
        note = self._journal.note("options")
        kept = note.get("value", {})
        in_settings = self._settings.options
        self.options.update(in_settings)
        for game, chosen in kept.items():
            self.options[game] = _standing(chosen, note["in_settings"].get(game, {}), in_settings.get(game, {}))

    def keep_options(self, game: Game[Any], options: Json) -> None:
        """Those that are the game's own defaults are left out, so that the lobby's offers may still differ in them."""
        chosen = {name: value for name, value in options.items() if value != game.options[name].default}
        note = {"value": self.options | {game.name: chosen}, "in_settings": self._settings.options}
        self._journal.keep_note("options", note)
        self.options[game.name] = chosen


def _standing(chosen: Json, in_settings_then: Json, in_settings_now: Json) -> Json:
    """A choice stands until its own key is changed in the settings."""
    changed = {
        name for name in in_settings_then | in_settings_now if in_settings_then.get(name) != in_settings_now.get(name)
    }
    kept = {name: value for name, value in chosen.items() if name not in changed}
    return kept | {name: value for name, value in in_settings_now.items() if name in changed}
