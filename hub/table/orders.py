"""Turn the JSON of an action, from the page or from a table script, into a move."""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from hub.checking import Invalid, Strict, checked
from hub.errors import nearest, unknown
from hub.games import GAMES
from hub.games.game import Game
from hub.games.moves import SEAT_HINT, TABLE_MOVES, Argument, Correct, Move, Setup, Start, Throw
from hub.games.options import Number, OneOf, Option, Seats, Switch
from hub.games.refusals import Malformed
from hub.games.seating import MOST_SEATS, Who, tidy_name

M = TypeVar("M", bound=BaseModel)
LONGEST_ID = 200
SCRIPT_ONLY = {"seed", "roles"}

Seat = Annotated[int, Field(ge=1, le=MOST_SEATS, description=SEAT_HINT)]
Name = Annotated[str | None, AfterValidator(lambda name: tidy_name(name or "")), Field(description="A name is text.")]


class _Envelope(Strict):
    """What any action may carry beside its move's arguments."""

    id: str | None = Field(None, max_length=LONGEST_ID, description=f"It is text of at most {LONGEST_ID} characters.")
    moment: int | None = Field(None, description="It is the state's own moment, a whole number.")


class _Start(Strict):
    """The fields of `start`."""

    game: str = Field(description="It is a game's name, in quotes.")
    players: list[str | None] = Field(
        max_length=MOST_SEATS, description=f"List a name, or null, for each of at most {MOST_SEATS} seats."
    )
    options: dict[str, Any] | None = Field(None, description='It is an object, such as {"first_seat": 1}.')
    grown_up: Seat | None = Field(None, description=SEAT_HINT)
    seed: int | None = Field(None, description="It is a whole number.")
    roles: list[str | None] | None = Field(None, description="List a role, or null, for each seat.")


@dataclass(frozen=True)
class Order:
    """A move on its way to the table. Start comes with its `setup`."""

    move: Move
    id: str | None = None
    setup: Setup | None = None
    seed: int | None = None
    moment: int | None = None  # that it was made for


def action_types() -> list[str]:
    return list(dict.fromkeys(kind.type for kind in _kinds_of_move(None)))


def parse(body: Any, game: Game[Any] | None, *, scripted: bool = False) -> Order:
    if not isinstance(body, dict) or not isinstance(body.get("type"), str):
        raise Malformed('An action must be a JSON object with a "type", such as {"type": "undo"}.')
    kind = _kind_called(body["type"], game)
    envelope = valid(_Envelope, body)
    if kind is Start:
        order = _start(_arguments(_Start, body), scripted=scripted)
    elif kind is Correct:
        throw = _move(_kind_called(Throw.type, game), body)
        assert isinstance(throw, Throw)
        order = Order(Correct(throw))
    else:
        order = Order(_move(kind, body))
    return replace(order, id=envelope.id, moment=envelope.moment)


def _kinds_of_move(game: Game[Any] | None) -> list[type[Move]]:
    """Two games may give one name to different moves, so those of the game at the table come first."""
    games = [game, *GAMES.values()] if game else GAMES.values()
    return [*TABLE_MOVES, *(kind for one in games for kind in one.moves)]


def _kind_called(name: str, game: Game[Any] | None) -> type[Move]:
    kind = next((kind for kind in _kinds_of_move(game) if kind.type == name), None)
    if kind is None:
        raise Malformed(unknown("action", name, action_types()))
    return kind


def _move(kind: type[Move], body: Mapping[str, Any]) -> Move:
    given = _arguments(_model_of(kind), body)  # type: ignore[arg-type]
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in given})


def _arguments(model: type[M], body: Mapping[str, Any]) -> M:
    refuse_slips(body, [name for name in model.model_fields if name not in SCRIPT_ONLY])
    for name, field in model.model_fields.items():
        if field.is_required() and name not in body:
            raise Malformed(f'"{body["type"]}" needs "{name}".')
    return valid(model, body)


@cache
def _model_of(kind: type[Move]) -> type[BaseModel]:
    """It has those fields of the move that are marked as an Argument."""
    hints = get_type_hints(kind, include_extras=True)
    arguments: dict[str, Any] = {}
    for field in fields(kind):
        if get_origin(hints[field.name]) is Annotated:
            plain, argument = get_args(hints[field.name])
            default = ... if field.default is MISSING else field.default
            arguments[field.name] = _checked_type(plain, argument), Field(default, description=argument.hint)
    return create_model(kind.__name__, __base__=Strict, **arguments)


def _checked_type(plain: Any, argument: Argument) -> Any:
    number: Any = Annotated[int, Field(ge=argument.low, le=argument.high)]
    if get_origin(plain) is tuple:
        return Annotated[list[number], Field(min_length=1, max_length=argument.longest)]
    return {str: Name, bool: bool}.get(plain, number)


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
    declared: dict[str, Any] = {name: _field(option) for name, option in options}
    return create_model("Options", __config__=Strict.model_config | ConfigDict(extra="forbid"), **declared)


def _field(option: Option) -> tuple[Any, Any]:
    if isinstance(option, OneOf):
        return Literal[option.choices], Field(option.default, description=f"Use {' or '.join(option.choices)}.")
    if isinstance(option, Switch):
        return bool, Field(option.default, description="Use true or false.")
    if isinstance(option, Seats):
        return list[Seat] | None, Field(None, max_length=MOST_SEATS, description="List seats, such as [2, 3].")
    kind: Any = float
    noun = "number of seconds"
    if isinstance(option, Number):
        kind = int if option.default is not None else int | None
        noun = "whole number"
    hint = f"Use a {noun} from {option.low} to {option.high}."
    return kind, Field(option.default, ge=option.low, le=option.high, description=hint)


def _start(start: _Start, *, scripted: bool) -> Order:
    if not scripted and start.model_fields_set & SCRIPT_ONLY:
        raise Malformed('"seed" and "roles" belong in table scripts only. Leave them out.')
    options = start.options or {}
    check_options(game_called(start.game), options)
    players = tuple(Who(seat, tidy_name(name)) for seat, name in enumerate(start.players, 1) if name is not None)
    roles = None
    if start.roles is not None:
        roles = {seat: role for seat, role in enumerate(start.roles, 1) if role is not None}
        if list(roles) != [who.seat for who in players]:
            raise Malformed('"roles" must give a role for each player, and null for each empty seat.')
    if start.grown_up not in (None, *(who.seat for who in players)):
        raise Malformed('"grown_up" must be the seat of one of the "players".')
    return Order(Start(start.game, start.grown_up or 0), setup=Setup(players, options, roles), seed=start.seed)
