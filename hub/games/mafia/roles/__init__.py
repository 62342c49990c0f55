"""The roles. `role.py` explains each attribute."""

from collections.abc import Mapping
from typing import Any, ClassVar

from hub.games.lines import Line, line
from hub.games.mafia.roles.role import Deed, Role, Side, Waking
from hub.games.options import Number, Switch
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


class Godfather(Role):
    """One of the mafia, whom a check does not find out."""

    name = "godfather"
    option = Switch()
    one_of = "mafia"
    side = Side.MAFIA
    seems = Side.TOWN
    colour = "red"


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


class Medic(Role):
    """Protects one player a night."""

    name = "medic"
    option = Switch()
    wakes = Waking.EVERY_NIGHT
    deed = Deed.PROTECT
    picks_from = 1
    towns_odds = 1.55
    colour = "green"
    table_rules: ClassVar = {"medic_repeats": Switch(True)}

    def is_void(self, pick: int, last_night: int | None, options: Mapping[str, Any]) -> bool:
        return pick == last_night and not options.get("medic_repeats", True)

    def reminders(self, night: int, options: Mapping[str, Any]) -> tuple[Line, ...]:
        if night == 1 or options.get("medic_repeats", True):
            return ()
        return (line("role.medic.no_repeats"),)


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


class Mason(Role):
    """One of the masons. They meet on the first night, and so know each other to be of the town."""

    name = "mason"
    option = Number(0, 0, 3)
    option_name = "masons"
    fewest = 2
    wakes = Waking.FIRST_NIGHT
    towns_odds = 1.35
    colour = "green"


class Jester(Role):
    """Wins alone by being voted out, and in no other way."""

    name = "jester"
    option = Switch()
    side = Side.ALONE
    wins_if_voted_out = True
    towns_odds = 1.35  # games that the town is losing by wrong votes often end in the jester's win instead


class Townsperson(Role):
    """Everyone who has no other role. Their picks are only hunches."""

    name = "town"
    option = None


# In the order in which they are dealt and woken.
_LISTED: list[Role] = [
    Mafioso(),
    Godfather(),
    Police(),
    Medic(),
    Blocker(),
    Vigilante(),
    Hunter(),
    Mason(),
    Jester(),
    Townsperson(),
]
ROLES = {role.name: role for role in _LISTED}
