"""The roles, one to a file."""

from hub.games.mafia.roles.mafia import Mafioso
from hub.games.mafia.roles.medic import Medic
from hub.games.mafia.roles.police import Police
from hub.games.mafia.roles.role import Role
from hub.games.mafia.roles.town import Townsperson

# In the order in which they are dealt and woken.
_LISTED: list[Role] = [
    Mafioso(),
    Police(),
    Medic(),
    Townsperson(),
]
ROLES = {role.name: role for role in _LISTED}
