import re

import pytest

from sabacc.model.types import replace
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.db.database import Database
from sabacc_api.log.keyring import Keyring
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.support.clients.contract import specification
from tests.support.servers.server import SECRET
from tests.support.tables.known_hand import NORTH, SCRIPT, SOUTH, dealt, folded, open_secrets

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
                elif template.startswith("/v1/tournaments/{id}"):  # a game's id names none
                    assert reply.problem == (404, "not_found"), path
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


def test_a_share_holds_no_earlier_result_and_no_disputes_words(api):
    game = dealt(api)
    while (view := game.view())["turn"] is not None and not view["last_hand"]:
        legal = {action["type"]: action for action in game.view(view["turn"])["legal_actions"]}
        quiet = next(
            legal[kind] for kind in ("call_hand", "check", "call", "stand") if kind in legal
        )
        game.act(view["turn"], quiet).ok()
    shown = [f'"{card}"' for hand in view["last_hand"]["shown"] for card in hand["cards"]]
    dealt_at = game.act("host", "deal").ok()["game"]["seq"]
    game.post("/disputes", {"hand": 1, "reason": "Private grudge"}, 0).ok()
    game.act("host", "void_hand").ok()
    game.act("host", "deal").ok()
    game.post("/disputes/1/ruling", {"outcome": "dismissed", "note": "Private answer"}).ok()
    game.act("host", "void_hand").ok()

    def read(token, hand):
        paths = ["", "?include=text", "/hands", f"/hands/{hand}"]
        paths += [f"?at={dealt_at}", f"?at={dealt_at}&include=text"] * (hand == 2)
        replies = [game.get(path, token) for path in paths]
        assert {reply.status for reply in replies} == {200}
        return "".join(reply.text for reply in replies)

    whole = read("spectator", 2) + read("spectator", 3)
    shared = read(share(game, "spectator", 2), 2) + read(share(game, "spectator", 3), 3)

    assert shown
    for text in (*shown, "Private grudge", "Private answer"):
        assert (text in whole, text in shared) == (True, False), text


def test_a_share_of_a_reported_hand_holds_no_earlier_report(api):
    game = api.create(cards="real")
    for hand, (first, second) in enumerate([(1234, 766), (1100, 900), (1000, 1000)], 1):
        game.act("host", {"type": "report_stacks", "hand": hand, "stacks": [first, second]}).ok()
    for hand in (3, 2):
        game.act("host", {"type": "withdraw_report", "hand": hand}).ok()
    token = share(game, "spectator", 3)

    whole, shared = (game.get("/hands/3", who) for who in ("spectator", token))

    assert (shared.status, game.get("", token).status) == (200, 200)
    assert ('"last_result"' in whole.text, '"last_result"' in shared.text) == (True, False)


@pytest.mark.parametrize(
    ("reveal", "action"), [("after_game", "end_game"), ("referee", {"type": "disclose", "hand": 1})]
)
def test_a_share_shows_nothing_that_is_revealed_after_it_was_made(api, reveal, action):
    game = folded(api, reveal=reveal)
    early, paths = share(game, 1), ["", "/hands", "/hands/1"]
    before = [game.get(path, early).ok() for path in paths]

    game.act("host", action).ok()

    assert [game.get(path, early).ok() for path in paths] == before
    assert game.get("/hands/1?as=all", early).problem == FORBIDDEN
    assert game.get("/hands/1?as=all", share(game, 1)).ok()["revealed"]


def test_a_share_outlasts_its_sharers_stay(api):
    game = api.create(3)
    game.act("host", "deal").ok()
    game.act("host", "void_hand").ok()
    seated = share(game, 2)
    game.act(2, "leave").ok()
    play_a_hand(game)

    assert game.get("/hands/1", seated).ok() == game.get("/hands/1", share(game, 2)).ok()


def test_a_share_of_another_history_has_ended(api):
    game, tokens = folded(api), Tokens(Keyring(SECRET))
    made = tokens.read(share(game, 0))

    for change in ({"head": "0" * 12}, {"seq": made.shared.seq + 5, "head": "0" * 12}):
        restored = tokens.issue(replace(made, shared=replace(made.shared, **change)))
        assert game.get("/hands/1", restored).problem == ENDED


@pytest.mark.parametrize("revoke", [False, True])
def test_shares_end_when_the_app_key_is_rotated_or_revoked(server, new_host, revoke):
    api = new_host()
    game = folded(api)
    tokens = [share(game, "host"), share(game, 0)]
    parts = wire(Settings(server.env["SABACC_DATABASE_URL"], SECRET))
    host = parts[Tokens].read(api.key).scope

    parts[AppKeys].revoke(host) if revoke else parts[AppKeys].rotate(host, join_codes=False)
    parts[Database].close()

    assert {game.get("/hands/1", token).problem for token in tokens} == {ENDED}
    if revoke:
        assert game.post("/hands/1/shares", None, 0).problem == (409, "conflict")
    else:
        assert game.get("/hands/1", share(game, 0)).ok()
