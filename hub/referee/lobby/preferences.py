"""The table's language and the voice's volume: change them from the seats or the page, and keep them."""

from functools import partial

from hub.games.lines import line
from hub.games.refusals import Malformed, Refused
from hub.language.catalogue import Catalogue
from hub.referee.lobby.entries import Entry, Then, offer
from hub.store.choices import KeptSetting
from hub.store.journal import Journal
from hub.table.dialogue import Dialogue, Question
from hub.table.table import Table

LONGEST_QUOTE = 20
LEVELS = (15, 25, 40, 65, 100, 140, 200)  # per cent; each sounds about as much louder than the last
USUAL = 100


class TableLanguage:
    """The language that the table has chosen. It turns the `catalogue`, which every part of the hub shares."""

    def __init__(self, table: Table, journal: Journal, catalogue: Catalogue) -> None:
        self._table = table
        self._catalogue = catalogue
        self._chosen = KeptSetting(journal, "language", catalogue.language)
        self.recall()

    def recall(self) -> None:
        """Turn to the one that has been kept."""
        if self._chosen.value in self.others:
            self._catalogue.turn_to(self._chosen.value)
            self._table.meet_again()

    @property
    def others(self) -> list[str]:
        return [code for code in self._catalogue.languages if code != self._catalogue.language]

    def choose(self, code: str) -> None:
        if code not in self._catalogue.languages:
            raise Malformed(line("refused.language", language=code[:LONGEST_QUOTE], known=self._catalogue.languages))
        if code == self._catalogue.language:
            return
        if self._table.playing:
            raise Refused(line("refused.pause_first"))
        self._chosen.keep(code)
        dialogue = self._table.dialogue
        dialogue.drop_all()
        dialogue.interrupt()
        self._catalogue.turn_to(code)
        dialogue.tell(line("language.chosen"), *self._table.meet_again())

    def offer(self, then: Then) -> None:
        def accept(code: str) -> None:
            self.choose(code)
            then()

        name_of = self._catalogue.name_of
        entries = [Entry(line("language.ask", language=name_of(code)), partial(accept, code)) for code in self.others]
        offer(self._table.dialogue, entries, then)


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

    def offer(self, then: Then) -> None:
        self._offer_step(1, then, or_else=partial(self._offer_step, -1, then, then))

    def _offer_step(self, way: int, then: Then, or_else: Then) -> None:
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
