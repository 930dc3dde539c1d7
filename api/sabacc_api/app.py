"""The Flask application."""

from collections.abc import Callable

from flask import Flask, Request, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from sabacc_api.limits.requests import Limits
from sabacc_api.live import Live
from sabacc_api.routes import (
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
from sabacc_api.routes.errors import answer_error
from sabacc_api.service import Service
from sabacc_api.telemetry import requests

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
    app.extensions["live"] = Live(service)  # the worker starts and stops it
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
    _surround_requests(app, Limits(service.tokens, service.settings.rate_limit))
    if proxies := service.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _surround_requests(app: Flask, limits: Limits) -> None:
    # Each use of Flask's proxy is a lookup, so these take the request itself, once.
    current: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]

    @app.before_request
    def begin() -> None:
        asked = current()
        requests.begin(asked)
        limits.admit(asked)

    @app.after_request
    def finish(response: Response) -> Response:
        asked = current()
        limits.release(asked)
        response.headers.extend(_ALWAYS + _PREFLIGHT if asked.method == "OPTIONS" else _ALWAYS)
        response.headers.setdefault("Cache-Control", "no-store")
        requests.finish(asked, response)
        return response
