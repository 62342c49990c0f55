"""What comes of a night's picks: blocks, protection, all killings at once, checks, and who is taken along."""

from collections import Counter
from dataclasses import replace
from random import Random

from hub.games.lines import Line, News, Sound, line
from hub.games.mafia import cast, places
from hub.games.mafia.cast import Cause
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Role
from hub.games.mafia.state import MafiaState


def agree_on_picks(state: MafiaState, lots: Random) -> MafiaState:
    """For each team the most-picked name stands, and a tie is drawn by lot. Blocks come first."""
    agreed = []
    blocked: list[int] = []
    for team in sorted(state.teams, key=lambda team: team.deed is not Deed.BLOCK):
        tally = Counter(_picks_of(state, team, blocked))
        if not tally or not state.has_a_pick(team, state.night_number):
            continue
        picked = lots.choice([seat for seat in sorted(tally) if tally[seat] == max(tally.values())])
        agreed.append((team.name, picked))
        role = state.role(picked)
        if team.deed is Deed.BLOCK and role and role.can_be_blocked:
            blocked.append(picked)
    last_night = state.nights[-2].picks_of_roles if state.night_number > 1 else {}
    void = [name for name, picked in agreed if ROLES[name].is_void(picked, last_night.get(name), state.options)]
    return state.with_tonight(agreed=tuple(agreed), blocked=tuple(blocked), void=tuple(void))


def _picks_of(state: MafiaState, team: Role, blocked: list[int]) -> list[int]:
    pickers = [seat for seat in state.living_in(team.name) if seat not in blocked]
    picks = [(seat, picked) for seat, picked in state.nights[-1].picks if seat in pickers and picked in state.living]
    return [picked for seat, picked in picks if picked != seat or team.may_pick_self]


def dawn(state: MafiaState, news: News) -> MafiaState:
    night = state.nights[-1]
    killed = (state.targets(night, Deed.KILL) - state.targets(night, Deed.PROTECT)) & set(state.living)
    dead = cast.going_out(state, killed, Cause.KILLED)
    news.append(line("mafia.morning").after(Sound.DAWN))
    if not state.is_quiet_night:
        news += places.dawn(state, [state.who(seat) for seat in dead])
        news.append(_toll(state, dead))
    state = state.with_tonight(dead=dead, taken_along=tuple(seat for seat in dead if seat not in killed))
    state = cast.eliminate(replace(state.moved_to("day"), stirred=False), killed, Cause.KILLED, news)
    if state.phase == "over":
        return state
    if dead:
        news.append(line("mafia.lesson.keep_quiet"))
    news.append(line(f"mafia.lesson.{state.rules.mafia_wins}"))
    return state


def _toll(state: MafiaState, dead: tuple[int, ...]) -> Line:
    """It speaks of the mafia's doing only where the set-up allows no other cause."""
    wording = state.rules.wording
    players = [state.who(seat) for seat in dead]
    if not players:
        return line(f"mafia.{wording}.nobody").decisive()
    if len(players) > 1:
        return line(f"mafia.{wording}.several_gone", players=players).decisive()
    if sum(team.is_deadly for team in state.teams) > 1:
        return line(f"mafia.{wording}.one_gone", who=players[0]).decisive()
    return line(f"mafia.{wording}.victim", who=players[0]).decisive()
