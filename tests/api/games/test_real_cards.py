"""A game with real cards, over HTTP."""

import pytest

from sabacc import PlayerKey
from sabacc.commands.host import EndGame
from sabacc.commands.seats import RemovePlayer
from sabacc.real_cards.commands import WithdrawReport
from sabacc.real_cards.counts import ReportStacks
from tests.support.clients.commands import command
from tests.support.crowds.club import club
from tests.support.servers.server import environment
from tests.support.tables.reports import STAKES

SEATS = [
    {"seat": 0, "stake": 30, "cards": ["+3", "-3"]},
    {"seat": 1, "stake": 30, "spent": 2, "cards": [4, -5]},
    {"seat": 2, "folded": True},
]
FIRST = {"type": "report_hand", "hand": 1, "seats": SEATS}


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def game(host):
    seats = [{"name": name, "account": name.lower()} for name in ("North", "East", "South")]
    return host.create(seats, ruleset="corellian-spike", options=STAKES, cards="real")


def leaders(host):
    rows = host.get("/v1/accounts", host.key).ok()["accounts"]
    return [(row["account"], row["net"], row["hands"]) for row in rows]


def test_a_reported_hand_has_a_history_a_replay_a_dispute_and_an_audit(game):
    done = game.act(1, FIRST | {"played_at": "2026-05-01T20:00:00Z"}).ok()
    assert game.act(2, FIRST).status == 409
    assert game.act("spectator", FIRST | {"hand": 2}).status == 403

    hand = game.get("/hands/1", "spectator").ok()
    assert hand["report"] == {"hand": 1, "seat": 1, "played_at": "2026-05-01T20:00:00.000Z"}
    assert "East reports it" in hand["history"][0]["text"]
    for event in done["events"]:
        assert game.get(f"?at={event['seq']}&include=text", 2).ok()["seq"] == event["seq"]
    assert game.get("/hands/1/review", 0).problem == (409, "conflict")
    assert game.post("/hands/1/what-if", {"at": 3}).problem == (409, "conflict")
    game.post("/disputes", {"hand": 1, "reason": "I had 4 and -4."}, 1).ok()
    ruling = {"outcome": "adjusted", "transfers": [{"from": 0, "to": 1, "chips": 6}]}
    game.post("/disputes/1/ruling", ruling).ok()
    assert [row["net"] for row in game.get("/results").ok()["players"]] == [30, -3, -27]
    audit = game.get("/hands/1/audit", 2).ok()
    assert [name for name, got in audit["checks"].items() if got != "passed"] == ["shuffle"]
    assert (audit["verdict"], audit["real_cards"]) == ("partly_verified", True)


def test_a_withdrawn_report_leaves_the_results_and_the_accounts(host, game):
    game.act(0, FIRST | {"played_at": "2026-05-01"}).ok()
    before = leaders(host), game.get("/results").ok()
    assert before[0] == [("north", 36, 1), ("south", -3, 1), ("east", -33, 1)]
    game.act(0, {"type": "report_stacks", "hand": 2, "stacks": [0, 3000, 0]}).ok()
    assert leaders(host)[0] == ("east", 2000, 2)

    game.act("host", {"type": "withdraw_report", "hand": 2}).ok()
    assert (leaders(host), game.get("/results").ok()) == before
    assert [hand.get("withdrawn") for hand in game.get("/hands").ok()["hands"]] == [None, True]
    [hand] = host.get("/v1/accounts/east/hands", host.key).ok()["hands"]
    assert (hand["hand"], hand["ended_at"]) == (1, "2026-05-01T00:00:00.000Z")


def test_a_seat_with_a_key_signs_its_reports_and_the_audit_shows_that(game):
    key = PlayerKey()
    game.act(1, {"type": "set_key", "public_key": key.public_key}).ok()
    signed = key.sign(game.view(1), FIRST | {"played_at": "2026-05-01"})
    assert game.act(1, FIRST).problem == (403, "unsigned")
    assert game.act(1, signed | {"played_at": "2026-05-02"}).problem == (403, "unsigned")
    assert game.post("/actions?dry_run=true", signed, 1).ok()["game"]["hand"] == 1

    assert game.act(1, signed).ok()["events"][-1]["type"] == "action_signed"
    counted = {"type": "report_stacks", "hand": 2, "stacks": [1000, 1500, 500]}
    game.act(1, key.sign(game.view(1), counted)).ok()
    game.act("host", {"type": "withdraw_report", "hand": 2}).ok()

    path = f"/v1/audits?player_key={key.public_key}"
    report = game.client.post(path, game.get("/export", 1).raw, game.tokens[1]).ok()
    assert (report["findings"], report["checks"]["signatures"]) == ([], "passed")
    assert [seat["signed"] for seat in report["seats"] if seat["public_key"]] == [2]


def test_a_dry_run_is_answered_and_not_stored(game):
    before = game.view(0)
    tried = game.post("/actions?dry_run=true", FIRST, 0, key="once").ok()
    assert (game.view(0), tried["events"], tried["receipt"]["seq"]) == (before, [], before["seq"])
    assert game.post("/actions?dry_run=true", FIRST | {"hand": 5}, 0).status == 409

    done = game.post("/actions?dry_run=false&include=text", FIRST, 0, key="once").ok()
    assert done["game"] | {"head": None} == tried["game"]
    assert done["history"][-1] == tried["history"][-1]


@pytest.mark.parametrize("value", ["true", "perhaps", ""])
def test_a_play_cannot_be_tried(api, value):
    game = api.create()
    refused = game.post(f"/actions?dry_run={value}", {"type": "deal"}, 0)

    assert (refused.status, refused.json["field"], game.view()["hand"]) == (422, "dry_run", 0)


def test_the_operators_audit_and_a_rebuild_agree_with_withdrawn_reports(new_database):
    with club(url := new_database()) as node:
        game = node.create(cards="real")
        for action in (
            ReportStacks(1, stacks=(1500, 400), sabacc_pot=100),
            ReportStacks(2, "2026-05-01", stacks=(700, 1250), sabacc_pot=50),
            WithdrawReport(2),
            RemovePlayer(seat=0),
            RemovePlayer(seat=1),
            EndGame(),
        ):
            node.send(game, action)
    env = environment(url)
    summary = "1 game: 0 verified, 1 verified but for a scripted shuffle or real cards, 0 failed.\n"

    assert command("audit", "--all", env=env).stdout == summary
    assert command("rebuild", env=env).exit_code == 0
    assert command("audit", "--all", env=env).stdout == summary
