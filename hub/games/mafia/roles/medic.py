"""The medic."""

from hub.games.mafia.roles.role import Deed, Effect, Role, Waking
from hub.games.options import Switch


class Medic(Role):
    """Protects one player a night."""

    name = "medic"
    option = Switch()
    wakes = Waking.EVERY_NIGHT
    picks_from = 1
    colour = "green"

    def effects(self, pick: int) -> tuple[Effect, ...]:
        return (Effect(Deed.PROTECT, pick),)
