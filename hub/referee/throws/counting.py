"""Tell the hub a throw by answering its guesses, for when the camera cannot see."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hub.games.actions import Action, Faces
from hub.games.game import Due
from hub.games.lines import Line, line
from hub.table.dialogue import Question
from hub.table.table import Table

FACES = range(1, 7)


def count_by_buttons(table: Table) -> None:
    due = table.due
    if due is None:
        return
    if due.counted:
        _ask_counts(table, due, {})
    else:
        _ask_faces(table, due, ())


def _ask_faces(table: Table, due: Due, known: Faces) -> None:
    if len(known) == due.count:
        table.submit(Action("throw", faces=known))
        return
    asking = line("count.face") if due.count == 1 else line("count.nth_face", nth=len(known) + 1)
    _guess(table, asking, FACES, lambda face: _ask_faces(table, due, (*known, face)))


def _ask_counts(table: Table, due: Due, known: dict[str, Any]) -> None:
    if len(known) == len(due.counted):
        table.submit(Action("throw", **known))
        return
    counted = due.counted[len(known)]
    possible = range(due.count - sum(known.values()) + 1)
    _guess(table, counted.by_ear, possible, lambda count: _ask_counts(table, due, known | {counted.field: count}))


def _guess(table: Table, asking: Line, numbers: range, then: Callable[[int], None], tried: int = 0) -> None:
    number = numbers[tried % len(numbers)]
    guess_again = partial(_guess, table, asking, numbers, then, tried + 1)
    table.dialogue.ask(Question(asking.filled(number=number), partial(then, number), guess_again, line("hint.count")))
