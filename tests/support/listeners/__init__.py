from tests.support.listeners.dice import DiceListeners, DropDeadListeners
from tests.support.listeners.farkle import FarkleListeners
from tests.support.listeners.mafia import MafiaListeners

LISTENERS = {"dice": DiceListeners, "drop_dead": DropDeadListeners, "farkle": FarkleListeners, "mafia": MafiaListeners}
