"""Posting to a webhook's URL, within limits of time and size, and only at allowed addresses."""

import logging
import ssl
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPException, HTTPResponse
from io import BufferedReader, BytesIO
from typing import Any, NamedTuple

from gevent.lock import Semaphore
from urllib3 import BaseHTTPResponse, HTTPConnectionPool, HTTPSConnectionPool, Timeout, exceptions
from urllib3.connection import HTTPConnection, HTTPSConnection

from sabacc_api.scheduling.time_limit import Expired, time_limit
from sabacc_api.webhooks.addresses import AddressGuard, NoAllowedAddress, Url

SECONDS_TO_ANSWER = 15  # from the look-up of the name to the end of the reply's headers
SECONDS_TO_CONNECT = 4  # to each address
SECONDS_FOR_A_BODY = 0.1
LARGEST_HEAD = 1 << 16  # bytes of a reply's headers, with those of any interim replies
IDLE_CONNECTIONS = 16

logging.getLogger("urllib3").propagate = False  # it would log URLs, and many hold a token

_HEADERS = {"Content-Type": "application/json", "User-Agent": "sabacc-api"}


class Attempt(NamedTuple):
    """How a post went. `error` is None after a 2xx, and never quotes the reply."""

    error: str | None
    status: int | None = None
    retry_after: float = 0  # seconds


class Endpoint:
    """Connects to the checked addresses themselves, so that no second look-up can change them.

    It follows no redirect and uses no proxy, since either would lead past the guard.
    """

    def __init__(self, url: Url, guard: AddressGuard, seconds: int = SECONDS_TO_ANSWER) -> None:
        self._url, self._guard, self._seconds = url, guard, seconds
        self._looking_up = Semaphore()
        self._pools: list[HTTPConnectionPool] = []  # one for each address
        self._answered: HTTPConnectionPool | None = None

    def post(self, headers: dict[str, str], body: bytes) -> Attempt:
        try:
            with time_limit(self._seconds):
                reply = self._send({"Host": self._url.authority, **_HEADERS, **headers}, body)
        except (Expired, exceptions.ReadTimeoutError):
            return Attempt(f"No answer in {self._seconds} seconds.")
        except NoAllowedAddress as error:
            return Attempt(str(error))
        except exceptions.HTTPError as error:
            self.close()  # so that the next post looks the name up again
            return Attempt(_describe(error))
        _discard_body(reply)
        failure = None if 200 <= reply.status < 300 else f"The endpoint answered {reply.status}."
        return Attempt(failure, reply.status, _seconds_until(reply.headers.get("Retry-After", "")))

    def close(self) -> None:
        """Drops the pools. urllib3 closes each one's connections once no post is using it."""
        self._pools, self._answered = [], None

    def _send(self, headers: dict[str, str], body: bytes) -> BaseHTTPResponse:
        def send_to(pool: HTTPConnectionPool) -> BaseHTTPResponse:
            reply = pool.urlopen("POST", self._url.path, body, headers, preload_content=False)
            self._answered = pool
            return reply

        if self._answered:
            # The other end may close a kept connection just as the message is sent.
            with suppress(exceptions.ProtocolError, exceptions.SSLError):
                return send_to(self._answered)
        with self._looking_up:
            self._pools = self._pools or [*map(self._pool, self._guard.addresses(self._url.name))]
            *others, last = self._pools
        for pool in others:
            with suppress(exceptions.ConnectTimeoutError):  # which a refusal is too
                return send_to(pool)
        return send_to(last)

    def _pool(self, address: str) -> HTTPConnectionPool:
        timeout = Timeout(connect=SECONDS_TO_CONNECT, read=self._seconds)
        options: dict[str, Any] = {
            "timeout": timeout,
            "maxsize": IDLE_CONNECTIONS,
            "retries": False,
        }
        if self._url.secure:
            options.update(server_hostname=self._url.name, ssl_context=_tls())
        return (_SecurePool if self._url.secure else _Pool)(address, self._url.port, **options)


class _FinalResponse(HTTPResponse):
    """Passes over every interim reply, such as a 103, and reads at most LARGEST_HEAD in all."""

    def begin(self) -> None:
        stream, lines, left = self.fp, [], LARGEST_HEAD
        while line := stream.readline(left):
            left -= len(line)
            lines.append(line)
            if not line.strip():
                if not lines[0].partition(b" ")[2].startswith(b"1"):
                    break
                lines.clear()
        if not left:
            raise HTTPException
        self.fp = BufferedReader(BytesIO(b"".join(lines)))
        try:
            super().begin()
        finally:
            self.fp = stream


class _Pool(HTTPConnectionPool):
    class ConnectionCls(HTTPConnection):
        response_class = _FinalResponse


class _SecurePool(HTTPSConnectionPool):
    class ConnectionCls(HTTPSConnection):
        response_class = _FinalResponse


def _discard_body(reply: BaseHTTPResponse) -> None:
    """The status is the answer. A short, prompt body is read only to keep the connection."""
    connection = reply.connection
    if (
        reply.length_remaining is not None
        and isinstance(connection, HTTPConnection)
        and connection.sock
    ):
        connection.sock.settimeout(SECONDS_FOR_A_BODY)
        with suppress(exceptions.HTTPError):
            reply.read1(LARGEST_HEAD, decode_content=False)
    reply.close()
    reply.release_conn()


def _describe(error: exceptions.HTTPError) -> str:
    cause = error.__cause__ or error.args[-1]
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"The certificate is not trusted: {cause.verify_message.rstrip('.')}."
    if isinstance(cause, OSError):
        return f"The connection failed: {type(cause).__name__}."
    return "The reply is not HTTP, or its headers are too long."


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    return context


def _seconds_until(retry_after: str) -> float:
    try:
        if retry_after.strip().isdecimal():
            return int(retry_after.strip()[:9])
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0
