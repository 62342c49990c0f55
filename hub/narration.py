"""Put lines into words, from the catalogue of one language."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from string import Formatter
from typing import Any

from hub.games.game import Line
from hub.games.seating import Who

CATALOGUES = files("hub") / "lines"


def languages() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in CATALOGUES.iterdir() if file.name.endswith(".toml"))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, entry in table.items():
        if isinstance(entry, dict) and "then" not in entry:
            yield from _flattened(entry, f"{prefix}{key}.")
        else:
            yield prefix + key, entry


class Narrator(Formatter):
    """Takes each line's wordings in turn. Only public lines pass through, so the turn gives nothing away."""

    def __init__(self, language: str = "en") -> None:
        catalogue = tomllib.loads((CATALOGUES / f"{language}.toml").read_text("utf-8"))
        self._words = catalogue.pop("words")
        self.entries = dict(_flattened(catalogue))
        self._said: Counter[str] = Counter()

    def forget(self) -> None:
        """A new game, and perhaps new players: explain things again."""
        self._said.clear()

    def count(self, key: str) -> None:
        self._said[key] += 1

    def words(self, line: Line) -> str:
        entry, said = self.entries[line.key], self._said[line.key]
        if isinstance(entry, dict):
            entry = entry["first"] if said < entry.get("times", 1) else entry["then"]
        wordings = [entry] if isinstance(entry, str) else entry
        return self.vformat(wordings[said % len(wordings)], (), line.values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Line):
            return self.words(value)
        if isinstance(value, Who):
            return value.name or self.format(self._words["seat"], seat=value.seat)
        if isinstance(value, list):
            *most, last = (self.format_field(item, format_spec) for item in value)
            return self.format(self._words["and"], most=", ".join(most), last=last) if most else last
        if not isinstance(value, int):
            return str(value)
        numbers, noun = self._words["numbers"], format_spec.lstrip("^")
        text = numbers[value] if 0 <= value < len(numbers) else str(value)
        if noun:
            forms = self._words["nouns"][noun]
            text = forms[min(value, len(forms) - 1)].replace("#", text)
        return text.capitalize() if format_spec.startswith("^") else text
