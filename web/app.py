"""The Flask app: the pages and cards, and whatever routes the hub declares, with a limit on each one's body."""

import inspect
import json
import threading
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from flask import Flask, Response, abort, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from web.auth import Authenticator, Caller, RateLimit
from web.hub import Download, Hub, Json, Problem, Upload, Wording, route

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# What a handler may ask for by a parameter's name. One whose route has an upload may also ask for `upload`.
GIVEN: dict[str, Callable[[Hub, Caller], Any]] = {
    "body": lambda hub, caller: _sent_json(),
    "language": lambda hub, caller: _readers_language(hub.wording),
    "rank": lambda hub, caller: caller.rank,
    "token": lambda hub, caller: caller.token,
    "sender": lambda hub, caller: caller.token or request.headers.get("X-Page", ""),  # since hosts share their key
    "skip": lambda hub, caller: max(0, request.args.get("skip", 0, type=int)),
}
MOST_JSON = 16 * 1024
MOST_AT_ONCE = 3


def create_app(hub: Hub, authenticator: Authenticator) -> Flask:
    app = Flask("web")
    app.jinja_env.globals.update(words=hub.wording.words)
    app.context_processor(lambda: {"language": hub.wording.language})
    app.json.sort_keys = False  # type: ignore[attr-defined]
    _add_pages(app, hub.wording)
    for api in hub.apis:
        for name, method in vars(type(api)).items():
            if declared := getattr(method, "route", None):
                view = _view(declared, getattr(api, name), hub, authenticator)
                app.add_url_rule(declared.path, method.__qualname__, view, methods=[declared.method])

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


def _view(declared: route, handler: Callable[..., Any], hub: Hub, authenticator: Authenticator) -> Callable[..., Any]:
    wanted = inspect.signature(handler).parameters
    rate = RateLimit(*declared.rate) if declared.rate else None
    uploads = _Uploads(declared.upload, hub.wording) if declared.upload else None

    def view(**given: Any) -> Json | Response:
        caller = authenticator.admit(declared.allowed)
        if rate:
            authenticator.count(rate, caller.address)
        given |= {name: GIVEN[name](hub, caller) for name in wanted if name in GIVEN}
        if uploads:
            given["upload"] = uploads.read()
        answer = hub.call(handler, given)
        return _response(answer) if isinstance(answer, Download) else answer or {}

    return view


def _response(download: Download) -> Response:
    if download.content is None:
        return Response(status=204)
    response = Response(download.content, mimetype=download.kind)
    if download.name:
        response.headers["Content-Disposition"] = f"attachment; filename={download.name}"
    response.make_conditional(request, accept_ranges=True, complete_length=len(download.content))  # for Safari's audio
    return response


def _readers_language(wording: Wording) -> str:
    return wording.language_for(request.headers.get("Accept-Language", ""))


def _add_pages(app: Flask, wording: Wording) -> None:
    templates = (PurePosixPath(name) for name in app.jinja_env.list_templates())
    games_with_cards = [template.stem for template in templates if template.parent.name == "cards"]

    @app.get("/", defaults={"script": "main"})
    @app.get("/camera", defaults={"script": "camera-page"})
    def page(script: str) -> tuple[str, dict[str, str]]:
        labels = wording.labels(_readers_language(wording))
        return render_template("page.html", script=script, **labels), {"Vary": "Accept-Language"}

    @app.get("/cards/<name>")
    def card(name: str) -> str:
        if name in ("table", "seats"):
            return render_template(f"{name}.html")
        if name not in games_with_cards:
            abort(404)
        return render_template(f"cards/{name}.html", game=name)

    @app.get("/animals.svg")
    def animals() -> Response:
        return Response(render_template("animals.svg"), mimetype="image/svg+xml")

    @app.get("/api/cards")
    def cards() -> Json:
        return {"cards": [{"game": game, "title": wording.words(f"title.{game}")} for game in games_with_cards]}


class _Uploads:
    """Large bodies of one kind. Each holds a thread while it arrives, so only a few may at once."""

    def __init__(self, upload: Upload, wording: Wording) -> None:
        self._upload = upload
        self._words = wording.words
        self._room = threading.BoundedSemaphore(MOST_AT_ONCE)

    def read(self) -> bytes:
        if not self._room.acquire(blocking=False):
            raise Problem(429, self._words("refused.too_frequent"))
        try:
            most = self._upload.most_bytes
            return _sent_bytes(most, self._words(self._upload.refusal, kilobytes=most // 1024, megabytes=most // 2**20))
        finally:
            self._room.release()


def _sent_json() -> Json:
    sent = _sent_bytes(MOST_JSON, f"A request may be at most {MOST_JSON // 1024} KB. Send a smaller one.")
    try:
        body: Any = json.loads(sent)
    except (ValueError, RecursionError) as error:
        raise Problem(400, "The request is not JSON. Send one object, in UTF-8.") from error
    if not isinstance(body, dict):
        raise Problem(400, 'The request must be a JSON object, such as {"type": "undo"}.')
    return body


def _sent_bytes(most: int, too_large: str) -> bytes:
    if (request.content_length or 0) > most:
        raise Problem(413, too_large)
    body: bytes = request.environ["wsgi.input"].read(most + 1)  # the server marks its end, even if it came in chunks
    if len(body) > most:
        raise Problem(413, too_large)
    if len(body) < (request.content_length or 0):
        raise Problem(400, "The request was cut short. Send it again.")
    return body
