"""Declare a game's options once. They are checked, and the page's form is made, from the declaration."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias


@dataclass(frozen=True)
class OneOf:
    """One of some words, of which the first is the default."""

    choices: tuple[str, ...]

    @property
    def default(self) -> str:
        return self.choices[0]


@dataclass(frozen=True)
class Switch:
    """On or off."""

    default: bool = False


@dataclass(frozen=True)
class Number:
    """A whole number. A default of None leaves it to the game."""

    default: int | None
    low: int
    high: int


@dataclass(frozen=True)
class Seconds:
    """A time limit."""

    default: float
    low: float = 1
    high: float = 7200


@dataclass(frozen=True)
class Seats:
    """Some of the players, by seat. Before a game for little ones, the grown-up is asked about each child."""

    default: None = None


Option: TypeAlias = OneOf | Switch | Number | Seconds | Seats


def option(declared: Option) -> Any:
    """A field of a dataclass of options."""
    return field(default=declared.default, metadata={"option": declared})


def options_of(options_type: type) -> dict[str, Option]:
    return {one.name: one.metadata["option"] for one in fields(options_type)}
