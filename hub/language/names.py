"""What the voice calls each player: their name, if it can be said and told from the others, or else their animal."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

from hardware.audio.synthesisers import phonemes
from hub.games.lines import Line, line
from hub.games.seating import Who, plain_name
from hub.language.catalogue import Catalogue

# Others leave their vowels out, or are read differently in each language that uses them.
TRANSLITERATED = ("LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN", "HIRAGANA", "KATAKANA", "HANGUL")
LAST_LETTER_READ = "\u017f"  # espeak-ng reads Latin letters beyond it by their numbers
LONGEST_INITIALS = 2


class SpokenNames:
    """How each player's name is spoken. `spellings` gives, for a plain name, what to speak it by."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.spellings: dict[str, str] = {}
        self._catalogue = catalogue
        self._by_animal: list[Who] = []
        self._settled: object = None
        self._called: dict[Who, str] = {}

    @property
    def _script(self) -> str:
        return _script_of(self._catalogue.show(Who(1))[0])

    def aloud(self, who: Who) -> str:
        """Empty if they go by their animal."""
        return "" if who in self._by_animal else self._sayable(who)

    def can_say(self, name: str) -> bool:
        return bool(_sayable(name, self._script))

    def settle(self, people: Iterable[Who]) -> list[Line]:
        """These are at the table from now on. Gives what to tell those who are called otherwise than before."""
        asked = tuple(dict.fromkeys(people)), dict(self.spellings), self._catalogue.language
        if asked == self._settled:  # it is asked at every step, and compares every pair
            return []
        self._settled = asked
        everyone = sorted(asked[0], key=self._precedence)
        were_by_animal = self._by_animal
        self._by_animal = []
        named: list[Who] = []
        news = []
        for who in (who for who in everyone if who.name):
            if why := self._objection(who, named, everyone):
                self._by_animal.append(who)
                news += [] if who in were_by_animal else [why]
            else:
                named.append(who)
                news += [line("names.back", who=who, animal=who.nameless())] if who in were_by_animal else []
        self._called = {who: self._sayable(who) for who in named}
        return news

    def _precedence(self, who: Who) -> bool:
        """Of two that sound alike, whoever is already called so keeps the name."""
        return self._called.get(who) != self._sayable(who)

    def _objection(self, who: Who, named: list[Who], everyone: list[Who]) -> Line | None:
        own = self._sayable(who)
        animal = who.nameless()
        if not own:
            return line("names.unsayable", seat=who.seat, animal=animal)
        namesakes = [self._sayable(other) for other in named if not other.is_namesake_of(who)]
        if self._sounds_like(own, namesakes):
            return line("names.alike", name=own, seat=who.seat, animal=animal)
        animals = [self._catalogue.show(other.nameless()) for other in everyone if other.seat != who.seat]
        if self._sounds_like(own, animals) or own.casefold() in self._catalogue.show(line("reserved_words")).split():
            return line("names.confusing", name=own, animal=animal)
        return None

    def _sayable(self, who: Who) -> str:
        return _sayable(self.spellings.get(plain_name(who.name), who.name), self._script)

    def _sounds_like(self, name: str, others: list[str]) -> bool:
        language = self._catalogue.language
        return any(_sound_of(other, language) == _sound_of(name, language) for other in others)


def _script_of(letter: str) -> str:
    return re.split("[ -]", unicodedata.name(letter, ""))[0]


@lru_cache(maxsize=1000)
def _sayable(name: str, script: str) -> str:
    """Its words in the language's own script, without pictures and punctuation. Empty if there are none such."""
    words = re.findall(r"[^\W_]+(?:['\u2019-][^\W_]+)*|(?<=\w )&(?= \w)", unicodedata.normalize("NFKC", name))
    scripts = {_script_of(letter) for word in words for letter in word if letter.isalpha()}
    if script != "LATIN":
        return " ".join(words) if scripts <= {script, "LATIN"} else ""
    if not scripts <= {*TRANSLITERATED, "MODIFIER"}:
        return ""
    return " ".join(_readable(word) for word in words)


def _readable(word: str) -> str:
    if max(word) > LAST_LETTER_READ:
        return anyascii(word).capitalize()
    is_shouted = word.isupper() and len(word) > LONGEST_INITIALS and not re.fullmatch("[IVX]+", word)
    return word.capitalize() if is_shouted else word


@lru_cache(maxsize=1000)
def _sound_of(name: str, language: str) -> str:
    """Without stresses and spaces. With no espeak-ng to ask, it is the letters, less those that are often silent."""
    if sound := phonemes(name, language):
        return re.sub("[\u02c8\u02cc\\s]", "", sound)
    return re.sub(r"(.)\1+", r"\1", re.sub(r"\W|(?<=[aeiou])h|(?<=\w\w\w)e$", "", name.casefold()))
