"""What the nights hid, for when the game is over: in brief for the voice, and whole for the page."""

from hub.games.lines import Line, line
from hub.games.mafia import hunches, scenes
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Role, Side
from hub.games.mafia.state import Ballot, MafiaState, Night, Verdict
from hub.games.seating import Who
from hub.games.view import Chapter, Recap

MOST_NIGHTS_TOLD = 4


def told(state: MafiaState) -> list[Line]:
    special = [role for role in state.set_up if role.option is not None]
    unmasking = [line(f"role.{role.name}.revealed", holders=_holders(state, role)) for role in special]
    return [*unmasking, *_tale(state), *hunches.told(state)]


def _tale(state: MafiaState) -> list[Line]:
    """A sentence for each night, and one for its day. A long game keeps those with the most to tell."""
    nights = {number: _deeds(state, number, night) for number, night in enumerate(state.nights, 1)}
    by_interest = sorted(nights, key=lambda number: (_is_a_surprise(state, number), len(nights[number]), number))
    lines: list[Line] = []
    for number in sorted(by_interest[-MOST_NIGHTS_TOLD:]):
        lines += line("mafia.tale.night", night=number, deeds=nights[number]), *_day_told(state, number)
    return lines


def _day_told(state: MafiaState, day: int) -> list[Line]:
    mafia = state.on_side(Side.MAFIA)
    lines = []
    for seat in _voted_out(state, day):
        who = state.who(seat)
        lines.append(line("mafia.tale.caught", who=who) if seat in mafia else line("mafia.tale.wronged", who=who))
    gone = [state.who(seat) for seat, when in state.left if max(when, 1) == day and seat in mafia]
    return lines + [line("mafia.tale.left", who=who) for who in gone]


def _is_a_surprise(state: MafiaState, number: int) -> bool:
    """Dawn gave no cause, so the table has yet to hear of it."""
    return any(not role.is_usual for role, _ in _that_mattered(state, number, state.nights[number - 1]))


def _deeds(state: MafiaState, number: int, night: Night) -> list[Line]:
    """A check is worth telling only if it was of one of the mafia."""
    mafia = state.on_side(Side.MAFIA)
    mattered = [
        (role, seat) for role, seat in _that_mattered(state, number, night) if seat in mafia or not role.is_answered
    ]
    deeds = [line(f"role.{role.name}.story", who=state.who(seat)) for role, seat in mattered]
    return deeds or [line("mafia.tale.nothing")]


def _voted_out(state: MafiaState, day: int) -> list[int]:
    by_trial = [verdict.accused for verdict in state.verdicts if verdict.day == day and verdict.out]
    return by_trial + [ballot.out for ballot in state.ballots if ballot.day == day and ballot.out]


def recap(state: MafiaState) -> Recap:
    if not state.roles:
        return Recap()
    rows = tuple((role.tag, line("verbatim", text=_holders(state, role))) for role in state.set_up)
    chapters = []
    every_pick = []
    for number, night in enumerate(state.nights, 1):
        chapters.append(Chapter(line("mafia.recap.night", night=number), _events(state, number, night)))
        picks = tuple(_pick(state, number, seat, picked) for seat, picked in night.picks)
        guesses = tuple(
            line("mafia.recap.guess", who=state.who(seat), picked=state.who(picked)) for seat, picked in night.guesses
        )
        every_pick.append(Chapter(line("mafia.recap.picks", night=number), picks + guesses, is_folded=True))
    if records := hunches.of_spectators(state):
        chapters.append(Chapter(line("mafia.guessed.title"), tuple(record.score for record in records)))
    return Recap((line("mafia.recap.role"), line("mafia.recap.players")), rows, (*chapters, *every_pick))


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
            events += _taken_along(state, verdict.accused, verdict.taken_along or ())
    for ballot in state.ballots:
        if ballot.day == number:
            events += _ballot(state, ballot)
    leavers = [seat for seat, when in state.left if max(when, 1) == number]  # the deal counts as the first night
    events += [line("mafia.recap.left", who=_with_role(state, seat)) for seat in leavers]
    return tuple(events)


def _taken_along(state: MafiaState, seat: int, others: tuple[int, ...]) -> list[Line]:
    return [line("mafia.recap.taken_along", who=state.who(seat), other=_with_role(state, other)) for other in others]


def _ballot(state: MafiaState, ballot: Ballot) -> list[Line]:
    events = [scenes.totals(state, ballot), *scenes.voters(state, ballot)]
    if ballot.out:
        events.append(line("mafia.recap.chosen", who=_with_role(state, ballot.out)))
        events += _taken_along(state, ballot.out, ballot.taken_along)
    else:
        events.append(line("mafia.recap.undecided"))
    return events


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
