"""The routes."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from flask import Blueprint, Flask, Response, abort, current_app, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from web.bodies import MOST_FRAME, MOST_PHOTO, Uploads, sent_json
from web.gate import Caller, Gate
from web.hub import Hub, Json, Problem, Rank
from web.limits import Limit

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(hub: Hub, gate: Gate) -> Flask:
    app = Flask("web")
    app.jinja_env.globals.update(words=hub.words)
    app.context_processor(lambda: {"language": hub.language})
    app.json.sort_keys = False  # type: ignore[attr-defined]
    for routes in (_for_anyone, _for_guests, _for_seats, _for_throwers, _for_hosts, _for_cameras):
        app.register_blueprint(routes(hub, gate))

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


def _readers_language(hub: Hub) -> str:
    return hub.language_for(request.headers.get("Accept-Language", ""))


def _labels(hub: Hub) -> Json:
    language = _readers_language(hub)
    return {"language": language, "labels": hub.labels(language)}


def _page(hub: Hub, script: str) -> tuple[str, dict[str, str]]:
    return render_template("page.html", script=script, **_labels(hub)), {"Vary": "Accept-Language"}


def _games_with_cards() -> list[str]:
    templates = (PurePosixPath(name) for name in current_app.jinja_env.list_templates())
    return [template.stem for template in templates if template.parent.name == "cards"]


def _for_anyone(hub: Hub, gate: Gate) -> Blueprint:
    routes = Blueprint("anyone", __name__)
    host_requests = Limit(3, 1 / 20)
    routes.add_url_rule("/", "page", partial(_page, hub, "main"))
    routes.add_url_rule("/camera", "camera", partial(_page, hub, "stand"))
    routes.add_url_rule("/api/labels", "labels", partial(_labels, hub))
    routes.add_url_rule("/cards/table", "table-card", partial(render_template, "table.html"))
    routes.add_url_rule("/api/hosts/<ticket>", "hosting", hub.access.hosting)
    routes.add_url_rule("/api/state", "state", hub.state)
    routes.add_url_rule("/api/games", "games", lambda: hub.games(_readers_language(hub)))

    @routes.get("/api/past")
    def past() -> Json:
        return hub.records.past_games(_readers_language(hub), max(0, request.args.get("skip", 0, type=int)))

    @routes.get("/api/past/<int:number>")
    def recap(number: int) -> Json:
        return hub.records.recap(number, _readers_language(hub))

    @routes.get("/api/past.csv")
    def spreadsheet() -> Response:
        return _download(hub.records.spreadsheet(), "text/csv", "mafia-hub-games.csv")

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

    @routes.post("/api/hosts")
    def ask_to_host() -> Json:
        if "X-Page" not in request.headers:  # no other site's page can set it
            raise Problem(401, hub.words("refused.needs_key"))
        gate.count(host_requests, request.remote_addr or "")
        return hub.access.ask_to_host()

    return routes


def _for_guests(hub: Hub, gate: Gate) -> Blueprint:
    routes = _guarded("guests", partial(gate.need, Rank.HOST, Rank.GUEST))
    routes.add_url_rule("/invitation", "invitation", hub.access.invitation)
    routes.add_url_rule("/seats", "seats", partial(_posted, hub.access.claim_seat), methods=["POST"])
    return routes


def _for_seats(hub: Hub, gate: Gate) -> Blueprint:
    routes = Blueprint("seats", __name__, url_prefix="/api")
    posts: dict[str, Callable[[str], Json | None]] = {
        "seat": lambda token: hub.access.press(token, sent_json()),
        "seat/name": lambda token: hub.access.rename(token, sent_json()),
        "seat/here": hub.access.note_here,
        "seat/move": hub.access.move_seat,
    }

    def from_seat(handle: Callable[[str], Json | None]) -> Json:
        return handle(gate.need(or_a_seat=True).token) or {}

    for name, handle in posts.items():
        routes.add_url_rule(f"/{name}", name, partial(from_seat, handle), methods=["POST"])
    return routes


def _for_throwers(hub: Hub, gate: Gate) -> Blueprint:
    """Hosts, and phones with a seat."""
    routes = Blueprint("throwers", __name__, url_prefix="/api")
    need_thrower = partial(gate.need, Rank.HOST, or_a_seat=True)
    photo_rate = Limit(10, 1)
    photos = Uploads(
        MOST_PHOTO,
        lambda: hub.words("refused.photo_size", megabytes=MOST_PHOTO // 2**20),
        lambda: hub.words("refused.too_frequent"),
    )

    @routes.post("/actions")
    def act() -> Json:
        caller = need_thrower()
        if caller.rank is Rank.HOST:
            return hub.act(sent_json(), _sender(caller))
        return hub.throw_from_seat(caller.token, sent_json())

    @routes.post("/photo")
    def read_photo() -> Json:
        caller = need_thrower()
        if caller.rank is not Rank.HOST:
            hub.access.note_here(caller.token)  # which refuses a phone that is only waiting for a seat, or has left
        gate.count(photo_rate, caller.address)
        return hub.tray.read_photo(photos.read(), _sender(caller))

    @routes.get("/photos/<name>")
    def photo(name: str) -> Response:
        need_thrower()
        return _jpeg(hub.tray.photo(name), "That photo is no longer kept.")

    return routes


def _for_hosts(hub: Hub, gate: Gate) -> Blueprint:
    routes = _guarded("hosts", partial(gate.need, Rank.HOST))
    routes.add_url_rule("/camera-invitation", "camera-invitation", hub.access.camera_invitation)
    posts: dict[str, Callable[[Json], Json | None]] = {
        "estimate": lambda body: hub.estimate(body, _readers_language(hub)),
        "answer": hub.answer,
        "virtual": hub.virtual,
        "round-the-table": hub.go_round_the_table,
        "strike": hub.records.strike,
        "merge": hub.records.merge,
        "date": hub.care.take_date,
        "show-invitation": hub.access.show_invitation,
        "voice": hub.voice.choose,
        "heard": hub.voice.heard,
        "volume": hub.voice.turn_volume,
        "spelling": hub.voice.respell,
        "tray": hub.tray.mark,
        "camera-choice": hub.tray.choose_camera,
        "settings": hub.care.change,
        "wifi": hub.care.join,
        "table-card": hub.care.table_card,
        "off": hub.care.switch_off,
    }
    gets = {
        "checks": hub.care.checks,
        "report": hub.care.report,
        "settings": hub.care.settings,
        "wifi": hub.care.networks,
    }
    for name, answer in gets.items():
        routes.add_url_rule(f"/{name}", f"get-{name}", answer)
    for name, handle in posts.items():
        routes.add_url_rule(f"/{name}", name, partial(_posted, handle), methods=["POST"])

    backups = Uploads(
        hub.records.most_backup_bytes,
        lambda: hub.words("refused.backup_size", megabytes=hub.records.most_backup_bytes // 2**20),
        lambda: hub.words("refused.too_frequent"),
    )

    @routes.get("/backup")
    def backup() -> Response:
        return _download(hub.records.backup(), "application/octet-stream", "mafia-hub.backup")

    @routes.post("/restore")
    def restore() -> Json:
        return hub.records.restore(backups.read())

    @routes.get("/camera")
    def camera() -> Response:
        picture = hub.tray.picture()
        return Response(picture, mimetype="image/jpeg") if picture else Response(status=204)

    return routes


def _for_cameras(hub: Hub, gate: Gate) -> Blueprint:
    routes = _guarded("cameras", partial(gate.need, Rank.CAMERA))
    frames = Uploads(
        MOST_FRAME,
        lambda: hub.words("refused.frame_size", kilobytes=MOST_FRAME // 1024),
        lambda: hub.words("refused.too_frequent"),
    )

    @routes.post("/frames")
    def frame() -> Json:
        return hub.tray.take_frame(request.headers.get("X-Page", ""), frames.read())

    return routes


def _guarded(name: str, check: Callable[[], object]) -> Blueprint:
    routes = Blueprint(name, __name__, url_prefix="/api")

    @routes.before_request
    def guard() -> None:
        check()

    return routes


def _posted(handle: Callable[[Json], Json | None]) -> Json:
    return handle(sent_json()) or {}


def _sender(caller: Caller) -> str:
    """What tells one phone from another. Hosts share their key."""
    return caller.token or request.headers.get("X-Page", "")


def _download(content: bytes, kind: str, name: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f"attachment; filename={name}"})


def _jpeg(picture: bytes | None, missing: str) -> Response:
    if picture is None:
        raise Problem(404, missing)
    return Response(picture, mimetype="image/jpeg")
