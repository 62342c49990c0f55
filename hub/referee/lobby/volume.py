"""Turn the voice up or down from the seats or the page, and keep it so."""

from collections.abc import Callable
from functools import partial

from hub.games.lines import line
from hub.store.journal import Journal
from hub.table.dialogue import Dialogue, Question

LEVELS = (15, 25, 40, 65, 100, 140, 200)  # per cent; each sounds about as much louder than the last
USUAL = 100


class Volume:
    """The voice's volume. A choice made at the table stands until the settings give another volume."""

    def __init__(self, dialogue: Dialogue, journal: Journal, in_settings: int = USUAL) -> None:
        self._dialogue = dialogue
        self._journal = journal
        self._in_settings = in_settings

    @property
    def percent(self) -> int:
        kept = self._journal.note("volume")
        return int(kept["percent"]) if kept.get("in_settings") == self._in_settings else self._in_settings

    def offer(self, then: Callable[[], None]) -> None:
        self._offer_step(1, then, or_else=partial(self._offer_step, -1, then, then))

    def _offer_step(self, way: int, then: Callable[[], None], or_else: Callable[[], None]) -> None:
        """Each question is spoken at the volume that the last has led to."""
        if not self._further(way):
            or_else()
            return

        def take_step() -> None:
            self.turn(way)
            self._offer_step(way, then, then)

        asking = line("lobby.louder") if way > 0 else line("lobby.quieter")
        self._dialogue.ask(Question(asking, take_step, or_else, is_menu=True))

    def _further(self, way: int) -> list[int]:
        return [level for level in LEVELS[::way] if (level - self.percent) * way > 0]

    def turn(self, way: int) -> None:
        """One level up for 1, or down for -1, if there is one."""
        percent = next(iter(self._further(way)), self.percent)
        self._journal.keep_note_when_possible("volume", {"percent": percent, "in_settings": self._in_settings})
