"""Check the JSON of an action, from the page or from a table script."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from hub.checking import Invalid, Strict, checked
from hub.errors import nearest, unknown
from hub.games import GAMES
from hub.games.actions import Action, Move, Setup
from hub.games.game import Game
from hub.games.lines import line
from hub.games.options import Number, OneOf, Option, Switch
from hub.games.refusals import Malformed
from hub.games.seating import MOST_SEATS, Who, tidy_name

M = TypeVar("M", bound=BaseModel)
MOST_FACES = 320
LONGEST_ID = 200
TABLE_MOVES = {
    "start": Move(("game", "players"), ("options",)),
    "correct": Move(),  # it has the fields of the game's own throw
    "leave": Move(("seat",), deed=line("deed.leave")),
    "join": Move(("seat",), ("name",), deed=line("deed.join")),
    "sit": Move(("seat",), ("name",)),
    "stand": Move(("seat",)),
    "reseat": Move(("order",)),
    "pause": Move(host_label=line("host.pause")),
    "resume": Move(host_label=line("host.resume")),
    "undo": Move(host_label=line("host.undo")),
    "abandon": Move(deed=line("deed.abandon")),
}

SEAT_HINT = f"A seat is a whole number from 1 to {MOST_SEATS}."
Seat = Annotated[int, Field(ge=1, le=MOST_SEATS, description=SEAT_HINT)]
Name = Annotated[str | None, AfterValidator(lambda name: tidy_name(name or "")), Field(description="A name is text.")]
Count = Annotated[int, Field(ge=0, le=MOST_FACES, description=f"A count is a whole number from 0 to {MOST_FACES}.")]


class _Fields(Strict):
    """Every field that a move may carry."""

    id: str | None = Field(None, max_length=LONGEST_ID, description=f"It is text of at most {LONGEST_ID} characters.")
    moment: int | None = Field(None, description="It is the state's own moment, a whole number.")
    seat: Seat = 0
    target: Seat = 0
    name: Name = ""
    faces: list[Annotated[int, Field(ge=1, le=6)]] = Field(
        [], min_length=1, max_length=MOST_FACES, description=f"List 1 to {MOST_FACES} faces from 1 to 6: [1, 6, 3]."
    )
    order: list[Seat] = Field([], max_length=MOST_SEATS, description="List the taken seats, clockwise: [1, 3, 2].")
    ones: Count = 0
    sixes: Count = 0


class _Start(Strict):
    """The fields of `start`."""

    game: str = Field(description="It is a game's name, in quotes.")
    players: list[str | None] = Field(
        max_length=MOST_SEATS, description=f"List a name, or null, for each of at most {MOST_SEATS} seats."
    )
    options: dict[str, Any] | None = Field(None, description='It is an object, such as {"first_seat": 1}.')
    seed: int | None = Field(None, description="It is a whole number.")
    roles: list[str | None] | None = Field(None, description="List a role, or null, for each seat.")


@dataclass(frozen=True)
class Order:
    """An action on its way to the table. For `start`, the action's name is the game's."""

    action: Action
    id: str | None = None
    setup: Setup | None = None
    seed: int | None = None
    moment: int | None = None  # that it was made for


def action_types() -> list[str]:
    return [*TABLE_MOVES, *dict.fromkeys(kind for game in GAMES.values() for kind in game.moves)]


def move_of(kind: str, game: Game[Any] | None) -> Move:
    """Two games may give one name to different moves, so the game at the table is asked first."""
    if kind == "correct":
        return move_of("throw", game)
    known = (TABLE_MOVES, game.moves if game else {}, *(other.moves for other in GAMES.values()))
    move = next((moves[kind] for moves in known if kind in moves), None)
    if move is None:
        raise Malformed(unknown("action", kind, action_types()))
    return move


def parse(body: Any, game: Game[Any] | None, *, scripted: bool = False) -> Order:
    if not isinstance(body, dict) or not isinstance(body.get("type"), str):
        raise Malformed('An action must be a JSON object with a "type", such as {"type": "undo"}.')
    kind = body["type"]
    move = move_of(kind, game)
    names = (*move.needs, *move.may_have, *move.needs_one_of)
    refuse_slips(body, names)
    for wanted in (*((name,) for name in move.needs), move.needs_one_of):
        if wanted and not body.keys() & wanted:
            raise Malformed(f'"{kind}" needs ' + " or ".join(f'"{name}"' for name in wanted) + ".")
    fields = valid(_Fields, {name: body[name] for name in ("id", "moment", *names) if name in body})
    if kind == "start":
        return replace(_start(valid(_Start, body), scripted=scripted), id=fields.id, moment=fields.moment)
    given = {name: getattr(fields, name) for name in names if name in body}
    given["faces"] = tuple(fields.faces)
    given["seats"] = tuple(given.pop("order", ()))
    return Order(Action(kind, **given), fields.id, moment=fields.moment)


def valid(model: type[M], body: Any, noun: str = "field") -> M:
    try:
        return checked(model, body, noun)
    except Invalid as error:
        raise Malformed(str(error)) from error


def refuse_slips(body: Mapping[str, Any], names: Collection[str]) -> None:
    """Unknown keys are ignored, as the formats promise, unless they look like a slip for a known one."""
    missing = set(names) - body.keys()
    for key in body.keys() - {*names, "type", "id", "moment"}:
        if nearest(key, missing):
            raise Malformed(unknown("field", key, missing))


def game_called(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Malformed(unknown("game", name, GAMES))
    return GAMES[name]


def check_options(game: Game[Any], options: Mapping[str, Any]) -> None:
    valid(_options_model(tuple(game.options.items())), options, "option")


@cache
def _options_model(options: tuple[tuple[str, Option], ...]) -> type[BaseModel]:
    fields: dict[str, Any] = {name: _field(option) for name, option in options}
    return create_model("Options", __config__=Strict.model_config | ConfigDict(extra="forbid"), **fields)


def _field(option: Option) -> tuple[Any, Any]:
    if isinstance(option, OneOf):
        return Literal[option.choices], Field(option.default, description=f"Use {' or '.join(option.choices)}.")
    if isinstance(option, Switch):
        return bool, Field(option.default, description="Use true or false.")
    kind: Any = float
    noun = "number of seconds"
    if isinstance(option, Number):
        kind = int if option.default is not None else int | None
        noun = "whole number"
    hint = f"Use a {noun} from {option.low} to {option.high}."
    return kind, Field(option.default, ge=option.low, le=option.high, description=hint)


def _start(start: _Start, *, scripted: bool) -> Order:
    if not scripted and start.model_fields_set & {"seed", "roles"}:
        raise Malformed('"seed" and "roles" belong in table scripts only. Leave them out.')
    options = start.options or {}
    check_options(game_called(start.game), options)
    players = tuple(Who(seat, tidy_name(name)) for seat, name in enumerate(start.players, 1) if name is not None)
    roles = None
    if start.roles is not None:
        roles = {seat: role for seat, role in enumerate(start.roles, 1) if role is not None}
        if list(roles) != [who.seat for who in players]:
            raise Malformed('"roles" must give a role for each player, and null for each empty seat.')
    return Order(Action("start", name=start.game), setup=Setup(players, options, roles), seed=start.seed)
