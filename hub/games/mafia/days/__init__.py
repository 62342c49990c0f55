"""The ways in which a day can be held."""

from hub.games.mafia.days.nominations import Nominations
from hub.games.mafia.days.procedure import DayProcedure
from hub.games.mafia.days.trials import Trials
from hub.games.mafia.state import MafiaState

PROCEDURES: dict[str, DayProcedure] = {"trials": Trials(), "nominations": Nominations()}


def procedure_of(state: MafiaState) -> DayProcedure:
    return PROCEDURES[state.rules.day]
