"""Two drills before a game of Mafia: a practice roll call, and a check that no hood spills light."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from hub.games.errors import Refused
from hub.games.game import Action, Game, Json, Light, Line, Offer, Outcome, Setup, Timer, Undo, line
from hub.games.options import parsed, seconds
from hub.games.seating import Who, check_count


@dataclass(frozen=True)
class Options:
    call_seconds: float = seconds("Each seat", 2.5)


@dataclass(frozen=True)
class State:
    options: Options
    players: tuple[Who, ...]
    at: int = -1  # whose name is called; the drill is explained first
    yeses: tuple[tuple[int, int], ...] = ()  # who pressed, and at which seat's call

    @property
    def called(self) -> Who | None:
        return self.players[self.at] if 0 <= self.at < len(self.players) else None

    @property
    def over(self) -> bool:
        return self.at == len(self.players)


class Drill(Game[State]):
    """Each seat is called in turn, every YES is noted, and the results are read out."""

    state_type = State
    options_type = Options
    is_drill = True
    labels: tuple[str, str]

    @abstractmethod
    def results(self, state: State) -> tuple[Line, ...]: ...

    def start(self, setup: Setup) -> Outcome[State]:
        self.minutes(len(setup.players), setup.options)
        return Outcome(State(parsed(Options, setup.options), setup.players))

    def apply(self, state: State, action: Action) -> Outcome[State]:
        if action.type == "timeout":
            state = replace(state, at=state.at + 1)
        elif action.type == "resume":
            state = State(state.options, state.players)
        elif action.type != "press":
            raise Refused("A drill is under way. Let it end, or abandon it.")
        elif action.yes and state.called:
            state = replace(state, yeses=(*state.yeses, (action.seat, state.called.seat)))
        return Outcome(state, self.results(state) if state.over else (), Undo.FINAL)

    def view(self, state: State) -> Json:
        return {
            "phase": "over" if state.over else "roll_call",
            "called": state.called and state.called.seat,
            "winners": [],
            "players": [{"seat": who.seat, "name": who.label, "in": True} for who in state.players],
            "actions": [],
        }

    def moment(self, state: State) -> object:
        return state.at

    def prompt(self, state: State) -> tuple[Line, ...]:
        return (line("name", who=state.called) if state.called else line(f"{self.name}.start"),)

    def buttons(self, state: State, seat: int) -> tuple[str, str] | None:
        return self.labels if any(who.seat == seat for who in state.players) else None

    def press(self, state: State, seat: int, yes: bool) -> Action | None:
        return Action("press", seat, yes=yes) if self.buttons(state, seat) else None

    def secret(self, state: State) -> bool:
        return True

    def timers(self, state: State) -> tuple[Timer, ...]:
        return (Timer("step", state.at, state.options.call_seconds),)

    def offers(self, players: int) -> tuple[Offer, ...]:
        return (Offer(self.title, line(f"offer.{self.name}")),) if players >= 5 else ()

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        check_count(self.title, players, 2)
        return 1


class Practice(Drill):
    name = "practice"
    title = "Practice roll call"
    labels = ("Pick", "Pass")

    def lights(self, state: State) -> dict[int, Light]:
        return {}

    def results(self, state: State) -> tuple[Line, ...]:
        picks, at = dict(state.yeses), {who.seat: who for who in state.players}
        return tuple(
            line("practice.picked", who=who, picked=at[picks[seat]])
            if seat in picks
            else line("practice.none", who=who)
            for seat, who in at.items()
        )


class HoodCheck(Drill):
    name = "hoods"
    title = "Hood check"
    labels = ("I see a light", "")

    def lights(self, state: State) -> dict[int, Light]:
        return {state.called.seat: "on"} if state.called else {}

    def results(self, state: State) -> tuple[Line, ...]:
        faults = []
        for lit in state.players:
            seers = [who for who in state.players if (who.seat, lit.seat) in state.yeses]
            if lit not in seers:
                faults.append(line("hoods.unseen", who=lit))
            if others := [who for who in seers if who != lit]:
                faults.append(line("hoods.spills", who=lit, seers=others))
        return tuple(faults) or (line("hoods.good"),)
