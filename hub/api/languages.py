"""Choose the language in which each phone reads the page."""

from collections.abc import Collection

from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from hub.api.presenter import Presenter
from hub.language.catalogue import Catalogue

LONGEST_HEADER = 200


def preferred(accepted: str, catalogue: Catalogue) -> str | None:
    """Of the hub's languages, by a browser's Accept-Language."""
    wishes = parse_accept_header(accepted[:LONGEST_HEADER], LanguageAccept)
    ranked = sorted((wish for wish in wishes if wish[1] > 0), key=lambda wish: -wish[1])
    codes = (tag.partition("-")[0].lower() for tag, _ in ranked)
    return next((code for code in codes if code in catalogue.languages), None)


class PhoneLanguages:
    """Which language each phone reads. Its seat and the table are drawn in that, with the animals that the voice uses.

    The web's thread notes a phone's language, and the table's draws in it.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._languages: dict[str, str | None] = {}  # by the seat's channel
        self.of_pages: frozenset[str] = frozenset()  # in which the table is drawn too
        self._presenters: dict[tuple[str, str], Presenter] = {}

    def note(self, seat_channel: str | None, accepted: str) -> str | None:
        """Gives the language that this phone prefers, if the hub has it."""
        language = preferred(accepted, self._catalogue)
        if seat_channel:
            self._languages[seat_channel] = language
        if language:
            self.of_pages |= {language}
        return language

    def forget_all_but(self, channels: Collection[str]) -> None:
        for channel in set(self._languages).difference(channels):
            del self._languages[channel]

    def presenter_for(self, channel: str) -> Presenter:
        return self.presenter_in(self._languages.get(channel) or self._catalogue.language)

    def presenter_in(self, read: str) -> Presenter:
        spoken = self._catalogue.language
        if (spoken, read) not in self._presenters:
            self._presenters[spoken, read] = Presenter(self._catalogue.for_a_reader_of(read))
        return self._presenters[spoken, read]
