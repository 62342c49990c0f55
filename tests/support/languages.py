"""Tell English from the hub's other languages."""

import re
from functools import cache

from hub.language.catalogue import Catalogue, languages
from tests.support.hubs import ROOT
from tests.support.tables import NAMES

OTHERS = [language for language in languages() if language != "en"]


def wordings(entry):
    if isinstance(entry, dict):
        return wordings(entry["first"]) + wordings(entry["then"])
    return [entry] if isinstance(entry, str) else entry


def texts_of(catalogue):
    return {key: wordings(entry) for key, entry in catalogue.entries.items() if not key.startswith("words.")}


def words_in(text):
    return re.findall(r"[^\W\d_]{2,}", re.sub(r"\{.*?\}|https?://\S+", " ", text).lower())


@cache
def _english():
    """Not the stories' words, of which many are another language's too."""
    plain = [text for key, texts in texts_of(Catalogue()).items() for text in texts if not key.startswith("place.")]
    words = {word for text in plain for word in words_in(text)}
    return words - {name.lower() for name in NAMES}


@cache
def shared_with_english(language):
    """Words that are spelt alike in both, such as Mafia, and the names of the games."""
    file = ROOT / f"tests/fixtures/shared-words/{language}.txt"
    return set(file.read_text().split()) if file.exists() else set()


def english_in(text, *catalogues):
    """Words of the English catalogue. In a language of another script, any word in Latin letters."""
    if catalogues[0].language not in OTHERS:
        return [word for word in words_in(text) if word.isascii() and word not in ("hz", "english", "deutsch")]
    shared = set().union(*(shared_with_english(one.language) for one in catalogues))
    shared |= {word for one in catalogues if one.language in OTHERS for word in one.entries["words.numbers"]}
    return sorted(set(words_in(text)) & _english() - shared - {"english"})
