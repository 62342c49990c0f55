"""The state of a game of Mafia Dice. It is stored: a new field needs a default."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from hub.games.options import choice, number, switch
from hub.games.seating import MOST_SEATS, Who

Phase = Literal["opening_roll", "throw", "chip_roll", "payout", "over"]
UNNOTED = 0  # a face that is neither 1 nor 6, when only those were counted


@dataclass(frozen=True)
class Options:
    scoring: str = choice(
        "Who wins",
        last_chip="The last with chips",
        most_wins="Most rounds won",
        most_chips="Most chips left",
        payout="Most points",
    )
    rounds: int | None = number("Rounds", None, 1, 200)
    dice: int = number("Dice each", 5, 1, 20)
    chips: int = number("Chips each", 5, 1, 100)
    first_seat: int | None = number("First seat (skips the opening roll)", None, 1, MOST_SEATS)
    play_on: bool = switch("Play on for second place")
    coach: bool = switch("Let a child find the 1s and 6s first")

    @property
    def with_chips(self) -> bool:
        return self.scoring in ("last_chip", "most_chips")

    def rounds_for(self, players: int) -> int | None:
        if self.scoring == "last_chip":
            return None
        return self.rounds or (2 * players if self.scoring == "most_chips" else 5)


@dataclass(frozen=True)
class Player:
    who: Who
    standing: Literal["in", "out", "joining"] = "in"
    dice: int = 0
    chips: int = 0
    wins: int = 0
    points: int = 0


@dataclass(frozen=True)
class Throw:
    seat: int
    phase: Phase
    faces: tuple[int, ...]
    passed_to: int | None = None


@dataclass(frozen=True)
class Round:
    winner: Who
    loser: Who | None = None


@dataclass(frozen=True)
class State:
    options: Options
    players: tuple[Player, ...]
    rounds: int | None
    phase: Phase = "opening_roll"
    round: int = 1
    starter: int = 0
    waiting: tuple[int, ...] = ()  # who is still to throw in this phase; the first is next
    rolls: tuple[tuple[int, int], ...] = ()  # seat and face, in the roll-off under way
    finished: tuple[int, ...] = ()  # out of dice this round, winner first
    gone: tuple[Who, ...] = ()  # in the order of going out
    history: tuple[Round, ...] = ()
    last: Throw | None = None
    throws: int = 0
    winners: tuple[int, ...] = ()

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(player.who.seat for player in self.players if player.standing == "in")

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats_in if seat not in self.finished)

    def at(self, seat: int) -> Player:
        return next(player for player in self.players if player.who.seat == seat)

    def who(self, seat: int) -> Who:
        return self.at(seat).who

    def changed(self, seat: int, **changes: Any) -> "State":
        players = (replace(player, **changes) if player.who.seat == seat else player for player in self.players)
        return replace(self, players=tuple(players))

    def score(self, player: Player) -> int:
        return {"most_wins": player.wins, "payout": player.points}.get(self.options.scoring, player.chips)
