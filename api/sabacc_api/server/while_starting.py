"""Answering requests during a long start, so that a supervisor does not take it for a hang."""

import select
import socket
from concurrent.futures import Future, wait
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any

import msgspec

from sabacc_api.problems import Problem

PATIENCE_SECONDS = 2  # a shorter start leaves its callers waiting, and then serves them


def answer_until_done(listener: socket.socket, work: Future[Any]) -> None:
    """`/healthz` passes, and every other request gets a 503."""
    wait([work], PATIENCE_SECONDS)
    while not work.done():
        if select.select([listener], [], [], 0.05)[0]:
            with suppress(OSError):
                connection, address = listener.accept()
                with connection:
                    _Starting(connection, address, None)  # type: ignore[arg-type]


class _Starting(BaseHTTPRequestHandler):
    timeout = 0.5  # callers are answered one at a time

    def answer(self) -> None:
        if self.path.partition("?")[0].rstrip("/") == "/healthz":
            self.send_response(200)
            media, body = "application/json", b'{"status":"ok"}'
        else:
            problem = Problem("unavailable", "The server is getting its database ready. Try again.")
            self.send_response(503)
            self.send_header("Retry-After", "1")
            media, body = "application/problem+json", msgspec.json.encode(problem.details)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Type", media)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_DELETE = do_OPTIONS = answer  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing, since a request's line can hold a ticket."""
