"""Write the games, records and choices to one file, and take such a file in.

It is gzipped JSON Lines: a heading, then the choices, then a line for each game.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, Field, ValidationError, model_validator

from hub.errors import HubError
from hub.files import MEGABYTE
from hub.games import GAMES
from hub.games.refusals import Refused
from hub.records.history import ended_lately
from hub.settings import Mains
from hub.store.journal import Journal
from hub.store.migrations import FORMAT as STEP_FORMAT
from hub.store.results import Result, StoredGame
from hub.table.orders import Name, Seat, check_options

FORMAT = 1
MOST_BYTES = 25 * MEGABYTE
MOST_UNPACKED_BYTES = 128 * MEGABYTE
MOST_LINE_BYTES = 4 * MEGABYTE
NO_BACKUP = "This is not a Mafia Hub backup. Choose a file that 'mafia-hub backup' or the host's page has made."
CUT_SHORT = "The backup is cut short. Copy it again, or make a new one."
DAMAGED = "The backup is damaged. Copy it again, or make a new one."
T = TypeVar("T")
Uid = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
Options = dict[str, dict[str, Any]]


class _KeptNote(BaseModel, Generic[T]):
    value: T
    in_settings: T


class _VolumeNote(BaseModel):
    percent: Annotated[int, Field(ge=0, le=200)]
    in_settings: int


class _OptionsNote(_KeptNote[Options]):
    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for name, options in self.value.items():
            check_options(GAMES[name], options)
        return self


class _NamesNote(BaseModel):
    known: list[tuple[Seat, Name]] = []


class Choices(BaseModel):
    """The host's choices, as a backup holds them. Each but the first two is a note of the journal.

    Nothing else of the journal's notes gets in, so no key can.
    """

    strikes: dict[Uid, bool] = {}
    merged: dict[str, str] = {}
    language: _KeptNote[str] | None = None
    volume: _VolumeNote | None = None
    mains: _KeptNote[Mains] | None = None
    options: _OptionsNote | None = None
    names: _NamesNote | None = None
    spellings: dict[str, Name] | None = None

    @classmethod
    def of(cls, journal: Journal) -> "Choices":
        notes = {name: journal.note(name) or None for name in cls.model_fields}
        return cls.model_validate(notes | {"strikes": journal.past.strikes, "merged": journal.past.merged})

    def add_to(self, journal: Journal) -> None:
        """Where that hub has made a choice of its own, it stands."""
        past = journal.past
        if strikes := {uid: is_struck for uid, is_struck in self.strikes.items() if uid not in past.strikes}:
            past.strike(strikes)
        ours = {*past.merged, *past.merged.values()}
        merged = {key: past.merged.get(into, into) for key, into in self.merged.items() if key not in ours}
        if merged:
            past.keep_merged(past.merged | merged)
        for name, theirs in self.model_dump(mode="json", exclude={"strikes", "merged"}).items():
            own = journal.note(name)
            if theirs and (joined := _joined(name, theirs, own)) != own:
                journal.keep_note(name, joined)


def _joined(name: str, theirs: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    if own and name == "options":
        return own | {"value": theirs["value"] | own["value"]}
    if own and name == "names":
        known = {name for _, name in own["known"]}
        return {"known": own["known"] + [who for who in theirs["known"] if who[1] not in known]}
    return theirs | own


class BadBackup(HubError):
    """A file cannot be restored. Nothing has changed."""


class _Heading(BaseModel):
    """The first line, which every later format keeps."""

    mafia_hub_backup: int
    step_format: int


class _GameLine(BaseModel):
    """A game's line."""

    number: Annotated[int, Field(ge=1, le=10**9)]
    uid: Uid
    day: Annotated[str, Field(pattern="^[0-9 :-]{0,19}$")]
    last_step: str


@dataclass(frozen=True)
class Backup:
    """What a backup holds, all of it checked."""

    games: list[tuple[StoredGame, Result]]
    choices: Choices


def gather(journal: Journal) -> tuple[list[StoredGame], Choices]:
    """A game under way is left out, and so are trials. One that was abandoned loses its secrets."""
    past = filter(None, map(journal.past.game, journal.past.results))
    games = {game.uid: game for game in (*past, *(game.without_secrets() for game in ended_lately(journal)))}
    return [game for game in games.values() if not game.is_trial], Choices.of(journal)


def pack(games: list[StoredGame], choices: Choices) -> bytes:
    lines: list[dict[str, Any]] = [{"mafia_hub_backup": FORMAT, "step_format": STEP_FORMAT}, choices.model_dump()]
    lines += [{name: getattr(game, name) for name in _GameLine.model_fields} for game in games]
    return gzip.compress("".join(f"{json.dumps(one)}\n" for one in lines).encode(), compresslevel=6)


def is_a_backup(start: bytes) -> bool:
    """By a file's first kilobytes."""
    try:
        _heading_of(start)
    except BadBackup:
        return False
    return True


def unpack(content: bytes) -> Backup:
    """Raises BadBackup. All that is quick to check is checked before any game is opened."""
    if len(content) > MOST_BYTES:
        raise BadBackup(f"A backup may be at most {MOST_BYTES // MEGABYTE} MB. Is it the right file?")
    heading = _heading_of(content)
    if heading.mafia_hub_backup > FORMAT or heading.step_format > STEP_FORMAT:
        raise BadBackup("This backup was made by a newer release. Upgrade Mafia Hub, and try again.")
    _check_length(content)
    try:
        lines = _lines_after_the_heading(content)
        choices = Choices.model_validate(next(lines, None))
        games = [StoredGame(**dict(_GameLine.model_validate(one))).without_secrets() for one in lines]
        return Backup([(game, game.result()) for game in games], choices)
    except (ValueError, LookupError, RecursionError, StopIteration, Refused) as error:
        raise BadBackup(DAMAGED) from error


def restore(backup: Backup, journal: Journal) -> int:
    """Gives the number of games that were new here."""
    recent = {game.uid for game in journal.recent_games()}
    games = [(game, result) for game, result in backup.games if result.uid not in recent]
    added = journal.past.add(games, reserved=journal.last().game_number)
    backup.choices.add_to(journal)
    return added


def _heading_of(content: bytes) -> _Heading:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            return _Heading.model_validate_json(file.readline(1000))
    except EOFError as error:
        raise BadBackup(CUT_SHORT) from error
    except (OSError, zlib.error, ValidationError) as error:
        raise BadBackup(NO_BACKUP if content else "The file is empty. Copy it again, or make a new backup.") from error


def _check_length(content: bytes) -> None:
    """This also has gzip compare its checksum."""
    try:
        with gzip.open(io.BytesIO(content)) as file:
            while file.read(MEGABYTE):
                if file.tell() > MOST_UNPACKED_BYTES:
                    limit = MOST_UNPACKED_BYTES // MEGABYTE
                    raise BadBackup(f"This file unpacks to more than {limit} MB, which is too large for a backup.")
    except EOFError as error:
        raise BadBackup(CUT_SHORT) from error
    except (OSError, zlib.error) as error:
        raise BadBackup(DAMAGED) from error


def _lines_after_the_heading(content: bytes) -> Iterator[Any]:
    with gzip.open(io.BytesIO(content)) as file:
        file.readline()
        while text := file.readline(MOST_LINE_BYTES):
            yield json.loads(text)
