"""Answer the page about games: those that can be played, and those that have been."""

from collections.abc import Mapping
from typing import Any

from hub.games import GAMES
from hub.games.game import Game
from hub.games.lines import about, line
from hub.games.refusals import Refused
from hub.games.view import Json
from hub.games.ways import games_for, ways_for
from hub.language.catalogue import Catalogue
from hub.live.drawing import Drawing
from hub.live.inbox import Inbox
from hub.live.pages import Pages
from hub.store.journal import Journal
from hub.store.step import Step

PAST_GAMES = 50
LARGEST_NUMBER = 2**62  # that SQLite takes


class Shelf:
    """Used from the web's threads. `defaults` are each game's options from the settings."""

    def __init__(
        self, inbox: Inbox, pages: Pages, journal: Journal, catalogue: Catalogue, defaults: Mapping[str, Json]
    ) -> None:
        self._inbox = inbox
        self._pages = pages
        self._journal = journal
        self._show = catalogue.show
        self._drawing = Drawing(catalogue)
        self._defaults = defaults

    def games(self) -> list[Json]:
        players = len(self._pages.snapshot.step.seating)
        drills = [game for game in GAMES.values() if game.is_drill]
        return [self._listed(game, players) for game in (*games_for(players), *drills)]

    def estimate(self, game: Game[Any], options: Json) -> Json:
        players = len(self._pages.snapshot.step.seating)
        return self._estimate(game, players, {**self._defaults.get(game.name, {}), **options})

    def past_games(self) -> list[Json]:
        games = self._inbox.call(lambda _: self._journal.games(PAST_GAMES))
        present = self._pages.snapshot.step
        playing = present.game_number if present.is_under_way else None
        return [self._summary(day, step) for day, step in games if step.game_number != playing]

    def recap(self, number: int) -> Json | None:
        """None unless that game was played to its end."""
        for day, step in self._inbox.call(lambda _: self._journal.games(1, min(number, LARGEST_NUMBER))):
            if step.rules and not step.is_under_way:
                return self._summary(day, step) | self._drawing.recap(step.rules.recap(step.state))
        return None

    def _listed(self, game: Game[Any], players: int) -> Json:
        defaults = self._defaults.get(game.name, {})
        offers = [
            {"title": self._show(way.title), "options": way.options} | self._estimate(game, players, dict(way.options))
            for way in ways_for(game, players, defaults)
            if not way.asks
        ]
        return {
            "name": game.name,
            "title": self._show(game.title),
            "is_drill": game.is_drill,
            "trial_players": game.trial_players,
            "offers": offers,
            "options": self._drawing.options(game, defaults),
            "why_not": self._estimate(game, players, {}).get("why_not"),
        }

    def _estimate(self, game: Game[Any], players: int, options: Json) -> Json:
        try:
            game.check(players, options)
        except Refused as refusal:
            return {"why_not": self._show(refusal.why)}
        return {"length": self._show(about(game.minutes(players, options)))}

    def _summary(self, day: str, step: Step) -> Json:
        assert step.rules is not None
        view = step.view
        winners = [player.who for player in view.players if player.who.seat in view.winners]
        if winners:
            end = line("shelf.won_by", winners=winners)
        else:
            end = line("shelf.not_finished") if step.is_under_way else line("shelf.no_winner")
        return {
            "number": step.game_number,
            "day": day,
            "title": self._show(step.rules.title),
            "is_finished": not step.is_under_way,
            "summary": self._show(line("shelf.summary", day=day, players=len(view.players), end=end)),
        }
