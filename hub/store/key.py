"""The table key. The journal has a copy of one that the hub made, since printed cards and phones depend on it."""

import hashlib
import logging
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from hub.errors import HubError, StorageError
from hub.files import aside, read_text, write_whole
from hub.store.journal import Journal

KEY_BYTES = 12
OF_OUR_MAKING = re.compile(r"[\w-]{16}", re.ASCII)


def _known_key(file: Path) -> str | None:
    """That of the environment, or else the file's, if it could be one."""
    if given := os.environ.get("MAFIA_HUB_KEY", "").strip():
        if not _can_be_a_key(given):
            raise HubError("MAFIA_HUB_KEY may hold only plain letters, digits and punctuation. Choose another.")
        return given
    try:
        kept = read_text(file).strip()
    except HubError as error:
        if isinstance(error.__cause__, PermissionError):
            raise StorageError(f"Cannot read {file}. Run this as the hub's user, or with sudo.") from error
        return None
    return kept if _can_be_a_key(kept) else None


def key_to_show(file: Path, journal: Path) -> str:
    """It is made if there is none. The journal is only read, since a hub may be running."""
    key = _known_key(file)
    if key is None and file.exists():
        key = Journal(journal, only_look=True).note("key").get("key")
    if key is None:
        key = secrets.token_urlsafe(KEY_BYTES)
        write_whole(file, key.encode())
    return key


def table_key(file: Path, journal: Journal) -> str:
    """A new key takes back all that the old one gave out: the seats of phones, and the voice."""
    old = journal.note("key").get("key")
    old_digest = journal.note("keyed").get("digest") or (old and _digest(old))
    key = _key_in_use(file, journal)
    if old_digest not in (None, _digest(key)):
        journal.keep_note_when_possible("phones", {})
        journal.keep_note_when_possible("voice", {})
    if journal.note("keyed").get("digest") != _digest(key):
        journal.keep_note_when_possible("keyed", {"digest": _digest(key)})
    return key


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _key_in_use(file: Path, journal: Journal) -> str:
    """A missing file gets a new key, and a damaged one its old key back. If it cannot be saved, it lasts this run."""
    key = _known_key(file)
    if os.environ.get("MAFIA_HUB_KEY", "").strip() and key:
        return key
    copy: str = journal.note("key").get("key", "")
    is_damaged = file.exists() and (key is None or _is_a_ruin_of(copy, key))
    with suppress(StorageError, OSError):
        if key is None or is_damaged:
            key = (is_damaged and copy) or secrets.token_urlsafe(KEY_BYTES)
            if is_damaged:
                logging.warning("The table key's file was damaged, and is kept as %s.", file.rename(aside(file)).name)
            write_whole(file, key.encode())
        if key != copy and OF_OUR_MAKING.fullmatch(key):
            journal.keep_note("key", {"key": key})
    assert key is not None
    return key


def _can_be_a_key(text: str) -> bool:
    return bool(text) and text.isascii() and text.isprintable()


def _is_a_ruin_of(whole: str, found: str) -> bool:
    """As against another key that somebody has chosen."""
    wrong_letters = sum(one != other for one, other in zip(whole, found, strict=False))
    return found != whole and len(found) <= len(whole) and wrong_letters <= 1
