"""What the hub remembers of an evening: who needs teaching, who has won, and the stories told."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from random import Random

from hub.games.lines import Line, line
from hub.games.moves import Reseat
from hub.games.seating import Who
from hub.language.announcer import Announcer
from hub.language.catalogue import Catalogue
from hub.store.journal import Journal
from hub.store.step import Step
from hub.table.seating import moves_of

MOST_IN_A_TALLY = 4
FOR_EVERY_GAME = ("mend.how", "mend.how_for_grown_up")  # lessons that need no repeating in another game
EVENING_SECONDS = 6 * 3600


class EveningMemory:
    """What the hub remembers of the evening's players. It lasts while the hub is on. Whoever stands up is forgotten."""

    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer
        self._taught: dict[str, set[Who]] = defaultdict(set)
        self._times_said: dict[str, Counter[str]] = {}
        self._winners: dict[int, list[Who]] = {}  # by the game's number

    def meet(self, step: Step) -> list[Line]:
        """Gives what to say of their names."""
        playing = [player.who for player in step.view.players] if step.is_under_way else []
        return self._announcer.names.settle([*step.seating, *playing])

    def follow(self, before: Step, step: Step) -> list[Line]:
        """Gives the evening's tally, if a game has just ended. Little ones are spared it."""
        if isinstance(step.move, Reseat):
            self._move(moves_of(step.move.order))
        for taught in self._taught.values():
            taught &= set(step.seating)
        if not step.seating:
            self._winners.clear()
        if step.game and step.game_number != before.game_number:
            self._begin(step.game, step.seating)
        if step.is_under_way:
            self._winners.pop(step.game_number, None)
        elif before.is_under_way and step.view.winners:
            winners = [player.who for player in step.view.players if player.who.seat in step.view.winners]
            self._winners[step.game_number] = winners
            return [] if step.is_for_little_ones else self._tally(step.seating)
        return []

    def _move(self, moves: dict[int, int]) -> None:
        def moved(who: Who) -> Who:
            return replace(who, seat=moves.get(who.seat, who.seat), buttons=who.animal)

        self._taught.update({game: set(map(moved, taught)) for game, taught in self._taught.items()})
        self._winners = {number: list(map(moved, winners)) for number, winners in self._winners.items()}

    def _begin(self, game: str, players: tuple[Who, ...]) -> None:
        """Lines go back to their first, full wording only for a table with a newcomer at it."""
        if not self._taught[game].issuperset(players):
            self._times_said[game] = Counter()
        for other, times_said in self._times_said.items():
            if self._taught[other].issuperset(players):
                self._times_said[game] |= Counter({key: times_said[key] for key in FOR_EVERY_GAME})
        self._taught[game].update(players)
        self._announcer.times_said = self._times_said[game]

    def _tally(self, seating: tuple[Who, ...]) -> list[Line]:
        wins = Counter(who for winners in self._winners.values() for who in winners if who in seating)
        if len(self._winners) < 2 or not wins:
            return []
        if len(wins) <= MOST_IN_A_TALLY:
            scores = [line("evening.wins", who=who, wins=count) for who, count in wins.most_common()]
            return [line("evening.tally", scores=scores)]
        most = max(wins.values())
        leaders = [who for who, count in wins.items() if count == most]
        return [line("evening.leaders", leaders=leaders, wins=most)] if most > 1 else []


class Storyteller:
    """Draws the wording that was told longest ago. The order of telling outlasts a restart.

    Those never told are shuffled by `seed`, which must be public: a lot that also dealt the roles would not do.
    """

    def __init__(self, journal: Journal, catalogue: Catalogue) -> None:
        self.seed = ""
        self._journal = journal
        self._catalogue = catalogue
        self._told: dict[str, list[int]] = journal.note("stories")  # by key, the latest last
        self._told_at: dict[tuple[str, int], float] = {}

    def worded(self, news: Iterable[Line], now: float) -> Iterator[Line]:
        """A story is left out once all of its wordings have been told this evening."""
        for one in news:
            if not one.is_story:
                yield one
            elif (wording := self._draw(one.key, now)) is not None:
                yield replace(one, wording=wording)

    def _draw(self, key: str, now: float) -> int | None:
        wordings = range(self._catalogue.wordings(key))
        told = [wording for wording in self._told.get(key, ()) if wording in wordings]
        untold = [wording for wording in wordings if wording not in told]
        drawn = Random(f"{self.seed} {key} {len(told)}").choice(untold) if untold else told[0]
        if now - self._told_at.get((key, drawn), -inf) < EVENING_SECONDS:
            return None
        self._told_at[key, drawn] = now
        self._told[key] = [*(wording for wording in told if wording != drawn), drawn]
        self._journal.keep_note_when_possible("stories", self._told)
        return drawn
