"""Disputes, rulings, disclosure, pauses and voids, over HTTP."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

NO_ANTES = {"sabacc_ante": 0}


def fold_hand(game):
    view = game.view()
    if view["phase"] == "between_hands":
        view = game.act("host", "deal").ok()["game"]
    while view["phase"] == "betting":
        legal = {action["type"] for action in game.view(view["turn"])["legal_actions"]}
        view = game.act(view["turn"], "fold" if "fold" in legal else "check").ok()["game"]
    return view


@pytest.fixture
def game(api):
    """After one hand, the stacks are 1,000, 995 and 1,005."""
    game = api.create(3, options=NO_ANTES)
    fold_hand(game)
    return game


def stacks(game):
    return [seat["stack"] for seat in game.view()["seats"]]


def dispute(game, who=1, hand=1, reason="I was cheated.", key=None):
    return game.post("/disputes", {"hand": hand, "reason": reason}, who, key)


def rule(game, *transfers, number=1, who="host"):
    moves = [dict(zip(("from", "to", "chips"), transfer, strict=True)) for transfer in transfers]
    ruling = {"outcome": "adjusted" if moves else "dismissed", "note": "So.", "transfers": moves}
    return game.post(f"/disputes/{number}/ruling", ruling, who)


def settled(ruled):
    return [(t["pending"], t["paid"], t["owed"]) for t in ruled["ruling"]["transfers"]]


def verdict(game):
    return game.client.post("/v1/audits", game.get("/export").raw, game.client.key).ok()["verdict"]


def test_a_seat_opens_a_dispute_which_is_an_event_and_carries_the_audit(game):
    reason = "<script>'; DROP TABLE events; --\n北 🂡"
    reply = dispute(game, reason=reason)

    opened = reply.ok()
    assert reply.status == 201
    assert (opened["id"], opened["status"], opened["seat"]) == (1, "open", 1)
    assert opened["audit"] == game.get("/hands/1/audit", 1).ok()
    assert game.events()[-1]["data"]["reason"] == opened["reason"] == reason
    assert opened["receipt"]["hash"] == game.events()[-1]["hash"]


def test_each_reader_of_a_dispute_gets_the_audit_of_what_they_may_see(game):
    dispute(game).ok()

    def seen(who):
        return game.get("/disputes/1", who).ok()["audit"]["verdict"]

    assert (seen("host"), seen(1)) == ("verified", "partly_verified")
    game.act("host", {"type": "disclose", "hand": 1}).ok()
    assert (seen(1), seen("spectator")) == ("verified", "verified")


def test_only_a_finished_hand_can_be_disputed_or_disclosed(game):
    game.act("host", "deal").ok()

    for hand, problem in ((2, (409, "conflict")), (3, (422, "invalid")), (0, (422, "invalid"))):
        assert dispute(game, hand=hand).problem == problem
        assert game.act("host", {"type": "disclose", "hand": hand}).problem == problem


@pytest.mark.parametrize("reason", ["", "x" * 2001, "nul\x00", None, 7])
def test_a_bad_reason_is_refused_and_appends_nothing(game, reason):
    seq = game.view()["seq"]

    reply = dispute(game, reason=reason)

    assert (reply.problem, reply.json["field"]) == ((422, "invalid"), "reason")
    assert game.view()["seq"] == seq


def test_a_spectator_cannot_dispute_and_only_the_host_rules_or_discloses(game, new_host):
    dispute(game, "host").ok()

    assert dispute(game, "spectator").problem == (403, "forbidden")
    assert rule(game, who=1).problem == (403, "forbidden")
    assert game.act(1, {"type": "disclose", "hand": 1}).problem == (403, "forbidden")
    stranger = new_host().key
    for reply in (rule(game, who=stranger), game.get("/disputes", stranger)):
        assert reply.problem == (404, "not_found")


def test_the_host_lists_disputes_by_status_and_by_page(game):
    for who in (0, 1, 2):
        dispute(game, who).ok()
    rule(game, number=2).ok()

    def listed(query):
        page = game.get(f"/disputes?{query}").ok()
        return [found["id"] for found in page["disputes"]], page["next"]

    assert listed("") == ([1, 2, 3], None)
    assert listed("status=open") == ([1, 3], None)
    assert listed("status=dismissed") == ([2], None)
    assert listed("status=open&limit=1") == ([1], 1)
    assert listed("status=open&limit=1&after=1") == ([3], None)


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_dispute_that_does_not_exist_is_not_found(game, number):
    dispute(game).ok()

    assert game.get(f"/disputes/{number}").problem == (404, "not_found")
    assert rule(game, number=number).problem == (404, "not_found")


def test_of_two_rulings_at_once_only_one_counts(game):
    dispute(game).ok()

    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: rule(game, (2, 1, 5)), range(2)))

    assert sorted(reply.status for reply in replies) == [200, 409]
    assert stacks(game) == [1000, 1000, 1000]


@pytest.mark.parametrize("transfer", [(1, 1, 5), (1, 3, 5), (1, 0, 0), (1, 0, 2.5), (1, 0, True)])
def test_a_bad_transfer_is_refused_and_the_dispute_stays_open(game, transfer):
    dispute(game).ok()

    reply = rule(game, (0, 1, 1), transfer)

    assert reply.problem == (422, "invalid")
    assert reply.json["field"].startswith("transfers.1")
    assert (game.get("/disputes/1").ok()["status"], stacks(game)) == ("open", [1000, 995, 1005])


def test_between_hands_chips_move_at_once_and_what_cannot_be_paid_is_owed(game):
    dispute(game).ok()

    ruled = rule(game, (2, 1, 5), (0, 1, 1200)).ok()

    assert (ruled["status"], settled(ruled)) == ("adjusted", [(False, 5, 0), (False, 1000, 200)])
    assert stacks(game) == [0, 2000, 1000]
    assert verdict(game) == "verified"


def test_during_a_hand_chips_move_when_it_ends(game):
    dispute(game).ok()
    game.act("host", "deal").ok()
    before = stacks(game)

    assert settled(rule(game, (2, 1, 100)).ok()) == [(True, 0, 0)]
    assert stacks(game) == before
    after_the_hand = fold_hand(game)["last_hand"]["stacks"]

    assert settled(game.get("/disputes/1").ok()) == [(False, 100, 0)]
    assert stacks(game) == [after_the_hand[0], after_the_hand[1] + 100, after_the_hand[2] - 100]
    assert game.get("/hands/2/audit").ok()["verdict"] == verdict(game) == "verified"


def test_a_player_who_has_left_can_dispute_and_owes_in_place_of_their_successor(game):
    game.act(2, "leave").ok()
    game.post("/seats", {"bot": "easy"}).ok()

    opened = dispute(game, 2).ok()
    ruled = rule(game, (2, 1, 5)).ok()

    assert (opened["party"], opened["seat"], settled(ruled)) == ("p3", None, [(False, 0, 5)])
    assert stacks(game) == [1000, 995, 1000]
    assert verdict(game) == "verified"


def test_after_the_end_a_hand_can_still_be_disputed_and_a_ruling_is_owed(game):
    game.act("host", "end_game").ok()

    assert dispute(game).ok()["audit"]["verdict"] == "verified"
    assert settled(rule(game, (2, 1, 5)).ok()) == [(False, 0, 5)]
    assert stacks(game) == [1000, 995, 1005]
    assert verdict(game) == "verified"


def test_a_repeated_dispute_gets_its_first_answer_even_after_the_ruling(game):
    first = dispute(game, key="once").ok()
    rule(game).ok()
    game.act("host", {"type": "disclose", "hand": 1}).ok()

    assert dispute(game, key="once").ok() == first


def test_a_paused_hand_can_be_voided_and_the_game_still_verifies(game):
    game.act("host", "deal").ok()
    turn = game.view()["turn"]
    game.act(turn, {"type": "raise", "to": 300}).ok()
    game.act("host", "pause").ok()
    assert game.act((turn + 1) % 3, "call").problem == (409, "conflict")

    game.act("host", "void_hand").ok()

    assert stacks(game) == [1000, 995, 1005]
    assert game.act("host", "void_hand").problem == (422, "illegal_action")
    game.act("host", "resume").ok()
    game.play_hands(1, random.Random(0))
    report = dispute(game, "host", hand=2).ok()["audit"]
    assert (report["verdict"], report["voided_hands"]) == ("verified", [2])
    assert {seat["net"] for seat in report["hands"][0]["seats"]} == {0}
    assert verdict(game) == "verified"
