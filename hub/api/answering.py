"""Call a route's handler, on the table's thread if need be, and turn each refusal into its HTTP status."""

from collections.abc import Callable
from inspect import get_annotations
from typing import Any

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.inbox import Busy, Inbox
from hub.language.catalogue import Catalogue
from hub.table.orders import valid
from vision.errors import VisionError
from web.hub import Problem


class Denied(Refused):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, why: Line) -> None:
        super().__init__(why)
        self.status = status


def answer(inbox: Inbox, catalogue: Catalogue, handler: Callable[..., Any], given: Json) -> Any:
    """A handler that asks for the `referee` runs on the table's thread. Refusals are worded in the table's language.

    A `body` is checked against the model that it is annotated with.
    """
    wanted = get_annotations(handler)
    try:
        if wanted.get("body", Json) != Json:
            given["body"] = valid(wanted["body"], given["body"])
        if "referee" in wanted:
            return inbox.call(lambda referee: handler(referee=referee, **given))
        return handler(**given)
    except Denied as denial:
        raise Problem(denial.status, catalogue.show(denial.why)) from denial
    except Refused as refusal:
        raise Problem(400 if isinstance(refusal, Malformed) else 409, catalogue.show(refusal.why)) from refusal
    except VisionError as error:
        raise Problem(400, catalogue.show(line("refused.picture", detail=str(error)))) from error
    except StorageError as error:
        raise Problem(503, catalogue.show(line("refused.storage", detail=str(error)))) from error
    except Busy as error:
        raise Problem(503, catalogue.show(line("refused.busy"))) from error
