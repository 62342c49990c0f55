"""Answer the page about the games that can be played."""

from collections.abc import Mapping
from typing import Any

from hub.api import requests
from hub.api.presenter import Presenter
from hub.api.publisher import Publisher
from hub.games import GAMES
from hub.games.game import Game, Offer
from hub.games.lines import about, line
from hub.games.refusals import Refused
from hub.games.view import Json
from hub.games.ways import games_for, is_for_little_ones, is_playable, options_again, ways_for
from hub.language.catalogue import Catalogue
from hub.table.orders import check_options, game_called
from web.hub import Allowed, route


class GamesApi:
    """The routes for choosing a game. `defaults` are each game's options from the settings."""

    def __init__(self, publisher: Publisher, catalogue: Catalogue, defaults: Mapping[str, Json]) -> None:
        self._publisher = publisher
        self._catalogue = catalogue
        self._defaults = defaults

    @route("GET", "/api/games", Allowed.ANYONE)
    def games(self, language: str) -> Json:
        catalogue = self._catalogue.for_a_reader_of(language)
        players = len(self._publisher.snapshot.step.seating)
        drills = [game for game in GAMES.values() if game.is_drill]
        return {"games": [self._listed(catalogue, game, players) for game in (*games_for(players), *drills)]}

    @route("POST", "/api/estimate", Allowed.HOSTS)
    def estimate(self, body: requests.Estimate, language: str) -> Json:
        game = game_called(body.game)
        check_options(game, body.options)
        players = len(self._publisher.snapshot.step.seating)
        options = {**self._defaults.get(game.name, {}), **body.options}
        estimate = _estimate(self._catalogue.for_a_reader_of(language), game, players, options)
        return estimate | {"unused": sorted(game.unused_options(options))}

    def _listed(self, catalogue: Catalogue, game: Game[Any], players: int) -> Json:
        defaults = self._defaults.get(game.name, {})
        last = self._publisher.snapshot.step
        same = options_again(game, last.view, last.seating)
        again = [Offer(line("shelf.again"), line("lobby.again"), same)] if last.rules is game else []
        offers = [
            {
                "title": catalogue.show(way.title),
                "about": way.about and catalogue.show(way.about),
                "options": way.options,
                "is_for_little_ones": is_playable(game, players, way.options)
                and is_for_little_ones(game, last.seating, way.options),
            }
            | _estimate(catalogue, game, players, dict(way.options))
            for way in (*again, *ways_for(game, players, defaults))
            if not way.asks
        ]
        return {
            "name": game.name,
            "title": catalogue.show(game.title),
            "is_drill": game.is_drill,
            "has_secrets": game.has_secrets,
            "trial_players": game.trial_players,
            "offers": offers,
            "options": Presenter(catalogue).options(game, defaults),
            "why_not": _estimate(catalogue, game, players, {}).get("why_not"),
        }


def _estimate(catalogue: Catalogue, game: Game[Any], players: int, options: Json) -> Json:
    try:
        game.check(players, options)
    except Refused as refusal:
        return {"why_not": catalogue.show(refusal.why)}
    length = {"length": catalogue.show(about(game.minutes(players, options)))}
    warning = game.warning(players, options)
    return length | {"warning": catalogue.show(warning)} if warning else length
