"""Answer the web app, on its threads: read the snapshot, or send a job to the table's thread."""

import secrets
import threading
from functools import cached_property
from typing import Any

import segno

from hub.games.lines import Line, line
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.language.catalogue import Catalogue
from hub.live import requests
from hub.live.calls import Calls
from hub.live.demo import ComputerPlayers
from hub.live.inbox import Inbox
from hub.live.network import Address
from hub.live.pages import SEAT_CHANNEL, Devices, Pages
from hub.live.shelf import Shelf
from hub.live.voice_api import VoiceApi
from hub.referee.phones import digest
from hub.referee.referee import Referee
from hub.store.folder import Folder
from hub.table import orders
from hub.table.orders import valid
from hub.table.public import public_state
from vision.capture.pictures import as_jpeg, open_picture
from vision.reader.reader import Reader
from vision.reading import Sighting
from web.hub import Problem, Voice

SMALLEST_AREA = 0.1


class Api:
    """The hub as `web.hub.Hub` describes it."""

    def __init__(
        self,
        inbox: Inbox,
        pages: Pages,
        devices: Devices,
        computers: ComputerPlayers,
        shelf: Shelf,
        folder: Folder,
        catalogue: Catalogue,
        address: Address,
        key: str,
    ) -> None:
        self.feed = pages.feed
        self.language = catalogue.language
        self._calls = Calls(inbox, catalogue)
        self.voice: Voice = VoiceApi(self._calls, devices.voice)
        self._inbox = inbox
        self._pages = pages
        self._devices = devices
        self._computers = computers
        self._shelf = shelf
        self._folder = folder
        self._catalogue = catalogue
        self._address = address
        self._key = key
        self._reading = threading.Lock()

    def now(self) -> float:
        return self._inbox.now()

    def words(self, key: str, **values: Any) -> str:
        return self._catalogue.show(Line(key, values), self._pages.snapshot.manners)

    def labels(self) -> dict[str, str]:
        return self._catalogue.labels("page.")

    def is_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self._key.encode())

    def seat_channel(self, token: str) -> str | None:
        channel = SEAT_CHANNEL + digest(token)
        return channel if channel in self._pages.snapshot.seat_channels else None

    def state(self) -> Json:
        return public_state(self._pages.snapshot.step, self._catalogue)

    def act(self, body: Json) -> Json:
        def submit(referee: Referee) -> Json:
            table = referee.table
            table.submit(orders.parse(body, table.step.rules))
            return public_state(table.step, self._catalogue)

        return self._calls.call(submit)

    def games(self) -> Json:
        return {"games": self._shelf.games()}

    def estimate(self, body: Json) -> Json:
        with self._calls.as_problems():
            asked = valid(requests.Estimate, body)
            game = orders.game_called(asked.game)
            orders.check_options(game, asked.options)
            return self._shelf.estimate(game, asked.options)

    def past_games(self) -> Json:
        with self._calls.as_problems():
            return {"games": self._shelf.past_games()}

    def recap(self, number: int) -> Json:
        with self._calls.as_problems():
            recap = self._shelf.recap(number)
        if recap is None:
            raise Problem(404, self.words("refused.no_recap"))
        return recap

    def invitation(self) -> Json:
        code = segno.make_qr(self._address.link(self._key))
        return {"address": self._address.link(), "qr": code.svg_data_uri(scale=8, light="white")}

    def claim_seat(self, body: Json) -> Json:
        def claim(referee: Referee) -> Json:
            asked = valid(requests.Claim, body)
            seats = self._devices.seats
            wired = () if seats.are_virtual else range(1, seats.count + 1)
            seat, token = referee.phones.claim(asked.seat, asked.name or "", kept_free=wired)
            return {"seat": seat, "token": token}

        return self._calls.call(claim)

    def from_seat(self, token: str, body: Json) -> None:
        def press(referee: Referee) -> None:
            seat = referee.phones.seats.get(digest(token))
            if seat is None:
                raise Problem(401, self.words("refused.needs_seat"))
            referee.buttons.take(valid(requests.FromSeat, body).at(seat))

        self._calls.call(press)

    def virtual(self, body: Json) -> None:
        def do(referee: Referee) -> None:
            asked = valid(requests.Virtual, body)
            if asked.type == "throw":
                self._computers.throw()
            elif asked.type == "fill":
                self._computers.fill(asked.players)
            elif asked.seat in referee.phones.seats.values():
                raise Refused(line("refused.on_a_phone", seat=asked.seat))
            else:
                referee.buttons.take(asked.at(asked.seat))

        if not self._devices.seats.are_virtual:
            raise Problem(404, "The virtual table exists only with mock seats.")
        self._calls.call(do)

    def answer(self, body: Json) -> None:
        """For a table with no buttons. A question put to one seat is that seat's to answer."""

        def answer(referee: Referee) -> None:
            given = valid(requests.Answer, body)
            dialogue = referee.table.dialogue
            if dialogue.question is None or dialogue.question.seat:
                raise Refused(line("refused.no_question"))
            if given.occasion not in (None, referee.buttons.occasion):
                raise Refused(line("refused.moved_on"))
            dialogue.answer(given.yes)

        self._calls.call(answer)

    def read_photo(self, picture: bytes) -> Json:
        with self._calls.as_problems():
            ticket, due = self._inbox.call(lambda referee: (referee.table.prompt_number, referee.table.due))
            if due is None:
                raise Refused(line("refused.no_throw_due"))
            with self._reading:
                frame = open_picture(picture).frame
                reading = self._reader.read(frame)
            sighting = Sighting(ticket, reading, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))
            is_scored = self._inbox.call(lambda referee: _take_photo(referee, sighting))
            if len(reading.dice) != due.count:
                raise Refused(line("refused.photo_count", seen=len(reading.dice), due=due.count))
        return {"faces": reading.faces, "scored": is_scored}

    def photo(self, name: str) -> bytes | None:
        return self._folder.photo(name)

    def camera(self) -> bytes | None:
        return self._devices.camera.picture()

    def mark_tray(self, body: Json) -> None:
        with self._calls.as_problems():
            edges = valid(requests.Marking, body).area
            left, top, right, bottom = edges or (0, 0, 1, 1)
            if min(right - left, bottom - top) < SMALLEST_AREA:
                raise Malformed(line("refused.small_area"))
            self._inbox.call(lambda _: self._devices.camera.mark((left, top, right, bottom) if edges else None))

    @cached_property
    def _reader(self) -> Reader:
        return Reader()


def _take_photo(referee: Referee, sighting: Sighting) -> bool:
    """Says whether it was scored."""
    if sighting.ticket != referee.table.prompt_number:
        raise Refused(line("refused.photo_late"))
    referee.throws.sighted(sighting)
    return sighting.ticket != referee.table.prompt_number
