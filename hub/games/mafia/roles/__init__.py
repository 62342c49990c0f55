"""The roles, one to a file."""

from hub.games.mafia.roles.blocker import Blocker
from hub.games.mafia.roles.godfather import Godfather
from hub.games.mafia.roles.hunter import Hunter
from hub.games.mafia.roles.jester import Jester
from hub.games.mafia.roles.mafia import Mafioso
from hub.games.mafia.roles.mason import Mason
from hub.games.mafia.roles.medic import Medic
from hub.games.mafia.roles.police import Police
from hub.games.mafia.roles.role import Role
from hub.games.mafia.roles.town import Townsperson
from hub.games.mafia.roles.vigilante import Vigilante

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
