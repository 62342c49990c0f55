"""Answer the web app's requests for keys and seats, and those that a seat's phone makes."""

import hmac
import secrets
from collections import deque

from hub.api import requests
from hub.api.answering import Denied
from hub.api.publisher import SEAT_CHANNEL, Publisher
from hub.devices.address import Address, qr_picture
from hub.devices.seats import SeatsSupervisor
from hub.games.lines import line
from hub.games.moves import Sit, Stand
from hub.games.view import Json
from hub.referee.phones.hosts import RequestStatus
from hub.referee.phones.phones import digest
from hub.referee.referee import Referee
from web.hub import Allowed, Rank, route

LENGTH = 20
REMEMBERED_PRESSES = 200


class Keys:
    """The table key, and the lesser ones that are made from it. These tell nothing of it, and change with it."""

    def __init__(self, table_key: str) -> None:
        self._keys = {rank: hmac.new(table_key.encode(), rank.encode(), "sha256").hexdigest()[:LENGTH] for rank in Rank}
        self._keys[Rank.HOST] = table_key

    def of(self, rank: Rank) -> str:
        return self._keys[rank]

    def rank_of(self, key: str) -> Rank | None:
        given = key.encode(errors="replace")
        return next((rank for rank, own in self._keys.items() if secrets.compare_digest(given, own.encode())), None)


class AccessApi:
    """Gives out keys and seats, and takes what a seat's phone sends."""

    def __init__(self, publisher: Publisher, seats: SeatsSupervisor, address: Address, keys: Keys) -> None:
        self._publisher = publisher
        self._seats = seats
        self._address = address
        self._keys = keys
        self._presses_taken: deque[tuple[str, str | None]] = deque(maxlen=REMEMBERED_PRESSES)

    def rank_of(self, key: str) -> Rank | None:
        return self._keys.rank_of(key)

    def seat_channel(self, token: str) -> str | None:
        channel = SEAT_CHANNEL + digest(token)
        return channel if channel in self._publisher.snapshot.seat_channels else None

    def live_channel(self, seat_channel: str | None, accepted_languages: str) -> str:
        """The one that has the table in that browser's language."""
        language = self._publisher.readers.note(seat_channel, accepted_languages)
        return f"live {language}" if language else "live"

    @route("GET", "/api/invitation", Allowed.GUESTS)
    def invitation(self) -> Json:
        return _with_code(self._address.link(self._keys.of(Rank.GUEST), "guest")) | {"address": self._address.link()}

    @route("POST", "/api/show-invitation", Allowed.HOSTS)
    def show_invitation(self, referee: Referee, body: requests.Showing) -> None:
        self._publisher.invitation = self.invitation() if body.is_shown else None

    @route("GET", "/api/camera-invitation", Allowed.HOSTS)
    def camera_invitation(self) -> Json:
        key = self._keys.of(Rank.CAMERA)
        return _with_code(self._address.camera_link(key)) | {"key": key}

    @route("POST", "/api/hosts", Allowed.OUR_PAGES, rate=(3, 1 / 20))
    def ask_to_host(self, referee: Referee) -> Json:
        asked = referee.hosts.ask(self._wired(referee))
        return {"ticket": asked.ticket, "number": asked.number}

    @route("GET", "/api/hosts/<ticket>", Allowed.ANYONE)
    def hosting(self, referee: Referee, ticket: str) -> Json:
        outcome = referee.hosts.outcome(ticket)
        return {"outcome": outcome, "key": self._keys.of(Rank.HOST) if outcome is RequestStatus.GRANTED else None}

    @route("POST", "/api/seats", Allowed.GUESTS)
    def claim_seat(self, referee: Referee, body: requests.Claim) -> Json:
        seat, token = referee.claims.claim(body.seat, body.name or "", self._wired(referee))
        return {"seat": seat, "token": token}

    @route("POST", "/api/seat/move", Allowed.SEATS)
    def move_seat(self, referee: Referee, token: str) -> Json:
        """The seat gets a new token, so the browser that had it has it no more."""
        return {"token": referee.phones.renew(seat_of(token, referee))}

    @route("POST", "/api/seat/name", Allowed.SEATS)
    def rename(self, referee: Referee, token: str, body: requests.Claim) -> None:
        referee.table.submit(Sit(seat_of(token, referee), body.name or ""))

    @route("POST", "/api/seat/here", Allowed.SEATS)
    def note_here(self, referee: Referee, token: str) -> None:
        seat_of(token, referee)

    @route("POST", "/api/seat", Allowed.SEATS)
    def press(self, referee: Referee, token: str, body: requests.FromSeat) -> None:
        pressed = body.at(seat_of(token, referee))
        if body.id and (token, body.id) in self._presses_taken:
            return
        referee.table.check_storage()  # or a vote that came just after the pause would seem to have counted
        referee.buttons.take(pressed)
        self._presses_taken.append((token, body.id))

    @route("POST", "/api/seat/stand", Allowed.SEATS)
    def stand(self, referee: Referee, token: str) -> None:
        referee.table.submit(Stand(seat_of(token, referee)))

    def _wired(self, referee: Referee) -> list[int]:
        return self._seats.with_real_buttons(referee.table.step)


def seat_of(token: str, referee: Referee) -> int:
    """On the table's thread. Whatever a phone sends shows that it is there."""
    seat = referee.phones.seats.get(digest(token))
    if seat is None:
        raise Denied(401, line("refused.needs_seat"))
    referee.phones.note_here(seat)
    return seat


def _with_code(link: str) -> Json:
    return {"link": link, "qr": qr_picture(link)}
