"""The masons."""

from hub.games.mafia.roles.role import Role, Waking
from hub.games.options import Number


class Mason(Role):
    """One of the masons. They meet on the first night, and so know each other to be of the town."""

    name = "mason"
    option = Number(0, 0, 3)
    option_name = "masons"
    fewest = 2
    wakes = Waking.FIRST_NIGHT
    towns_odds = 1.35
    colour = "green"
