"""Why an action is not taken. Messages name the cause and the fix, and never a secret."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refused(Exception):
    """The action is against the rules just now. Nothing has changed."""


class Malformed(Refused):
    """The action could never be right."""


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    close = get_close_matches(word[:40], choices, 1)
    fix = f"Did you mean {close[0]!r}?" if close else f"Use one of: {', '.join(choices) or 'none'}."
    return f"There is no {kind} {word[:40]!r}. {fix}"
