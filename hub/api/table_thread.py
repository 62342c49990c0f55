"""Call the table's thread from the web's, and turn each refusal into its HTTP status."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.refusals import Malformed, Refused
from hub.inbox import Busy, Inbox
from hub.language.catalogue import Catalogue
from hub.referee.referee import Referee
from vision.errors import VisionError
from web.hub import Problem

T = TypeVar("T")


class TableThread:
    """The table's thread, as a route sees it. Refusals are worded in the table's language."""

    def __init__(self, inbox: Inbox, catalogue: Catalogue) -> None:
        self._inbox = inbox
        self._catalogue = catalogue

    def call(self, job: Callable[[Referee], T]) -> T:
        with self.as_problems():
            return self._inbox.call(job)

    def show(self, words: Line) -> str:
        return self._catalogue.show(words)

    def problem(self, status: int, why: Line) -> Problem:
        return Problem(status, self.show(why))

    @contextmanager
    def as_problems(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            raise self.problem(400 if isinstance(refusal, Malformed) else 409, refusal.why) from refusal
        except VisionError as error:
            raise self.problem(400, line("refused.picture", detail=str(error))) from error
        except StorageError as error:
            raise self.problem(503, line("refused.storage", detail=str(error))) from error
        except Busy as error:
            raise self.problem(503, line("refused.busy")) from error
