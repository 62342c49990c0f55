"""Answer the web app's requests for keys and seats, and those that a seat's phone makes."""

from hub.games.lines import line
from hub.games.view import Json
from hub.live import requests
from hub.live.calls import Calls
from hub.live.keys import Keys
from hub.live.network import Address, qr_picture
from hub.live.pages import SEAT_CHANNEL, Pages
from hub.live.seats import SeatsSupervisor
from hub.referee.hosts import Outcome
from hub.referee.phones import digest
from hub.referee.referee import Referee
from hub.table.orders import valid
from web.hub import Rank


class AccessApi:
    """As `web.hub.Access` describes it."""

    def __init__(self, calls: Calls, pages: Pages, seats: SeatsSupervisor, address: Address, keys: Keys) -> None:
        self._calls = calls
        self._pages = pages
        self._seats = seats
        self._address = address
        self._keys = keys

    def rank_of(self, key: str) -> Rank | None:
        return self._keys.rank_of(key)

    def seat_channel(self, token: str) -> str | None:
        channel = SEAT_CHANNEL + digest(token)
        return channel if channel in self._pages.snapshot.seat_channels else None

    def note_browser(self, seat_channel: str, accepted_languages: str) -> None:
        self._pages.readers.note(seat_channel, accepted_languages)

    def invitation(self) -> Json:
        return _with_code(self._address.link(self._keys.of(Rank.GUEST), "guest")) | {"address": self._address.link()}

    def show_invitation(self, body: Json) -> None:
        def show(_: Referee) -> None:
            self._pages.invitation = self.invitation() if valid(requests.Showing, body).is_shown else None

        self._calls.call(show)

    def camera_invitation(self) -> Json:
        key = self._keys.of(Rank.CAMERA)
        return _with_code(self._address.camera_link(key)) | {"key": key}

    def ask_to_host(self) -> Json:
        asked = self._calls.call(lambda referee: referee.hosts.ask(self._wired(referee)))
        return {"ticket": asked.ticket, "number": asked.number}

    def hosting(self, ticket: str) -> Json:
        outcome = self._calls.call(lambda referee: referee.hosts.outcome(ticket))
        return {"outcome": outcome, "key": self._keys.of(Rank.HOST) if outcome is Outcome.GRANTED else None}

    def claim_seat(self, body: Json) -> Json:
        def claim(referee: Referee) -> Json:
            asked = valid(requests.Claim, body)
            seat, token = referee.claims.claim(asked.seat, asked.name or "", self._wired(referee))
            return {"seat": seat, "token": token}

        return self._calls.call(claim)

    def move_seat(self, token: str) -> Json:
        """The seat gets a new token, so the browser that had it has it no more."""
        return {"token": self._calls.call(lambda referee: referee.phones.renew(self.seat_of(token, referee)))}

    def rename(self, token: str, body: Json) -> None:
        def rename(referee: Referee) -> None:
            referee.phones.rename(self.seat_of(token, referee), valid(requests.Claim, body).name or "")

        self._calls.call(rename)

    def note_here(self, token: str) -> None:
        self._calls.call(lambda referee: self.seat_of(token, referee))

    def press(self, token: str, body: Json) -> None:
        def press(referee: Referee) -> None:
            pressed = valid(requests.FromSeat, body).at(self.seat_of(token, referee))
            referee.table.check_storage()  # or a vote that came just after the pause would seem to have counted
            referee.buttons.take(pressed)

        self._calls.call(press)

    def seat_of(self, token: str, referee: Referee) -> int:
        """On the table's thread. Whatever a phone sends shows that it is there."""
        seat = referee.phones.seats.get(digest(token))
        if seat is None:
            raise self._calls.problem(401, line("refused.needs_seat"))
        referee.phones.note_here(seat)
        return seat

    def _wired(self, referee: Referee) -> list[int]:
        return self._seats.with_real_buttons(referee.table.step)


def _with_code(link: str) -> Json:
    return {"link": link, "qr": qr_picture(link)}
