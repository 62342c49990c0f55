"""Offer some things by ear, one at a time, until one is taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from hub.games.lines import Line
from hub.table.dialogue import Dialogue, Question

Then = Callable[[], None]


@dataclass(frozen=True)
class Entry:
    """A question of a menu, and what its YES does."""

    asking: Line
    take: Then


def offer(dialogue: Dialogue, entries: Sequence[Entry], after_the_last: Then, **manner: Any) -> None:
    """NO goes on to the next. `manner` is further fields of each `Question`."""
    if not entries:
        after_the_last()
        return
    next_entry = partial(offer, dialogue, entries[1:], after_the_last, **manner)
    dialogue.ask(Question(entries[0].asking, entries[0].take, next_entry, is_menu=True, **manner))
