"""The medic."""

from collections.abc import Mapping
from typing import Any, ClassVar

from hub.games.lines import Line, line
from hub.games.mafia.roles.role import Deed, Role, Waking
from hub.games.options import Switch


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
