"""The jester."""

from hub.games.mafia.roles.role import Role, Side
from hub.games.options import Switch


class Jester(Role):
    """Wins alone by being voted out, and in no other way."""

    name = "jester"
    option = Switch()
    side = Side.ALONE
    wins_if_voted_out = True
    towns_odds = 1.35  # games that the town is losing by wrong votes often end in the jester's win instead
