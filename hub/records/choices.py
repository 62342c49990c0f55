"""What a table has chosen, as a backup holds it. Nothing else of the journal's notes gets in, so no key can."""

from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, Field, model_validator

from hub.games import GAMES
from hub.settings import Mains
from hub.store.journal import Journal
from hub.table.orders import Name, Seat, check_options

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
    """The host's choices, as a backup holds them. Each but the first two is a note of the journal."""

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
