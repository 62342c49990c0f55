"""Write the records as CSV that a spreadsheet opens as text and numbers."""

import csv
import io
from collections.abc import Callable

from hub.games.view import Words
from hub.records.history import History
from hub.records.standings import spellings

COLUMNS = ("number", "day", "game", "name", "counted_as", "won", "place", "score", "side")
ZERO_WIDTH_SPACE = "\u200b"


def as_csv(history: History, show: Callable[[Words], str]) -> bytes:
    """A row for each player of each game that counts, the oldest first. The BOM tells Excel that it is UTF-8."""
    names = spellings(history)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for result in reversed(history.counted):
        for one in result.placings or ():
            name = _as_text(show(one.who))
            counted_as = _as_text(show(names.get(history.player_of(one), one.who)))
            outcome = int(one.has_won), one.place, one.score, one.side
            writer.writerow((result.number, result.day, result.game, name, counted_as, *outcome))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(name: str) -> str:
    """A spreadsheet would run =1+1, and make a number of 007. The usual guard, an apostrophe, would show."""
    is_plain = (name[:1].isalpha() or not name[:1].isascii()) and name.casefold() not in ("true", "false")
    return name if is_plain else ZERO_WIDTH_SPACE + name
