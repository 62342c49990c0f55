"""What the screens draw of each part of the game, and a ballot's figures. All of it is public."""

from hub.games.lines import Line, line
from hub.games.mafia.roles.role import Side
from hub.games.mafia.state import Ballot, MafiaState
from hub.games.view import Mark, Portrait, Scene


def in_the_dark(state: MafiaState) -> Scene:
    """A verdict stays on show while night falls."""
    if state.phase == "deal":
        return Scene("deal")
    if state.cue and state.cue.kind == "dusk":
        return verdict(state, state.night_number - 1) or Scene("night")
    return Scene("night")


def by_day(state: MafiaState) -> Scene:
    """While the floor is open: the latest news."""
    dead = state.nights[-1].dead if state.nights else ()
    return verdict(state, state.night_number) or Scene("dawn", tuple(_out(state, seat) for seat in dead))


def verdict(state: MafiaState, day: int) -> Scene | None:
    """That day's last, if it had one."""
    if state.ballots and state.ballots[-1].day == day:
        return _ballot(state, state.ballots[-1])
    if not state.verdicts or state.verdicts[-1].day != day:
        return None
    last = state.verdicts[-1]
    if not last.out:
        stays = line("mafia.scene.stays", guilty=last.guilty, voters=last.voters)
        return Scene("verdict", (Portrait(state.who(last.accused), stays),))
    voted_out = line("mafia.scene.voted_out", guilty=last.guilty, voters=last.voters)
    taken_along = (_out(state, seat) for seat in last.taken_along or ())
    return Scene("verdict", (Portrait(state.who(last.accused), voted_out, Mark.OUT), *taken_along))


def _ballot(state: MafiaState, ballot: Ballot) -> Scene:
    nominees = (
        Portrait(
            state.who(seat), line("mafia.scene.votes", votes=votes), Mark.OUT if seat == ballot.out else Mark.PLAIN
        )
        for seat, votes in ballot.totals
    )
    return Scene("verdict", (*nominees, *(_out(state, seat) for seat in ballot.taken_along)))


def totals(state: MafiaState, ballot: Ballot) -> Line:
    each = [line("mafia.ballot.votes_for", who=state.who(seat), votes=votes) for seat, votes in ballot.totals]
    return line("mafia.ballot.totals", totals=each)


def voters(state: MafiaState, ballot: Ballot) -> list[Line]:
    """Nobody, unless the vote is open."""
    lines = []
    for nominee, _ in ballot.totals:
        if seats := [state.who(voter) for voter, chosen in ballot.slips or () if chosen == nominee]:
            lines.append(line("mafia.ballot.voters", who=state.who(nominee), voters=seats))
    return lines


def ending(state: MafiaState) -> Scene:
    """Unmasks the mafia, and whoever has won alone."""
    portraits = []
    for who in state.players:
        role = state.role(who.seat)
        if role and (role.side is Side.MAFIA or (role.side is Side.ALONE and role.wins_as == state.side)):
            mark = Mark.PLAIN if role.wins_as == state.side else Mark.OUT
            portraits.append(Portrait(who, role.title, mark, role.name))
    return Scene("ending", tuple(portraits))


def portraits(state: MafiaState, *shown: tuple[int | None, Line, Mark]) -> tuple[Portrait, ...]:
    return tuple(Portrait(state.who(seat), caption, mark) for seat, caption, mark in shown if seat)


def _out(state: MafiaState, seat: int) -> Portrait:
    return Portrait(state.who(seat), line("badge.out"), Mark.OUT)
