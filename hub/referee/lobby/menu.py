"""Choose by ear, one question at a time: which game, then which way, then any of its options."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hub.games import GAMES
from hub.games.game import Ask, Detour, Game, Offer
from hub.games.lines import line
from hub.games.seating import Who
from hub.games.view import Json
from hub.games.ways import games_for, is_playable, options_again, ways_for
from hub.referee.lobby.entries import Entry, Then, offer
from hub.referee.lobby.names import RememberedNames
from hub.referee.lobby.preferences import TableLanguage, Volume
from hub.referee.lobby.seat_order import FEWEST, go_round_the_table
from hub.referee.lobby.starter import GameStarter
from hub.referee.power import Power
from hub.table.table import Table

LAPSES_SECONDS = 60  # after which a YES is no longer taken for an answer


class SpokenMenu:
    """The menu of games, asked one question at a time. NO goes on to the next entry."""

    def __init__(
        self,
        table: Table,
        starting: GameStarter,
        regulars: RememberedNames,
        volume: Volume,
        language: TableLanguage,
        power: Power,
    ) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._starting = starting
        self._regulars = regulars
        self._volume = volume
        self._language = language
        self._power = power
        self._names_declined: list[Who] = []

    @property
    def _players(self) -> int:
        return len(self._starting.players)

    def open(self) -> None:
        as_before = self._regulars.as_before()
        if not as_before or all(who in self._names_declined for who in as_before):
            self._offer_games()
            return

        def accept() -> None:
            self._regulars.give(*as_before)
            self._offer_games()

        def decline() -> None:
            self._names_declined = as_before
            self._offer_games()

        self._offer([Entry(line("lobby.as_before", names=as_before), accept)], decline)

    def open_for_one(self) -> None:
        """There is no game to offer, but whoever is last at the table may want to switch off."""
        wait_for_more = partial(self._dialogue.advise, line("lobby.more"))
        offer_chores = partial(self._offer, self._chores(wait_for_more)[::-1], wait_for_more)
        self._offer([Entry(line("lobby.wait"), wait_for_more)], offer_chores)

    def _offer(self, entries: Sequence[Entry], after_the_last: Then) -> None:
        offer(self._dialogue, entries, after_the_last, hint=line("hint.menu"), seconds=LAPSES_SECONDS)

    def _offer_games(self) -> None:
        entries = [*self._again(), *self._games()]
        if self._players >= FEWEST:
            entries.append(Entry(line("lobby.order"), partial(go_round_the_table, self._table)))
        if self._regulars.can_offer:
            entries.append(Entry(line("lobby.names"), partial(self._regulars.go_round, self._offer_games)))
        self._offer(entries + self._chores(self._offer_games), partial(self._dialogue.advise, line("lobby.end")))

    def _chores(self, then: Then) -> list[Entry]:
        entries = [Entry(line("lobby.volume"), partial(self._volume.offer, then))]
        if self._language.others:
            entries.append(Entry(line("language.change"), partial(self._language.offer, then)))
        if self._power.can_switch_off:
            entries.append(Entry(line("power.ask"), partial(self._power.confirm, is_alone=self._players < 2)))
        return entries

    def _again(self) -> list[Entry]:
        step = self._table.step
        if step.rules is None:
            return []
        same = options_again(step.rules, step.view, self._starting.players)
        if not is_playable(step.rules, self._players, same):
            return []
        return [Entry(line("lobby.again"), partial(self._starting.begin, step.rules, same, step.starter))]

    def _games(self) -> list[Entry]:
        entries = []
        for game in games_for(self._players):
            ways = [self._way(game, way) for way in self._ways(game)]
            drills = [self._way(GAMES[name], way) for name in game.drills for way in self._ways(GAMES[name])]
            if len(ways) == 1:
                entries += ways
            elif ways:
                offer_ways = partial(self._offer, ways + drills, self._offer_games)
                entries.append(Entry(line("lobby.game", game=game.title), offer_ways))
        return entries

    def _ways(self, game: Game[Any]) -> list[Offer]:
        return ways_for(game, self._players, self._table.defaults.get(game.name, {}))

    def _way(self, game: Game[Any], way: Offer) -> Entry:
        return Entry(way.said, partial(self._settle, game, dict(way.options), way.asks))

    def _settle(self, game: Game[Any], options: Json, asks: Sequence[Ask | Detour]) -> None:
        """Ask about each open option in turn, passing over values that could not be played, and then start.

        NO to every value of one leads back to the games, unless that is an answer too.
        """
        if not asks:
            self._starting.begin(game, options)
            return
        ask, *later = asks
        if isinstance(ask, Detour):
            detour = Entry(ask.asking, partial(self._settle, game, options, [*ask.asks, *later]))
            self._offer([detour], partial(self._settle, game, options, later))
            return
        if ask.option in game.unused_options(options):
            self._settle(game, options, later)
            return
        values = list(ask.values)
        if ask.of_each_player:
            values += [(who.seat, ask.of_each_player.filled(who=who)) for who in self._starting.players]
        choices = [(options | {ask.option: value}, asking) for value, asking in values]
        entries = [
            Entry(asking, partial(self._settle, game, chosen, later))
            for chosen, asking in choices
            if is_playable(game, self._players, chosen)
        ]
        if ask.otherwise is not None:
            self._offer(entries, partial(self._settle, game, options | {ask.option: ask.otherwise}, later))
        elif len(entries) > 1:
            self._offer(entries, self._offer_games)
        elif entries:
            entries[0].take()
        else:
            self._settle(game, options, later)
