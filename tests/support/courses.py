"""The public course of a game of Mafia with any roles, and the many secret ways in which it can come about."""

from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from hub.games import GAMES
from hub.games.mafia import cast
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed
from hub.games.moves import Leave
from hub.games.ways import is_playable
from tests.support.bare_mafia import after_night, after_vote, first_night

MAFIA = GAMES["mafia"]
DAYS = 3
DRAWS = 5
TRIES_A_NIGHT = 40
UPSETS = (None, "pause", "restart", "hold yes", "hold no")
TABLE_RULES = {
    "deal": ("lights", "cards"),
    "wording": ("classic", "gentle"),
    "first_night": ("murder", "murder", "quiet"),
    "answer": ("names", "once"),
    "day": ("trials", "nominations"),
    "story": (True, True, False),
    **dict.fromkeys(("last_words", "open_vote", "medic_repeats", "phone_pick", "overtime"), (False, True)),
}


@dataclass(frozen=True)
class Day:
    """All that is public of a night and the day after it."""

    dead: tuple[int, ...]
    leaver: int | None
    accused: int
    guilty: int
    is_complete: bool  # everyone votes
    upset: str | None
    lot: float  # for who votes guilty, where that is told
    taken_along: tuple[int, ...] = ()


@dataclass(frozen=True)
class Secrets:
    """A deal, and each night's picks."""

    roles: dict[int, str]
    picks: list[dict[int, int]]
    losses: set[tuple[str, int]]  # each role that had died out or spent its pick, with each morning on which it had


class Course:
    """The set-up, who goes out and when, each vote's totals, and open acts. The game outlasts it."""

    def __init__(self, seed, players=None):
        rng = Random(seed)
        self.players = players or rng.randint(10, 14)
        self.seed = seed
        seats = range(1, self.players + 1)
        self.on_phones = seats if rng.random() < 0.3 else rng.sample(seats, 2)
        self.witness = rng.choice(seats)  # a townsperson in every deal, whose own light and phone are compared
        self.options = {name: rng.choice(values) for name, values in TABLE_RULES.items()} | self._any_roles(rng)
        self.set_up = cast.role_counts(self.players, self.options)
        self.days = None
        while self.days is None:
            self.days = self._any_days(rng)

    def two_ways(self, rng):
        """The secrets of two games that take this course: of some drawn at random, the two that differ most."""
        drawn = [self._any_secrets(rng) for _ in range(DRAWS)]
        return max(combinations(drawn, 2), key=lambda pair: len(pair[0].losses ^ pair[1].losses))

    def _any_secrets(self, rng):
        while True:
            dealt = state = self._any_deal(rng)
            nights = []
            losses = set()
            for day in self.days:
                tries = (self._any_picks(state, [*day.dead, *day.taken_along], rng) for _ in range(TRIES_A_NIGHT))
                picks = next((picks for picks in tries if _leads_to(day, state, picks, rng)), None)
                if picks is None:
                    break
                nights.append(picks)
                state = after_night(state, picks, rng)
                losses |= _losses(state)
                state = _after_day(state, day)
            else:
                return Secrets(dict(dealt.roles), nights, losses)

    def _any_roles(self, rng):
        while True:
            options = {
                role.option_name: rng.choice([0, role.fewest, 2]) if role.can_be_several else rng.random() < 0.6
                for role in ROLES.values()
                if role.option
            }
            options["mafia"] = rng.randint(2, 3)
            if is_playable(MAFIA, self.players, options) and cast.role_counts(self.players, options).get("town", 0) > 1:
                return options

    def _any_deal(self, rng):
        while True:
            state = first_night(self.players, self.options, rng.getrandbits(32))
            if state.role(self.witness).name == "town":
                return state

    def _any_picks(self, state, aims, rng):
        """A team whose pick bears on who goes out is of one mind, since a tie would be drawn by lot."""
        pickers = [seat for seat in state.living if seat != self.witness and rng.random() < 0.5]
        picks = {seat: rng.choice(state.living) for seat in pickers}
        aims = [*aims, rng.choice(state.living), None]
        for team in state.teams:
            if team.deed not in (None, Deed.CHECK) and (members := state.living_in(team.name)):
                agreeing = {rng.choice(members), *(seat for seat in members if seat in pickers)}
                picks |= dict.fromkeys(agreeing, rng.choice(aims))
        return {seat: picked for seat, picked in picks.items() if picked}

    def _any_days(self, rng):
        """Those of a game played at random, unless it ends or the witness goes out."""
        state = self._any_deal(rng)
        days = []
        for _ in range(DAYS):
            others = [seat for seat in state.living if seat != self.witness]
            state = after_night(state, self._any_picks(state, rng.choices(others, k=4), rng), rng)
            if state.phase == "over" or len(state.living) < 5:
                return None
            day = self._any_day(state, rng)
            state = _after_day(state, day)
            if state is None or self.witness in state.out:
                return None
            days.append(replace(day, taken_along=state.verdicts[-1].taken_along or ()))
        return days

    def _any_day(self, state, rng):
        """Whoever would take someone along is often the accused, or that would seldom be tested."""
        others = [seat for seat in state.living if seat != self.witness]
        avengers = [seat for seat in others if state.would_take_along(seat)]
        accused = rng.choice(avengers if avengers and rng.random() < 0.6 else others)
        leaver = rng.choice([seat for seat in others if seat != accused]) if rng.random() < 0.2 else None
        voters = len([seat for seat in others if seat != leaver])
        guilty = max(rng.randint(0, voters), rng.randint(0, voters))
        return Day(state.nights[-1].dead, leaver, accused, guilty, rng.random() < 0.5, rng.choice(UPSETS), rng.random())


def _after_day(state, day):
    """None if the game does not outlast it."""
    if day.leaver and state.phase != "over":
        state = MAFIA.apply(state, Leave(day.leaver)).state
    if state.phase != "over":
        state = after_vote(state, day.accused, day.guilty)
    return None if state.phase == "over" else state


def _losses(state):
    night = state.night_number
    spent = [role for role in state.set_up if role.picks_once and not state.has_a_pick(role, night + 1)]
    return {(role.name, night) for role in state.set_up if role in spent or not state.living_as(role.name)}


def _leads_to(day, state, picks, rng):
    morning = after_night(state, picks, rng)
    evening = _after_day(morning, day) if morning.nights[-1].dead == day.dead else None
    return evening is not None and (evening.verdicts[-1].taken_along or ()) == day.taken_along
