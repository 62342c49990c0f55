"""Call the table's thread from the web's, and turn each refusal into its HTTP status."""

from collections.abc import Callable
from inspect import get_annotations
from typing import Any, TypeVar

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.inbox import Busy, Inbox
from hub.language.catalogue import Catalogue
from hub.referee.referee import Referee
from hub.table.orders import valid
from vision.errors import VisionError
from web.hub import Problem

T = TypeVar("T")


class TableThread:
    """The table's thread, as a route sees it. Refusals are worded in the table's language."""

    def __init__(self, inbox: Inbox, catalogue: Catalogue) -> None:
        self._inbox = inbox
        self._catalogue = catalogue

    def answer(self, handler: Callable[..., Any], given: Json) -> Any:
        """Call a route's handler. One that asks for the `referee` runs on the table's thread.

        A `body` is checked against the model that it is annotated with.
        """
        wanted = get_annotations(handler)
        try:
            if wanted.get("body", Json) != Json:
                given["body"] = valid(wanted["body"], given["body"])
            if "referee" in wanted:
                return self.call(lambda referee: handler(referee=referee, **given))
            return handler(**given)
        except Refused as refusal:
            raise self.problem(400 if isinstance(refusal, Malformed) else 409, refusal.why) from refusal
        except VisionError as error:
            raise self.problem(400, line("refused.picture", detail=str(error))) from error
        except StorageError as error:
            raise self.problem(503, line("refused.storage", detail=str(error))) from error
        except Busy as error:
            raise self.problem(503, line("refused.busy")) from error

    def call(self, job: Callable[[Referee], T]) -> T:
        return self._inbox.call(job)

    def show(self, words: Line) -> str:
        return self._catalogue.show(words)

    def problem(self, status: int, why: Line) -> Problem:
        return Problem(status, self.show(why))
