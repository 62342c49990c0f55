"""The games. Each is pure: no clock, no chance and no I/O but what its actions carry."""

from typing import Any

from hub.games.dice.buck import BuckDice
from hub.games.dice.drop_dead import DropDead
from hub.games.dice.farkle import Farkle
from hub.games.dice.mafia_dice import MafiaDice
from hub.games.dice.sevens import Sevens
from hub.games.game import Game
from hub.games.mafia import Mafia
from hub.games.mafia.drills import HoodCheck, Practice

# In the order in which the lobby offers them.
_LISTED: list[Game[Any]] = [
    MafiaDice(),
    Mafia(),
    Farkle(),
    DropDead(),
    Sevens(),
    BuckDice(),
    HoodCheck(),
    Practice(),
]
GAMES = {game.name: game for game in _LISTED}
