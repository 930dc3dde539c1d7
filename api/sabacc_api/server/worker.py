"""gunicorn's gevent worker, changed to stop promptly and to answer bad HTTP with a JSON problem."""

import gc
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
import msgspec
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from sabacc_api.problems import Problem

# A full collection walks every cached game and open stream, and requests wait for it.
COLLECTIONS_BETWEEN_FULL_ONES = 100

_REFUSAL = (
    b"HTTP/1.1 %d %b\r\nConnection: close\r\nContent-Type: application/problem+json\r\n"
    b"Access-Control-Allow-Origin: *\r\nContent-Length: %d\r\n\r\n%b"
)


class Worker(GeventWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        # A closing terminal signals the workers too. Their parent stops them, gracefully.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    def run(self) -> None:
        self._idle: set[object] = set()
        self._background = self.wsgi.extensions.get("background")
        if self._background:
            self._background.start()
        gc.freeze()  # so that a full collection does not stall requests to walk the imported code
        gc.set_threshold(*gc.get_threshold()[:2], COLLECTIONS_BETWEEN_FULL_ONES)
        super().run()

    def handle_exit(self, sig: int, frame: object) -> None:
        super().handle_exit(sig, frame)
        if hasattr(self, "_background"):
            gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, self._begin_shutdown)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """Limits the wait for a connection's next request, and lets a shutdown end that wait."""
        gevent.sleep(0)  # yield, or a caller that never pauses would starve the others
        waiter, seconds = gevent.getcurrent(), self.cfg.keepalive if self.alive else 0.5
        with suppress(_CloseIdle), gevent.Timeout(seconds, _CloseIdle):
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

    def _begin_shutdown(self) -> None:
        if self._background:
            self._background.stop()
        for waiter in list(self._idle):
            gevent.get_hub().loop.run_callback(self._close_if_idle, waiter)

    def _close_if_idle(self, waiter: Any) -> None:
        if waiter in self._idle:
            waiter.throw(_CloseIdle)


class _CloseIdle(BaseException):
    """Raised in a connection that is waiting for its next request, to close it."""
