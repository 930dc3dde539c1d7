"""Gives each request an id, logs it, and times it for the metrics."""

import os
import re
import time
from contextlib import suppress
from functools import cache

from flask import Request, Response
from prometheus_client import Histogram

from sabacc_api.telemetry import logs, metrics

_METHODS = ("GET", "POST", "HEAD", "OPTIONS")
_is_request_id = re.compile(r"[\w-]{1,64}", re.ASCII).fullmatch  # no dots, so never a token
_is_game = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").fullmatch


def begin(request: Request) -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    logs.request_id.set(given if _is_request_id(given) else os.urandom(8).hex())
    request.environ["sabacc.started"] = time.perf_counter()


def finish(request: Request, response: Response) -> None:
    seconds = time.perf_counter() - request.environ["sabacc.started"]
    method = request.method if request.method in _METHODS else "other"
    route = request.url_rule.rule if request.url_rule else "unknown"
    with suppress(OSError):  # a lost metric must not turn a committed play into an error
        _timer(method, route, response.status_code).observe(seconds)
    fields = {
        "method": method,
        "route": route,
        "status": response.status_code,
        "ms": round(seconds * 1000, 1),
    }
    if _is_game(game := (request.view_args or {}).get("game", "")):
        fields["game"] = game
    logs.log_request(fields)
    response.headers["X-Request-Id"] = logs.request_id.get() or ""


@cache
def _timer(method: str, route: str, status: int) -> Histogram:
    return metrics.REQUESTS.labels(method, route, status)
