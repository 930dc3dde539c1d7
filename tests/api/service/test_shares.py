import re

import pytest

from sabacc_api.service import Service
from sabacc_api.settings import Settings
from tests.support.contract import specification
from tests.support.known_hand import NORTH, SCRIPT, SOUTH, dealt, folded, open_secrets
from tests.support.server import SECRET

FORBIDDEN, ENDED = (403, "forbidden"), (401, "unauthorized")


def share(game, who, hand=1):
    return game.post(f"/hands/{hand}/shares", None, who).ok()["token"]


def play_a_hand(game):
    game.act(game.act("host", "deal").ok()["game"]["turn"], "fold").ok()


@pytest.mark.parametrize(
    ("who", "cards"), [(1, [[None] * 2, SOUTH]), ("spectator", [[None] * 2] * 2)]
)
def test_a_share_reads_the_hand_as_its_sharer_does(api, who, cards):
    game = folded(api, reveal="referee")
    token, hand = share(game, who), game.get("/hands/1", who).ok()
    play_a_hand(game)
    at = next(event["seq"] for event in hand["events"] if event["type"] == "turn_started")

    assert game.get("/hands/1", token).ok() == hand
    assert [seat["cards"] for seat in game.get(f"?at={at}", token).ok()["seats"]] == cards
    assert game.view(token) == game.get(f"?at={hand['last_seq']}", who).ok()
    assert [one["hand"] for one in game.get("/hands", token).ok()["hands"]] == [1]
    assert game.get(f"?at={at}&as=0", token).problem == FORBIDDEN
    assert api.get("/v1/whoami", token).ok() == {"role": "spectator", "game": game.id, "hand": 1}


def test_a_share_opens_no_secret_of_another_hand_and_reads_no_other_step(api):
    game = folded(api, reveal="after_hand", script=[SCRIPT, {}, {"cards": ["idiot"]}])
    play_a_hand(game)
    play_a_hand(game)
    game.act("host", "end_game").ok()
    token, hand = share(game, "host"), game.get("/hands/1").ok()

    shared = game.get("/hands/1?as=all", token).ok()

    assert {secret["hand"] for secret in open_secrets(hand["events"])} == {1, 2, 3}
    assert {secret["hand"] for secret in open_secrets(shared["events"])} == {1}
    seats = game.get(f"?at={hand['first_seq'] + 9}&as=all", token).ok()["seats"]
    assert [seat["cards"] for seat in seats] == [NORTH, SOUTH]
    beyond = [f"?at={hand['first_seq'] - 1}", f"?at={hand['last_seq'] + 1}", "/hands/2", "/hands/9"]
    assert {game.get(path, token).problem for path in beyond} == {FORBIDDEN}
    assert folded(api).get("/hands/1", token).problem == (404, "not_found")


def test_a_kessel_seat_does_not_share_its_own_tokens(api):
    game = api.create(ruleset="kessel", options={"token_choice": "random"})
    at = game.act("host", "deal").ok()["game"]["seq"]
    held = game.view(1)["seats"][1]["details"]["tokens"]
    game.act("host", "void_hand").ok()
    token = share(game, 1)

    text = game.get(f"?at={at}", token).text + game.get("/hands/1", token).text

    assert all(f'"{name}"' in game.get(f"?at={at}", 1).text for name in held)
    assert not any(f'"{name}"' in text for name in held)


@pytest.mark.parametrize("who", ["host", 0])
def test_no_other_route_takes_a_share(api, who):
    game = folded(api, reveal="after_hand")
    token, events, allowed = share(game, who), game.events(), set()

    for template, operations in specification()["paths"].items():
        path = re.sub(r"{\w+}", "1", template.replace("{id}", game.id))
        for method, operation in operations.items():
            if "security" in operation:
                reply = api.request(method.upper(), path, token, {} if method == "post" else None)
                if reply.status == 200:
                    allowed.add(operation["operationId"])
                else:
                    assert reply.problem == FORBIDDEN, path

    assert allowed == {"get_game", "list_hands", "get_hand", "identify_token"}
    assert game.events() == events


def test_only_a_finished_hand_is_shared_and_a_share_cannot_be_altered(api):
    game = dealt(api)

    assert game.post("/hands/1/shares", None, 0).problem == (409, "conflict")
    assert game.post("/hands/2/shares", None, 0).problem == (404, "not_found")
    game.act(1, "fold").ok()
    play_a_hand(game)
    token = share(game, 0)
    for altered in (token.replace(".1.p1.", ".2.p1."), token.replace(".p1.", ".p2.")):
        assert game.get("/hands", altered).problem == ENDED


@pytest.mark.parametrize(("who", "which"), [(0, {"seat": 0}), ("spectator", {"spectator": True})])
def test_a_share_ends_with_the_token_that_made_it(api, who, which):
    game = folded(api)
    token, other = share(game, who), share(game, 1)

    new = game.post("/tokens", which).ok()["token"]

    assert game.get("/hands/1", token).problem == api.get("/v1/whoami", token).problem == ENDED
    assert game.get("/hands/1", other).ok()
    assert game.get("/hands/1", share(game, new)).ok()


def test_a_cut_leaves_only_the_shares_of_the_players_stay(api):
    game = api.create(3)
    game.act("host", "deal").ok()
    game.act("host", "void_hand").ok()
    game.act(2, "leave").ok()
    play_a_hand(game)
    own, later = share(game, 2, 1), share(game, 2, 2)

    game.post("/tokens", {"player": "p3"}).ok()

    assert game.get("/hands/1", own).ok()
    assert game.get("/hands/2", later).problem == ENDED


@pytest.mark.parametrize("revoke", [False, True])
def test_shares_end_when_the_app_key_is_rotated_or_revoked(server, new_host, revoke):
    api = new_host()
    game = folded(api)
    tokens = [share(game, "host"), share(game, 0)]
    service = Service(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    host = service.tokens.read(api.key).scope

    service.app_keys.revoke(host) if revoke else service.app_keys.rotate(host, join_codes=False)
    service.database.close()

    assert {game.get("/hands/1", token).problem for token in tokens} == {ENDED}
    if revoke:
        assert game.post("/hands/1/shares", None, 0).problem == (409, "conflict")
    else:
        assert game.get("/hands/1", share(game, 0)).ok()
