"""Answer the page about the games that can be played."""

from collections.abc import Mapping
from typing import Any

from hub.games import GAMES
from hub.games.game import Game, Offer
from hub.games.lines import about, line
from hub.games.refusals import Refused
from hub.games.view import Json
from hub.games.ways import games_for, ways_for
from hub.language.catalogue import Catalogue
from hub.live.drawing import Drawing
from hub.live.pages import Pages


class Shelf:
    """Used from the web's threads. `defaults` are each game's options from the settings."""

    def __init__(self, pages: Pages, catalogue: Catalogue, defaults: Mapping[str, Json]) -> None:
        self._pages = pages
        self._catalogue = catalogue
        self._show = catalogue.show
        self._drawing = Drawing(catalogue)
        self._defaults = defaults

    def for_a_reader_of(self, language: str) -> "Shelf":
        catalogue = self._catalogue.for_a_reader_of(language)
        return Shelf(self._pages, catalogue, self._defaults)

    def games(self) -> list[Json]:
        players = len(self._pages.snapshot.step.seating)
        drills = [game for game in GAMES.values() if game.is_drill]
        return [self._listed(game, players) for game in (*games_for(players), *drills)]

    def estimate(self, game: Game[Any], options: Json) -> Json:
        players = len(self._pages.snapshot.step.seating)
        options = {**self._defaults.get(game.name, {}), **options}
        return self._estimate(game, players, options) | {"unused": sorted(game.unused_options(options))}

    def _listed(self, game: Game[Any], players: int) -> Json:
        defaults = self._defaults.get(game.name, {})
        last = self._pages.snapshot.step
        same = {name: value for name, value in last.view.options.items() if name != "first_seat"}
        again = [Offer(line("shelf.again"), line("lobby.again"), same)] if last.rules is game else []
        offers = [
            {"title": self._show(way.title), "about": way.about and self._show(way.about), "options": way.options}
            | self._estimate(game, players, dict(way.options))
            for way in (*again, *ways_for(game, players, defaults))
            if not way.asks
        ]
        return {
            "name": game.name,
            "title": self._show(game.title),
            "is_drill": game.is_drill,
            "has_secrets": game.has_secrets,
            "trial_players": game.trial_players,
            "offers": offers,
            "options": self._drawing.options(game, defaults),
            "why_not": self._estimate(game, players, {}).get("why_not"),
        }

    def _estimate(self, game: Game[Any], players: int, options: Json) -> Json:
        try:
            game.check(players, options)
        except Refused as refusal:
            return {"why_not": self._show(refusal.why)}
        length = {"length": self._show(about(game.minutes(players, options)))}
        warning = game.warning(players, options)
        return length | {"warning": self._show(warning)} if warning else length
