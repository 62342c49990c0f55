"""Start the game that was chosen from the seats. A table's first one leads through that game's drills."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hub.games import GAMES
from hub.games.game import Game
from hub.games.lines import line
from hub.games.moves import Setup, Start
from hub.games.seating import Who, sitter
from hub.games.view import Json
from hub.games.ways import is_for_little_ones, lists_of_seats
from hub.referee.lobby.little_ones import ask_about_each, find_the_grown_up
from hub.referee.presence import Presence
from hub.store.journal import Journal
from hub.table.dialogue import Question
from hub.table.orders import Order
from hub.table.table import Table

PATIENCE_SECONDS = 600  # mending a hood takes a while


@dataclass(frozen=True)
class _Chosen:
    """A game that waits for its drills."""

    game: Game[Any]
    options: Json
    starter: int
    drills: tuple[str, ...]  # the first is under way, or has just ended


class GameStarter:
    """Starts the game that was chosen from the seats. Only those who are here are dealt in."""

    def __init__(self, table: Table, journal: Journal, presence: Presence) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._journal = journal
        self._presence = presence
        self._chosen: _Chosen | None = None

    @property
    def _drilled(self) -> list[str]:
        return list(self._journal.note("drilled").get("games", []))

    @property
    def players(self) -> tuple[Who, ...]:
        return self._presence.here

    def begin(self, game: Game[Any], options: Json, grown_up: int | None = None) -> None:
        """A game for little ones needs a grown-up: the one that it had last time, if they are still there."""
        ask_about_children = partial(self._ask_about_children, game, options)
        if not is_for_little_ones(game, self.players, options):
            self._lead_in(game, options, self._dialogue.answerer or 0)
        elif grown_up is not None and sitter(self.players, grown_up):
            ask_about_children(grown_up)
        else:
            people = [who for who in self.players if who.seat not in self._table.equipment.computers]
            find_the_grown_up(self._dialogue, people, ask_about_children)

    def _ask_about_children(self, game: Game[Any], options: Json, grown_up: int) -> None:
        option = next((name for name in lists_of_seats(game) if options.get(name) is None), None)
        if option is None:
            self._lead_in(game, options, grown_up)
            return

        def settled(seats: list[int]) -> None:
            self._ask_about_children(game, options | {option: seats}, grown_up)

        passed_over = (grown_up, *self._table.equipment.computers)
        children = [who for who in self.players if who.seat not in passed_over]
        ask_about_each(self._dialogue, option, children, grown_up, settled)

    def _lead_in(self, game: Game[Any], options: Json, starter: int) -> None:
        chosen = _Chosen(game, options, starter, game.drills)
        is_wired = any(who.seat not in self._table.equipment.on_phones for who in self.players)
        if not game.drills or not is_wired or game.name in self._drilled:
            self._play(chosen)
            return
        asking = line("lobby.drills_first", game=game.title)
        self._dialogue.ask(Question(asking, partial(self._go_on, chosen), partial(self._play, chosen), is_menu=True))

    def forget(self) -> None:
        self._chosen = None

    def ask_to_go_on(self) -> bool:
        """After a drill on the way to a game. Says whether it was one."""
        chosen = self._chosen
        if chosen is None:
            return False
        later = replace(chosen, drills=chosen.drills[1:])
        following = GAMES[later.drills[0]] if later.drills else chosen.game
        asking = line("lobby.go_on", next=following.title)
        go_on = partial(self._go_on, later)
        again = partial(self._go_on, chosen)
        self._dialogue.ask(Question(asking, go_on, again, line("hint.drill"), seconds=PATIENCE_SECONDS, is_menu=True))
        return True

    def _go_on(self, chosen: _Chosen) -> None:
        if not chosen.drills:
            self._play(chosen)
            return
        self._start(chosen.drills[0], {}, chosen.starter)
        self._chosen = chosen

    def _play(self, chosen: _Chosen) -> None:
        game = chosen.game
        self._chosen = None
        self._start(game.name, chosen.options, chosen.starter)
        if game.drills and game.name not in self._drilled:
            self._journal.keep_note_when_possible("drilled", {"games": [*self._drilled, game.name]})

    def _start(self, game: str, options: Json, starter: int) -> None:
        self._table.submit(Order(Start(game, starter), setup=Setup(self.players, options)))
