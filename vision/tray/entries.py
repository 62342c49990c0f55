"""What is kept about each die in the tray."""

from dataclasses import dataclass
from enum import Enum, auto

from vision.arrays import Array
from vision.reading import Die


class Standing(Enum):
    """Whether a die may be scored."""

    THROWN = auto()  # it rolled in since the last score
    SPENT = auto()  # it has been scored or refused, or lay there beforehand
    UNACCOUNTED = auto()  # it is new where it lies, but may have been put, spilt or knocked there


class Presence(Enum):
    """Whether a die is still where it was last read."""

    LYING = auto()
    HIDDEN = auto()  # not seen, but nor has its place been seen bare: a hand, a blur or darkness proves nothing
    TAKEN = auto()  # its place came out bare from under a hand
    KNOCKED = auto()  # its place went bare with no hand near, so it has probably rolled somewhere else


class Arrival(Enum):
    """How a die came to lie where it does."""

    LAY_THERE = auto()
    ROLLED = auto()
    UNDER_AN_ARM = auto()  # its last roll was hidden, but dice were seen rolling just then
    UNCOVERED = auto()  # first seen as a hand or the darkness left it
    SPILT = auto()  # it rolled, but just as a hand was picking dice up
    KNOCKED = auto()  # it is the best guess for where a knocked die went
    EARLY = auto()  # it was already rolling when the last throw was closed, and may be part of that


STANDING_ON = {
    Arrival.LAY_THERE: Standing.SPENT,
    Arrival.ROLLED: Standing.THROWN,
    Arrival.UNDER_AN_ARM: Standing.THROWN,
    Arrival.UNCOVERED: Standing.UNACCOUNTED,
    Arrival.SPILT: Standing.UNACCOUNTED,
    Arrival.KNOCKED: Standing.UNACCOUNTED,
    Arrival.EARLY: Standing.UNACCOUNTED,
}


@dataclass(eq=False)
class Entry:
    """One die, or one die-sized patch that could not be read."""

    die: Die
    is_read: bool
    standing: Standing
    arrival: Arrival
    entered_at: float
    portrait: Array
    posed_at: float  # since when it has looked like its portrait
    is_still: bool = False  # it has done so for long enough to count as lying
    presence: Presence = Presence.LYING
    is_covered: bool = False  # by a hand
    outlined: bool = False  # it stands out from a floor that has been seen, so thumbnails show when it goes
    rested_at: float = 0.0  # a hand, a blur or a stale floor can delay its entry long after this
    seen_at: float = 0.0
    left_at: float = 0.0
    moved_at: float | None = None  # when it was slid or carried here
    told: bool = False  # the table has been told or asked about it
    suspects: tuple["Entry", ...] = ()  # hidden dice that it may be, until they show again

    @property
    def is_there(self) -> bool:
        return self.presence in (Presence.LYING, Presence.HIDDEN)

    @property
    def is_spent(self) -> bool:
        return self.standing is Standing.SPENT

    @property
    def is_settled(self) -> bool:
        return self.presence is Presence.LYING and self.is_still

    @property
    def leaves_a_trace(self) -> bool:
        """Whether it matters that it has gone. A patch does not, nor a die only caught in somebody's hand."""
        return self.is_read and (self.is_still or self.arrival is not Arrival.UNCOVERED)

    def arrive(self, how: Arrival) -> None:
        self.arrival = how
        self.standing = STANDING_ON[how]

    def leave(self, how: Presence, at: float) -> None:
        self.presence = how
        self.left_at = at

    def spend(self) -> None:
        self.standing = Standing.SPENT
        self.moved_at = None
        self.suspects = ()
