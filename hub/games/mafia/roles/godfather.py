"""The godfather."""

from hub.games.mafia.roles.role import Role, Side
from hub.games.options import Switch


class Godfather(Role):
    """One of the mafia, whom a check does not find out."""

    name = "godfather"
    option = Switch()
    one_of = "mafia"
    side = Side.MAFIA
    seems = Side.TOWN
    colour = "red"
