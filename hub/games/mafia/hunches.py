"""How well those with no pick of their own, and those who were out, guessed at the mafia."""

from dataclasses import dataclass

from hub.games.lines import Line, line
from hub.games.mafia.roles.role import Side
from hub.games.mafia.state import MafiaState
from hub.games.seating import Who

LUCK = 0.1  # the greatest chance of doing as well at random, for a hunch to be praised
FEWEST_RIGHT = 2
MOST_TOLD = 4


@dataclass(frozen=True)
class Record:
    """One player's guesses."""

    who: Who
    right: int
    chances: tuple[float, ...]  # of being right at random, for each

    @property
    def luck(self) -> float:
        """The chance of so many right, or more."""
        by_number_right = [1.0]
        for chance in self.chances:
            if_wrong = [*by_number_right, 0]
            if_right = [0, *by_number_right]
            by_number_right = [
                (1 - chance) * one + chance * other for one, other in zip(if_wrong, if_right, strict=True)
            ]
        return sum(by_number_right[self.right :])

    @property
    def beats_chance(self) -> bool:
        return self.right >= FEWEST_RIGHT and self.luck <= LUCK

    @property
    def score(self) -> Line:
        return line("mafia.guessed.score", who=self.who, right=self.right, guesses=len(self.chances))


def told(state: MafiaState) -> list[Line]:
    lines = []
    if spectators := of_spectators(state):
        best = [record.score for record in spectators[:MOST_TOLD] if record.right]
        lines.append(line("mafia.guessed.told", scores=best) if best else line("mafia.guessed.none"))
    if sharp := [record.who for record in _records(state, with_hunches=True) if record.beats_chance]:
        lines.append(line("mafia.hunches", sharp=sharp))
    return lines


def of_spectators(state: MafiaState) -> list[Record]:
    """The best first."""
    return sorted(_records(state, with_hunches=False), key=lambda record: record.luck)


def _records(state: MafiaState, *, with_hunches: bool) -> list[Record]:
    """The mafia knew all along, so they have none."""
    mafia = set(state.on_side(Side.MAFIA))
    records = []
    for who in state.players:
        team = state.team(who.seat)
        right = 0
        chances = []
        for night in state.nights:
            has_a_hunch = with_hunches and team is not None and team.picks_from is None
            guess = dict(night.guesses + night.picks if has_a_hunch else night.guesses).get(who.seat)
            others = set(night.living) - {who.seat}
            if guess in others:
                right += 1 if guess in mafia else 0
                chances.append(len(others & mafia) / len(others))
        if chances and who.seat not in mafia:
            records.append(Record(who, right, tuple(chances)))
    return records
