"""Put a throw right from the seats: once it has been taken back, the hub guesses what it really was."""

from collections.abc import Callable, Sequence
from functools import partial

from hub.games.game import Guess
from hub.games.lines import line
from hub.games.moves import Throw, Undo
from hub.table.dialogue import Alternative, Question
from hub.table.table import Table


def undo_and_guess(table: Table, seats: tuple[int, ...]) -> None:
    """`seats` have agreed to the undo, and may answer. Whoever would rather throw again just does."""
    undone = table.step.undoes
    wrong = table.step.view.last
    with table.dialogue.held_back():
        table.submit(Undo())
        if isinstance(undone, Throw) and wrong and table.playing:
            _ask(table, table.playing.guesses(table.step.state, wrong.faces), seats)


def _ask(table: Table, guesses: Sequence[Guess], seats: tuple[int, ...]) -> None:
    if not guesses:
        return

    def taking(guess: Guess) -> Callable[[], None]:
        if guess.narrower:
            return partial(_ask, table, guess.narrower, seats)
        return partial(table.submit, Throw(guess.faces))

    first, *others = guesses
    opening = line("mend.which", guess=first.words) if first.narrower else line("mend.first", guess=first.words)
    alternatives = [Alternative(opening, first.words, taking(first))]
    alternatives += [Alternative(line("mend.next", guess=one.words), one.words, taking(one)) for one in others]
    table.dialogue.ask(Question.in_turn(alternatives, among=seats))
