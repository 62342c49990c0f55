"""Computer players for the virtual table. Each knows the public state and its own seat's view, and presses buttons."""

from collections.abc import Callable
from random import Random

from hub.games.errors import Refused
from hub.games.game import Action, Json
from hub.games.seating import MOST_SEATS, Who
from hub.referee import Referee

NAMES = "Bolt Cog Dynamo Echo Fuse Gizmo Hex Ion Jolt Kilo Lever Mega Nano Ohm Pixel Quartz"
THINKING = {"day": 9.0, "second": 3.0, "case": 2.0, "defence": 2.0, "vote": 1.5}


class Bots:
    def __init__(self, referee: Referee, throw: Callable[[], None]) -> None:
        self._referee, self._table, self._throw = referee, referee.table, throw
        self._players = {Who(*who) for who in self._table.journal.note("bots").get("players", [])}
        self._rng = Random()
        self._prompt: int | None = None
        self._act_at: float | None = None

    @property
    def seats(self) -> list[int]:
        return [who.seat for who in self._table.step.seating if who in self._players]

    def fill(self, players: int) -> None:
        """Seat or unseat computer players until the table has so many."""
        table = self._table
        if table.under_way:
            raise Refused("A game is under way. Computer players can be seated between games.")
        while len(table.step.seating) > players and self.seats:
            table.submit(Action("stand", self.seats[-1]))
        while len(table.step.seating) < players:
            seat = min(set(range(1, MOST_SEATS + 1)) - {who.seat for who in table.step.seating})
            name = next(
                name
                for name in NAMES.split()
                if all(who.name.casefold() != name.casefold() for who in table.step.seating)
            )
            self._players = {who for who in self._players if who.seat != seat} | {Who(seat, name)}
            table.journal.keep_note("bots", {"players": [[who.seat, who.name] for who in self._players]})
            table.submit(Action("sit", seat, name=name))
        table.announcer.drop_all()

    def advance(self, now: float) -> None:
        table = self._table
        if self._prompt != table.turns:
            self._prompt, self._act_at = table.turns, None
        if not table.playing or not table.announcer.quiet or not self.seats:
            return
        if self._act_at is None:
            self._act_at = now + THINKING.get(table.state["phase"], 0.3)
        elif now >= self._act_at:
            self._act_at = now + (5 if table.due else THINKING.get(table.state["phase"], 60))
            self._act(table.state)

    def _act(self, state: Json) -> None:
        table, rng, press = self._table, self._rng, self._referee.press
        seats = [player["seat"] for player in state["players"] if player["in"] and player["seat"] in self.seats]
        if table.due and table.due.who.seat in seats:
            self._throw()
        if table.due or table.question or not seats:
            return
        match state["phase"]:
            case "roll_call":
                self._answer_roll_call(state, seats)
            case "day":
                accuser = rng.choice(seats)
                if suspects := self._suspects(accuser, state["accusable"]):
                    table.submit(Action("accuse", accuser, rng.choice(suspects)))
                elif accuser not in state["asking_for_night"]:
                    press(accuser, False)
            case "second" if others := [seat for seat in seats if seat not in (state["accuser"], state["accused"])]:
                press(rng.choice(others), True)
            case "case" | "defence" if (
                speaker := state["accuser" if state["phase"] == "case" else "accused"]
            ) in seats:
                press(speaker, True)
            case "vote":
                for seat in seats:
                    suspects = self._suspects(seat, state["accusable"] or [state["accused"]])
                    press(seat, state["accused"] in suspects and (seat == state["accuser"] or rng.random() < 0.72))

    def _answer_roll_call(self, state: Json, seats: list[int]) -> None:
        called = state["called"]
        ahead = [player["seat"] for player in state["players"] if player["in"] and player["seat"] >= (called or 0)]
        for seat in seats if called else ():
            # One name in as many as are left, which makes every name equally likely.
            choices = [name for name in ahead if name != seat]
            unpicked = not self._referee.seat_view(seat).get("picked")
            self._referee.press(seat, unpicked and called in choices and self._rng.random() < 1 / len(choices))

    def _suspects(self, seat: int, among: list[int]) -> list[int]:
        checks = {check["seat"]: check["mafia"] for check in self._referee.seat_view(seat).get("checks", [])}
        return [other for other in among if checks.get(other)] or [o for o in among if o != seat and o not in checks]
