"""The mafia."""

from hub.games.mafia.roles.role import Deed, Role, Side, Waking
from hub.games.options import Number
from hub.games.seating import MOST_SEATS


class Mafioso(Role):
    """One of the mafia. They know each other, and murder one player a night."""

    name = "mafia"
    option = Number(None, 1, MOST_SEATS)
    side = Side.MAFIA
    seems = Side.MAFIA
    wakes = Waking.EVERY_NIGHT
    deed = Deed.KILL
    picks_from = 1
    colour = "red"

    def usual_count(self, players: int) -> int:
        if players <= 7:
            return 1
        return 2 if players <= 12 else 3
