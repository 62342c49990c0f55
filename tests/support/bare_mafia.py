"""Mafia by its rules alone, a whole night or vote at a time, for tests that need very many games."""

from dataclasses import replace

from hub.games import GAMES
from hub.games.mafia import night, settling
from hub.games.moves import Setup, Timeout
from hub.games.seating import Who


def first_night(players, options, lot):
    seats = tuple(Who(seat) for seat in range(1, players + 1))
    return night.fall(GAMES["mafia"].start(Setup(seats, {**options, "deal": "lights", "day": "trials"}, lot=lot)).state)


def after_night(state, picks, rng):
    """`picks` gives each picker's name, or None."""
    if not state.is_quiet_night:
        made = sorted((seat, picked) for seat, picked in picks.items() if picked)
        state = settling.agree_on_picks(state.with_tonight(picks=tuple(made)), rng)
    return settling.dawn(state, [])


def after_vote(state, accused, guilty):
    """And on to the next night, unless the game is over."""
    votes = tuple((seat, True) for seat in state.living[:guilty])
    state = GAMES["mafia"].apply(replace(state, phase="vote", accused=accused, votes=votes), Timeout("step")).state
    return state if state.phase in ("night", "over") else night.fall(state)
