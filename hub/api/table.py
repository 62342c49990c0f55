"""Answer the page about the game: read the snapshot, or send a job to the table's thread."""

from typing import Any

from hub.api import requests
from hub.api.access import AccessApi
from hub.api.phone_languages import preferred
from hub.api.presenter import Presenter
from hub.api.publisher import Publisher
from hub.api.table_thread import TableThread
from hub.devices.computer_players import ComputerPlayers
from hub.games.lines import Line, line
from hub.games.moves import Throw
from hub.games.refusals import Refused
from hub.games.view import Json
from hub.language.catalogue import Catalogue
from hub.referee.lobby.seat_order import go_round_the_table
from hub.referee.referee import Referee
from hub.table import orders
from hub.table.orders import valid
from hub.table.public import public_state
from web.hub import Allowed, Problem, Rank, route


class TableApi:
    """The routes for the game itself, and the page's words. Only the demo and mock seats have `computers`."""

    def __init__(
        self,
        table: TableThread,
        publisher: Publisher,
        access: AccessApi,
        computers: ComputerPlayers | None,
        catalogue: Catalogue,
    ) -> None:
        self._table = table
        self._publisher = publisher
        self._access = access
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

    @route("POST", "/api/actions", Allowed.THROWERS)
    def act(self, body: Json, rank: Rank | None, sender: str) -> Json:
        """A seat's phone may only throw."""

        def act(referee: Referee) -> Json:
            if rank is not Rank.HOST:
                has_a_say = referee.table.has_a_say(self._access.seat_of(sender, referee))
                if not has_a_say or body.get("type") != "throw":
                    raise self._table.problem(401, line("refused.needs_key"))
            return self._submit(referee, body, sender)

        return self._table.call(act)

    @route("POST", "/api/virtual", Allowed.HOSTS)
    def virtual(self, body: Json) -> None:
        computers = self._computers
        if computers is None:
            raise Problem(404, "The virtual table exists only in the demo, or with mock seats.")

        def do(referee: Referee) -> None:
            asked = valid(requests.Virtual, body)
            if asked.type == "throw":
                computers.throw()
            elif asked.type == "fill":
                computers.fill(asked.players)
            elif not self._publisher.has_virtual_seats:
                raise Problem(404, "Only a hub with mock seats has virtual buttons.")
            elif asked.seat in referee.phones.seats.values():
                raise Refused(line("refused.on_a_phone", seat=asked.seat))
            else:
                referee.buttons.take(asked.at(asked.seat))

        self._table.call(do)

    @route("POST", "/api/answer", Allowed.HOSTS)
    def answer(self, body: Json) -> None:
        """For a table with no buttons. A question put to certain seats is theirs to answer."""

        def answer(referee: Referee) -> None:
            given = valid(requests.Answer, body)
            dialogue = referee.table.dialogue
            if dialogue.question is None or dialogue.question.is_for_certain_seats:
                raise Refused(line("refused.no_question"))
            if given.occasion not in (None, referee.buttons.occasion):
                raise Refused(line("refused.moved_on"))
            dialogue.answer(given.yes)

        self._table.call(answer)

    @route("POST", "/api/round-the-table", Allowed.HOSTS)
    def go_round_the_table(self) -> None:
        self._table.call(lambda referee: go_round_the_table(referee.table))

    def _submit(self, referee: Referee, body: Json, sender: str) -> Json:
        """A throw that is put right by hand keeps the picture that was in doubt."""
        table = referee.table
        order = orders.parse(body, table.step.rules)
        throw = order.move if isinstance(order.move, Throw) and not table.has_taken(order) else None
        if throw:
            referee.echoes.check(throw, sender)
        table.submit(order, referee.throws.photo_in_doubt)
        if throw:
            referee.echoes.note_sender(sender)
        return public_state(table.step, self._catalogue)
