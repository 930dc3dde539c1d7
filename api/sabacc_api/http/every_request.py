"""What happens around every request: its limits, its log line and the headers of its reply."""

from flask import Flask, Response

from sabacc_api.http.declaration import Routes, current_request
from sabacc_api.http.request_limits import Limits
from sabacc_api.telemetry import requests

# Tokens travel in a header and never in a cookie, so any origin may call.
_ALWAYS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "*"),
    ("X-Content-Type-Options", "nosniff"),
)
_PREFLIGHT = (
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, *",
    ),
    ("Access-Control-Max-Age", "86400"),
)


def surround_requests(app: Flask, all_routes: list[Routes], limits: Limits) -> None:
    methods = {route.method for routes in all_routes for route in routes.declared}
    preflight = (
        *_ALWAYS,
        ("Access-Control-Allow-Methods", ", ".join(sorted(methods))),
        *_PREFLIGHT,
    )

    @app.before_request
    def begin() -> None:
        request = current_request()
        requests.begin(request)
        limits.admit(request)

    @app.after_request
    def finish(response: Response) -> Response:
        request = current_request()
        limits.release(request)
        response.headers.extend(preflight if request.method == "OPTIONS" else _ALWAYS)
        response.headers.setdefault("Cache-Control", "no-store")
        requests.finish(request, response)
        return response
