"""The USB devices that a hub knows: which seats each has, and which of those that are plugged in it is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from hardware.seats.usb.inputs import BUZZ_BLUE, BUZZ_YELLOW, Input, Kind
from hub.games.seating import SEATS
from hub.games.view import Json
from hub.store.journal import Journal

NOTE = "usb_seats"
MOST_DEVICES = 32


@dataclass
class Pair:
    """One seat's two keys. Its `number` is that of the seat's buttons, and 0 while the table has no room for it."""

    yes: int
    no: int
    number: int = 0


@dataclass(eq=False)
class Known:
    """A device that has seats. The first four fields are stored."""

    model: str
    port: str
    pairs: list[Pair]
    has_signal: bool = False  # for each pair, one that only its player notices
    source: Input | None = None
    has_left: bool = False  # it was pulled out, or may have been

    @property
    def numbers(self) -> set[int]:
        return {pair.number for pair in self.pairs if pair.number}


class Roster:
    """Matches devices to those that were there before, and numbers their seats.

    Most have no serial number, so twins are told apart by their ports. Twins that were out together may have been
    mixed up, which would give one player's light to another, so they stay `undecided` until somebody presses.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._stored = journal.note(NOTE)
        self.known = [_known_from(stored) for stored in self._stored.get("devices", [])]
        self.undecided: dict[Input, list[Known]] = {}

    def owner(self, device: int) -> Known | None:
        return next((known for known in self.known if known.source and known.source.number == device), None)

    def match(self, plugged: Sequence[Input], in_use: Collection[int]) -> list[Known]:
        """Gives those that have come. `in_use` are the numbers of the seats that have a player."""
        came = []
        for known in self.known:
            if known.source and known.source not in plugged:
                known.source = None
                known.has_left = True
        self.undecided = {}
        new = [source for source in plugged if self.owner(source.number) is None]
        for source in sorted(new, key=lambda source: not self._were_in_its_port(source)):
            choices = self._choices(source, in_use)
            if len(choices) > 1 and _any_in_use(choices, in_use):
                self.undecided[source] = choices
            elif choices:
                came.append(self.settle(choices[0], source))
            elif source.kind is Kind.HANDSETS:
                pairs = [Pair(yes, no) for yes, no in zip(BUZZ_BLUE, BUZZ_YELLOW, strict=True)]
                came.append(self.add(source, pairs))
        return came

    def settle(self, known: Known, source: Input) -> Known:
        known.source = source
        known.port = source.port
        known.has_left = False
        return known

    def distrust_ports(self) -> None:
        """The hub has been off, so those with a signal may have been packed away and mixed up."""
        for known in self.known:
            known.has_left = known.has_signal

    def add(self, source: Input, pairs: list[Pair]) -> Known:
        if len(self.known) >= MOST_DEVICES:
            self.known = [known for known in self.known if known.source or known.numbers]
        self.known.append(Known(source.model, source.port, pairs, source.kind is Kind.HANDSETS, source))
        return self.known[-1]

    def give_up(self, known: Known, numbers: Collection[int]) -> None:
        for pair in known.pairs:
            if pair.number in numbers:
                pair.number = 0

    def number(self, barred: Collection[int], in_use: Collection[int]) -> None:
        """Number each pair that is here and has none. A full table takes back those of devices that are away."""
        for pair in (pair for known in self.known if known.source for pair in known.pairs if not pair.number):
            number = next(self._spare_numbers(barred, in_use), 0)
            for known in self.known:
                self.give_up(known, [number])
            pair.number = number

    def remove(self, known: Known, pair: Pair) -> None:
        known.pairs.remove(pair)
        if not known.pairs:
            self.known.remove(known)
        self.save()

    def forget(self) -> None:
        self.known = []
        self.undecided = {}

    def save(self) -> None:
        stored = {"devices": [_stored(known) for known in self.known]}
        if stored["devices"] != self._stored.get("devices", []):
            self._stored = stored
            self._journal.keep_note_when_possible(NOTE, stored)

    def _spare_numbers(self, barred: Collection[int], in_use: Collection[int]) -> Iterator[int]:
        given = {number for known in self.known for number in known.numbers}
        away = {number for known in self.known if known.source is None for number in known.numbers}
        yield from (number for number in SEATS if number not in given and number not in barred)
        yield from (number for number in sorted(away) if number not in in_use and number not in barred)

    def _twins_away(self, source: Input) -> list[Known]:
        return [known for known in self.known if known.source is None and known.model == source.model]

    def _were_in_its_port(self, source: Input) -> list[Known]:
        return [known for known in self._twins_away(source) if known.port == source.port]

    def _choices(self, source: Input, in_use: Collection[int]) -> list[Known]:
        """Those that it may be."""
        away = self._twins_away(source)
        pulled_out = [known for known in away if known.has_left]
        if _any_in_use(pulled_out, in_use):
            return pulled_out
        return self._were_in_its_port(source)[:1] or pulled_out or away


def _any_in_use(devices: Sequence[Known], in_use: Collection[int]) -> bool:
    return any(known.numbers.intersection(in_use) for known in devices)


def _stored(known: Known) -> Json:
    pairs = [[pair.yes, pair.no, pair.number] for pair in known.pairs]
    return {"model": known.model, "port": known.port, "pairs": pairs, "has_signal": known.has_signal}


def _known_from(stored: Json) -> Known:
    return Known(stored["model"], stored["port"], [Pair(*pair) for pair in stored["pairs"]], stored["has_signal"])
