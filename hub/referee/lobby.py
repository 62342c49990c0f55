"""Sit down and choose a game, by buttons alone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hub.games import GAMES
from hub.games.actions import Action, Setup
from hub.games.game import Ask, Game, Offer
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import sitter
from hub.games.view import Json
from hub.referee.press import NO_MEANINGS, Meaning, Meanings
from hub.table.dialogue import Question
from hub.table.orders import Order
from hub.table.table import Table

GATHERING = 3.0  # quiet seconds after someone sits or stands, before a game is offered
TWICE = 1.0  # a second YES this soon after sitting is a slip, not a choice
OPTION_SECONDS = 60


class Lobby:
    """While people gather, NO stands up. Once a game is on offer NO asks for the next, and the last is to stand up."""

    def __init__(self, table: Table) -> None:
        self.offer: int | None = None
        self.next_event: float | None = None
        self._table = table
        self._dialogue = table.dialogue
        self._step_seen: int | None = None
        self._now = 0.0
        self._newest_sitter = 0
        self._sat_at = 0.0

    @property
    def is_showing_seats(self) -> bool:
        """As against a game, or the result of one."""
        step = self._table.step
        return step.game is None or (not step.is_under_way and step.action.type in ("sit", "stand"))

    def advance(self, now: float) -> None:
        self._now = now
        step = self._table.step
        if step.is_under_way:
            self.offer = None
            self.next_event = None
        elif self._step_seen != step.number:
            self._step_seen = step.number
            self.offer = None
            self.next_event = now + GATHERING
        elif self.next_event is not None and now >= self.next_event:
            self.next_event = now + GATHERING
            if self._dialogue.is_quiet and not self._dialogue.question:
                self._present(0)

    def meanings(self, seat: int) -> Meanings:
        if sitter(self._table.step.seating, seat) is None:
            return Meaning(line("button.sit"), partial(self._sit, seat)), Meaning()
        if self._is_result_being_told():
            return NO_MEANINGS
        offers = self._offers()
        stand = Meaning(line("button.stand"), partial(self._table.submit, Action("stand", seat)))
        if not offers:
            return Meaning(None, partial(self._present, 0)), stand
        if self.offer is None:
            return Meaning(line("button.play"), partial(self._choose, seat, *offers[0])), stand
        if self.offer >= len(offers):
            return Meaning(line("button.hear_games"), partial(self._present, 0)), stand
        play = Meaning(line("button.play_this"), partial(self._choose, seat, *offers[self.offer]))
        return play, Meaning(line("button.next_game"), partial(self._present, self.offer + 1))

    def _offers(self) -> list[tuple[Game[Any], Offer]]:
        step = self._table.step
        players = len(step.seating)
        games = [game for game in GAMES.values() if players >= max(2, game.fewest_players)]
        offers = [(game, offer) for game in games for offer in game.offers(players)]
        same = {name: value for name, value in step.view.options.items() if name != "first_seat"}
        if step.rules and self._is_playable(step.rules, same):
            offers.insert(0, (step.rules, Offer(step.rules.title, line("lobby.again"), same)))
        return offers

    def _is_result_being_told(self) -> bool:
        """A late press from the game that has just ended must not start the next."""
        return not self.is_showing_seats and self.offer is None and not self._dialogue.is_quiet

    def _sit(self, seat: int) -> None:
        self._table.submit(Action("sit", seat))
        self._newest_sitter = seat
        self._sat_at = self._now

    def _present(self, index: int) -> None:
        offers = self._offers()
        self.next_event = None
        if not offers:
            self._dialogue.prompt(line("lobby.more") if self._table.step.seating else line("lobby.empty"))
            return
        self.offer = index
        if index < len(offers):
            self._dialogue.prompt(offers[index][1].said, line("lobby.choose"))
        else:
            self._dialogue.prompt(line("lobby.end"))

    def _choose(self, seat: int, game: Game[Any], offer: Offer) -> None:
        if seat != self._newest_sitter or self._now - self._sat_at > TWICE:
            self._settle(game, dict(offer.options), offer.asks)

    def _settle(self, game: Game[Any], options: Json, asks: Sequence[Ask], tried: int = 0) -> None:
        """Ask about each open option in turn, passing over values that could not be played, and then start."""
        if not asks:
            setup = Setup(self._table.step.seating, options)
            self._table.submit(Order(Action("start", name=game.name), setup=setup))
            return
        ask, *later = asks
        ways = [(options | {ask.option: value}, asking) for value, asking in ask.values]
        playable = [(way, asking) for way, asking in ways if self._is_playable(game, way)]
        if len(playable) < 2:
            self._settle(game, playable[0][0] if playable else options, later)
            return
        way, asking = playable[tried % len(playable)]
        accept = partial(self._settle, game, way, later)
        try_another = partial(self._settle, game, options, asks, tried + 1)
        self._dialogue.ask(Question(asking, accept, try_another, seconds=OPTION_SECONDS))

    def _is_playable(self, game: Game[Any], options: Json) -> bool:
        try:
            game.check(len(self._table.step.seating), options)
        except Refused:
            return False
        return True
