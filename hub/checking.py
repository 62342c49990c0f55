"""Check what comes from outside against a pydantic model, and say in plain English what is wrong."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from hub.errors import LONGEST_QUOTE, unknown

M = TypeVar("M", bound=BaseModel)


class Strict(BaseModel):
    """The base of every model that checks outside input.

    Nothing is converted, so "3" and true are not numbers. A field's description says how to get it right.
    """

    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class Invalid(Exception):
    """The message names the field and the fix."""


def checked(model: type[M], given: Any, noun: str = "field") -> M:
    try:
        return model.model_validate(given)
    except ValidationError as errors:
        raise Invalid(_worded(errors.errors()[0], dict(_fields(model)), noun)) from errors


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:LONGEST_QUOTE].encode(errors="replace").decode()


def _fields(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Those of its sections too, by their dotted names."""
    for name, field in model.model_fields.items():
        yield prefix + name, field
        if isinstance(field.default, BaseModel):
            yield from _fields(type(field.default), f"{prefix}{name}.")


def _worded(error: Any, fields: dict[str, FieldInfo], noun: str) -> str:
    path = [part for part in error["loc"] if isinstance(part, str)]
    if error["type"] == "extra_forbidden":
        return unknown(noun, ".".join(path), fields)
    while ".".join(path) not in fields:  # pydantic adds the names of a union's types
        path.pop()
    name = ".".join(path)
    if error["type"] == "model_type":
        return f"{name} must be a section: write [{name}] on a line, and its keys below it."
    description = fields[name].description
    if error["type"] == "missing":
        return f"The {noun} {name} is missing. {description}"
    fix = description or error["msg"].replace("Input", "It") + "."
    return f"The {noun} {name} cannot be {quoted(error['input'])}. {fix}"
