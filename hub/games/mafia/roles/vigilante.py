"""The vigilante."""

from hub.games.mafia.roles.role import Deed, Role, Waking
from hub.games.options import Switch


class Vigilante(Role):
    """A townsperson who may kill once.

    Has one shot, from the second night. The calls go on once it is spent, or the table would know.
    """

    name = "vigilante"
    option = Switch()
    wakes = Waking.LATER_NIGHTS
    deed = Deed.KILL
    picks_from = 2
    picks_once = True
    may_pick_self = False
    towns_odds = 1.1
    colour = "blue"
