"""The hunter."""

from hub.games.mafia.roles.role import Deed, Role
from hub.games.options import Switch


class Hunter(Role):
    """Takes along their pick of the latest roll call, on being killed or voted out. Is never woken."""

    name = "hunter"
    option = Switch()
    deed = Deed.TAKE_ALONG
    picks_from = 1
    may_pick_self = False
    can_be_blocked = False
    towns_odds = 1.1
    colour = "green"
