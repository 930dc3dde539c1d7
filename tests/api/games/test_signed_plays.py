"""Signed plays, through a real server."""

import json
import random

import pytest
from click.testing import CliRunner

from sabacc import PlayerKey
from sabacc_api.cli import main

STIR = {"type": "entropy", "value": "stir"}


def join(game, code, key=None):
    body = {"join_code": code, "name": "South", "public_key": key and key.public_key}
    reply = game.post("/seats", body, None)
    if reply.status == 201:
        game.tokens[1] = reply.json["seat_token"]
    return reply


def keyed_game(api, **settings):
    """North sets a key, and South joins with one."""
    game, keys = api.create([{"name": "North"}, {"open": True}], **settings), []
    keys += PlayerKey(), PlayerKey()
    game.act(0, {"type": "set_key", "public_key": keys[0].public_key}).ok()
    join(game, game.created["join_codes"][1], keys[1]).ok()
    return game, keys


def act(game, keys, seat, action):
    return game.act(seat, keys[seat].sign(game.view(seat), action))


def test_a_view_has_the_hash_of_its_event_now_and_at_any_step(api):
    game = api.create()
    reply = game.act("host", "deal").ok()
    hashes = [event["hash"] for event in game.events()]

    assert game.created["game"]["head"] == game.created["receipt"]["hash"]
    assert reply["game"]["head"] == game.view(0)["head"] == hashes[-1]
    assert game.get("?at=4").ok()["head"] == hashes[3]


@pytest.mark.parametrize("ruleset", ["standard", "kessel"])
def test_a_signed_game_is_played_told_and_audited(api, ruleset):
    (game, keys), rng = keyed_game(api, ruleset=ruleset), random.Random(0)
    view, sent = game.view(), [0, 0]
    while not view["last_hand"]:
        seat = view["turn"]
        reply = act(game, keys, seat, rng.choice(game.view(seat)["legal_actions"])).ok()
        view, sent[seat] = reply["game"], sent[seat] + 1
        assert reply["events"][-1]["type"] == "action_signed"
    game.act("host", "end_game")

    def uploaded(key):
        path = f"/v1/audits?player_key={key.public_key}"
        return api.post(path, game.get("/export", 1).raw, game.tokens[1]).ok()

    report = uploaded(keys[1])
    assert (report["verdict"], uploaded(PlayerKey())["verdict"]) == ("verified", "failed")
    assert [(s["public_key"], s["set_on"], s["signed"]) for s in report["seats"]] == [
        (keys[0].public_key, "given", sent[0]),
        (keys[1].public_key, "claimed", sent[1]),
    ]
    assert [seat["public_key"] for seat in view["seats"]] == [key.public_key for key in keys]
    assert game.get("/hands/1/audit", 0).ok()["verdict"] == "verified"
    assert "South signed that action." in json.dumps(game.get("/hands/1").ok()["history"])


def test_a_bad_key_or_proof_is_refused_and_changes_nothing(api):
    game, keys = keyed_game(api)
    view = game.view(0)
    good = keys[0].sign(view, STIR)

    def with_proof(**parts):
        return good | {"proof": good["proof"] | parts}

    for action in (STIR, good | {"value": "other"}, keys[1].sign(view, STIR)):
        assert game.act(0, action).problem == (403, "unsigned")
    for action, field in (
        (with_proof(salt="00"), "proof.salt"),
        (with_proof(salt="0" * 32 + "\n"), "proof.salt"),
        (with_proof(signature="A" * 128), "proof.signature"),
        (good | {"proof": "yes"}, "proof"),
        ({"type": "set_key", "public_key": "abc"}, "public_key"),
    ):
        reply = game.act(0, action)
        assert (reply.problem, reply.json["field"]) == ((422, "invalid"), field)
    assert game.act(0, good | {"seen_seq": 10**6}).problem == (409, "stale")
    assert game.view(0) == view


def test_a_join_with_a_bad_key_leaves_the_code_unused(api):
    game = api.create([{"name": "North"}, {"open": True}])
    code = game.created["join_codes"][1]

    reply = game.post("/seats", {"join_code": code, "public_key": "00" * 32}, None)

    assert (reply.problem, reply.json["field"]) == ((422, "invalid"), "public_key")
    assert join(game, code).status == 201


def test_a_retry_gets_the_first_answer_but_a_replay_is_refused(api):
    game, keys = keyed_game(api)
    action = keys[0].sign(game.view(0), STIR)

    first = game.act(0, action, key="once").ok()

    assert game.act(0, action, key="once").ok() == first
    assert game.act(0, action).problem == (403, "unsigned")


def test_a_play_signed_before_an_unrelated_event_is_still_good(api):
    game, keys = keyed_game(api)
    deal = keys[0].sign(game.view(0), {"type": "deal"})
    act(game, keys, 1, STIR).ok()

    assert game.act(0, deal).ok()["game"]["hand"] == 1


def test_a_card_may_be_posted_loosely_if_it_is_signed_as_its_code(api):
    game, keys = keyed_game(api, script=[{"cards": ["coins:7", "coins:2", "star", "coins:3"]}])
    for seat, kind in ((0, "deal"), (1, "call"), (0, "check")):
        act(game, keys, seat, {"type": kind}).ok()
    signed = keys[1].sign(game.view(1), {"type": "trade", "card": "coins:7"})

    assert game.act(1, signed | {"card": "The Star"}).problem == (403, "unsigned")
    salt = signed["proof"]["salt"]
    assert salt in game.act(1, signed | {"card": 7}).text
    for who in (0, "host", "spectator"):
        assert all(salt not in game.get(path, who).text for path in ("/events", "/export"))


def test_a_signed_play_may_be_posted_with_its_label_and_its_cards_printed_name(api):
    game, keys = keyed_game(api, script=[{"cards": ["coins:7", "coins:2", "star", "coins:3"]}])
    for seat, kind in ((0, "deal"), (1, "call"), (0, "check")):
        act(game, keys, seat, {"type": kind}).ok()
    view = game.get("?include=text", 1).ok()
    trade = next(
        a for a in view["legal_actions"] if (a["type"], a.get("card")) == ("trade", "star")
    )
    signed = keys[1].sign(view, trade)

    assert "label" not in signed
    assert keys[1].sign(view, trade | {"card": "The Star"}) == signed
    game.act(1, signed | {"label": trade["label"], "card": "The Star"}).ok()
    game.act("host", "void_hand").ok()
    assert game.get("/hands/1/audit").ok()["checks"]["signatures"] == "passed"


def test_whoever_reclaims_a_keyed_seat_cannot_play_it_but_the_host_can_remove_it(api):
    game, keys = keyed_game(api)
    code, thief = game.post("/tokens", {"seat": 1}).ok()["join_code"], PlayerKey()

    assert join(game, code, thief).problem == (409, "conflict")
    join(game, code).ok()
    assert game.act(1, {"type": "set_key", "public_key": thief.public_key}).status == 403
    assert act(game, [None, thief], 1, STIR).problem == (403, "unsigned")
    act(game, keys, 1, STIR).ok()
    seat = game.act("host", {"type": "remove_player", "seat": 1}).ok()["game"]["seats"][1]
    assert (seat["kind"], seat["public_key"]) == ("empty", None)


def test_the_commands_make_a_key_sign_with_it_and_verify_by_it(api, tmp_path):
    def run(*arguments, code=0, **options):
        done = CliRunner().invoke(main, map(str, arguments), catch_exceptions=False, **options)
        assert done.exit_code == code, done.output
        return done.output.strip()

    game, key_file = api.create(), tmp_path / "south.key"
    public_key = run("player-key", key_file)
    assert (run("player-key", key_file), key_file.stat().st_mode & 0o777) == (public_key, 0o600)
    game.act("host", "deal").ok()
    reply = game.act(1, {"type": "set_key", "public_key": public_key}).raw

    assert "Did you mean" in run("sign", key_file, "-", '{"type": "fodl"}', input=reply, code=2)
    assert "JSON object" in run("sign", key_file, "-", "fold", input=reply, code=2)
    assert "No such file" in run("sign", tmp_path / "none", "-", "{}", input=reply, code=2)
    game.act(1, json.loads(run("sign", key_file, "-", '{"type": "fold"}', input=reply))).ok()

    verify = "verify", "-", "--key", api.get("/v1/keys").text, "--player-key"
    export = game.get("/export").raw
    said = run(*verify, public_key, input=export)
    assert f"Player 1 (seat 1, p2) has the key {public_key}." in said
    assert "Actions: 1 signed, 0 unsigned, and 0 played by the server." in said
    assert "time-outs and other turns that the server played are its word alone" in said
    assert "No seat has" in run(*verify, PlayerKey().public_key, input=export, code=1)
    assert "64 hex digits" in run(*verify, "abc", input=export, code=2)
