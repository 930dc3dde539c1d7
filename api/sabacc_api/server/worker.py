"""gunicorn's gevent worker, taught to stop promptly and to refuse in JSON."""

import gc
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
import msgspec
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from sabacc_api.problems import Problem

_REFUSAL = (
    b"HTTP/1.1 %d %b\r\nConnection: close\r\nContent-Type: application/problem+json\r\n"
    b"Access-Control-Allow-Origin: *\r\nContent-Length: %d\r\n\r\n%b"
)


class Worker(GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        self._idle: set[object] = set()
        self._live = self.wsgi.extensions.get("live")
        if self._live:
            self._live.start()
        gc.freeze()  # or each full collection would stall requests to walk the imported code
        super().run()

    def handle_exit(self, sig: int, frame: object) -> None:
        super().handle_exit(sig, frame)
        if hasattr(self, "_live"):
            gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, self._wind_down)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """Around the wait for a connection's next request."""
        waiter, patience = gevent.getcurrent(), self.cfg.keepalive if self.alive else 0.5
        with suppress(_Dismissed), gevent.Timeout(patience, _Dismissed):
            gevent.sleep(0)  # or a caller whose next request is always ready keeps the worker
            self._idle.add(waiter)
            try:
                yield
            finally:
                self._idle.discard(waiter)

    def handle_request(self, listener: object, req: object, sock: socket.socket, addr: Any) -> None:
        sock.settimeout(self.cfg.keepalive + 1)  # for a peer that stops sending or reading
        try:
            super().handle_request(listener, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None

    def handle_error(self, req: object, client: socket.socket, addr: Any, exc: Exception) -> None:
        """gunicorn would answer in HTML, and log the request's line, which can hold a ticket."""
        if isinstance(exc, LimitRequestLine | LimitRequestHeaders):
            problem = Problem("too_large", "The request's line or headers are too long.")
        elif isinstance(exc, ParseException):
            problem = Problem("malformed", f"This is not proper HTTP ({type(exc).__name__}).")
        elif isinstance(exc, Exception):
            self.log.error("Unexpected fault.", exc_info=exc)
            problem = Problem("internal", "The server has a fault, and has logged it.")
        else:
            return
        details, body = problem.details, msgspec.json.encode(problem.details)
        with suppress(OSError):
            client.sendall(_REFUSAL % (details.status, details.title.encode(), len(body), body))

    def _wind_down(self) -> None:
        if self._live:
            self._live.stop()
        for waiter in list(self._idle):
            gevent.get_hub().loop.run_callback(self._dismiss, waiter)

    def _dismiss(self, waiter: Any) -> None:
        if waiter in self._idle:
            waiter.throw(_Dismissed)


class _Dismissed(BaseException):
    """This connection has no request in hand, and is waited for no longer."""
