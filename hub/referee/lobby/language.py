"""Choose the table's language from the seats or the page, and keep it."""

from collections.abc import Callable, Sequence
from functools import partial

from hub.games.lines import line
from hub.games.refusals import Malformed, Refused
from hub.language.catalogue import Catalogue
from hub.store.choices import KeptSetting
from hub.store.journal import Journal
from hub.table.dialogue import Question
from hub.table.table import Table

LONGEST_QUOTE = 20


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

    def offer(self, then: Callable[[], None]) -> None:
        self._offer(self.others, then)

    def _offer(self, codes: Sequence[str], then: Callable[[], None]) -> None:
        if not codes:
            then()
            return

        def accept() -> None:
            self.choose(codes[0])
            then()

        asking = line("language.ask", language=self._catalogue.name_of(codes[0]))
        self._table.dialogue.ask(Question(asking, accept, partial(self._offer, codes[1:], then), is_menu=True))
