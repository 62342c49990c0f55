"""Learn the order in which people really sit, by having them press in turn round the table."""

from collections.abc import Sequence
from functools import partial

from hub.games.lines import line
from hub.games.moves import Reseat
from hub.games.refusals import Refused
from hub.games.seating import sitter
from hub.table.dialogue import Question
from hub.table.table import Table

FEWEST = 3  # two are in the right order however they sit
PATIENCE_SECONDS = 60


def go_round_the_table(table: Table) -> None:
    if table.step.is_under_way:
        raise Refused(line("refused.under_way"))
    if len(table.step.seating) < FEWEST:
        raise Refused(line("refused.too_few_to_order"))
    _ask_who_is_next(table, [table.step.seating[0].seat])


def _ask_who_is_next(table: Table, order: Sequence[int]) -> None:
    """A NO means "not me", so it leaves the question open. The last player need not press."""
    others = tuple(who.seat for who in table.step.seating if who.seat not in order)
    if len(others) == 1:
        table.submit(Reseat((*order, *others)))
        return

    def take_answer() -> None:
        _ask_who_is_next(table, [*order, table.dialogue.answerer or others[0]])

    asking = line("lobby.on_the_left", who=sitter(table.step.seating, order[-1]))
    ask_again = partial(_ask_who_is_next, table, order)
    table.dialogue.ask(Question(asking, take_answer, ask_again, hint=None, among=others, seconds=PATIENCE_SECONDS))
