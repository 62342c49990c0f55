"""Seats and names. Seats count clockwise, so a player's left is the next seat."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from hub.games.errors import Malformed, Refused

MOST_SEATS = 16
LONGEST_NAME = 40
TURNS_TEXT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True)
class Who:
    seat: int
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or f"Seat {self.seat}"


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST_NAME:
        raise Malformed(f"A name may have at most {LONGEST_NAME} characters. Use a shorter one.")
    if any(unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in TURNS_TEXT for c in name):
        raise Malformed("A name may not hold control characters. Type it again.")
    return name if _sound(name) else ""


def _sound(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if unicodedata.category(c) != "Cf").strip()


def check_names(players: Iterable[Who]) -> None:
    seen: dict[str, Who] = {}
    for player in players:
        first = seen.setdefault(_sound(player.label), player)
        if first is not player:
            raise Refused(
                f"Seats {first.seat} and {player.seat} are both called {player.label}. "
                "Give one of them another name, or add an initial."
            )


def check_count(title: str, players: int, fewest: int) -> None:
    if not fewest <= players <= MOST_SEATS:
        raise Refused(f"{title} needs {fewest} to {MOST_SEATS} players, not {players}.")


def clockwise(seats: Iterable[int], after: int) -> tuple[int, ...]:
    """The seats in turn, starting to the left of `after`, which itself comes last."""
    return tuple(sorted(seats, key=lambda seat: (seat <= after, seat)))
