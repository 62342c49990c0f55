"""Answer the page about games: those that can be played, and those that have been."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from hub.games import GAMES
from hub.games.game import Game, Offer
from hub.games.lines import about, line
from hub.games.refusals import Refused
from hub.games.view import Json, Recap
from hub.games.ways import games_for, ways_for
from hub.language.catalogue import Catalogue
from hub.live.drawing import Drawing
from hub.live.inbox import Inbox
from hub.live.pages import Pages
from hub.referee.referee import Referee
from hub.store.journal import Journal, PastGame
from hub.store.step import Step, UnknownGame

PAST_GAMES = 50


class Shelf:
    """Used from the web's threads. `defaults` are each game's options from the settings."""

    def __init__(
        self, inbox: Inbox, pages: Pages, journal: Journal, catalogue: Catalogue, defaults: Mapping[str, Json]
    ) -> None:
        self._inbox = inbox
        self._pages = pages
        self._journal = journal
        self._catalogue = catalogue
        self._show = catalogue.show
        self._drawing = Drawing(catalogue)
        self._defaults = defaults

    def for_a_reader_of(self, language: str) -> "Shelf":
        catalogue = self._catalogue.for_a_reader_of(language)
        return Shelf(self._inbox, self._pages, self._journal, catalogue, self._defaults)

    def games(self) -> list[Json]:
        players = len(self._pages.snapshot.step.seating)
        drills = [game for game in GAMES.values() if game.is_drill]
        return [self._listed(game, players) for game in (*games_for(players), *drills)]

    def estimate(self, game: Game[Any], options: Json) -> Json:
        players = len(self._pages.snapshot.step.seating)
        options = {**self._defaults.get(game.name, {}), **options}
        return self._estimate(game, players, options) | {"unused": sorted(game.unused_options(options))}

    def past_games(self) -> Json:
        stored = self._stored(PAST_GAMES)
        games = [(day, step) for day, step in _known(stored) if not self._is_being_played(step)]
        unknown = [(game.day, game.step.name) for game in stored if isinstance(game.step, UnknownGame)]
        notes = [line("shelf.unknown", game=name, day=day) for day, name in unknown]
        notes += [line("shelf.lost")] if self._journal.past.has_lost_some else []
        return {
            "games": [self._summary(day, step) for day, step in games],
            "records": self._records(games),
            "notes": [self._show(note) for note in notes],
        }

    def recap(self, number: int) -> Json | None:
        """A game that was ended early keeps its secrets."""
        for day, step in _known(self._stored(1, number)):
            if step.rules and not self._is_being_played(step):
                if step.is_under_way and step.rules.has_secrets:
                    recap = Recap((line("recap.player"),), tuple((player.who,) for player in step.view.players))
                else:
                    recap = step.rules.recap(step.state)
                return self._summary(day, step) | self._drawing.recap(recap)
        return None

    def _stored(self, most: int, number: int | None = None) -> list[PastGame]:
        def read(referee: Referee) -> list[PastGame]:
            games = self._journal.games(most, number)
            referee.table.journal_notice = self._journal.notice
            return games

        return self._inbox.call(read)

    def _is_being_played(self, step: Step) -> bool:
        present = self._pages.snapshot.step
        return step.is_under_way and step.game_number == present.game_number and present.game is not None

    def _records(self, games: list[tuple[str, Step]]) -> list[Json]:
        """For each name, over the games that were played to their end. The most wins come first."""
        played: Counter[str] = Counter()
        won: Counter[str] = Counter()
        for view in (step.view for _, step in games if not step.is_under_way):
            played.update(self._show(player.who) for player in view.players)
            won.update(self._show(player.who) for player in view.players if player.who.seat in view.winners)
        names = sorted(played, key=lambda name: (-won[name], played[name]))
        return [{"name": name, "played": played[name], "won": won[name]} for name in names]

    def _listed(self, game: Game[Any], players: int) -> Json:
        defaults = self._defaults.get(game.name, {})
        last = self._pages.snapshot.step
        same = {name: value for name, value in last.view.options.items() if name != "first_seat"}
        again = [Offer(line("shelf.again"), line("lobby.again"), same)] if last.rules is game else []
        offers = [
            {"title": self._show(way.title), "about": way.about and self._show(way.about), "options": way.options}
            | self._estimate(game, players, dict(way.options))
            for way in (*again, *ways_for(game, players, defaults))
            if not way.asks
        ]
        return {
            "name": game.name,
            "title": self._show(game.title),
            "is_drill": game.is_drill,
            "has_secrets": game.has_secrets,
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
        length = {"length": self._show(about(game.minutes(players, options)))}
        warning = game.warning(players, options)
        return length | {"warning": self._show(warning)} if warning else length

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
            "summary": self._show(line("shelf.summary", day=day, players=len(view.players), end=end)),
        }


def _known(games: list[PastGame]) -> list[tuple[str, Step]]:
    return [(game.day, game.step) for game in games if isinstance(game.step, Step)]
