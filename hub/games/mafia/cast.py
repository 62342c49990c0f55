"""Who is what: the set-up, the deal, going out, and who has won."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import Any

from hub.games.lines import News, Sound, line
from hub.games.mafia import ending, places
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Role, Side
from hub.games.mafia.state import MafiaState, TableRules
from hub.games.moves import Setup
from hub.games.options import Number
from hub.games.refusals import Malformed, Refused

Deal = tuple[tuple[int, str], ...]  # each seat's role
FILLER = next(name for name, role in ROLES.items() if role.option is None)  # of the seats that are left over


class Cause(Enum):
    """Why a player goes out."""

    KILLED = auto()
    VOTED_OUT = auto()
    LEFT = auto()


def asked_for(role: Role, players: int, options: Mapping[str, Any]) -> int:
    """How many of a role the options call for, with any that are `one_of` it."""
    assert role.option is not None
    chosen = options.get(role.option_name, role.option.default)
    return role.usual_count(players) if chosen is None else int(chosen)


def role_counts(players: int, options: Mapping[str, Any]) -> dict[str, int]:
    counts = {name: asked_for(role, players, options) for name, role in ROLES.items() if role.option}
    for name, count in counts.items():
        role = ROLES[name]
        if 0 < count < role.fewest:
            raise Refused(line(f"role.{name}.too_few"))
        if role.one_of:
            counts[role.one_of] = max(0, counts[role.one_of] - count)
    special = sum(counts.values())
    if special > players:
        raise Refused(line("mafia.refused.too_many_roles", roles=special, players=players))
    mafia = mafia_among(counts)
    if mafia_win(mafia, players - mafia, TableRules.among(options)):
        raise Refused(line("mafia.refused.already_won", mafia=mafia, players=players))
    counts[FILLER] = players - special
    return {name: count for name, count in counts.items() if count}


def mafia_among(counts: Mapping[str, int]) -> int:
    return sum(count for name, count in counts.items() if ROLES[name].side is Side.MAFIA)


def implied_options(setup: Setup) -> dict[str, Any]:
    """A script that deals more than the usual roles need not ask for them as well."""
    names = list((setup.roles or {}).values())
    if unknown := [name for name in names if name not in ROLES]:
        raise Malformed(f'There is no role called "{unknown[0]}". The roles are: {", ".join(ROLES)}.')
    if all(ROLES[name].is_usual for name in names):
        return {}
    options: dict[str, Any] = {}
    for role in ROLES.values():
        count = sum(role.name in (name, ROLES[name].team) for name in names)
        if isinstance(role.option, Number):  # a count that it does not allow will not agree with the deal
            options[role.option_name] = min(max(count, role.option.low), role.option.high)
        elif role.option:
            options[role.option_name] = count > 0
    return options


def dealt(setup: Setup, counts: dict[str, int]) -> Deal:
    if setup.roles is None:
        pack = list(Counter(counts).elements())
        Random(setup.lot).shuffle(pack)
        return tuple(zip((who.seat for who in setup.players), pack, strict=True))
    if Counter(setup.roles.values()) != counts:
        wanted = ", ".join(f"{count} {name}" for name, count in counts.items())
        raise Refused(line("verbatim", text=f"The roles do not agree with the options, which call for {wanted}."))
    return tuple(setup.roles.items())


def claimed(state: MafiaState) -> Deal | None:
    """The roles that the cards gave, if the totals are right. Those who left hold the cards that nobody claims."""
    # Whoever is `one_of` a role may well have owned up to that as well.
    implied = [(seat, ROLES[name].one_of) for seat, name in state.claims]
    claims = [(seat, name) for seat, name in state.claims if seat in state.living and (seat, name) not in implied]
    roles = dict(claims)
    counts = Counter(dict(state.counts))
    special = Counter(name for name in roles.values() if name != FILLER)
    unclaimed = [name for name in (counts - special).elements() if name != FILLER]
    someone_claims_two = len(roles) < len(claims)
    claimed_too_often = special - counts
    if someone_claims_two or claimed_too_often or len(unclaimed) > len(state.out):
        return None
    roles |= zip(state.out, unclaimed, strict=False)
    return tuple((who.seat, roles.get(who.seat, FILLER)) for who in state.players)


def check_living(state: MafiaState, seat: int) -> None:
    if seat in state.out:
        raise Refused(line("mafia.refused.out", who=state.who(seat)))
    if seat not in state.living:
        raise Refused(line("refused.not_playing", seat=seat))


def going_out(state: MafiaState, seats: Collection[int], cause: Cause) -> tuple[int, ...]:
    """Those seats, and whoever they take along, in the order in which the table is told."""
    if cause is Cause.LEFT:
        return tuple(seats)
    taken_along = {other for seat in seats for other in state.would_take_along(seat)} - set(seats)
    going = (*seats, *taken_along)
    return tuple(sorted(going)) if cause is Cause.KILLED else going  # any other order would tell the night's causes


def eliminate(state: MafiaState, seats: Collection[int], cause: Cause, news: News) -> MafiaState:
    """The only way out of the game. It may end it."""
    for seat in going_out(state, seats, cause):
        role = state.role(seat)
        if cause is Cause.VOTED_OUT and seat not in seats:
            news.append(line("mafia.taken_along", who=state.who(state.out[-1]), other=state.who(seat)).decisive())
        if role and state.rules.reveal_roles:
            news.append(line(f"role.{role.name}.was", who=state.who(seat)))
        state = replace(state, out=(*state.out, seat))
        if cause is Cause.LEFT:
            state = replace(state, left=(*state.left, (seat, state.night_number)))
        if cause is Cause.VOTED_OUT and seat in seats and role and role.wins_if_voted_out:
            return _ended(state, role.wins_as, news)
    return checked_for_end(state, news)


def checked_for_end(state: MafiaState, news: News) -> MafiaState:
    if not state.roles:
        if len(state.living) > 2:
            return state
        news.append(line("mafia.too_few").decisive())
        return state.moved_to("over")
    if not state.living:
        return _ended(state, None, news)
    mafia = len(set(state.on_side(Side.MAFIA)) & set(state.living))
    if not mafia:
        return _ended(state, Side.TOWN.value, news)
    if mafia_win(mafia, len(state.living) - mafia, state.rules):
        return _ended(state, Side.MAFIA.value, news)
    return state


def _ended(state: MafiaState, side: str | None, news: News) -> MafiaState:
    result = line(f"mafia.won.{side}").after(Sound.WIN) if side else line("mafia.nobody_left")
    news += places.ending(state, side)
    news.append(result.decisive())
    news += ending.told(state)
    return replace(state.with_the_floor_clear().moved_to("over"), side=side, nominees=())


def mafia_win(mafia: int, others: int, rules: TableRules) -> bool:
    return others <= (mafia if rules.mafia_wins == "parity" else 1)
