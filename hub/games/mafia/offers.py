"""The ways to play Mafia that the lobby offers."""

from collections.abc import Mapping
from typing import Any

from hub.games.game import Ask, Detour, Offer
from hub.games.lines import Line, line
from hub.games.mafia import cast, ready
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Role
from hub.games.mafia.state import PLACES, TableRules
from hub.games.options import Number
from hub.games.refusals import Refused

NIGHT_MINUTES = 1
CHILDREN = {"wording": "gentle", "medic": True}
USUAL_ROLES = {role.option_name: role.option.default for role in ROLES.values() if role.option}
ALWAYS_ASKED = ("mafia", "police", "medic")
DAY_SECONDS = (300, 180, 120, 480)
TABLE_ASKS = {
    "day": ("trials", "nominations"),
    "mafia_wins": ("one_left", "parity"),
    "first_night": ("murder", "quiet"),
    "deal": ("lights", "cards"),
    "reveal_roles": (False, True),
    "wording": ("classic", "gentle"),
    "story": (True, False),
    "place": ("any", *PLACES),
}


def minutes(players: int, options: Mapping[str, Any]) -> int:
    days = (players - 2) / 2
    minutes_a_day = TableRules.among(options).day_seconds / 60 + NIGHT_MINUTES
    return max(5, 5 * round(days * minutes_a_day / 5))


def offers(players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
    usual = _fitted(players, dict(settings))
    gentle = _fitted(players, usual | CHILDREN) | CHILDREN
    roles = _special_roles(players, usual)
    return (
        Offer(line("mafia.way.usual", roles=roles), line("mafia.offer.usual", roles=roles), usual),
        Offer(line("mafia.way.gentle"), line("mafia.offer.gentle", roles=_special_roles(players, gentle)), gentle),
        *(_ready_offer(set_up, usual) for set_up in ready.set_ups_for(players)),
        Offer(line("mafia.way.chosen"), line("mafia.offer.chosen"), usual, _asks(players, usual)),
    )


def _ready_offer(set_up: ready.SetUp, usual: dict[str, Any]) -> Offer:
    """It keeps the table's rules, but not roles from the settings, with which it might not be fair."""
    name = set_up.name
    options = {**usual, **USUAL_ROLES, **set_up.options}
    about = line(f"mafia.ready.{name}.about")
    return Offer(line(f"mafia.ready.{name}.title"), line(f"mafia.ready.{name}.offer"), options, about=about)


def _fitted(players: int, options: dict[str, Any]) -> dict[str, Any]:
    """Roles that were set for a larger group give way to the usual ones."""
    try:
        cast.role_counts(players, options)
    except Refused:
        return options | USUAL_ROLES
    return options


def _special_roles(players: int, options: Mapping[str, Any]) -> list[Line]:
    counts = cast.role_counts(players, options)
    return [line(f"role.{name}.count", count=count) for name, count in counts.items() if ROLES[name].option]


def _asks(players: int, usual: Mapping[str, Any]) -> tuple[Ask | Detour, ...]:
    rules = TableRules.among(usual)
    roles = [_role_ask(ROLES[name], players, cast.asked_for(ROLES[name], players, usual)) for name in ALWAYS_ASKED]
    rarer = [_extra_ask(role) for name, role in ROLES.items() if role.option and name not in ALWAYS_ASKED]
    lengths = dict.fromkeys([rules.day_seconds, *DAY_SECONDS])
    day = Ask("day_seconds", tuple((seconds, _day_of(seconds)) for seconds in lengths))
    others = [Ask.among(option, values, getattr(rules, option)) for option, values in TABLE_ASKS.items()]
    return *roles, Detour(line("ask.more_roles"), tuple(rarer)), day, *others


def _day_of(seconds: float) -> Line:
    if seconds % 60:
        return line("ask.day_seconds", seconds=round(seconds))
    return line("ask.day_minutes", minutes=round(seconds / 60))


def _extra_ask(role: Role) -> Ask:
    """NO leaves the role out."""
    if not isinstance(role.option, Number):
        return Ask(role.option_name, ((True, line(f"role.{role.name}.add")),), otherwise=False)
    counts = range(role.fewest, role.option.high + 1)
    values = tuple((count, line(f"role.{role.name}.how_many", count=count)) for count in counts)
    return Ask(role.option_name, values, otherwise=0)


def _role_ask(role: Role, players: int, usual: int) -> Ask:
    if not isinstance(role.option, Number):
        return Ask.among(role.option_name, (False, True), bool(usual))
    fewer_than_half = range(role.option.low, (players + 1) // 2)
    counts = dict.fromkeys([usual, *fewer_than_half])
    return Ask(role.option_name, tuple((count, line(f"role.{role.name}.how_many", count=count)) for count in counts))
