"""A stored game, and the summary of it from which the records are made."""

import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from hub.games.view import Placing
from hub.store.step import Step, UnknownGame, packed, unpacked


class Result(NamedTuple):
    """What came of a game. Thousands are read at once, so it is a plain tuple."""

    number: int
    uid: str  # the same on every hub that the game is restored to
    day: str
    game: str
    is_finished: bool
    is_trial: bool  # it had computer players or rendered dice
    placings: tuple[Placing, ...] | None  # None if this release cannot open the game


@dataclass(frozen=True)
class StoredGame:
    """A game's last step, which is all that its recap needs."""

    number: int
    day: str
    last_step: str  # as JSON
    uid: str = ""
    is_trial: bool = False

    def opened(self) -> Step | UnknownGame:
        try:
            return unpacked(self.last_step)
        except UnknownGame as unknown:
            return unknown
        except ValueError:
            return UnknownGame("?", Step(game_number=self.number))

    def result(self) -> Result:
        step = self.opened()
        uid = self.uid or uid_from(self.day, self.last_step)
        if isinstance(step, UnknownGame) or step.rules is None:
            name = step.name if isinstance(step, UnknownGame) else "?"
            return Result(self.number, uid, self.day, name, False, self.is_trial, None)
        placings = step.rules.placings(step.state)
        return Result(self.number, uid, self.day, step.rules.name, not step.is_under_way, self.is_trial, placings)

    def without_secrets(self) -> "StoredGame":
        """A game that was not played to its end never tells its roles, so they are not kept either."""
        step = self.opened()
        if isinstance(step, UnknownGame) or step.rules is None or not (step.is_under_way and step.rules.has_secrets):
            return self
        state = step.rules.without_secrets(step.state)
        public = Step(step.moment, seating=step.seating, game=step.game, game_number=step.game_number, state=state)
        return replace(self, last_step=packed(public))


def uid_from(*facts: object) -> str:
    """For a game from a release that gave none. It comes out the same each time."""
    return hashlib.sha256(repr(facts).encode(errors="backslashreplace")).hexdigest()[:16]
