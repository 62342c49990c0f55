"""Call names one after another, so that a press belongs to the last name that its maker can have heard.

When a name's time is up the next is spoken, and only once that has been heard does it become the one that is called.
"""

from dataclasses import replace

from hub.games.game import Starts, Timer
from hub.games.lines import Line, line
from hub.games.seating import Who

KNOWN_WITHIN = 0.6  # people know a player by the name, before the animal has been said
BREATH_SECONDS = 0.5  # between an explanation and the first name
QUICKEST_PRESS = 0.15
LAST_NAME_SECONDS = 0.7  # the last name is given as long as one that has another after it


def call(who: Who) -> Line:
    """Their animal follows, since a name that is spoken alone is often misheard."""
    return replace(line("name", who=who), known_within=KNOWN_WITHIN)


def closing_timer(serial: int, *, is_last: bool) -> Timer:
    if is_last:
        return Timer("step", serial, LAST_NAME_SECONDS)
    return Timer("step", serial, QUICKEST_PRESS, starts=Starts.ONCE_HEARD)
