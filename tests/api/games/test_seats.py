from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.tables.known_hand import SCRIPT, SOUTH, dealt, folded, open_secrets

WITH_AN_OPEN_SEAT = [{"name": "North"}, {"open": True, "stack": 300}]


def join(game, code, **more):
    return game.post("/seats", {"join_code": code, **more}, None)


def seated(game, code, name="Guest"):
    joined = join(game, code, name=name).ok()
    game.tokens[joined["seat"]] = joined["seat_token"]
    return joined


def states(game):
    return [seat["state"] for seat in game.view()["seats"]]


def test_a_join_code_gives_the_seat_and_a_token_that_the_host_never_sees(api):
    game = api.create(WITH_AN_OPEN_SEAT)
    assert game.view()["turn"] is None

    joined = seated(game, f" {game.created['join_codes'][1].lower()} ", "South")

    seat = game.view()["seats"][1]
    assert (joined["seat"], joined["game"]["you"], joined["game"]["turn"]) == (1, 1, 0)
    assert (seat["name"], seat["stack"], seat["kind"]) == ("South", 300, "claimed")
    game.act(0, "deal").ok()
    game.act(1, "call").ok()
    assert joined["seat_token"].rpartition(".")[2] not in game.get("/export").text


def test_an_unclaimed_seat_is_not_dealt_in_and_a_newcomer_waits_for_the_next_hand(api):
    game = dealt(api, seats=[{}, {}, {"open": True}])
    assert states(game) == ["in_hand", "in_hand", "open"]

    seated(game, game.created["join_codes"][2])

    assert states(game) == ["in_hand", "in_hand", "waiting"]
    game.act(1, "fold").ok()
    game.act(1, "deal").ok()
    assert states(game) == ["in_hand"] * 3


def test_of_those_who_race_for_a_join_code_one_gets_the_seat(api):
    game = api.create(WITH_AN_OPEN_SEAT)
    code = game.created["join_codes"][1]

    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda n: join(game, code, name=f"Guest {n}"), range(6)))

    assert sorted(reply.status for reply in replies) == [201] + [409] * 5
    assert all("has been used" in reply.text for reply in replies if reply.status == 409)


def test_a_wrong_join_code_is_refused(api):
    game, other = api.create(WITH_AN_OPEN_SEAT), api.create(WITH_AN_OPEN_SEAT)
    code = game.created["join_codes"][1]
    typo = code[:-1] + ("B" if code[-1] == "A" else "A")

    for wrong in (typo, code[:-5], "2" + code[1:], other.created["join_codes"][1], "", "é", 1, {}):
        reply = join(game, wrong)
        assert reply.problem == (401, "unauthorized")
        assert "not a join code" in reply.json["detail"]
    assert game.view(0)["seats"][1]["state"] == "open"
    assert game.get("", code).problem == (401, "unauthorized")


def test_a_guest_who_slips_is_told_how_and_keeps_the_code(api):
    game = api.create(WITH_AN_OPEN_SEAT)
    code = game.created["join_codes"][1]

    assert join(game, code, name="a\nb").json["field"] == "name"
    assert join(game, code, stack=10**6).json["field"] == "stack"
    assert "`join_code`" in game.post("/seats", {"code": code}, None).json["detail"]
    assert game.post("/seats", b'{"join_code": ', None).problem == (400, "malformed")
    assert join(game, code).ok()["game"]["seats"][1]["name"] == "Seat 1"


def test_a_join_code_ends_with_its_seat_or_its_game(api):
    game = api.create([{}, {"open": True}, {"open": True}])
    _, withdrawn, late = game.created["join_codes"]

    game.act("host", {"type": "remove_player", "seat": 1}).ok()
    assert join(game, withdrawn).problem == (409, "conflict")
    game.act("host", "end_game").ok()
    assert join(game, late).problem == (409, "conflict")


def test_the_host_opens_seats_and_adds_bots_until_the_table_is_full(api):
    game = dealt(api)

    opened = game.post("/seats", {"open": True, "name": "Kept for East", "stack": 50}).ok()
    bots = [game.post("/seats", {"bot": "hard"}).ok() for _ in range(5)]
    full = game.post("/seats", {"open": True})

    assert (opened["seat"], opened["seat_token"]) == (2, None)
    assert [(bot["seat"], bot["seat_token"], bot["join_code"]) for bot in bots] == [
        (seat, None, None) for seat in range(3, 8)
    ]
    assert (full.problem, "full" in full.json["detail"]) == ((409, "conflict"), True)
    assert seated(game, opened["join_code"])["game"]["seats"][2]["stack"] == 50


@pytest.mark.parametrize(
    ("who", "path", "body", "code"),
    [
        (0, "/seats", {"open": True}, "forbidden"),
        ("spectator", "/seats", {"bot": "easy"}, "forbidden"),
        (None, "/seats", {"open": True}, "unauthorized"),
        (0, "/seats", {"name": "East"}, "forbidden"),
        ("host", "/seats", {"open": True, "bot": "easy"}, "invalid"),
        (0, "/tokens", {"seat": 1}, "forbidden"),
        ("host", "/tokens", {}, "invalid"),
        ("host", "/tokens", {"seat": 0, "spectator": True}, "invalid"),
        ("host", "/tokens", {"seat": 3}, "invalid"),
        ("host", "/tokens", {"seat": 2}, "conflict"),
    ],
)
def test_a_bad_change_of_seats_or_tokens_is_refused(api, who, path, body, code):
    game = api.create([{}, {}, {"bot": "easy"}])

    assert game.post(path, body, who).json["code"] == code
    assert game.view() == game.created["game"]


def test_kessel_takes_nobody_new_once_it_starts(api):
    game = api.create(ruleset="kessel", options={"tokens_per_player": 0})
    game.act(0, "deal").ok()

    assert game.post("/seats", {"open": True}).problem == (422, "illegal_action")


def test_chips_added_in_a_hand_arrive_after_it(api):
    game = dealt(api)

    during = game.act("host", {"type": "add_chips", "seat": 1, "chips": 100}).ok()["game"]
    after = game.act(1, "fold").ok()["game"]

    assert (during["seats"][1]["stack"], after["seats"][1]["stack"]) == (990, 1090)


def test_a_player_sits_out_from_the_next_hand_and_comes_back(api):
    game = api.create(3)
    game.act(1, "sit_out").ok()
    game.act(0, "deal").ok()

    game.act(1, "sit_in").ok()

    assert states(game) == ["in_hand", "waiting", "in_hand"]
    game.act(2, "fold").ok()
    game.act(1, "deal").ok()
    assert states(game) == ["in_hand"] * 3


@pytest.mark.parametrize(
    ("who", "action"), [(1, "leave"), ("host", {"type": "remove_player", "seat": 1})]
)
def test_a_player_who_goes_is_played_out_and_may_then_only_read(api, who, action):
    game = dealt(api)

    view = game.act(who, action).ok()["game"]

    assert (view["last_hand"]["winners"], view["seats"][1]["state"]) == ([0], "empty")
    assert game.act(1, "sit_in").problem == (403, "forbidden")
    assert (game.view(1)["you"], "coins:7" in game.get("/hands/1", 1).text) == (None, True)


@pytest.mark.parametrize(("holder", "body"), [(1, {"seat": 1}), ("spectator", {"spectator": True})])
def test_a_replaced_token_opens_nothing_and_the_new_one_all_that_it_did(api, holder, body):
    game = dealt(api)
    export = game.get("/export", holder).raw

    new = game.post("/tokens", body).ok()["token"]

    for reply in (
        *(game.get(path, holder) for path in ("", "?at=1", "/events", "/hands/1", "/export")),
        *(api.get(path, game.tokens[holder]) for path in ("/v1/whoami", "/v1/games")),
        game.act(holder, "call"),
        game.post("/tickets", None, holder),
        api.post("/v1/audits", export, game.tokens[holder]),
    ):
        assert reply.problem == (401, "unauthorized")
    assert game.view(new)["seats"][1]["cards"] == (SOUTH if holder == 1 else [None, None])
    assert game.view(0)["you"] == 0


def test_a_claimed_seats_token_is_replaced_by_a_code_that_opens_no_live_hand(api):
    game = api.create(WITH_AN_OPEN_SEAT, script=[SCRIPT])
    first_code = game.created["join_codes"][1]
    seated(game, first_code)
    game.act(0, "deal").ok()
    game.act(1, {"type": "raise", "to": 20}).ok()

    replaced = game.post("/tokens", {"seat": 1}).ok()

    assert replaced["token"] is None
    assert game.get("", 1).problem == (401, "unauthorized")
    assert join(game, replaced["join_code"]).problem == (409, "conflict")
    game.act(0, "fold").ok()
    assert join(game, first_code).problem == (409, "conflict")
    assert seated(game, replaced["join_code"])["game"]["seats"][1]["player"] == "p2"


def test_whoever_takes_over_a_seat_and_whoever_left_it_see_none_of_each_others_cards(api):
    game = folded(api)
    first_hand = next(e["seq"] for e in game.events() if e["type"] == "seat_folded") - 1
    game.act(1, "leave").ok()
    earlier = game.tokens[1]

    assert seated(game, game.post("/seats", {"open": True}).ok()["join_code"])["seat"] == 1
    game.act("host", "deal").ok()

    for token, own in ((earlier, ("p2", 1)), (game.tokens[1], ("p3", 2))):
        for events in (game.events(token), game.get("/export", token).ok()["events"]):
            assert {(secret["for"], secret["hand"]) for secret in open_secrets(events)} == {own}
    assert game.get(f"?at={first_hand}", earlier).ok()["seats"][1]["cards"] == SOUTH
    assert game.get(f"?at={first_hand}", 1).ok()["seats"][1]["cards"] == [None, None]
    assert game.get(f"?at={first_hand}&as=1", 1).problem == (403, "forbidden")
    assert game.get("/hands/1?as=1", 1).problem == (403, "forbidden")
    assert game.get("/hands/1?as=1", earlier).ok() == game.get("/hands/1", earlier).ok()
    assert game.view(earlier)["seats"][1]["state"] == "empty"
    assert (
        game.get("?as=1", earlier).problem
        == game.act(earlier, "fold").problem
        == (403, "forbidden")
    )
