"""Put lines into the words of one language, to be shown or spoken."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.lists import format_list

from hub.files import read_text
from hub.games.lines import Line, line
from hub.games.seating import Who
from hub.games.view import Words

ROOT = Path(__file__).parent
ENGLISH = "en"


def languages() -> list[str]:
    return sorted(file.parent.name for file in ROOT.glob("*/words.toml"))


class Catalogue:
    """The files in the language's folder under each of the `roots`. A key that they lack is taken from English."""

    def __init__(self, language: str = ENGLISH, roots: Sequence[Path] = (ROOT,)) -> None:
        self.language = language
        self.entries: dict[str, Any] = {}
        for root in roots:
            for file in sorted((root / language).rglob("*.toml")):
                self.entries |= _flattened(tomllib.loads(read_text(file)))
        self._english = None if language == ENGLISH else Catalogue(ENGLISH, roots)
        self._locale = Locale.parse(self.entries["words.locale"])

    def show(self, words: Words) -> str:
        """For a screen: the brief wording, with numbers in digits."""
        return self._put(words, None)

    def speak(self, words: Words, times_said: Mapping[str, int]) -> str:
        """For the voice: the wording whose turn it is, with numbers in words."""
        return self._put(words, times_said)

    def labels(self, prefix: str) -> dict[str, str]:
        """The wordings under a prefix, with their gaps unfilled."""
        own = {key.removeprefix(prefix): text for key, text in self.entries.items() if key.startswith(prefix)}
        return self._english.labels(prefix) | own if self._english else own

    def _put(self, words: Words, times_said: Mapping[str, int] | None) -> str:
        if isinstance(words, Who):
            return words.name or self._put(line(f"animal.{words.seat}"), times_said)
        speaker = self if words.key in self.entries else self._english or self
        wording = _wording(speaker.entries[words.key], None if times_said is None else times_said.get(words.key, 0))
        text = ""
        for literal, gap, form, _ in Formatter().parse(wording):
            text += literal
            if gap is not None:
                text += self._fill(words.values[gap], form or "", speaker, times_said)
        return text

    def _fill(self, value: Any, form: str, speaker: "Catalogue", times_said: Mapping[str, int] | None) -> str:
        """`speaker` is the catalogue whose sentence has the gap, so its numbers and lists must fit that."""
        if form.startswith("^"):
            text = self._fill(value, form[1:], speaker, times_said)
            return text[:1].upper() + text[1:]
        if isinstance(value, Line | Who):
            return self._put(value, times_said)
        if isinstance(value, list):
            return format_list([self._fill(one, form, speaker, times_said) for one in value], locale=speaker._locale)
        if isinstance(value, int):
            return speaker._counted(value, form, in_words=times_said is not None)
        return str(value)

    def _counted(self, number: int, noun: str, *, in_words: bool) -> str:
        numbers = self.entries["words.numbers"]
        text = numbers[number] if in_words and 0 <= number < len(numbers) else str(number)
        if not noun:
            return text
        forms = (f"nouns.{noun}.{form}" for form in (number, self._locale.plural_form(number), "other"))
        return str(next(self.entries[key] for key in forms if key in self.entries)).replace("#", text)


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, entry in table.items():
        if isinstance(entry, dict) and "then" not in entry:
            yield from _flattened(entry, f"{prefix}{key}.")
        else:
            yield prefix + key, entry


def _wording(entry: Any, times_said: int | None) -> str:
    if isinstance(entry, dict):
        is_new = times_said is not None and times_said < entry.get("times", 1)
        entry = entry["first"] if is_new else entry["then"]
    wordings = [entry] if isinstance(entry, str) else entry
    return str(wordings[(times_said or 0) % len(wordings)])
