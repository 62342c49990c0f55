"""Answer the page about the game: read the snapshot, or send a job to the table's thread."""

from typing import Any

from hub.api import requests
from hub.api.access import seat_of
from hub.api.answering import Denied
from hub.api.languages import preferred
from hub.api.presenter import Presenter
from hub.api.publisher import Publisher
from hub.devices.computer_players import ComputerPlayers
from hub.games.lines import Line, line
from hub.games.moves import Throw
from hub.games.refusals import Refused
from hub.games.view import Json
from hub.language.catalogue import Catalogue
from hub.referee.lobby.seat_order import go_round_the_table
from hub.referee.referee import Referee
from hub.table import orders
from hub.table.public import public_state
from web.hub import Allowed, Problem, Rank, route


class TableApi:
    """The routes for the game itself, and the page's words."""

    def __init__(self, publisher: Publisher, computers: ComputerPlayers, catalogue: Catalogue) -> None:
        self._publisher = publisher
        self._computers = computers
        self._catalogue = catalogue

    @property
    def language(self) -> str:
        return self._catalogue.language

    def language_for(self, accepted: str) -> str:
        return preferred(accepted, self._catalogue) or self.language

    def words(self, key: str, **values: Any) -> str:
        return self._catalogue.show(Line(key, values), self._publisher.snapshot.manners)

    @route("GET", "/api/labels", Allowed.ANYONE)
    def labels(self, language: str) -> Json:
        catalogue = self._catalogue.of(language)
        return {"language": language, "labels": catalogue.labels("page.") | Presenter(catalogue).host_labels()}

    @route("GET", "/api/state", Allowed.ANYONE)
    def state(self) -> Json:
        return public_state(self._publisher.snapshot.step, self._catalogue)

    @route("POST", "/api/actions", Allowed.HOSTS_AND_SEATS)
    def act(self, referee: Referee, body: Json, rank: Rank | None, sender: str) -> Json:
        """A seat's phone may only throw."""
        if rank is not Rank.HOST:
            has_a_say = referee.table.has_a_say(seat_of(sender, referee))
            if not has_a_say or body.get("type") != "throw":
                raise Denied(401, line("refused.needs_key"))
        _submit(referee, body, sender)
        return public_state(referee.table.step, self._catalogue)

    @route("POST", "/api/virtual", Allowed.HOSTS)
    def virtual(self, referee: Referee, body: requests.Virtual) -> None:
        computers = self._computers
        if not computers.are_welcome:
            raise Problem(404, "The virtual table exists only in the demo, or with mock seats.")
        if body.type == "throw":
            computers.throw()
        elif body.type == "fill":
            computers.fill(body.players)
        elif not self._publisher.has_virtual_seats:
            raise Problem(404, "Only a hub with mock seats has virtual buttons.")
        elif body.seat in referee.phones.seats.values():
            raise Refused(line("refused.on_a_phone", seat=body.seat))
        else:
            referee.buttons.take(body.at(body.seat))

    @route("POST", "/api/answer", Allowed.HOSTS)
    def answer(self, referee: Referee, body: requests.YesOrNo) -> None:
        """For a table with no buttons. A question put to certain seats is theirs to answer."""
        dialogue = referee.table.dialogue
        if dialogue.question is None or dialogue.question.is_for_certain_seats:
            raise Refused(line("refused.no_question"))
        if body.occasion not in (None, referee.buttons.occasion):
            raise Refused(line("refused.moved_on"))
        dialogue.answer(body.yes)

    @route("POST", "/api/round-the-table", Allowed.HOSTS)
    def go_round_the_table(self, referee: Referee) -> None:
        go_round_the_table(referee.table)


def _submit(referee: Referee, body: Json, sender: str) -> None:
    """A throw that is put right by hand keeps the picture that was in doubt."""
    table = referee.table
    order = orders.parse(body, table.step.rules)
    throw = order.move if isinstance(order.move, Throw) and not table.has_taken(order) else None
    if throw:
        referee.echoes.check(throw, sender)
    table.submit(order, referee.throws.photo_in_doubt)
    if throw:
        referee.echoes.note_sender(sender)
