"""Check the JSON of an action, from the page or from a table script."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hub.games import GAMES
from hub.games.errors import Malformed, unknown
from hub.games.game import Action, Setup
from hub.games.seating import MOST_SEATS, Who, tidy_name

MOST_FACES = 320
LONGEST_ID = 200
# A field that ends in "?" may be left out.
SHAPES: dict[str, tuple[str, ...]] = {
    "start": ("game", "players", "options?"),
    "correct": ("faces?", "ones?", "sixes?"),
    "leave": ("seat",),
    "join": ("seat", "name?"),
    "sit": ("seat", "name?"),
    "stand": ("seat",),
    **dict.fromkeys(("undo", "pause", "resume", "abandon"), ()),
    **{name: fields for game in GAMES.values() for name, fields in game.actions.items()},
}


@dataclass(frozen=True)
class Order:
    """An action on its way to the table. For `start`, the action's name is the game's."""

    action: Action
    id: str | None = None
    setup: Setup | None = None
    seed: int | None = None


def shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:40].encode(errors="replace").decode()


def whole(name: str, value: Any, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Malformed(f"{name} must be a whole number from {low} to {high}, not {shown(value)}.")
    return value


def seat_number(value: Any) -> int:
    return whole("A seat", value, 1, MOST_SEATS)


def player_name(value: Any) -> str:
    if value is not None and not isinstance(value, str):
        raise Malformed(f"A name must be text in quotes, not {shown(value)}.")
    return tidy_name(value or "")


def _faces(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MOST_FACES:
        raise Malformed(f'"faces" must list 1 to {MOST_FACES} faces, such as [1, 6, 3].')
    return tuple(whole("A face", face, 1, 6) for face in value)


FIELDS: dict[str, Callable[[Any], Any]] = {
    "seat": seat_number,
    "target": seat_number,
    "name": player_name,
    "faces": _faces,
    "ones": lambda value: whole('"ones"', value, 0, MOST_FACES),
    "sixes": lambda value: whole('"sixes"', value, 0, MOST_FACES),
}


def require(body: Mapping[str, Any], shape: tuple[str, ...]) -> None:
    """Unknown keys are ignored, as the formats promise, unless they look like a slip for a known one."""
    names = [name.rstrip("?") for name in shape]
    for key in body.keys() - {*names, "type", "id"}:
        if "Did you mean" in (slip := unknown("field", key, set(names) - body.keys())):
            raise Malformed(slip)
    for name in shape:
        if not name.endswith("?") and name not in body:
            raise Malformed(f'"{body.get("type", "This")}" needs "{name}".')


def parse(body: Any, *, scripted: bool = False) -> Order:
    if not isinstance(body, dict) or not isinstance(body.get("type"), str):
        raise Malformed('An action must be a JSON object with a "type", such as {"type": "undo"}.')
    kind, action_id = body["type"], body.get("id")
    if kind not in SHAPES:
        raise Malformed(unknown("action", kind, SHAPES))
    if action_id is not None and not (isinstance(action_id, str) and len(action_id) <= LONGEST_ID):
        raise Malformed(f'"id" must be text of at most {LONGEST_ID} characters.')
    action_id = action_id and action_id.encode(errors="backslashreplace").decode()
    require(body, SHAPES[kind])
    if kind == "start":
        return _start(body, action_id, scripted)
    fields = {name: FIELDS[name](body[name]) for field in SHAPES[kind] if (name := field.rstrip("?")) in body}
    if "faces?" in SHAPES[kind] and not fields:
        raise Malformed(f'"{kind}" needs "faces", such as [1, 6, 3], or a count of "ones" and "sixes".')
    return Order(Action(kind, **fields), action_id)


def _start(body: Mapping[str, Any], action_id: str | None, scripted: bool) -> Order:
    game, names, seed, roles = body["game"], body["players"], body.get("seed"), body.get("roles")
    options = {} if body.get("options") is None else body["options"]
    if not scripted and ("seed" in body or "roles" in body):
        raise Malformed('"seed" and "roles" belong in table scripts only. Leave them out.')
    if not isinstance(game, str) or game not in GAMES:
        raise Malformed(unknown("game", str(game), GAMES))
    if not isinstance(names, list) or len(names) > MOST_SEATS:
        raise Malformed(f'"players" must list a name, or null, for each of at most {MOST_SEATS} seats.')
    if not isinstance(options, dict):
        raise Malformed('"options" must be an object, such as {"first_seat": 1}.')
    if seed is not None and type(seed) is not int:
        raise Malformed(f'"seed" must be a whole number, not {shown(seed)}.')
    players = tuple(Who(seat, player_name(name)) for seat, name in enumerate(names, 1) if name is not None)
    if roles is not None:
        if not isinstance(roles, list) or [isinstance(r, str) for r in roles] != [name is not None for name in names]:
            raise Malformed('"roles" must give a role for each player, and null for each empty seat.')
        roles = {who.seat: roles[who.seat - 1] for who in players}
    return Order(Action("start", name=game), action_id, Setup(players, options, roles), seed)
