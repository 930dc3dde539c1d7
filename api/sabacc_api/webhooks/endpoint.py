"""Posting to a webhook's URL, within limits of time and size, and only at allowed addresses."""

import time
from contextlib import ExitStack, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse
from io import BufferedReader, RawIOBase
from typing import Any, NamedTuple

from gevent import socket, ssl
from gevent.lock import Semaphore

from sabacc_api.store.time_limit import Expired, time_limit
from sabacc_api.webhooks.addresses import AddressGuard, NoAllowedAddress, Url

SECONDS_TO_ANSWER = 15  # for everything, from the look-up of the name to the reply's end
SECONDS_TO_CONNECT = 4  # to each address
LARGEST_REPLY = 1 << 16  # bytes, headers included

_HEADERS = {"Content-Type": "application/json", "User-Agent": "sabacc-api"}


class Attempt(NamedTuple):
    """How a post went. `error` is None after a 2xx, and never quotes the reply."""

    error: str | None
    status: int | None = None
    retry_after: float = 0  # seconds


class Endpoint:
    """Looks its name up once, and keeps its connections until it is closed.

    It follows no redirect and uses no proxy, since either would lead past the guard.
    """

    def __init__(self, url: Url, guard: AddressGuard, seconds: int = SECONDS_TO_ANSWER) -> None:
        self._url, self._guard, self._seconds = url, guard, seconds
        self._addresses: list[str] = []
        self._looking_up = Semaphore()
        self._idle: list[socket.socket] = []

    def post(self, headers: dict[str, str], body: bytes) -> Attempt:
        try:
            with time_limit(self._seconds):
                if self._idle:
                    with suppress(ConnectionError, ssl.SSLEOFError):  # the other end had closed it
                        return self._exchange(self._idle.pop(), headers, body)
                return self._exchange(self._connect(), headers, body)
        except Expired:
            return Attempt(f"No answer in {self._seconds} seconds.")
        except NoAllowedAddress as error:
            return Attempt(str(error))
        except ssl.SSLCertVerificationError as error:
            return Attempt(f"The certificate is not trusted: {error.verify_message.rstrip('.')}.")
        except OSError as error:
            return Attempt(f"The connection failed: {type(error).__name__}.")
        except (HTTPException, ValueError):
            return Attempt("The reply is not HTTP, or its headers are too long.")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _connect(self) -> socket.socket:
        with self._looking_up:
            self._addresses = self._addresses or self._guard.addresses(self._url.name)
        *first, last = self._addresses
        for address in first:
            with suppress(OSError):
                return self._connect_to(address)
        return self._connect_to(last)

    def _connect_to(self, address: str) -> socket.socket:
        """Connects to the checked address itself, so that no second look-up can change it."""
        with ExitStack() as unless_connected:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            connected = unless_connected.enter_context(socket.socket(family))
            connected.settimeout(SECONDS_TO_CONNECT)
            connected.connect((address, self._url.port))
            connected.settimeout(None)
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not self._guard.allows(connected.getpeername()[0]):
                raise NoAllowedAddress
            if self._url.secure:
                connected = _tls().wrap_socket(
                    connected, server_hostname=self._url.name, do_handshake_on_connect=False
                )
                unless_connected.enter_context(connected).do_handshake()
            unless_connected.pop_all()
            return connected

    def _exchange(self, connected: socket.socket, headers: dict[str, str], body: bytes) -> Attempt:
        with ExitStack() as unless_idle:
            unless_idle.enter_context(connected)
            http = HTTPConnection(self._url.name, self._url.port)
            http.auto_open, http.sock = False, _BoundedSocket(connected)
            http.response_class = _FinalResponse
            http.request(
                "POST", self._url.path, body, {"Host": self._url.authority, **_HEADERS, **headers}
            )
            reply = http.getresponse()
            # The status is the answer. A body is read only to free the connection for the next.
            if not reply.will_close and reply.length is not None and reply.length < LARGEST_REPLY:
                with suppress(OSError, HTTPException):
                    reply.read()
                    unless_idle.pop_all()
                    self._idle.append(connected)
        error = None if 200 <= reply.status < 300 else f"The endpoint answered {reply.status}."
        return Attempt(error, reply.status, _seconds_until(reply.getheader("Retry-After", "")))


class _FinalResponse(HTTPResponse):
    """Passes over every interim reply, such as a 103. http.client passes over only a 100."""

    def begin(self) -> None:
        super().begin()
        while self.status < 200:
            self.headers = None  # type: ignore[assignment]
            super().begin()


class _BoundedSocket(RawIOBase):
    """What http.client needs of a socket. It reads at most LARGEST_REPLY, and never closes it."""

    def __init__(self, connected: socket.socket) -> None:
        self._connected, self._left = connected, LARGEST_REPLY
        self.sendall = connected.sendall

    def makefile(self, mode: str) -> BufferedReader:
        return BufferedReader(self)

    def close(self) -> None:
        """http.client closes its socket before its reply, which would then fail to close."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._left:
            raise HTTPException
        count: int = self._connected.recv_into(buffer, min(len(buffer), self._left))
        self._left -= count
        return count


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
