"""Before a game for little ones: find the grown-up, and ask them about each child."""

from collections.abc import Callable, Sequence
from functools import partial

from hub.games.lines import line
from hub.games.seating import Who, sitter
from hub.table.dialogue import Dialogue, Question

PATIENCE_SECONDS = 60


def find_the_grown_up(dialogue: Dialogue, people: Sequence[Who], then: Callable[[int], None]) -> None:
    """A small child presses first, whatever is asked, so a second seat must agree. A NO means "not me"."""
    seats = tuple(who.seat for who in people)
    ask_again = partial(find_the_grown_up, dialogue, people, then)

    def confirm() -> None:
        seat = dialogue.answerer or seats[0]
        asking = line("lobby.is_grown_up", who=sitter(people, seat))
        hint = line("hint.another_seat")
        dialogue.ask(Question(asking, partial(then, seat), ask_again, hint, among=seats, asker=seat))

    if len(seats) == 1:
        then(seats[0])
    else:
        dialogue.ask(Question(line("lobby.grown_up"), confirm, ask_again, None, among=seats, seconds=PATIENCE_SECONDS))


def ask_about_each(
    dialogue: Dialogue,
    option: str,
    children: Sequence[Who],
    grown_up: int,
    then: Callable[[list[int]], None],
    chosen: tuple[int, ...] = (),
) -> None:
    """Settle an option that lists seats."""
    if not children:
        then(list(chosen))
        return
    child, *others = children
    go_on = partial(ask_about_each, dialogue, option, others, grown_up, then)
    asking = line(f"ask.each.{option}", who=child)
    yes = partial(go_on, (*chosen, child.seat))
    dialogue.ask(Question(asking, yes, partial(go_on, chosen), seat=grown_up, seconds=PATIENCE_SECONDS))
