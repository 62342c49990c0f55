"""The police."""

from hub.games.mafia.roles.role import Deed, Role, Waking
from hub.games.options import Number
from hub.games.seating import MOST_SEATS


class Police(Role):
    """A police officer. They meet on the first night, and check one player on each later one."""

    name = "police"
    option = Number(None, 0, MOST_SEATS)
    wakes = Waking.EVERY_NIGHT
    deed = Deed.CHECK
    picks_from = 2
    towns_odds = 2.4
    colour = "blue"

    def usual_count(self, players: int) -> int:
        return 1 if players <= 7 else 2
