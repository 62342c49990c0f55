"""The state of a game of Mafia. It is stored: a new field needs a default."""

from dataclasses import dataclass
from typing import Literal

from hub.games.options import choice, number, seconds, switch
from hub.games.seating import MOST_SEATS, Who

Phase = Literal["deal", "night", "roll_call", "answer", "day", "naming", "second", "case", "defence", "vote", "over"]
DARK: tuple[Phase, ...] = ("deal", "night", "roll_call", "answer")
TRIAL: tuple[Phase, ...] = ("case", "defence", "vote")
ROLES = ("mafia", "police", "medic", "town")


@dataclass(frozen=True)
class Options:
    mafia: int | None = number("Mafia", None, 1, MOST_SEATS)
    police: int | None = number("Police", None, 0, MOST_SEATS)
    medic: bool = switch("Add a medic")
    deal: str = choice("Deal by", lights="Lights", cards="Playing cards")
    mafia_wins: str = choice("The mafia win when", one_left="One other is left", parity="They equal the others")
    reveal_roles: bool = switch("Tell the roles of those who are out")
    wording: str = choice("Wording", classic="Classic", gentle="Gentle, for children")
    day_seconds: float = seconds("Day", 300)
    naming_seconds: float = seconds("Choosing whom to accuse", 10)
    second_seconds: float = seconds("Finding a second", 15)
    case_seconds: float = seconds("The case", 45)
    defence_seconds: float = seconds("The defence", 60)
    vote_seconds: float = seconds("The vote", 20)
    last_call_seconds: float = seconds("Changing a vote once all are in", 2, 0)
    deal_seconds: float = seconds("Each role in the deal", 4)
    shuffle_seconds: float = seconds("Dealing the cards", 30)
    settle_seconds: float = seconds("Heads down", 3)
    wake_seconds: float = seconds("Each role awake", 10)
    call_seconds: float = seconds("Each name in the roll call", 2)
    answer_seconds: float = seconds("Each name in the police answer", 1.2)


@dataclass(frozen=True)
class Cue:
    """One timed step in the dark. After a pause, the cues of one `part` are repeated together."""

    phase: Phase
    kind: str
    part: str
    role: str | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Night:
    picks: tuple[tuple[int, int], ...] = ()  # picker and picked
    target: int | None = None
    protected: int | None = None
    checked: int | None = None
    victim: int | None = None


@dataclass(frozen=True)
class Verdict:
    day: int
    accused: int
    guilty: int
    voters: int

    @property
    def out(self) -> bool:
        return 2 * self.guilty > self.voters


@dataclass(frozen=True)
class State:
    options: Options
    players: tuple[Who, ...]
    counts: tuple[tuple[str, int], ...]  # of the roles in the set-up
    phase: Phase = "deal"
    beat: int = 0  # counts public prompts, never secret presses
    out: tuple[int, ...] = ()
    left: tuple[tuple[int, int], ...] = ()  # seat and night
    side: str | None = None
    agenda: tuple[Cue, ...] = ()
    at: int = 0
    accuser: int | None = None
    accused: int | None = None  # while naming, the name on offer
    seconder: int | None = None
    sleepy: tuple[int, ...] = ()  # have asked for night
    dusk: bool = False  # the day's time ran out during a trial
    verdicts: tuple[Verdict, ...] = ()
    # Secret from here on.
    roles: tuple[tuple[int, str], ...] = ()
    claims: tuple[tuple[int, str], ...] = ()  # cards owned up to
    nights: tuple[Night, ...] = ()
    votes: tuple[tuple[int, bool], ...] = ()
    stirred: bool = False  # somebody has pressed since the last morning

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(who.seat for who in self.players if who.seat not in self.out)

    @property
    def needed(self) -> int:
        return len(self.living) // 2 + 1

    @property
    def cue(self) -> Cue | None:
        return self.agenda[self.at] if self.phase in DARK else None

    @property
    def accusable(self) -> tuple[int, ...]:
        tried = [verdict.accused for verdict in self.verdicts if verdict.day == len(self.nights)]
        return tuple(seat for seat in self.living if seat not in tried)

    def who(self, seat: int | None) -> Who:
        return next(who for who in self.players if who.seat == seat)

    def role(self, seat: int | None) -> str | None:
        return next((role for holder, role in self.roles if holder == seat), None)

    def living_as(self, role: str | None) -> tuple[int, ...]:
        return tuple(seat for seat in self.living if self.role(seat) == role)
