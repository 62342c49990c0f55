"""The ways to play Mafia that the lobby offers."""

from hub.games.game import Ask, Offer
from hub.games.lines import line
from hub.games.mafia import cast
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Role
from hub.games.options import Number

MINUTES_A_DAY = 6  # with its night
TABLE_ASKS = {"deal": ("lights", "cards"), "reveal_roles": (False, True), "wording": ("classic", "gentle")}


def minutes(players: int) -> int:
    days = (players - 2) / 2
    return 5 * round(days * MINUTES_A_DAY / 5)


def offers(players: int) -> tuple[Offer, ...]:
    special = [(name, count) for name, count in cast.role_counts(players, {}).items() if ROLES[name].option]
    roles = [line(f"role.{name}.count", count=count) for name, count in special]
    asks = [_role_ask(role, players) for role in ROLES.values() if role.option]
    asks += [_ask(option, values) for option, values in TABLE_ASKS.items()]
    return (
        Offer(line("mafia.way.usual"), line("mafia.offer.usual", roles=roles, minutes=minutes(players))),
        Offer(line("mafia.way.gentle"), line("mafia.offer.gentle"), {"wording": "gentle", "medic": True}),
        Offer(line("mafia.way.chosen"), line("mafia.offer.chosen"), asks=tuple(asks)),
    )


def _role_ask(role: Role, players: int) -> Ask:
    if not isinstance(role.option, Number):
        return _ask(role.name, (True, False))
    fewer_than_half = range(role.option.low, (players + 1) // 2)
    counts = dict.fromkeys([role.usual_count(players), *fewer_than_half])
    return Ask(role.name, tuple((count, line(f"role.{role.name}.how_many", count=count)) for count in counts))


def _ask(option: str, values: tuple[object, ...]) -> Ask:
    return Ask(option, tuple((value, line(f"ask.{option}.{str(value).lower()}")) for value in values))
