"""Answer the web app, on its threads: read the snapshot, or send a job to the table's thread."""

from dataclasses import dataclass
from typing import Any

from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.games.view import Json
from hub.language.catalogue import Catalogue
from hub.live import requests
from hub.live.access_api import AccessApi
from hub.live.calls import Calls
from hub.live.demo import ComputerPlayers
from hub.live.drawing import Drawing
from hub.live.pages import Pages
from hub.live.readers import preferred
from hub.live.shelf import Shelf
from hub.referee.referee import Referee
from hub.referee.seat_order import go_round_the_table
from hub.table import orders
from hub.table.orders import valid
from hub.table.public import public_state
from web.hub import Access, Care, Problem, Records, Tray, Voice


@dataclass(frozen=True)
class Parts:
    """Those that answer for themselves."""

    access: AccessApi
    tray: Tray
    voice: Voice
    care: Care
    records: Records
    shelf: Shelf


class Api:
    """The hub as `web.hub.Hub` describes it. Only the demo and mock seats have `computers`."""

    def __init__(
        self, calls: Calls, pages: Pages, parts: Parts, computers: ComputerPlayers | None, catalogue: Catalogue
    ) -> None:
        self.feed = pages.feed
        self.access: Access = parts.access
        self.tray = parts.tray
        self.voice = parts.voice
        self.care = parts.care
        self.records = parts.records
        self._seat_of = parts.access.seat_of
        self._shelf = parts.shelf
        self._calls = calls
        self._pages = pages
        self._computers = computers
        self._catalogue = catalogue

    @property
    def language(self) -> str:
        return self._catalogue.language

    def language_for(self, accepted: str) -> str:
        return preferred(accepted, self._catalogue) or self.language

    def now(self) -> float:
        return self._calls.now()

    def words(self, key: str, **values: Any) -> str:
        return self._catalogue.show(Line(key, values), self._pages.snapshot.manners)

    def labels(self, language: str) -> dict[str, str]:
        catalogue = self._catalogue.of(language)
        return catalogue.labels("page.") | Drawing(catalogue).host_labels()

    def state(self) -> Json:
        return public_state(self._pages.snapshot.step, self._catalogue)

    def act(self, body: Json, page: str) -> Json:
        return self._calls.call(lambda referee: self._submit(referee, body, page))

    def throw_from_seat(self, token: str, body: Json) -> Json:
        def throw(referee: Referee) -> Json:
            if not referee.table.has_a_say(self._seat_of(token, referee)) or body.get("type") != "throw":
                raise self._calls.problem(401, line("refused.needs_key"))
            return self._submit(referee, body, token)

        return self._calls.call(throw)

    def games(self, language: str) -> Json:
        return {"games": self._shelf.for_a_reader_of(language).games()}

    def estimate(self, body: Json, language: str) -> Json:
        with self._calls.as_problems():
            asked = valid(requests.Estimate, body)
            game = orders.game_called(asked.game)
            orders.check_options(game, asked.options)
            return self._shelf.for_a_reader_of(language).estimate(game, asked.options)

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
            elif not self._pages.has_virtual_seats:
                raise Problem(404, "Only a hub with mock seats has virtual buttons.")
            elif asked.seat in referee.phones.seats.values():
                raise Refused(line("refused.on_a_phone", seat=asked.seat))
            else:
                referee.buttons.take(asked.at(asked.seat))

        self._calls.call(do)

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

        self._calls.call(answer)

    def go_round_the_table(self, body: Json) -> None:
        self._calls.call(lambda referee: go_round_the_table(referee.table))

    def _submit(self, referee: Referee, body: Json, sender: str) -> Json:
        """A throw that is put right by hand keeps the picture that was in doubt."""
        table = referee.table
        order = orders.parse(body, table.step.rules)
        is_a_throw = order.action.type == "throw" and not table.has_taken(order)
        if is_a_throw:
            referee.echoes.check(order.action, sender)
        table.submit(order, referee.throws.photo_in_doubt)
        if is_a_throw:
            referee.echoes.note_sender(sender)
        return public_state(table.step, self._catalogue)
