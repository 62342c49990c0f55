"""Ready set-ups, for a table that wants more than the usual roles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hub.games.seating import MOST_SEATS


@dataclass(frozen=True)
class SetUp:
    """Roles or rules to add to the usual ones. Its words are the keys under `mafia.ready.<name>`."""

    name: str
    options: Mapping[str, Any]
    fewest_players: int = 0
    most_players: int = MOST_SEATS


_EVERY_ROLE = dict.fromkeys(("medic", "blocker", "godfather", "jester", "vigilante", "hunter"), True) | {"masons": 2}
SET_UPS = (
    SetUp("nominations", {"day": "nominations", "defence_seconds": 30}, fewest_players=11),
    SetUp("jester", {"jester": True}),
    SetUp("revenge", {"vigilante": True, "hunter": True}),
    SetUp("blocker", {"blocker": True}),
    SetUp("masons", {"masons": 2}, most_players=7),  # with one mafia, a godfather would leave the police nobody to find
    SetUp("godfather", {"godfather": True, "masons": 2}, fewest_players=8, most_players=11),
    SetUp("every_role", _EVERY_ROLE, fewest_players=12),
)


def set_ups_for(players: int) -> list[SetUp]:
    return [set_up for set_up in SET_UPS if set_up.fewest_players <= players <= set_up.most_players]
