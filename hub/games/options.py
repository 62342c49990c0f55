"""Declare a game's options once, for checking and for the page's form."""

from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any, TypeVar

from hub.games.errors import Malformed, unknown

T = TypeVar("T")


def choice(label: str, **choices: str) -> Any:
    """The first choice is the default."""
    return field(default=next(iter(choices)), metadata={"kind": "choice", "label": label, "choices": choices})


def switch(label: str) -> Any:
    return field(default=False, metadata={"kind": "switch", "label": label})


def number(label: str, default: int | None, low: int, high: int) -> Any:
    return field(default=default, metadata={"kind": "number", "label": label, "low": low, "high": high})


def seconds(label: str, default: float, low: float = 1) -> Any:
    return field(default=default, metadata={"kind": "seconds", "label": label, "low": low, "high": 7200})


def described(options_type: type) -> list[dict[str, Any]]:
    return [{"name": option.name, "default": option.default, **option.metadata} for option in fields(options_type)]


def parsed(options_type: type[T], given: Mapping[str, Any]) -> T:
    known = {option["name"]: option for option in described(options_type)}
    for name, value in given.items():
        if name not in known:
            raise Malformed(unknown("option", name, known))
        if wanted := _unmet(known[name], value):
            raise Malformed(f"The option {name} must be {wanted}, not {str(value)[:40]!r}.")
    return options_type(**given)


def _unmet(option: Mapping[str, Any], value: Any) -> str | None:
    if option["kind"] == "choice":
        return None if isinstance(value, str) and value in option["choices"] else " or ".join(option["choices"])
    if option["kind"] == "switch":
        return None if isinstance(value, bool) else "true or false"
    whole = option["kind"] == "number"
    if value is None and option["default"] is None:
        return None
    if type(value) in ((int,) if whole else (int, float)) and option["low"] <= value <= option["high"]:
        return None
    return f"a {'whole number' if whole else 'number of seconds'} from {option['low']} to {option['high']}"
