"""What the nights hid, for when the game is over: in brief for the voice, and whole for the page."""

from hub.games.lines import Line, line
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Role, Side
from hub.games.mafia.state import MafiaState, Night, Verdict
from hub.games.seating import Who
from hub.games.view import Chapter, Recap

MOST_DEEDS_TOLD = 3


def told(state: MafiaState) -> list[Line]:
    special = [role for role in state.set_up if role.option is not None]
    lines = [line(f"role.{role.name}.revealed", holders=_holders(state, role)) for role in special]
    lines += _deeds_told(state)
    if sharp := _with_good_hunches(state):
        lines.append(line("mafia.hunches", sharp=sharp))
    return lines


def _deeds_told(state: MafiaState) -> list[Line]:
    """Each death that was not the usual murder, since dawn gave no cause, and the last saves, blocks and checks."""
    deeds = [
        (number, role, target)
        for number, night in enumerate(state.nights, 1)
        for role, target in _that_mattered(state, number, night)
        if not (role.is_deadly and role.is_usual)
    ]
    harmless = [(number, role, seat) for number, role, seat in deeds if not role.is_deadly]
    harmless.sort(key=lambda deed: not deed[1].is_answered)  # a check is the first to be left out
    left_out = harmless[: max(0, len(deeds) - MOST_DEEDS_TOLD)]
    return [
        line(f"role.{role.name}.story", night=number, who=state.who(seat))
        for number, role, seat in deeds
        if (number, role, seat) not in left_out
    ]


def recap(state: MafiaState) -> Recap:
    if not state.roles:
        return Recap()
    rows = tuple((role.tag, line("verbatim", text=_holders(state, role))) for role in state.set_up)
    chapters = []
    for number, night in enumerate(state.nights, 1):
        chapters.append(Chapter(line("mafia.heading.night", night=number), _events(state, number, night)))
        picks = tuple(_pick(state, number, seat, picked) for seat, picked in night.picks)
        chapters.append(Chapter(line("mafia.recap.picks", night=number), picks, is_folded=True))
    return Recap((line("mafia.recap.role"), line("mafia.recap.players")), rows, tuple(chapters))


def _holders(state: MafiaState, role: Role) -> list[Who]:
    return [who for who in state.players if state.role(who.seat) is role]


def _that_mattered(state: MafiaState, number: int, night: Night) -> list[tuple[Role, int]]:
    """Each team's target, but for a block of a mere hunch, protection that was not needed, or a death that was not."""
    with_a_pick = {seat for seat, _ in night.picks if state.has_a_pick(_team(state, seat), number)}
    only_among = {
        Deed.BLOCK: with_a_pick & set(night.blocked),
        Deed.PROTECT: state.targets(night, Deed.KILL),
        Deed.KILL: set(night.dead) - set(night.taken_along),
        Deed.TAKE_ALONG: set(night.taken_along),
    }
    effects = [one for one in state.effects(night) if one.target in only_among.get(one.deed, {one.target})]
    order = state.teams.index
    done = {(effect.deed, order(_team(state, effect.actor)), effect.target) for effect in effects}
    return [(state.teams[team], target) for _, team, target in sorted(done)]


def _with_good_hunches(state: MafiaState) -> list[Who]:
    mafia = state.on_side(Side.MAFIA)
    right = {seat for night in state.nights for seat, picked in night.picks if picked in mafia}
    return [who for who in state.players if who.seat in right and _team(state, who.seat).picks_from is None]


def _events(state: MafiaState, number: int, night: Night) -> tuple[Line, ...]:
    events = []
    for role, target in _that_mattered(state, number, night):
        events.append(line(f"role.{role.name}.recap", who=_with_role(state, target)))
    if not night.dead:
        events.append(line("mafia.recap.nobody"))
    for verdict in state.verdicts:
        if verdict.day == number:
            events.append(_verdict(state, verdict))
            if verdict.voted_guilty:
                events.append(line("mafia.voted_guilty", voters=[state.who(seat) for seat in verdict.voted_guilty]))
            for seat in verdict.taken_along or ():
                who = state.who(verdict.accused)
                events.append(line("mafia.recap.taken_along", who=who, other=_with_role(state, seat)))
    leavers = [seat for seat, when in state.left if max(when, 1) == number]  # the deal counts as the first night
    events += [line("mafia.recap.left", who=_with_role(state, seat)) for seat in leavers]
    return tuple(events)


def _verdict(state: MafiaState, verdict: Verdict) -> Line:
    who = _with_role(state, verdict.accused)
    if verdict.out:
        return line("mafia.recap.voted_out", who=who, guilty=verdict.guilty, voters=verdict.voters)
    return line("mafia.recap.stayed", who=who, guilty=verdict.guilty, voters=verdict.voters)


def _pick(state: MafiaState, night: int, seat: int, picked: int) -> Line:
    team = _team(state, seat)
    who = _with_role(state, seat)
    if not state.has_a_pick(team, night):
        return line("mafia.recap.hunch", who=who, picked=state.who(picked))
    if picked == seat and not team.may_pick_self:
        return line("mafia.recap.no_pick", who=who)
    if seat in state.nights[night - 1].blocked:
        return line("mafia.recap.stopped", who=who, picked=state.who(picked))
    return line(f"role.{team.name}.picked", who=who, picked=state.who(picked))


def _with_role(state: MafiaState, seat: int) -> Line:
    return line(f"role.{_role(state, seat).name}.named", who=state.who(seat))


def _team(state: MafiaState, seat: int) -> Role:
    return ROLES[_role(state, seat).team]


def _role(state: MafiaState, seat: int) -> Role:
    role = state.role(seat)
    assert role is not None
    return role
