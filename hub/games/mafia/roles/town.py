"""The townspeople."""

from hub.games.mafia.roles.role import Role


class Townsperson(Role):
    """Everyone who has no other role. Their picks are only hunches."""

    name = "town"
    option = None
