"""Two drills before a game of Mafia: a practice roll call, and a check that no hood spills light."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from hub.games import calls
from hub.games.game import Game, Offer, Outcome, Timer, Undoing
from hub.games.lines import Line, line
from hub.games.mafia import Mafia
from hub.games.mafia.moves import SecretPress
from hub.games.moves import NO_CONTEXT, Context, Move, Resume, Setup, Timeout
from hub.games.options import Option, Seconds, option, options_of
from hub.games.refusals import Refused
from hub.games.seating import Who, sitter
from hub.games.view import OVER, Badge, Button, Headline, Light, Mark, PlayerView, SeatView, View


@dataclass(frozen=True)
class DrillOptions:
    """How long each seat is given."""

    call_seconds: float = option(Seconds(2))


@dataclass(frozen=True)
class DrillState:
    """A drill. It is stored: a field keeps its name, and a new one needs a default."""

    options: DrillOptions
    players: tuple[Who, ...]
    at: int = -1  # whose name is called; the drill is explained first
    closing: bool = False  # that name's time is up, and the next is being spoken
    yeses: tuple[tuple[int, int], ...] = ()  # who pressed, and at which seat's call

    @property
    def called(self) -> Who | None:
        return self.players[self.at] if 0 <= self.at < len(self.players) else None

    @property
    def following(self) -> Who | None:
        return self.players[self.at + 1] if self.at + 1 < len(self.players) else None

    @property
    def is_over(self) -> bool:
        return self.at == len(self.players)


class Drill(Game[DrillState]):
    """The base of both drills. Each seat is called in turn, every YES is noted, and the results are read out."""

    state_type = DrillState
    fewest_players = 2
    is_drill = True
    secret_moves = (SecretPress,)
    yes_label: ClassVar[Line]
    no_label: ClassVar[Line | None]

    @abstractmethod
    def results(self, state: DrillState) -> tuple[Line, ...]: ...

    @property
    def options(self) -> Mapping[str, Option]:
        return options_of(DrillOptions)

    def start(self, setup: Setup) -> Outcome[DrillState]:
        return Outcome(DrillState(DrillOptions(**setup.options), setup.players))

    def apply(self, state: DrillState, move: Move, context: Context = NO_CONTEXT) -> Outcome[DrillState]:
        if isinstance(move, Timeout):
            state = replace(state, at=state.at + 1, closing=False) if state.closing else replace(state, closing=True)
        elif isinstance(move, Resume):
            state = DrillState(state.options, state.players)
        elif not isinstance(move, SecretPress):
            raise Refused(line("drills.under_way"))
        elif move.yes and state.called:
            state = replace(state, yeses=(*state.yeses, (move.seat, state.called.seat)))
        return Outcome(state, self.results(state) if state.is_over else (), Undoing.FINAL)

    def view(self, state: DrillState) -> View:
        named = Badge(line("badge.named"), Mark.ACTIVE)
        return View(
            phase=OVER if state.is_over else "roll_call",
            players=tuple(PlayerView(who, badge=named if who == state.called else None) for who in state.players),
            headline=Headline(self.title, state.called or line("drills.get_ready")),
            facts={"called": state.called and state.called.seat},
        )

    def seat(self, state: DrillState, seat: int) -> SeatView | None:
        if sitter(state.players, seat) is None:
            return None
        yes = Button(self.yes_label, SecretPress(seat, yes=True))
        return SeatView(yes, Button(self.no_label, SecretPress(seat, yes=False)))

    def moment(self, state: DrillState) -> object:
        return state.at, state.closing

    def prompt(self, state: DrillState) -> tuple[Line, ...]:
        if state.closing:
            return (calls.call(state.following),) if state.following else ()
        return () if state.called else (line(f"drills.{self.name}.start"),)

    def is_secret(self, state: DrillState) -> bool:
        return True

    def timers(self, state: DrillState) -> tuple[Timer, ...]:
        if state.closing:
            return (replace(calls.closing_timer(state.at, is_last=not state.following), name="closing"),)
        return (Timer("step", state.at, state.options.call_seconds),)

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        if players < Mafia.fewest_players:
            return ()
        return (Offer(self.title, line(f"drills.{self.name}.offer")),)

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return 1


class Practice(Drill):
    """A roll call whose picks are read out."""

    name = "practice"
    yes_label = line("button.pick")
    no_label = line("button.pass")

    def lights(self, state: DrillState) -> dict[int, Light]:
        called = state.called.seat if state.called else None
        return {seat: "on" for seat, picked in dict(state.yeses).items() if picked == called}

    def results(self, state: DrillState) -> tuple[Line, ...]:
        picks = dict(state.yeses)
        results = []
        for who in state.players:
            if picked := sitter(state.players, picks.get(who.seat)):
                results.append(line("drills.practice.picked", who=who, picked=picked))
            else:
                results.append(line("drills.practice.none", who=who))
        return tuple(results)


class HoodCheck(Drill):
    """A check that no hood spills light. Each light comes on in turn, and whoever sees any light presses."""

    name = "hoods"
    yes_label = line("drills.hoods.seen")
    no_label = None

    def lights(self, state: DrillState) -> dict[int, Light]:
        return {state.called.seat: "on"} if state.called else {}

    def results(self, state: DrillState) -> tuple[Line, ...]:
        faults = []
        for lit in state.players:
            seers = [who for who in state.players if (who.seat, lit.seat) in state.yeses]
            if lit not in seers:
                faults.append(line("drills.hoods.unseen", who=lit))
            if others := [who for who in seers if who != lit]:
                faults.append(line("drills.hoods.spills", who=lit, seers=others))
        return tuple(faults) or (line("drills.hoods.good"),)
