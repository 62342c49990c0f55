"""Which games and ways to offer a group, and in what order. The lobby and the page both go by this."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hub.games import GAMES
from hub.games.game import Game, Offer
from hub.games.lines import about
from hub.games.refusals import Refused


def games_for(players: int) -> list[Game[Any]]:
    """Every game but the drills, with any that was made for a group of this size first."""

    def is_first_choice(game: Game[Any]) -> bool:
        return game.first_choice_from is not None and players >= game.first_choice_from

    games = [game for game in GAMES.values() if not game.is_drill]
    return sorted(games, key=is_first_choice, reverse=True)


def ways_for(game: Game[Any], players: int, settings: Mapping[str, Any]) -> list[Offer]:
    """Each has all of the options that it would be played with."""
    if players < game.fewest_players:
        return []
    ways = []
    for offer in game.offers(players, settings):
        options = {**settings, **offer.options}
        if is_playable(game, players, options):
            length = about(game.minutes(players, options))
            ways.append(replace(offer, said=offer.said.filled(length=length), options=options))
    return ways


def is_playable(game: Game[Any], players: int, options: Mapping[str, Any]) -> bool:
    try:
        game.check(players, options)
    except Refused:
        return False
    return True
