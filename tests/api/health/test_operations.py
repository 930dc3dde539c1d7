"""Metrics and logs."""

import json
import logging
import random
import socket
from contextvars import copy_context
from ipaddress import ip_network

import pytest
from prometheus_client.parser import text_string_to_metric_families

from sabacc_api.app import create_app
from sabacc_api.settings import Settings
from sabacc_api.telemetry.logs import _JsonLines
from tests.support.clients.client import Client
from tests.support.clients.streams import Stream
from tests.support.servers.server import SECRET, Server, environment


@pytest.fixture(scope="module")
def node(new_database):
    with Server(environment(new_database()), workers=2) as running:
        yield running


def sample(api, name, **labels):
    families = text_string_to_metric_families(api.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples if sample.name == name)
    return sum(s.value for s in samples if labels.items() <= s.labels.items())


def test_metrics_add_up_over_the_workers(node):
    with Client(node.url, node.key) as api:
        events = sample(api, "sabacc_events_total")
        game = api.create()
        for _ in range(60):  # each on a new connection, which either worker may take
            with Client(node.url) as other:
                other.get("/v1/rulesets/kessel").ok()
        with Stream(game) as stream:
            seq = stream.view()["seq"]

            assert sample(api, "sabacc_open_streams") >= 1
        route = "/v1/rulesets/<ruleset>"
        assert sample(api, "sabacc_request_seconds_count", route=route, status="200") == 60
        assert sample(api, "sabacc_events_total") == events + seq


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "Via", "X-Real-IP"])
def test_metrics_are_refused_through_a_proxy(api, header):
    assert api.get("/metrics", None, {header: "127.0.0.1"}).problem == (403, "forbidden")


def test_metrics_answer_only_this_machine_and_the_operators_networks(tmp_path):
    no_database = f"postgresql://?host={tmp_path}"
    settings = Settings(no_database, SECRET, metrics_networks=(ip_network("10.1.0.0/16"),))
    client = create_app(settings).test_client()  # it opens no socket

    def status(peer, **environ):
        # A context of its own, as a connection has, so that no later test works for this caller.
        environ = {"REMOTE_ADDR": peer, **environ}
        return copy_context().run(client.get, "/metrics", environ_overrides=environ).status_code

    assert {status(peer) for peer in ("127.0.0.1", "::1", "::ffff:127.0.0.1", "10.1.2.3")} == {200}
    assert {status(peer) for peer in ("10.2.0.1", "::ffff:10.2.0.1", "fd00::1")} == {403}
    assert status("127.0.0.1", SERVER_PROTOCOL="HTTP/1.0") == 403


def test_logs_are_json_with_request_ids_and_no_secret(node):
    with Client(node.url, node.key) as api:
        game = api.create(3)
        game.play_hands(2, random.Random(1))
        ticket = game.post("/tickets", None, 0).ok()["ticket"]
        game.get(f"/events?ticket={ticket}", None).ok()
        api.get(f"/v1/games/{game.tokens[0]}/{game.tokens[1]}")
        api.get(f"/v1/games/{game.tokens[0]}", headers={"X-Request-Id": game.tokens[2]})
        game.act(0, {"type": "protect", "card": "star"})
        traced = game.get("", 0, {"X-Request-Id": "trace-42"})
        unnamed = game.get("", 0)
        events = game.events()
    with socket.create_connection(("127.0.0.1", node.port)) as raw:
        raw.sendall(f"GET /?ticket={ticket} NONSENSE\r\n\r\n".encode())
        assert b"application/problem+json" in raw.recv(1000)

    lines = [json.loads(line) for line in node.log().splitlines()]
    by_id = {line.get("request_id"): line for line in lines}
    assert traced.headers["X-Request-Id"] == "trace-42"
    assert by_id["trace-42"]["game"] == game.id
    assert by_id[unnamed.headers["X-Request-Id"]]["route"] == "/v1/games/<game>"
    values = [secret.get("value", {}) for event in events for secret in event["secrets"]]
    seeds = [value["seed"] for value in values if "seed" in value]
    assert seeds
    for secret in (*game.tokens.values(), ticket, SECRET, *seeds, "star", "coins:"):
        assert secret not in node.log()


def test_a_fault_is_logged_without_its_message():
    card = "coins:" + "7"
    try:
        {}[card]
    except KeyError as error:
        record = logging.makeLogRecord({"levelname": "ERROR", "exc_info": (KeyError, error, None)})

    line = _JsonLines().format(record)

    assert json.loads(line)["error"] == "KeyError"
    assert "test_operations.py" in line
    assert card not in line
