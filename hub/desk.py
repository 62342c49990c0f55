"""Answer the web app: dicts and bytes in, dicts and bytes out."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

import segno

from hardware.sounds import night_sound
from hub import actions
from hub.errors import StorageError
from hub.games import GAMES
from hub.games.errors import Malformed, Refused, unknown
from hub.games.game import Action, Json
from hub.games.options import described
from hub.games.seating import MOST_SEATS
from hub.journal import Step
from hub.phones import digest
from hub.station import Station
from hub.steps import under_way
from hub.table import public_state
from vision.capture.pictures import as_jpeg, open_picture
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.reading import Sighting
from web.hub import Problem

T = TypeVar("T")
PAST_GAMES = 50
SMALLEST_AREA = 0.1


@contextmanager
def _as_problems() -> Iterator[None]:
    try:
        yield
    except (Malformed, VisionError) as error:
        raise Problem(400, str(error)) from error
    except Refused as error:
        raise Problem(409, str(error)) from error
    except StorageError as error:
        raise Problem(503, str(error)) from error


class Desk:
    def __init__(self, station: Station) -> None:
        self._station, self._table = station, station.table
        self.feed, self.now = station.feed, station.runner.now
        self._reading = threading.Lock()

    def _call(self, job: Callable[[], T]) -> T:
        with _as_problems():
            return self._station.runner.call(job)

    def is_key(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self._station.key.encode())

    def seat_channel(self, token: str) -> str | None:
        phones, key = self._station.phones, digest(token)
        return f"seat {key}" if key in phones.seats or key == phones.asking else None

    def state(self) -> Json:
        return self._table.state

    def act(self, body: Any) -> Json:
        def job() -> Json:
            self._table.submit(actions.parse(body))
            return self._table.state

        return self._call(job)

    def games(self) -> Json:
        players, listed = len(self._table.step.seating), []
        for game in GAMES.values():
            defaults, offers = self._table.defaults.get(game.name, {}), []
            for offer in game.offers(players):
                options = defaults | dict(offer.options)
                if not offer.asks:
                    offers.append(
                        {"title": offer.title, "options": options}
                        | self.estimate({"game": game.name, "options": options})
                    )
            listed.append(
                {"name": game.name, "title": game.title, "drill": game.is_drill, "offers": offers}
                | {
                    "options": described(game.options_type),
                    "why_not": self.estimate({"game": game.name}).get("why_not"),
                }
            )
        return {"games": listed}

    def estimate(self, body: Json) -> Json:
        with _as_problems():
            order = actions.parse(body | {"type": "start", "players": []})
        assert order.setup is not None
        try:
            return {"minutes": GAMES[order.action.name].minutes(len(self._table.step.seating), order.setup.options)}
        except Refused as why_not:
            return {"why_not": str(why_not)}

    def past_games(self) -> Json:
        games = self._call(lambda: self._table.journal.games(PAST_GAMES))
        current = self._table.step.game_number if self._table.under_way else None
        return {"games": [_summary(day, step) for day, step in games if step.game_number != current]}

    def recap(self, number: int) -> Json:
        games = self._call(lambda: self._table.journal.games(1, min(number, 2**62)))
        if not games or under_way(games[0][1]):
            raise Problem(404, "No game of that number was played to its end.")
        day, step = games[0]
        return _summary(day, step) | {"state": public_state(step)} | GAMES[str(step.game)].recap(step.state)

    def invitation(self) -> Json:
        link = self._station.address(with_key=True)
        return {"address": self._station.address(), "qr": segno.make_qr(link).svg_data_uri(scale=8, light="white")}

    def claim_seat(self, body: Json) -> Json:
        def job() -> Json:
            seat = None if body.get("seat") is None else actions.seat_number(body["seat"])
            wired = () if self._station.bots else range(1, self._station.wired_seats + 1)
            return self._station.phones.claim(seat, actions.player_name(body.get("name")), wired)

        return self._call(job)

    def from_seat(self, token: str, body: Json) -> None:
        def job() -> None:
            seat = self._station.phones.seats.get(digest(token))
            if seat is None:
                raise Problem(401, "This phone no longer holds a seat. Sit down again.")
            self._use_seat(seat, body)

        self._call(job)

    def _use_seat(self, seat: int, body: Json) -> None:
        table = self._table
        if "pick" in body:
            target = actions.seat_number(body["pick"])
            if table.secret:
                table.whisper(Action("pick", seat, target))
        elif "accuse" in body:
            table.submit(Action("accuse", seat, actions.seat_number(body["accuse"])))
        elif body.get("button") in ("yes", "no"):
            self._station.referee.press(seat, body["button"] == "yes", held=body.get("hold") is True)
        else:
            raise Malformed('Send "button" ("yes" or "no"), "pick" or "accuse".')

    def virtual(self, body: Json) -> None:
        station = self._station

        def job() -> None:
            if station.bots is None:
                raise Problem(404, "The virtual table exists only with mock seats.")
            match body.get("type"):
                case "press":
                    seat = actions.seat_number(body.get("seat"))
                    if seat in station.phones.seats.values():
                        raise Refused(f"Seat {seat} is on a phone, and only that phone can press its buttons.")
                    self._use_seat(seat, body)
                case "throw":
                    station.throw_in_tray()
                case "fill":
                    station.bots.fill(actions.whole('"players"', body.get("players"), 0, MOST_SEATS))
                case other:
                    raise Malformed(unknown("request", str(other), ("press", "throw", "fill")))

        self._call(job)

    def answer(self, body: Json) -> None:
        """For a table with no buttons. A question put to one seat is that seat's to answer."""

        def job() -> None:
            if not isinstance(body.get("yes"), bool):
                raise Malformed('Send "yes": true or false.')
            if self._table.question is None or self._table.question.seat:
                raise Refused("There is no question for the table to answer.")
            self._table.answer(body["yes"])

        self._call(job)

    def choose_voice(self, body: Json) -> None:
        page = body.get("page")
        if page is not None and not (isinstance(page, str) and page.isascii() and page.isalnum() and len(page) <= 32):
            raise Problem(400, '"page" must be null, or at most 32 letters and digits.')
        self._call(lambda: self._station.choose_voice(page))

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def read_photo(self, picture: bytes) -> Json:
        ticket, due = self._call(lambda: (self._table.turns, self._table.due))
        if due is None:
            raise Problem(409, "No throw is due.")
        with _as_problems(), self._reading:
            frame = open_picture(picture).frame
            reading = self._reader.read(frame)
        sighting = Sighting(ticket, reading, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))

        def job() -> Json:
            if ticket != self._table.turns:
                raise Refused("The game has moved on since that photo was sent. Take another.")
            self._station.referee.throws.sighted(sighting)
            if len(reading.dice) != due.count:
                raise Refused(f"That photo shows {len(reading.dice)} dice, not {due.count}. Take it again from above.")
            return {"faces": reading.faces, "scored": ticket != self._table.turns}

        return self._call(job)

    def photo(self, name: str) -> bytes | None:
        return self._station.folder.photo(name)

    def camera(self) -> bytes | None:
        return self._station.camera.snapshot() if self._station.camera else None

    def mark_tray(self, body: Json) -> None:
        area, camera = body.get("area"), self._station.camera
        if area is not None:
            numbers = (
                isinstance(area, list) and len(area) == 4 and all(type(n) in (int, float) and 0 <= n <= 1 for n in area)
            )
            if not numbers or min(area[2] - area[0], area[3] - area[1]) < SMALLEST_AREA:
                raise Problem(
                    400, '"area" must be left, top, right and bottom, from 0 to 1 and a tenth apart at least.'
                )
        if camera is None:
            raise Problem(409, "This hub has no camera.")
        self._call(lambda: camera.mark(area and (area[0], area[1], area[2], area[3])))

    def night_sound(self) -> bytes:
        return night_sound()


def _summary(day: str, step: Step) -> Json:
    state = public_state(step)
    return {
        "number": step.game_number,
        "day": day,
        "title": GAMES[str(step.game)].title,
        "finished": not under_way(step),
        "players": [player["name"] for player in state["players"]],
        "winners": [player["name"] for player in state["players"] if player["seat"] in state["winners"]],
    }
