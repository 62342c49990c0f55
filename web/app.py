"""The routes."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import PurePosixPath

from flask import Blueprint, Flask, Response, abort, current_app, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from web.gate import Gate, sent_json
from web.hub import Hub, Json, Problem

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(hub: Hub) -> Flask:
    app = Flask("web")
    gate = Gate(hub)
    app.jinja_env.globals.update(words=hub.words, language=hub.language)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    for routes in (_public(hub, gate), _keyed(hub, gate)):
        app.register_blueprint(routes)

    @app.post("/api/seat")
    def from_seat() -> Json:
        hub.from_seat(gate.need_seat(), sent_json())
        return {}

    @app.errorhandler(Problem)
    def problem(error: Problem) -> tuple[Response, int, dict[str, str]]:
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(error.status, {})
        return jsonify(error=str(error)), error.status, headers

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.path.startswith("/api/"):
            response.headers["Cache-Control"] = "no-store"
        return response

    return app


def _games_with_cards() -> list[str]:
    templates = (PurePosixPath(name) for name in current_app.jinja_env.list_templates())
    return [template.stem for template in templates if template.parent.name == "cards"]


def _events(chunks: Iterator[bytes]) -> Response:
    return Response(chunks, mimetype="text/event-stream")


def _gone() -> Callable[[], bool]:
    gone: Callable[[], bool] = request.environ.get("waitress.client_disconnected", lambda: False)
    return gone


def _public(hub: Hub, gate: Gate) -> Blueprint:
    routes = Blueprint("public", __name__)
    routes.add_url_rule("/", "page", partial(render_template, "page.html", labels=hub.labels()))
    routes.add_url_rule("/api/state", "state", hub.state)
    routes.add_url_rule("/api/games", "games", hub.games)
    routes.add_url_rule("/api/past", "past", hub.past_games)
    routes.add_url_rule("/api/past/<int:number>", "recap", hub.recap)

    @routes.get("/cards/seats")
    def seat_cards() -> str:
        return render_template("seats.html")

    @routes.get("/cards/<game>")
    def card(game: str) -> str:
        if game not in _games_with_cards():
            abort(404)
        return render_template(f"cards/{game}.html", game=game)

    @routes.get("/api/cards")
    def cards() -> Json:
        return {"cards": [{"game": game, "title": hub.words(f"title.{game}")} for game in _games_with_cards()]}

    @routes.get("/sounds/<name>.wav")
    def sounds(name: str) -> Response:
        sound = hub.voice.sound(name) or abort(404)
        response = Response(sound, mimetype="audio/wav")
        response.make_conditional(request, accept_ranges=True, complete_length=len(sound))  # Safari insists
        return response

    @routes.get("/api/events")
    def events() -> Response:
        return _events(hub.feed.stream({"state": ""}, _gone()))

    @routes.get("/api/live")
    def live() -> Response:
        """The page's one stream: the public view, and whatever its key and its seat's token add."""
        has_key = gate.has_key()
        seat = gate.seat_channel()
        channels = {"live": "live"}
        if has_key:
            channels["host"] = "host"
        if seat:
            channels[seat] = "seat"
        elif has_key:  # a player is never shown the lights of others
            channels["virtual"] = "virtual"
        hello = f"event: hello\ndata: {json.dumps({'now': hub.now(), 'key': has_key, 'seat': bool(seat)})}\n\n"
        stream = hub.feed.stream(channels, _gone(), is_seat=bool(seat))
        response = _events(chain([hello.encode()], stream))
        response.call_on_close(stream.close)
        return response

    return routes


def _keyed(hub: Hub, gate: Gate) -> Blueprint:
    routes = Blueprint("keyed", __name__, url_prefix="/api")
    routes.before_request(gate.need_key)
    routes.add_url_rule("/invitation", "invitation", hub.invitation)
    posts: dict[str, Callable[[Json], Json | None]] = {
        "actions": hub.act,
        "estimate": hub.estimate,
        "seats": hub.claim_seat,
        "answer": hub.answer,
        "voice": hub.voice.choose,
        "heard": hub.voice.heard,
        "volume": hub.voice.turn_volume,
        "spelling": hub.voice.respell,
        "tray": hub.mark_tray,
        "virtual": hub.virtual,
    }
    for name, handle in posts.items():
        routes.add_url_rule(f"/{name}", name, partial(_posted, handle), methods=["POST"])

    @routes.post("/photo")
    def read_photo() -> Json:
        return hub.read_photo(gate.sent_photo())

    @routes.get("/photos/<name>")
    def photo(name: str) -> Response:
        return _jpeg(hub.photo(name), "That photo is no longer kept.")

    @routes.get("/camera")
    def camera() -> Response:
        return _jpeg(hub.camera(), "There is no picture from a camera.")

    return routes


def _posted(handle: Callable[[Json], Json | None]) -> Json:
    return handle(sent_json()) or {}


def _jpeg(picture: bytes | None, missing: str) -> Response:
    if picture is None:
        raise Problem(404, missing)
    return Response(picture, mimetype="image/jpeg")
