"""One step of a table's life, as it is stored: a field keeps its name, and a new one needs a default."""

import json
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any

from pydantic import TypeAdapter

from hub.games import GAMES
from hub.games.game import Game
from hub.games.lines import line
from hub.games.moves import HUBS_OWN_MOVES, TABLE_MOVES, Clear, Move, Open, Reseat, Sit, Stand
from hub.games.seating import Who, sitter
from hub.games.view import Headline, Json, PlayerView, View
from hub.store.migrations import FORMAT, migrate

LOBBY = "lobby"


@dataclass(frozen=True)
class Step:
    """All that the table knows after a move."""

    number: int = 0
    move: Move = field(default_factory=Open)
    seating: tuple[Who, ...] = ()
    game: str | None = None
    game_number: int = 0
    state: Any = None
    paused: bool = False
    timers: dict[str, float] = field(default_factory=dict)  # seconds of game time left
    undo_to: int | None = None  # the step that undo would bring back
    undoes: Move | None = None  # the move that it would take back
    mover: int = 0  # and the seat that made that move
    photo: Json | None = None  # of the last throw
    moment: int = 0  # counts public steps; `number` also counts secret ones
    starter: int | None = None  # the seat from which the game was started, or that of its grown-up
    wiring: tuple[int, ...] = ()  # once players have been put in order: the number of the buttons at each seat
    format: int = FORMAT

    def buttons_at(self, seat: int) -> int:
        return self.wiring[seat - 1] if self.wiring else seat

    def seat_with(self, buttons: int) -> int:
        return self.wiring.index(buttons) + 1 if self.wiring else buttons

    def seated(self, by_buttons: Who) -> Who:
        """Notes give a player by their buttons' number, which reseating does not change."""
        return Who(self.seat_with(by_buttons.seat), by_buttons.name)

    def by_buttons(self, who: Who) -> Who:
        return Who(self.buttons_at(who.seat), who.name)

    @property
    def rules(self) -> Game[Any] | None:
        return GAMES[self.game] if self.game else None

    @cached_property
    def view(self) -> View:
        return self.rules.view(self.state) if self.rules else _lobby_view(self.seating)

    @property
    def is_under_way(self) -> bool:
        return self.game is not None and not self.view.is_over

    @property
    def is_for_little_ones(self) -> bool:
        return self.rules is not None and self.rules.is_for_little_ones(self.state)

    @property
    def grown_up(self) -> Who | None:
        """They stay in charge when they are out of the game, but not when they have left the table."""
        return sitter(self.seating, self.starter) if self.is_for_little_ones else None

    @property
    def has_just_ended(self) -> bool:
        """Whether a game is over, and nobody has come or gone since."""
        return not self.is_under_way and not isinstance(self.move, Sit | Stand | Clear | Open | Reseat)

    @property
    def is_showing_seats(self) -> bool:
        """As against a game, or the result of one."""
        return self.game is None or not (self.is_under_way or self.has_just_ended)

    def lobby(self) -> "Step":
        """The same table with no game on it."""
        return Step(self.number, seating=self.seating, game_number=self.game_number, wiring=self.wiring)

    @property
    def shown(self) -> View:
        return _lobby_view(self.seating) if self.is_showing_seats else self.view


def _lobby_view(seating: tuple[Who, ...]) -> View:
    welcome = line("heading.welcome")
    if not seating:
        return View(LOBBY, (), Headline(welcome, line("headline.take_a_seat")))
    headline = Headline(welcome, line("headline.who_else"), line("headline.seated", count=len(seating)))
    return View(LOBBY, tuple(PlayerView(who) for who in seating), headline)


def packed(step: Step) -> str:
    return json.dumps(step, default=_fields_of, ensure_ascii=False, separators=(",", ":"))


def _fields_of(record: Any) -> Json:
    stored = {name: getattr(record, name) for name in _field_names(type(record))}  # type: ignore[arg-type]
    return {"type": record.type, **stored} if isinstance(record, Move) else stored


@cache
def _field_names(kind: type) -> list[str]:
    return [one.name for one in fields(kind)]


class UnknownGame(Exception):
    """A step is of a game, or has a role, that this release does not know. `lobby` is the table without that game."""

    def __init__(self, name: str, lobby: Step) -> None:
        super().__init__(name)
        self.name = name
        self.lobby = lobby


def unpacked(body: str) -> Step:
    """Raises UnknownGame, or ValueError if it is no step at all."""
    stored = json.loads(body)
    try:
        migrate(stored)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("it has not the shape of its format") from error
    moves = {name: move for name in ("move", "undoes") if (move := stored.pop(name, None))}
    step: Step = _adapter(Step).validate_python(stored)
    try:
        game = step.rules
        step = replace(step, **{name: _move_from(move, game) for name, move in moves.items()})
        if game:
            step = replace(step, state=_adapter(game.state_type).validate_python(step.state))
        step.view  # noqa: B018
    except (LookupError, ValueError, StopIteration) as error:
        raise UnknownGame(str(step.game), replace(step.lobby(), moment=step.moment)) from error
    return step


def _move_from(stored: Json, game: Game[Any] | None) -> Any:
    own = (*game.moves, *game.secret_moves) if game else ()
    kinds: dict[str, Any] = {kind.type: kind for kind in (*TABLE_MOVES, *HUBS_OWN_MOVES, *own)}
    return _adapter(kinds[stored["type"]]).validate_python(stored)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
