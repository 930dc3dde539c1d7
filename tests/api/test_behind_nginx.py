"""The server under a path prefix, behind docs/examples/nginx.conf."""

import http.client
from urllib.parse import urljoin, urlsplit

import pytest
import yaml

from sabacc_api.http.common_schemas import LONGEST_WAIT
from sabacc_api.http.request_limits import LARGEST_UPLOAD
from sabacc_api.streams import readers as following
from tests.support.clients.client import Client
from tests.support.servers.nginx import PREFIX, PrefixedClient, nginx
from tests.support.servers.server import Server


@pytest.fixture(scope="module")
def trusting(server):
    with Server({**server.env, "SABACC_PROXIES": "1"}) as running:
        yield running


@pytest.fixture(scope="module")
def proxied(server, trusting):
    with nginx(trusting) as url, PrefixedClient(url, server.key) as client:
        yield client


def created_at(client, headers=None):
    reply = client.request("POST", "/v1/games", client.key, {"seats": [{}, {}]}, headers)
    return reply.headers["Location"].removesuffix(reply.ok()["game"]["id"])


def test_the_location_of_a_new_game_has_the_prefix(proxied):
    assert created_at(proxied) == f"{PREFIX}/v1/games/"
    assert created_at(proxied, {"X-Forwarded-Prefix": "/other"}) == f"{PREFIX}/v1/games/"


def test_a_prefix_is_ignored_unless_a_proxy_is_trusted(api):
    assert created_at(api, {"X-Forwarded-Prefix": "/other"}) == "/v1/games/"


@pytest.mark.parametrize("prefix", ["/cards", "/cards/"])
def test_a_prefix_may_end_in_a_slash(server, trusting, prefix):
    with Client(trusting.url, server.key) as client:
        assert created_at(client, {"X-Forwarded-Prefix": prefix}) == "/cards/v1/games/"


def test_the_description_and_errors_point_under_the_prefix(proxied):
    head = proxied.get("/openapi.yaml").text.partition("\npaths:")[0]
    [served_at] = yaml.safe_load(head)["servers"]

    assert urljoin(f"{PREFIX}/openapi.yaml", served_at["url"]) == f"{PREFIX}/"
    assert f"See {PREFIX}/docs" in proxied.get("/nowhere").json["detail"]


def test_a_stream_is_not_held_back(proxied):
    game = proxied.create()
    headers = {"Authorization": f"Bearer {proxied.key}", "Accept": "text/event-stream"}
    connection = http.client.HTTPConnection(urlsplit(proxied.url).netloc, timeout=30)

    connection.request("GET", f"{PREFIX}{game.path}/events", headers=headers)
    with connection.getresponse() as stream:
        game.act(0, "deal").ok()
        assert any(b"hand_started" in line for line in stream)
    connection.close()


def test_the_largest_upload_gets_through(proxied):
    export = proxied.create().get("/export").raw.ljust(LARGEST_UPLOAD)

    assert proxied.post("/v1/audits", export, proxied.key).ok()["checks"]["chain"] == "passed"


def test_the_metrics_are_closed(proxied):
    assert [proxied.get(path).status for path in ("/metrics", "/metrics/")] == [403, 403]


def test_the_longest_poll_is_to_end_well_within_nginxs_minute(monkeypatch):
    monkeypatch.setattr(following.time, "monotonic", lambda: 0)

    assert 50 < following.end_of_wait(LONGEST_WAIT) < 56


@pytest.mark.thorough
def test_the_longest_poll_is_answered(proxied):
    game = proxied.create()

    reply = game.get(f"/events?after={game.view()['seq']}&wait={LONGEST_WAIT}")

    assert reply.ok() == {"events": [], "next": None}
