"""Disputes about one play."""

import pytest

from tests.support.servers.database_edits import edit_events
from tests.support.tables.known_hand import dealt, drawing, folded


def dispute(game, seq, who=1, hand=1):
    return game.post("/disputes", {"hand": hand, "seq": seq, "reason": "Not mine."}, who)


def test_a_dispute_about_a_play_carries_its_evidence(api):
    game = dealt(api, turn_seconds=60, script=[])
    before = game.view(1)
    fold = game.act(1, "fold").ok()["events"][0]

    opened = dispute(game, fold["seq"]).ok()

    evidence = dict(opened["evidence"])
    assert 0 < evidence.pop("ms_to_spare") <= 60_000
    assert evidence == {
        "seq": fold["seq"],
        "last_seq": fold["seq"],
        "seat": 1,
        "player": "p2",
        "display_name": "South",
        "sent_by": "seat",
        "reclaimed": False,
        "played": {"type": "fold"},
        "signed": False,
        "at": fold["at"],
        "deadline": before["deadline"],
        "legal_actions": before["legal_actions"],
        "complete": True,
        "history": [{"seq": fold["seq"], "text": "South folds."}],
    }
    [listed] = game.get("/disputes").ok()["disputes"]
    assert (listed["seq"], listed["evidence"]) == (fold["seq"], opened["evidence"])
    assert game.get("/hands/1/audit").ok()["verdict"] == "verified"
    game.act("host", "end_game").ok()
    assert api.post("/v1/audits", game.get("/export").raw, api.key).ok()["verdict"] == "verified"


def test_a_dispute_without_a_seq_is_recorded_as_before(api):
    opened = dispute(folded(api), None).ok()

    [event] = opened["events"]
    assert event["data"] == {"dispute": 1, "hand": 1, "party": "p2", "reason": "Not mine."}
    assert event["command"] == {"type": "open_dispute", "hand": 1, "reason": "Not mine."}
    assert (opened["seq"], opened["evidence"]) == (None, None)


def test_each_reader_gets_the_evidence_that_it_may_see(api):
    game = drawing(api, reveal="referee")
    seq = game.act(1, {"type": "trade", "card": "star"}).ok()["events"][-2]["seq"]
    game.act("host", "void_hand").ok()
    dispute(game, seq, who=0).ok()

    own, host, rival, public = (game.get("/disputes/1", who) for who in (1, "host", 0, "spectator"))

    assert own.ok()["evidence"] == host.ok()["evidence"]
    assert own.json["evidence"]["played"] == {"type": "trade", "card": "star"}
    evidence = rival.ok()["evidence"]
    assert (evidence["played"], evidence["complete"]) == ({"type": "trade"}, False)
    assert evidence == public.ok()["evidence"]
    assert not any(card in rival.text for card in ('"star"', "Star", "coins:7", "sabres:4"))


def test_a_referee_shows_what_would_have_followed_without_the_time_out(api):
    game = dealt(api, turn_seconds=1)
    events = game.get(f"/events?after={game.view()['seq']}&wait=20").ok()["events"]
    game.act("host", "pause").ok()
    fold = next(event for event in events if event["type"] == "seat_folded")

    evidence = dispute(game, fold["seq"]).ok()["evidence"]
    asked = {"at": evidence["seq"] - 1, "plays": [{"type": "call"}], "finish": "hard"}
    history = game.post("/hands/1/what-if", asked).ok()["history"]

    assert (evidence["sent_by"], evidence["played"], evidence["signed"]) == ("clock", None, False)
    assert evidence["ms_to_spare"] <= 0
    assert history[0]["text"].startswith("South calls")
    [decision] = game.get("/hands/1/review", 1).ok()["decisions"]
    assert (decision["timed_out"], decision["played"]) == (True, None)


def test_the_turn_of_a_player_who_was_removed_can_be_disputed_and_played(api):
    game = dealt(api)
    events = game.act("host", {"type": "remove_player", "seat": 1}).ok()["events"]
    seq = next(event["seq"] for event in events if event["type"] == "turn_timed_out")

    assert dispute(game, seq).ok()["evidence"]["sent_by"] == "away"
    asked = game.post("/hands/1/what-if", {"at": seq - 1, "plays": [{"type": "call"}]}).ok()
    assert asked["game"]["turn"] == 0


def test_a_seq_that_is_no_play_of_the_hand_is_refused_and_changes_nothing(api):
    game = folded(api)
    game.act(1, "deal").ok()
    live = dispute(game, game.view()["seq"], hand=2)
    game.act(0, "fold").ok()
    events = game.events()
    fold = next(event["seq"] for event in events if event["type"] == "seat_folded")

    for seq in {*range(len(events) + 2)} - {fold}:
        refused = dispute(game, seq)
        assert (refused.problem, refused.json["field"]) == ((422, "invalid"), "seq")

    assert f"The nearest is at event {fold}." in refused.json["detail"]
    assert live.problem == (409, "conflict")
    assert game.events() == events


@pytest.mark.parametrize(
    "harm",
    [
        """UPDATE events SET body = replace(body, '"value":"', '"value":"AAAA')""",
        """UPDATE events SET body = replace(body, '"hash":"', '"hash":"zz')""",
        "DELETE FROM events",
    ],
)
def test_a_dispute_about_a_damaged_hand_has_its_audit_and_no_evidence(api, server, harm):
    game = dealt(api)
    dispute(game, game.act(1, "fold").ok()["events"][0]["seq"]).ok()
    seq = next(event["seq"] for event in game.events() if event["type"] == "cards_dealt")
    game.act("host", "deal").ok()
    statement = f"{harm} WHERE game = '{game.id}' AND seq = {seq}"

    with edit_events(server.env["SABACC_DATABASE_URL"], game.id, statement):
        hosts, spectators = (game.get("/disputes/1", who).ok() for who in ("host", "spectator"))

    assert hosts["audit"]["verdict"] == "failed"
    assert hosts["evidence"] is spectators["evidence"] is None
