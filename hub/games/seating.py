"""Seats and names. Seats count clockwise, so a player's left is the next seat."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from hub.games.lines import line
from hub.games.refusals import Malformed

MOST_SEATS = 16
SEATS = range(1, MOST_SEATS + 1)
LONGEST_NAME = 40
TURNS_TEXT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True)
class Who:
    """A player in a seat. One with no name goes by the seat's animal."""

    seat: int
    name: str = ""
    buttons: int = field(default=0, compare=False)  # their number, once reseating has parted it from the seat's

    @property
    def animal(self) -> int:
        """Its card lies by the buttons, so it goes with them."""
        return self.buttons or self.seat

    def nameless(self) -> "Who":
        return Who(self.seat, buttons=self.buttons)

    def is_namesake_of(self, other: "Who") -> bool:
        if self.name and other.name:
            return plain_name(self.name) == plain_name(other.name)
        return self == other


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST_NAME:
        raise Malformed(line("refused.long_name", most=LONGEST_NAME))
    if any(_is_control(letter) for letter in name):
        raise Malformed(line("refused.control_in_name"))
    return name if plain_name(name) else ""


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs") or unicodedata.bidirectional(letter) in TURNS_TEXT


def plain_name(name: str) -> str:
    """Without case, and without the marks that are neither seen nor heard."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if unicodedata.category(letter) != "Cf").strip()


def sitter(players: Iterable[Who], seat: int | None) -> Who | None:
    return next((who for who in players if who.seat == seat), None)


def clockwise(seats: Iterable[int], after: int) -> tuple[int, ...]:
    """The seats in turn, starting to the left of `after`, which itself comes last."""
    in_order = sorted(seats)
    return (*(seat for seat in in_order if seat > after), *(seat for seat in in_order if seat <= after))
