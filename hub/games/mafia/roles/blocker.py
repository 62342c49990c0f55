"""The blocker."""

from hub.games.mafia.roles.role import Deed, Role, Waking
from hub.games.options import Switch


class Blocker(Role):
    """A townsperson whose pick has no pick that night, and is not told."""

    name = "blocker"
    option = Switch()
    wakes = Waking.EVERY_NIGHT
    deed = Deed.BLOCK
    picks_from = 1
    may_pick_self = False
    towns_odds = 1.15
    colour = "blue"
