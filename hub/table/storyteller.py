"""Choose each story's wording, so that none is told twice in an evening."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from random import Random

from hub.games.lines import Line
from hub.language.catalogue import Catalogue
from hub.store.journal import Journal

EVENING_SECONDS = 6 * 3600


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
