from tests.support.listeners.dice import DiceListeners, DropDeadListeners
from tests.support.listeners.mafia import MafiaListeners

LISTENERS = {"dice": DiceListeners, "drop_dead": DropDeadListeners, "mafia": MafiaListeners}
