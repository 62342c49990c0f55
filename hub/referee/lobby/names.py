"""Remember the names that have sat at the table, and offer them back by button."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from hub.games.lines import line
from hub.games.moves import Sit
from hub.games.refusals import Refused
from hub.games.seating import Who
from hub.referee.lobby.entries import Entry, Then, offer
from hub.store.journal import Journal
from hub.table.table import Table

REMEMBERED = 24


class RememberedNames:
    """The names that have sat at this table.

    Each name is kept with the buttons that it last had, the latest first. `strangers` are never kept.
    """

    def __init__(self, table: Table, journal: Journal, strangers: Callable[[], Sequence[str]]) -> None:
        self._table = table
        self._journal = journal
        self._strangers = strangers
        self._seating: tuple[Who, ...] = ()

    @property
    def _known(self) -> list[Who]:
        return [self._table.step.seated(Who(*who)) for who in self._journal.note("names").get("known", [])]

    def advance(self) -> None:
        if self._seating == self._table.step.seating:
            return
        self._seating = self._table.step.seating
        named = [who for who in self._seating if who.name and who.name not in self._strangers()]
        known = [*named, *self._not_seated()][:REMEMBERED]
        if known != self._known:
            by_buttons = map(self._table.step.by_buttons, known)
            self._journal.keep_note_when_possible("names", {"known": [[who.seat, who.name] for who in by_buttons]})

    @property
    def can_offer(self) -> bool:
        return bool(self._nameless() and self._not_seated())

    def as_before(self) -> list[Who]:
        """If every seat with no name has one from last time, those."""
        latest = {who.seat: who for who in reversed(self._not_seated())}
        guesses = [latest.get(who.seat) for who in self._nameless()]
        return [] if None in guesses else [who for who in guesses if who]

    def give(self, *named: Who) -> None:
        for who in named:
            with suppress(Refused):  # it is the name of another seat's animal
                self._table.submit(Sit(who.seat, who.name))

    def go_round(self, then: Then, after_seat: int = 0) -> None:
        """Ask each seat that has no name."""
        nameless = next((who for who in self._nameless() if who.seat > after_seat), None)
        if nameless is None:
            then()
            return
        go_on = partial(self.go_round, then, nameless.seat)

        def accept(name: str) -> None:
            self.give(Who(nameless.seat, name))
            go_on()

        names = [who.name for who in sorted(self._not_seated(), key=lambda known: known.seat != nameless.seat)]
        entries = [Entry(line("lobby.are_you", who=nameless, name=name), partial(accept, name)) for name in names]
        offer(self._table.dialogue, entries, go_on)

    def _nameless(self) -> list[Who]:
        return [
            who for who in self._table.step.seating if not who.name and who.seat not in self._table.equipment.on_phones
        ]

    def _not_seated(self) -> list[Who]:
        seating = self._table.step.seating
        return [known for known in self._known if not any(known.is_namesake_of(who) for who in seating)]
