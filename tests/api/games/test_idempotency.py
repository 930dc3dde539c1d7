import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from sabacc_api.db.database import Database
from sabacc_api.log.event_log import EventLog
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.support.servers.server import SECRET
from tests.support.tables.known_hand import dealt, folded

GAME = {"seats": [{}, {"open": True}]}


@pytest.fixture
def key():
    return uuid.uuid4().hex


def changes(api):
    """One of each POST that changes something: its path, body and token."""
    game = folded(api, seats=[{}, {}, {"open": True}])
    yield game, "/v1/games", GAME, api.key
    yield game, f"{game.path}/seats", {"join_code": game.created["join_codes"][2]}, None
    yield game, f"{game.path}/seats", {"open": True}, api.key
    yield game, f"{game.path}/actions", {"type": "deal"}, game.tokens[1]
    yield game, f"{game.path}/disputes", {"hand": 1, "reason": "Why?"}, game.tokens[0]
    yield game, f"{game.path}/disputes/1/ruling", {"outcome": "dismissed"}, api.key
    yield game, f"{game.path}/tokens", {"spectator": True}, api.key


def test_every_change_sent_twice_is_made_once_and_gets_the_same_reply(api, key):
    sent = []
    for number, (game, *request) in enumerate(changes(api)):
        first = api.post(*request, f"{key}-{number}")
        sent.append((request, first, game))
        first.ok()
    head = game.view()["seq"]

    for number, (request, first, _) in enumerate(sent):
        again = api.post(*request, f"{key}-{number}")
        assert (again.status, again.json) == (first.status, first.json), request
        assert again.headers["Location"] == first.headers["Location"]
    assert game.view()["seq"] == head


def test_copies_of_a_change_that_race_all_get_the_one_reply(new_host, key):
    host = new_host()
    for number, (_, *request) in enumerate(changes(host)):
        with ThreadPoolExecutor(6) as threads:
            copies = [threads.submit(host.post, *request, f"{key}-{number}") for _ in range(6)]

        first, *others = [copy.result().ok() for copy in copies]
        assert others == [first] * 5, request
    assert len(host.get("/v1/games", host.key).ok()["games"]) == 2


def test_a_repeat_gets_the_first_answer_though_the_game_has_ended_and_been_revealed(api, key):
    game = api.create(reveal="after_hand")
    deal = game.view(0)["legal_actions"][0]
    first = game.act(0, deal, key)
    game.act(1, "fold").ok()
    game.act("host", "end_game").ok()

    again = game.act(0, deal, key)

    assert again.ok() == first.ok()


def test_a_repeat_may_differ_in_spacing_and_order(api, key):
    game = dealt(api)

    first = game.act(1, b'{"type":"raise","to":20}', key).ok()

    assert game.act(1, b' { "to": 20.0, "type": "raise" }\n', key).ok() == first


def test_a_key_is_refused_for_another_request_before_the_body_is_judged(api, key):
    game, other = dealt(api), api.create()
    game.act("host", "pause", key).ok()

    for reply in (
        game.act("host", "resume", key),
        game.act("host", "fold", key),
        game.act("host", b"{", key),
        other.act("host", "pause", key),
        api.post("/v1/games", GAME, api.key, key),
    ):
        assert reply.problem == (422, "key_reused")
    assert (game.view()["status"], other.view()["status"]) == ("paused", "active")


def test_a_used_key_is_refused_even_for_a_play_on_the_latest_view(api, key):
    game = dealt(api)
    view = game.act(1, {"type": "protect", "card": "star"}, key).ok()["game"]

    assert game.act(1, view["legal_actions"][0], key).problem == (422, "key_reused")
    assert game.view(1) == view


def test_a_refusal_does_not_use_up_a_key(api, key):
    game = dealt(api)
    assert game.act(0, "check", key).problem == (409, "not_your_turn")
    assert game.act(1, "check", key).problem == (422, "illegal_action")

    game.act(1, "call", key).ok()
    game.act(0, "check", key).ok()


def test_a_key_belongs_to_its_token_or_join_code(api, new_host):
    hosts = [new_host(), new_host()]
    created = [host.post("/v1/games", GAME, host.key, "1").ok() for host in hosts]
    game = api.create([{"open": True}] * 2)

    key = "1" * 16
    joins = [game.post("/seats", {"join_code": c}, None, key) for c in game.created["join_codes"]]

    assert created[0]["game"]["id"] != created[1]["game"]["id"]
    assert [joined.ok()["seat"] for joined in joins] == [0, 1]


def test_a_replaced_token_gets_no_repeat(api, key):
    game = dealt(api)
    game.act(1, "call", key).ok()
    game.post("/tokens", {"seat": 1}).ok()

    assert game.act(1, "call", key).problem == (401, "unauthorized")


def test_a_key_is_kept_for_a_day(api, server, key):
    url, game = server.env["SABACC_DATABASE_URL"], dealt(api)
    parts, first = wire(Settings(url, SECRET)), game.act(1, "call", key).ok()

    def after(hours):
        with psycopg.connect(url) as connection:
            connection.execute(
                "UPDATE idempotency_keys SET created_at = now() - %s * interval '1 hour'"
                " WHERE game = %s",
                (hours, game.id),
            )
        parts[EventLog].forget_old_keys()
        parts[Database].close()
        return game.act(1, "call", key)

    assert after(24).ok() == first
    assert after(48).problem == (409, "not_your_turn")


def test_a_claims_key_must_be_too_long_to_guess(api):
    game = api.create([{}, {"open": True}])
    claim = {"join_code": game.created["join_codes"][1]}

    refused = game.post("/seats", claim, None, "k" * 15)
    seated = game.post("/seats", claim, None, "k" * 16).ok()

    assert (refused.problem, refused.json["field"]) == ((422, "invalid"), "Idempotency-Key")
    assert game.post("/seats", claim, None, "k" * 16).ok() == seated
