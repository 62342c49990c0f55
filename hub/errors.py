"""Errors that are not about the rules, and the English for a mistyped name or value."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 40


class HubError(Exception):
    """The hub cannot start or go on. The message names the cause and the fix."""


class StorageError(HubError):
    """Something could not be saved, and so has not happened."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a slip for."""
    matches = get_close_matches(word[:LONGEST_QUOTE], sorted(known), 1)
    return matches[0] if matches else None


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    meant = nearest(word, choices)
    fix = f"Did you mean {meant!r}?" if meant else f"Use one of: {', '.join(choices) or 'none'}."
    return f"There is no {kind} {word[:LONGEST_QUOTE]!r}. {fix}"
