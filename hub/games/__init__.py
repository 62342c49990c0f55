"""The games. Each is pure: no clock, no chance and no I/O but what its actions carry."""

from typing import Any

from hub.games.dice import MafiaDice
from hub.games.drills import HoodCheck, Practice
from hub.games.game import Game
from hub.games.mafia import Mafia

GAMES: dict[str, Game[Any]] = {game.name: game for game in (MafiaDice(), Mafia(), Practice(), HoodCheck())}
