"""Sending a reply's headers and body together. gunicorn would send them apart."""

import socket
from typing import Any


class OneSend:
    """A connection for one reply. Headers that state a length wait for the body, or for `flush`.

    A stream states no length, so nothing of it is ever held back.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._begun, self._held = False, b""

    def sendall(self, data: bytes) -> None:
        is_headers, self._begun = not self._begun, True
        if is_headers and b"\r\nContent-Length: " in data:
            self._held = data
        else:
            held, self._held = self._held, b""
            self._connection.sendall(held + data)

    def flush(self) -> None:
        if self._held:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        """Any other use of the connection, such as `sendfile`, comes after the headers."""
        self.flush()
        return getattr(self._connection, name)
