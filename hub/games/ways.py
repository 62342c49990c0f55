"""Which games and ways to offer a group, and in what order. The lobby and the page both go by this."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hub.games import GAMES
from hub.games.game import Game, Offer
from hub.games.lines import about
from hub.games.moves import Setup
from hub.games.options import Seats
from hub.games.refusals import Refused
from hub.games.seating import Who
from hub.games.view import Json, View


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


def is_for_little_ones(game: Game[Any], players: tuple[Who, ...], options: Mapping[str, Any]) -> bool:
    """The game is playable. Rules are pure, so starting one to see changes nothing."""
    anyone_first = {name: value for name, value in options.items() if name != "first_seat"}
    return game.is_for_little_ones(game.start(Setup(players, anyone_first)).state)


def lists_of_seats(game: Game[Any]) -> list[str]:
    return [name for name, option in game.options.items() if isinstance(option, Seats)]


def options_again(game: Game[Any], last: View, seating: tuple[Who, ...]) -> Json:
    """Who starts is settled afresh, and so is any list of seats if other people sit in them now."""
    is_as_before = tuple(player.who for player in last.players) == seating
    afresh = ["first_seat"] if is_as_before else ["first_seat", *lists_of_seats(game)]
    return {name: value for name, value in last.options.items() if name not in afresh}
