"""Put lines into the words of one language, to be shown or spoken."""

import logging
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.numbers import format_decimal

from hub.errors import HubError
from hub.files import read_text
from hub.games.lines import Line, line
from hub.games.seating import Who
from hub.games.view import Words

ROOT = Path(__file__).parent
ENGLISH = "en"
SEAT_FORM = "seat"  # {who:seat} is their seat's animal, or its number if they go by that animal
SIGNS_FORM = "signs"  # {address:signs} is spoken piece by piece


@dataclass(frozen=True)
class Telling:
    """How a line is put into words."""

    times_said: Mapping[str, int] | None = None  # by which the narrator's wordings take turns; None on a label
    manners: Sequence[str] = ()  # of this table, such as "on_phones"; a key under one takes the plain key's place
    aloud: Callable[[Who], str] | None = None  # for the spoken form: how a player is called, if not by their animal

    def name_of(self, who: Who) -> str:
        return self.aloud(who) if self.aloud else who.name


def languages(roots: Sequence[Path] = (ROOT,)) -> list[str]:
    return sorted({file.parent.name for root in roots for file in root.glob("*/words.toml")})


class Catalogue:
    """The files in the language's folder under each of the `roots`. A key that they lack is taken from English."""

    def __init__(self, language: str = ENGLISH, roots: Sequence[Path] = (ROOT,)) -> None:
        self.language = language
        self.languages = languages(roots)
        self._roots = roots
        self._family: dict[str, Catalogue] = {}
        self.entries: dict[str, Any] = {}
        for root in roots:
            for file in sorted((root / language).rglob("*.toml")):
                self.entries |= _flattened(tomllib.loads(read_text(file)))
        self._english = None if language == ENGLISH else Catalogue(ENGLISH, roots)
        try:
            self._locale = Locale.parse(self.entries.get("words.locale", ""))
        except (ValueError, UnknownLocaleError) as error:
            raise HubError(f'{language}/words.toml needs a locale that Babel knows, such as "de_DE".') from error

    def of(self, language: str) -> "Catalogue":
        """One that stays in that language, whatever this one is turned to."""
        if language not in self._family:
            self._family[language] = copy(self) if language == self.language else Catalogue(language, self._roots)
        return self._family[language]

    def turn_to(self, language: str) -> None:
        """In one stroke, since other threads are reading it."""
        self.of(self.language)
        vars(self).update(vars(self.of(language)) | {"_family": self._family})

    def for_a_reader_of(self, language: str) -> "Catalogue":
        """Seats keep this one's animals, so that a player knows the names that are called."""
        other = copy(self.of(language))
        other.entries = other.entries | {f"animal.{seat}": name for seat, name in self.labels("animal.").items()}
        return other

    def name_of(self, language: str) -> str:
        return self._locale.languages.get(language, language) or language

    def show(self, words: Words, manners: Sequence[str] = ()) -> str:
        """For a screen: the brief wording, with numbers in digits."""
        return self.tell(words, Telling(manners=manners))

    def wordings(self, key: str) -> int:
        """How many a story has."""
        return len(self.entries[key]) if key in self.entries or not self._english else self._english.wordings(key)

    def own(self, prefix: str) -> dict[str, str]:
        """This language's wordings under a prefix, with their gaps unfilled."""
        return {key.removeprefix(prefix): text for key, text in self.entries.items() if key.startswith(prefix)}

    def labels(self, prefix: str) -> dict[str, str]:
        return self._english.labels(prefix) | self.own(prefix) if self._english else self.own(prefix)

    def tell(self, words: Words, telling: Telling) -> str:
        if isinstance(words, Who):
            return telling.name_of(words) or self.tell(line(f"animal.{words.animal}"), telling)
        speaker = self if words.key in self.entries else self._english or self
        keys = (*(f"{manner}.{words.key}" for manner in telling.manners), words.key)
        entry = next((speaker.entries[key] for key in keys if key in speaker.entries), None)
        if entry is None:  # the step has been saved by now, so the game must go on
            logging.error("No catalogue has the line %s.", words.key)
            return ""
        times_said = None if telling.times_said is None else telling.times_said.get(words.key, 0)
        times_said = times_said if words.wording is None else words.wording
        text = ""
        for literal, gap, form, _ in Formatter().parse(_wording(entry, times_said)):
            text += _without_capitals(literal) if telling.aloud else literal
            if gap is not None and gap not in words.values:
                logging.error("The line %s has no gap called %s.", words.key, gap)
            elif gap is not None:
                text += self._fill(words.values[gap], form or "", speaker, telling)
        return text

    def _fill(self, value: Any, form: str, speaker: "Catalogue", telling: Telling) -> str:
        """`speaker` is the catalogue whose sentence has the gap, so its numbers and lists must fit that."""
        if form.startswith("^"):
            text = self._fill(value, form[1:], speaker, telling)
            return text[:1].upper() + text[1:]
        if isinstance(value, Who) and form == SEAT_FORM:
            by_number = line("seat_called", seat=value.seat)
            return self.tell(value.nameless() if telling.name_of(value) else by_number, telling)
        if isinstance(value, Line | Who):
            return self.tell(value, telling)
        if isinstance(value, list):
            return speaker._listed([self._fill(one, form, speaker, telling) for one in value])
        if isinstance(value, int):
            return speaker._counted(value, form, in_words=telling.times_said is not None)
        return speaker._in_signs(str(value)) if form == SIGNS_FORM and telling.aloud else str(value)

    def _listed(self, items: list[str]) -> str:
        """Spanish has another word for "and" before some sounds, which Babel does not know."""
        rule = self.own("words.other_and.")
        if rule and len(items) > 1 and re.match(rule["before"], items[-1], re.IGNORECASE):
            return f"{', '.join(items[:-1])} {rule['word']} {items[-1]}"
        return format_list(items, locale=self._locale)

    def _in_signs(self, text: str) -> str:
        """A voice would take an address for one large number."""
        if text.isdecimal():
            return ", ".join(text)
        signs = self.labels("words.signs.")
        return text.replace(".", f" {signs['dot']} ").replace(":", f", {signs['colon']} ")

    def _counted(self, number: int, noun: str, *, in_words: bool) -> str:
        numbers = self.entries["words.numbers"]
        digits = format_decimal(number, locale=self._locale)  # a voice would take a bare 1950 for a year
        text = numbers[number] if in_words and 0 <= number < len(numbers) else digits
        if in_words and number < 0:  # some voices leave the sign unsaid
            text = f"{self.labels('words.signs.')['minus']} {self._counted(-number, '', in_words=True)}"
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


def _without_capitals(text: str) -> str:
    """A voice would spell out a word such as YES."""
    return re.sub(r"\w\w+", lambda word: word[0].lower() if word[0].isupper() else word[0], text)


def _wording(entry: Any, times_said: int | None) -> str:
    if isinstance(entry, dict):
        is_new = times_said is not None and times_said < entry.get("times", 1)
        entry = entry["first"] if is_new else entry["then"]
    wordings = [entry] if isinstance(entry, str) else entry
    return str(wordings[(times_said or 0) % len(wordings)])
