"""Sit down and choose a game, by buttons alone."""

from contextlib import suppress
from typing import Any

from hub.actions import Order
from hub.games import GAMES
from hub.games.errors import Refused
from hub.games.game import Action, Game, Json, Offer, Setup, line
from hub.table import Question, Table

GATHERING = 3.0  # quiet seconds after someone sits or stands, before a game is offered
TWICE = 1.0  # a second YES this soon after sitting is a slip, not a choice


class Lobby:
    """While people gather, NO stands up. Once a game is on offer NO asks for the next, and the last is to stand up."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.offer: int | None = None
        self.next_event: float | None = None
        self._seen: int | None = None
        self._last_sat = (0, 0.0)

    def offers(self) -> list[tuple[Game[Any], Offer]]:
        table = self._table
        offers = [(game, offer) for game in GAMES.values() for offer in game.offers(len(table.step.seating))]
        same = {name: value for name, value in table.state.get("options", {}).items() if name != "first_seat"}
        if table.game and self._playable(table.game, same):
            offers.insert(0, (table.game, Offer("The same again", line("offer.again"), same)))
        return offers

    def advance(self, now: float) -> None:
        table = self._table
        if table.under_way:
            self.offer = self.next_event = None
        elif self._seen != table.step.number:
            self._seen, self.offer, self.next_event = table.step.number, None, now + GATHERING
        elif self.next_event is not None and now >= self.next_event:
            self.next_event = now + GATHERING
            if table.announcer.quiet and not table.question:
                self.next_event = None
                self._present(0)

    def buttons(self, seat: int) -> tuple[str, str]:
        if not self._seated(seat):
            return "Sit down", ""
        if self.offer is None:
            return "Play" if self.offers() else "", "Stand up"
        return ("Play this", "Next game") if self.offer < len(self.offers()) else ("Hear the games", "Stand up")

    def tap(self, seat: int, yes: bool, began_at: object) -> None:
        """`began_at` is the offer that stood when the press began."""
        offers = self.offers()
        if not self._seated(seat):
            if yes:
                self._table.submit(Action("sit", seat))
                self._last_sat = seat, self._table.now
        elif began_at != self.offer or self._result_is_being_told():
            return
        elif not yes:
            if self.offer is None or self.offer == len(offers):
                self._table.submit(Action("stand", seat))
            else:
                self._present(self.offer + 1)
        elif not offers or self.offer == len(offers):
            self._present(0)
        elif seat != self._last_sat[0] or self._table.now - self._last_sat[1] > TWICE:
            game, offer = offers[self.offer or 0]
            self._settle(game, dict(offer.options), list(offer.asks.items()))

    def _result_is_being_told(self) -> bool:
        """A late press from the game that has just ended must not start the next."""
        just_ended = self._table.game is not None and self._table.step.action.type not in ("sit", "stand")
        return just_ended and self.offer is None and not self._table.announcer.quiet

    def _seated(self, seat: int) -> bool:
        return any(who.seat == seat for who in self._table.step.seating)

    def _present(self, index: int) -> None:
        offers, self.next_event = self.offers(), None
        if not offers:
            self._table.announcer.prompt([line("lobby.more" if self._table.step.seating else "lobby.empty")])
            return
        self.offer = index
        lines = [offers[index][1].line, line("lobby.choose")] if index < len(offers) else [line("lobby.end")]
        self._table.announcer.prompt(lines)

    def _settle(self, game: Game[Any], options: Json, asks: list[tuple[str, tuple[Any, ...]]], at: int = 0) -> None:
        """Ask about each open option in turn, passing over values that could not be played, and then start."""
        table = self._table
        if not asks:
            table.submit(Order(Action("start", name=game.name), setup=Setup(table.step.seating, options)))
            return
        name, values = asks[0]
        playable = [value for value in values if self._playable(game, options | {name: value})]
        if len(playable) < 2:
            self._settle(game, options | {name: playable[0]} if playable else options, asks[1:])
            return
        value = playable[at % len(playable)]
        key = f"ask.{name}" if type(value) is int else f"ask.{name}.{str(value).lower()}"
        table.ask(
            Question(
                line(key, count=value),
                yes=lambda: self._settle(game, options | {name: value}, asks[1:]),
                no=lambda: self._settle(game, options, asks, at + 1),
                seconds=60,
            )
        )

    def _playable(self, game: Game[Any], options: Json) -> bool:
        with suppress(Refused):
            return game.minutes(len(self._table.step.seating), options) > 0
        return False
