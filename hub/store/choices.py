"""Settings that can be changed at the table. The hub never writes the settings file, so the journal keeps them."""

from typing import Generic, TypeVar

from hub.store.journal import Journal

T = TypeVar("T")


class KeptSetting(Generic[T]):
    """What was chosen at the table stands until the settings file says something new."""

    def __init__(self, journal: Journal, name: str, in_settings: T) -> None:
        self._journal = journal
        self._name = name
        self._in_settings = in_settings

    @property
    def value(self) -> T:
        kept = self._journal.note(self._name)
        value: T = kept["value"] if kept and kept["in_settings"] == self._in_settings else self._in_settings
        return value

    def keep(self, value: T) -> None:
        """Raises StorageError, and then nothing has changed."""
        self._journal.keep_note(self._name, {"value": value, "in_settings": self._in_settings})
