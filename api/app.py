"""The Flask application."""

from flask import Flask, Response, request

from api.routes import (
    audits,
    disputes,
    events,
    games,
    hands,
    operations,
    page,
    reference,
    rules,
    seats,
)
from api.routes.errors import answer_error
from api.service import Service

LARGEST_BODY = 1 << 20

# Tokens travel in a header and never in a cookie, so any origin may call.
_ALWAYS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "*"),
    ("X-Content-Type-Options", "nosniff"),
)
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, *",
    ),
    ("Access-Control-Max-Age", "86400"),
)


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False  # it would answer with a redirect in HTML
    app.extensions["sabacc"] = service
    for module in (
        rules,
        games,
        seats,
        events,
        hands,
        audits,
        disputes,
        operations,
        reference,
        page,
    ):
        app.register_blueprint(module.routes)
    app.register_error_handler(Exception, answer_error)
    app.after_request(_add_headers)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.extend(_ALWAYS + _PREFLIGHT if request.method == "OPTIONS" else _ALWAYS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
