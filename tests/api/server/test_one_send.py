"""A reply's headers wait for its body only when that is sure to follow."""

import socket

import pytest

from sabacc_api.server.one_send import OneSend

SIZED = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n"
STREAMED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"


def sends(reply):
    """What `reply` sends, one item for each send."""
    ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
    with ours, theirs:
        reply(OneSend(ours))
        ours.send(b"end")
        return list(iter(lambda: theirs.recv(1000), b"end"))


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ([SIZED, b"{}"], [SIZED + b"{}"]),
        ([SIZED, b"{", b"}"], [SIZED + b"{", b"}"]),
        ([STREAMED], [STREAMED]),
        ([STREAMED, SIZED], [STREAMED, SIZED]),
    ],
)
def test_only_headers_that_state_a_length_are_joined_to_the_body(written, sent):
    assert sends(lambda connection: [connection.sendall(data) for data in written]) == sent


def test_headers_with_no_body_are_sent_once_by_flush():
    assert sends(lambda reply: (reply.sendall(SIZED), reply.flush(), reply.flush())) == [SIZED]


def test_any_other_use_of_the_connection_comes_after_the_headers():
    assert sends(lambda reply: (reply.sendall(SIZED), reply.send(b"{}"))) == [SIZED, b"{}"]
