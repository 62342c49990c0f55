from tests.support.listeners.dice import BuckListeners, DiceListeners, DropDeadListeners, SevensListeners
from tests.support.listeners.farkle import FarkleListeners
from tests.support.listeners.mafia import MafiaListeners

LISTENERS = {
    "dice": DiceListeners,
    "drop_dead": DropDeadListeners,
    "farkle": FarkleListeners,
    "sevens": SevensListeners,
    "buck": BuckListeners,
    "mafia": MafiaListeners,
}
