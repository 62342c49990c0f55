"""What a thrower in Farkle may do besides throwing."""

from dataclasses import dataclass

from hub.games.lines import line
from hub.games.moves import Faces, Move


@dataclass(frozen=True)
class Keep(Move):
    """Set these dice aside."""

    type = "keep"
    deed = line("farkle.deed.keep")
    faces: Faces


class KeepAndBank(Keep):
    type = "keep_and_bank"
    deed = line("farkle.deed.bank")


class NextKeep(Move):
    """Hear another way to keep."""

    type = "next_keep"


class Bank(Move):
    type = "bank"
    deed = line("farkle.deed.bank")
