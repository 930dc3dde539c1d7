import random
from hashlib import sha256

import pytest
import rfc8785
from nacl.signing import VerifyKey

from tests.support.tables.known_hand import dealt, drawing, folded, to_the_showdown


@pytest.mark.parametrize("who", [0, "host", "spectator"])
def test_every_viewer_can_check_the_chain_and_the_receipts_with_no_code_of_ours(api, who):
    game, receipts = api.create([{"name": "Zoë 🃏"}, {}]), []
    game.play_hands(2, random.Random(3), lambda _, reply: receipts.append(reply["receipt"]))
    keys = {key["id"]: key["public_key"] for key in api.get("/v1/keys").ok()["keys"]}

    hashes = ["0" * 64]
    for seq, event in enumerate(game.events(who), 1):
        for secret in event["secrets"]:
            assert ("salt" in secret) == ("value" in secret)
            if "salt" in secret:
                opened = bytes.fromhex(secret.pop("salt")) + rfc8785.dumps(secret.pop("value"))
                assert sha256(opened).hexdigest() == secret["commit"]
        event.pop("signature", None)
        assert (event["seq"], event["prev"]) == (seq, hashes[-1])
        hashes.append(event.pop("hash"))
        assert sha256(rfc8785.dumps(event)).hexdigest() == hashes[-1]

    for receipt in (game.created["receipt"], *receipts):
        signature = receipt["signature"]
        VerifyKey(bytes.fromhex(keys[signature["key"]])).verify(
            f"sabacc-record/1 {receipt['hash']}".encode(), bytes.fromhex(signature["value"])
        )
        assert receipt["hash"] == hashes[receipt["seq"]]


def test_an_append_opens_with_its_command_and_closes_with_a_signature(api):
    game = drawing(api)

    first, *between, last = game.act(1, {"type": "trade", "card": "star"}).ok()["events"]

    assert (first["by"], first["command"]) == (1, {"type": "trade", "secret": True})
    assert first["secrets"][-1]["value"] == {"card": "star"}
    assert not any("command" in event for event in (*between, last))
    assert ["signature" in event for event in (first, *between, last)] == [
        *[False] * (1 + len(between)),
        True,
    ]


def test_a_reader_who_returns_after_event_7_gets_8_onward_a_page_at_a_time(api):
    game = folded(api)
    events = game.events()

    page = game.get("/events?after=7&limit=3").ok()
    rest = game.get(f"/events?after={page['next']}&limit={len(events) - 10}").ok()

    assert page == {"events": events[7:10], "next": 10}
    assert rest == {"events": events[10:], "next": None}
    assert game.get("/events?after=9007199254740991").ok() == {"events": [], "next": None}


def test_the_first_step_is_the_table_as_it_was_created(api):
    view = folded(api).get("?at=1", 0).ok()

    assert (view["seq"], view["hand"], view["last_hand"]) == (1, 0, None)
    assert [seat["stack"] for seat in view["seats"]] == [1000, 1000]


def test_part_way_through_a_command_nobody_can_play(api):
    game = dealt(api)

    views = [game.get(f"?at={seq}", 1).ok() for seq in range(1, game.view()["seq"] + 1)]

    assert [view["seq"] for view in views if view["legal_actions"]] == [len(views)]
    for view in views:
        stacks = sum(seat["stack"] for seat in view["seats"])
        assert stacks + view["hand_pot"] + view["sabacc_pot"] == 2000


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("at=0", "at"),
        ("at=99", "at"),
        ("at=1.5", "at"),
        ("at=", "at"),
        ("as=2", "as"),
        ("as=x", "as"),
    ],
)
def test_a_step_or_seat_that_never_was_is_refused(api, query, field):
    reply = folded(api).get(f"?{query}")

    assert (*reply.problem, reply.json["field"]) == (422, "invalid", field)


def test_hands_are_listed_oldest_first_the_live_one_included(api):
    game = api.create()
    assert game.get("/hands").ok() == {"hands": [], "next": None}
    for dealer in (0, 1):
        game.act(dealer, "deal").ok()
        result = game.act(1 - dealer, "fold").ok()["game"]["last_hand"]
    game.act("host", "deal").ok()

    page = game.get("/hands?limit=2", 0).ok()
    rest = game.get(f"/hands?after={page['next']}", 0).ok()

    assert [(h["hand"], h["finished"], h["dealer"]) for h in page["hands"] + rest["hands"]] == [
        (1, True, 0),
        (2, True, 1),
        (3, False, 0),
    ]
    assert (page["hands"][1]["result"], rest["hands"][0]["result"]) == (result, None)
    assert rest["next"] is None


def test_a_hands_history_has_its_events_and_a_line_for_each_that_matters(api):
    game = folded(api)
    game.act(1, "deal").ok()

    hand = game.get("/hands/1", 0).ok()

    assert hand["events"] == game.events(0)[hand["first_seq"] - 1 : hand["last_seq"]]
    assert hand["events"][0]["type"] == "hand_started"
    assert {event["hand"] for event in hand["events"]} == {1}
    [fold] = [event["seq"] for event in hand["events"] if event["type"] == "seat_folded"]
    assert {"seq": fold, "text": "South folds."} in hand["history"]


@pytest.mark.parametrize("accept", ["text/plain", "text/plain; charset=utf-8", "text/plain, */*"])
def test_a_hand_reads_as_prose(api, accept):
    game = dealt(api)
    result = to_the_showdown(game)["last_hand"]

    reply = game.get("/hands/1", "spectator", {"Accept": accept})

    heading, *lines = reply.text.splitlines()
    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert heading == "Standard Sabacc, hand 1 (scripted)"
    assert lines == [line["text"] for line in game.get("/hands/1", "spectator").ok()["history"]]
    assert lines[-1].startswith(result["explanation"])


@pytest.mark.parametrize("accept", ["*/*", "application/json, text/plain, */*", "text/html", ";"])
def test_otherwise_a_hand_is_json(api, accept):
    assert dealt(api).get("/hands/1", 0, {"Accept": accept}).ok()["hand"] == 1


@pytest.mark.parametrize("hand", ["0", "2", "-1", "one", "9" * 30])
def test_a_hand_that_was_not_dealt_is_not_found(api, hand):
    assert dealt(api).get(f"/hands/{hand}").problem == (404, "not_found")
