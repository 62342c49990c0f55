"""The Flask app: the pages and cards, and whatever routes the hub declares."""

import inspect
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from flask import Flask, Response, abort, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from web.auth import Authenticator, Caller, RateLimit
from web.bodies import Uploads, sent_json
from web.hub import Download, Hub, Json, Problem, Wording, route

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# What a handler may ask for by a parameter's name. One whose route has an upload may also ask for `upload`.
GIVEN: dict[str, Callable[[Hub, Caller], Any]] = {
    "body": lambda hub, caller: sent_json(),
    "language": lambda hub, caller: _readers_language(hub.wording),
    "rank": lambda hub, caller: caller.rank,
    "token": lambda hub, caller: caller.token,
    "sender": lambda hub, caller: caller.token or request.headers.get("X-Page", ""),  # since hosts share their key
    "skip": lambda hub, caller: max(0, request.args.get("skip", 0, type=int)),
}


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
    uploads = Uploads(declared.upload, hub.wording) if declared.upload else None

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
    @app.get("/camera", defaults={"script": "stand"})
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
