"""Limits on each caller's request rate, and on the bytes of its bodies being received."""

import math
import time
from collections.abc import Callable
from typing import IO

import gevent
from cachetools import LRUCache
from flask import Request

from sabacc_api.access.tokens import Caller, Tokens
from sabacc_api.problems import Problem
from sabacc_api.scheduling.allowance import Allowance, QuotaKey, Reservation

BURST_SECONDS = 2
REMEMBERED_CALLERS = 20_000

SMALL_BODY = 16 << 10
LARGEST_UPLOAD = 32 << 20
BODY_SECONDS = 120

UNLIMITED_PATHS = ("/healthz", "/readyz", "/metrics")


class Limits:
    def __init__(
        self,
        tokens: Tokens,
        rate: int,
        quota_key: Callable[[Caller], QuotaKey],
        give_way: Callable[[], None],
    ) -> None:
        self._give_way = give_way
        self.tokens, self.rate, self._quota_key = tokens, rate, quota_key
        self._busy_until: LRUCache[Caller | str, float] = LRUCache(REMEMBERED_CALLERS)
        self._bodies = Allowance(2 * LARGEST_UPLOAD, LARGEST_UPLOAD, "bytes of request bodies")

    def admit(self, request: Request) -> None:
        environ = request.environ
        if self.rate and request.path not in UNLIMITED_PATHS:
            self._check_rate(self._caller(request))
        # A chunked body may turn out to be large, so it is metered too.
        size = request.content_length
        if (size or 0) > SMALL_BODY or "HTTP_TRANSFER_ENCODING" in environ:
            self._meter(request)

    def charge(self, request: Request, size: int) -> None:
        """Counts bytes that a body gains in memory, as when it is unpacked."""
        body = request.environ["wsgi.input"]
        if not isinstance(body, _MeteredBody):
            body = self._meter(request)
        body.reservation.take(size)

    def reservation_of(self, request: Request) -> Reservation | None:
        """What the request's body holds of the allowance, if it is large."""
        body = request.environ["wsgi.input"]
        return body.reservation if isinstance(body, _MeteredBody) else None

    def quota_key(self, request: Request) -> QuotaKey:
        caller = self._caller(request)
        return QuotaKey("", caller, caller) if isinstance(caller, str) else self._quota_key(caller)

    def release(self, request: Request) -> None:
        if reservation := self.reservation_of(request):
            reservation.release()

    def _meter(self, request: Request) -> "_MeteredBody":
        body = _MeteredBody(
            request.environ["wsgi.input"],
            self._bodies.reserve(self.quota_key(request)),
            self._give_way,
        )
        request.environ["wsgi.input"] = body
        return body

    def _caller(self, request: Request) -> Caller | str:
        """The token's holder, or else the address, so that a made-up token gains nothing."""
        token = request.environ.get("HTTP_AUTHORIZATION", "").rpartition(" ")[2]
        try:
            return self.tokens.read(token)
        except Problem:
            return request.remote_addr or ""

    def _check_rate(self, caller: Caller | str) -> None:
        """A leaky bucket: each request adds 1/rate seconds, and it holds BURST_SECONDS."""
        now = time.monotonic()
        until = max(self._busy_until.get(caller, now), now) + 1 / self.rate
        if (wait := until - now - BURST_SECONDS) > 1e-6:
            limit = f"One caller may make {self.rate:,} requests a second."
            raise Problem("rate_limited", limit, retry_after=math.ceil(wait))
        self._busy_until[caller] = until


class _MeteredBody:
    """Counts a body's bytes as they arrive, so that a large Content-Length alone blocks nobody."""

    def __init__(
        self, body: IO[bytes], reservation: Reservation, give_way: Callable[[], None]
    ) -> None:
        self.body, self.reservation, self._give_way = body, reservation, give_way
        self._begun = False
        self._until = time.monotonic() + BODY_SECONDS

    def read(self, size: int = -1) -> bytes:
        late = Problem("malformed", f"The body must arrive within {BODY_SECONDS} seconds.")
        with (
            gevent.Timeout(max(0, self._until - time.monotonic()), late),
            self.reservation.waiting(),
        ):
            if self._begun:
                self._give_way()  # or fast senders would starve other requests
            self._begun = True
            chunk = self.body.read(min(size, 1 << 16) if size >= 0 else 1 << 16)
        if chunk:
            self.reservation.take(len(chunk))
        return chunk
