"""Who is what: the set-up, the deal, going out, and who has won."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from hub.games.actions import Setup
from hub.games.lines import News, Sound, line
from hub.games.mafia import story
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Side
from hub.games.mafia.state import State, TableRules
from hub.games.refusals import Refused

Deal = tuple[tuple[int, str], ...]  # each seat's role


def _filler() -> str:
    return next(name for name, role in ROLES.items() if role.option is None)


def role_counts(players: int, options: Mapping[str, Any]) -> dict[str, int]:
    counts = {}
    for name, role in ROLES.items():
        if role.option is not None:
            chosen = options.get(name, role.option.default)
            counts[name] = role.usual_count(players) if chosen is None else int(chosen)
    special = sum(counts.values())
    if special > players:
        raise Refused(line("mafia.refused.too_many_roles", roles=special, players=players))
    mafia = sum(count for name, count in counts.items() if ROLES[name].side is Side.MAFIA)
    if _mafia_win(mafia, players - mafia, TableRules.among(options)):
        raise Refused(line("mafia.refused.already_won", mafia=mafia, players=players))
    counts[_filler()] = players - special
    return {name: count for name, count in counts.items() if count}


def dealt(setup: Setup, counts: dict[str, int]) -> Deal:
    if setup.roles is None:
        pack = list(Counter(counts).elements())
        Random(setup.lot).shuffle(pack)
        return tuple(zip((who.seat for who in setup.players), pack, strict=True))
    if Counter(setup.roles.values()) != counts:
        wanted = ", ".join(f"{count} {name}" for name, count in counts.items())
        raise Refused(line("verbatim", text=f"The roles do not agree with the options, which call for {wanted}."))
    return tuple(setup.roles.items())


def claimed(state: State) -> Deal | None:
    """The roles that the cards gave, if the totals are right. Those who left hold the cards that nobody claims."""
    claims = [(seat, name) for seat, name in state.claims if seat in state.living]
    roles = dict(claims)
    counts = Counter(dict(state.counts))
    special = Counter(name for name in roles.values() if name != _filler())
    unclaimed = [name for name in (counts - special).elements() if name != _filler()]
    someone_claims_two = len(roles) < len(claims)
    claimed_too_often = special - counts
    if someone_claims_two or claimed_too_often or len(unclaimed) > len(state.out):
        return None
    roles |= zip(state.out, unclaimed, strict=False)
    return tuple((who.seat, roles.get(who.seat, _filler())) for who in state.players)


def put_out(state: State, seat: int, news: News) -> State:
    role = state.role(seat)
    if state.rules.reveal_roles and role:
        news.append(line(f"role.{role.name}.was", who=state.who(seat)))
    return replace(state, out=(*state.out, seat))


def checked_for_end(state: State, news: News) -> State:
    if not state.roles:
        if len(state.living) > 2:
            return state
        news.append(line("mafia.too_few").decisive())
        return state.moved_to("over")
    side = _winning_side(state)
    if side is None:
        return state
    news.append(line(f"mafia.won.{side}").after(Sound.WIN).decisive())
    news.extend(story.told(state))
    state = replace(state, accuser=None, accused=None, seconder=None)
    return replace(state.moved_to("over"), side=side.value)


def _winning_side(state: State) -> Side | None:
    mafia = len(set(state.on_side(Side.MAFIA)) & set(state.living))
    if not mafia:
        return Side.TOWN
    return Side.MAFIA if _mafia_win(mafia, len(state.living) - mafia, state.rules) else None


def _mafia_win(mafia: int, others: int, rules: TableRules) -> bool:
    return others <= (mafia if rules.mafia_wins == "parity" else 1)
