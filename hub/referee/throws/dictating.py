"""Tell the hub a throw by answering its guesses, for when the camera cannot see."""

from collections.abc import Callable
from functools import partial

from hub.games.game import Due
from hub.games.lines import Line, line
from hub.games.moves import UNNOTED, Faces, Throw
from hub.games.view import Counted
from hub.table.dialogue import Question
from hub.table.table import Table

FACES = range(1, 7)


def count_by_buttons(table: Table) -> None:
    due = table.due
    if due is None:
        return
    if due.counted:
        _ask_counts(table, due, (), due.counted)
    else:
        _ask_faces(table, due, ())


def _ask_faces(table: Table, due: Due, known: Faces) -> None:
    if len(known) == due.count:
        table.submit(Throw(known))
        return
    asking = line("count.face") if due.count == 1 else line("count.nth_face", nth=len(known) + 1)
    _guess(table, asking, FACES, lambda face: _ask_faces(table, due, (*known, face)))


def _ask_counts(table: Table, due: Due, known: Faces, to_ask: tuple[Counted, ...]) -> None:
    if not to_ask:
        table.submit(Throw(known + (UNNOTED,) * (due.count - len(known))))
        return
    counted = to_ask[0]
    possible = range(due.count - len(known) + 1)
    _guess(
        table,
        counted.by_ear,
        possible,
        lambda count: _ask_counts(table, due, known + (counted.face,) * count, to_ask[1:]),
    )


def _guess(table: Table, asking: Line, numbers: range, then: Callable[[int], None], tried: int = 0) -> None:
    number = numbers[tried % len(numbers)]
    guess_again = partial(_guess, table, asking, numbers, then, tried + 1)
    asking_now = asking.filled(number=number)
    table.dialogue.ask(
        Question(asking_now, partial(then, number), guess_again, line("hint.count"), is_about_a_throw=True)
    )
