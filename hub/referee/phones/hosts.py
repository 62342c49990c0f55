"""Let a phone become host with no terminal: somebody who is really at the table says YES."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum, auto

from hub.games.lines import line
from hub.games.refusals import Refused
from hub.table.dialogue import Question
from hub.table.table import Table

NUMBERS = range(2, 21)


class RequestStatus(StrEnum):
    """How a phone's request to be host stands."""

    WAITING = auto()
    GRANTED = auto()
    REFUSED = auto()


@dataclass
class HostRequest:
    """The phone shows the number and the hub says it, so that the YES is for that phone."""

    ticket: str = field(default_factory=secrets.token_hex)
    number: int = field(default_factory=lambda: secrets.choice(NUMBERS))
    question: Question | None = None
    is_granted: bool = False

    def grant(self) -> None:
        self.is_granted = True


class HostRequests:
    """Phones' requests to be host. One phone may ask at a time."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._latest = HostRequest()

    def ask(self, wired: Collection[int]) -> HostRequest:
        table = self._table
        seats = tuple(seat for seat in wired if seat not in table.equipment.on_phones)
        if not seats:
            raise Refused(line("refused.no_wired_seats"))
        question = table.dialogue.question
        if (table.playing and table.playing.has_secrets) or (question and not question.is_menu):
            raise Refused(line("refused.host_not_now"))
        asking = self._latest = HostRequest()
        asking.question = Question(line("ask.host", number=asking.number), asking.grant, hint=None, among=seats)
        table.dialogue.ask(asking.question)
        return asking

    def outcome(self, ticket: str) -> RequestStatus:
        asking = self._latest
        if not secrets.compare_digest(ticket.encode(errors="replace"), asking.ticket.encode()):
            return RequestStatus.REFUSED
        if asking.is_granted:
            return RequestStatus.GRANTED
        return RequestStatus.WAITING if asking.question is self._table.dialogue.question else RequestStatus.REFUSED
