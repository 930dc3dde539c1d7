"""Posting to servers that the test starts. A stand-in resolver gives only their addresses."""

import shutil
import socket
import ssl
import subprocess
from contextlib import closing
from ipaddress import ip_network
from types import SimpleNamespace

import pytest

from sabacc_api.webhooks import endpoint
from sabacc_api.webhooks.addresses import AddressGuard, Url
from sabacc_api.webhooks.endpoint import Attempt, Endpoint
from tests.support.servers.postgres import unavailable
from tests.support.servers.receiver import Receiver

OK = b"HTTP/1.1 200 OK\r\n"


def endpoint_of(receiver, origin="http://club.test", networks=("127.0.0.1",), **options):
    guard = AddressGuard([*map(ip_network, networks)], lambda name: ["127.0.0.1"])
    return closing(Endpoint(Url.read(f"{origin}:{receiver.port}/hook?a=b"), guard, **options))


def post(receiver, **options):
    with endpoint_of(receiver, **options) as there:
        return there.post({}, b"{}")


def test_it_posts_to_the_resolved_address_under_the_urls_name_and_keeps_the_connection():
    with Receiver() as receiver, endpoint_of(receiver) as there:
        assert [there.post({}, b"{}") for _ in range(3)] == [Attempt(None, 204)] * 3

    [*_, last] = receiver.messages
    assert (last.path, last.headers["Host"]) == ("/hook?a=b", f"club.test:{receiver.port}")
    assert receiver.connections == 1


def test_a_connection_that_the_other_end_closed_is_replaced():
    with Receiver(lambda _: OK + b"Content-Length: 0\r\n\r\n") as one, endpoint_of(one) as there:
        assert [there.post({}, b"{}").error for _ in range(3)] == [None] * 3


def test_a_connection_that_is_closed_as_a_message_arrives_is_replaced_too():
    answers = iter([204, b"", 204])
    with Receiver(lambda _: next(answers)) as one, endpoint_of(one) as there:
        assert [there.post({}, b"{}").error for _ in range(2)] == [None] * 2


def test_a_name_that_leads_outside_the_allowed_networks_is_not_connected_to():
    with Receiver() as receiver:
        assert post(receiver, networks=()).error == "The URL's host has no public address."
        assert post(receiver).error is None

    assert receiver.connections == 1


@pytest.mark.parametrize("framing", [{"Content-Length": "2"}, {"Transfer-Encoding": "chunked"}])
def test_a_200_counts_though_its_body_never_comes(framing):
    with Receiver(lambda _: (200, framing)) as receiver, endpoint_of(receiver, seconds=1) as there:
        assert [there.post({}, b"{}") for _ in range(2)] == [Attempt(None, 200)] * 2


def test_a_refused_connection_is_named():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        attempt = post(SimpleNamespace(port=unlistening.getsockname()[1]))

    assert attempt.error == "The connection failed: ConnectionRefusedError."


def test_a_redirect_is_a_failure_and_is_not_followed():
    with Receiver() as other, Receiver(lambda _: (307, {"Location": other.url})) as receiver:
        assert post(receiver) == Attempt("The endpoint answered 307.", 307)

    assert other.connections == 0


def test_a_silent_endpoint_is_given_up_on():
    with Receiver(lambda _: receiver.closing.wait() and 204) as receiver:
        assert post(receiver, seconds=1).error == "No answer in 1 seconds."


@pytest.mark.parametrize(
    ("reply", "accepted"),
    [
        (OK + b"Content-Length: 999999999999\r\n\r\n" + b"x" * 200_000, True),
        (OK + b"Transfer-Encoding: chunked\r\n\r\nffffffff\r\n", True),
        (OK + b"Padding: %b\r\n" % (b"x" * 2000) * 50 + b"\r\n", False),
        (b"HTTP/1.1 100 Continue\r\n\r\n" * 5000 + OK + b"\r\n", False),
        (b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" * 2 + OK + b"\r\n", True),
        (b"HTTP/1.1 102 Processing\r\n\r\n" * 5000 + OK + b"\r\n", False),
        (b"private words\r\n", False),
        (b"", False),
    ],
    ids=[
        *("long body", "long chunk", "long headers", "endless preamble"),
        *("early hints", "endless processing", "not HTTP", "nothing"),
    ],
)
def test_little_of_a_reply_is_read_and_none_is_quoted(reply, accepted):
    with Receiver(lambda _: reply) as receiver:
        error = post(receiver).error

    assert (error is None) == accepted
    assert "private" not in (error or "")


@pytest.mark.parametrize(
    ("header", "seconds"), [("120", 120), ("soon", 0), ("Mon, 04 May 2020 20:15:00 GMT", 0)]
)
def test_retry_after_is_read(header, seconds):
    with Receiver(lambda _: (503, {"Retry-After": header})) as receiver:
        assert post(receiver).retry_after == seconds


def test_https_needs_a_trusted_certificate_for_the_urls_name(tmp_path, monkeypatch, request):
    if not shutil.which("openssl"):
        unavailable("openssl is not installed.")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=club.test -keyout key -out cert"
    names = ["-addext", "subjectAltName=DNS:club.test"]
    subprocess.run([*command.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    request.addfinalizer(endpoint._tls.cache_clear)

    with Receiver(tls=tls) as receiver:
        assert "not trusted" in post(receiver, origin="https://club.test").error
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        endpoint._tls.cache_clear()
        assert "not trusted" in post(receiver, origin="https://other.test").error
        assert post(receiver, origin="https://club.test").error is None

    assert len(receiver.messages) == 1
