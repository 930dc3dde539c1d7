from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.tables.known_hand import (
    NEXT_CARD,
    NORTH,
    SOUTH,
    dealt,
    drawing,
    folded,
    to_the_showdown,
)


def test_the_view_is_all_that_a_seat_needs(api):
    view = dealt(api).view(1)

    seq = {"seen_seq": view["seq"]}
    assert view.items() >= {"hand": 1, "phase": "betting", "dealer": 0, "turn": 1}.items()
    assert view.items() >= {"hand_pot": 15, "sabacc_pot": 10, "deadline": None, "you": 1}.items()
    assert view.items() >= {"total": -10, "hand_name": "total", "scripted": True}.items()
    assert [(s["stack"], s["bet"], s["state"], s["cards"], s["field"]) for s in view["seats"]] == [
        (985, 10, "in_hand", [None, None], []),
        (990, 5, "in_hand", SOUTH, []),
    ]
    assert view["betting"] == {"to_call": 5, "min_to": 20, "max_to": 995}
    assert view["legal_actions"] == [
        {"type": "fold", **seq},
        {"type": "call", **seq},
        {"type": "raise", "to": 20, **seq},
        {"type": "protect", "card": "coins:7", **seq},
        {"type": "protect", "card": "star", **seq},
    ]


def test_off_its_turn_a_seat_has_nothing_to_play(api):
    view = dealt(api).view(0)

    assert (view["betting"], view["legal_actions"], view["seats"][0]["cards"]) == (None, [], NORTH)


def test_an_action_answers_with_the_view_its_events_and_a_receipt(api):
    game = drawing(api)
    before = game.view()["seq"]

    reply = game.act(1, {"type": "trade", "card": "star"}).ok()

    last = reply["events"][-1]
    assert reply["game"] == game.view(1)
    assert reply["game"]["seats"][1]["cards"] == ["coins:7", NEXT_CARD]
    assert reply["events"] == game.events(1)[before:]
    assert reply["receipt"] == {name: last[name] for name in ("game", "seq", "hash", "signature")}


def test_the_last_play_brings_the_showdown_and_the_next_dealers_turn(api):
    game = dealt(api)

    view = to_the_showdown(game)

    assert (view["phase"], view["turn"], view["hand_pot"]) == ("between_hands", 1, 0)
    result = view["last_hand"]
    assert (result["winners"], result["rule"], result["net"]) == ([0], "CLS-5", [5, -15])
    assert [play["type"] for play in game.view(1)["legal_actions"]] == ["deal"]


def test_the_host_may_deal_but_not_play(api):
    game = api.create()

    game.act("host", game.view()["legal_actions"][0]).ok()

    assert game.act("host", "fold").problem == (403, "forbidden")
    assert game.act("host", "deal").problem == (422, "illegal_action")


def test_with_too_few_seats_it_is_nobodys_turn_until_chips_come(api):
    game = api.create([{}, {"stack": 5}])
    assert game.view()["turn"] is None
    assert game.act("host", "deal").json["rule"] == "TBL-5"

    view = game.act("host", {"type": "add_chips", "seat": 1, "chips": 1}).ok()["game"]

    assert (view["turn"], view["seats"][1]["stack"]) == (0, 6)


def test_ending_the_game_waits_for_the_hand_and_shares_the_sabacc_pot(api):
    game = dealt(api)

    assert game.act("host", "end_game").ok()["game"]["status"] == "active"
    view = game.act(1, "fold").ok()["game"]

    assert (view["status"], view["phase"], view["turn"]) == ("ended", "ended", None)
    assert [seat["stack"] for seat in view["seats"]] == [1005, 995]
    assert game.act(1, "deal").problem == game.act("host", "end_game").problem == (409, "conflict")


def test_nobody_plays_at_a_paused_table(api):
    game = dealt(api)
    game.act("host", "pause").ok()

    reply = game.act(1, "call")

    assert (reply.problem, game.view(1)["legal_actions"]) == ((409, "conflict"), [])
    assert "paused" in reply.json["detail"]
    game.act("host", "resume").ok()
    game.act(1, "call").ok()


def test_voiding_a_hand_gives_every_chip_back(api):
    view = drawing(api).act("host", "void_hand").ok()["game"]

    assert ([seat["stack"] for seat in view["seats"]], view["sabacc_pot"]) == ([1000, 1000], 0)
    assert view["last_hand"]["outcome"] == "void"


def test_entropy_counts_for_the_next_deal_only(api):
    game = folded(api)
    game.act(0, {"type": "entropy", "value": "lucky"}).ok()

    second = game.act(1, "deal").ok()["events"][0]
    game.act(0, "fold").ok()
    third = game.act(0, "deal").ok()["events"][0]

    assert second["data"]["entropy"] == [{"seat": 0, "value": "lucky"}]
    assert third["data"]["entropy"] == []


REFUSED = [
    (1, {}, "invalid", "type"),
    (1, {"type": 3}, "invalid", "type"),
    (1, {"type": "rise"}, "invalid", "type"),
    (1, {"type": "gain"}, "invalid", "type"),
    (1, {"type": "time_out", "turn": 1}, "invalid", "type"),
    (1, {"type": "raise"}, "invalid", "to"),
    (1, {"type": "raise", "to": True}, "invalid", "to"),
    (1, {"type": "raise", "to": 20.5}, "invalid", "to"),
    (1, {"type": "raise", "to": "20"}, "invalid", "to"),
    (1, {"type": "raise", "to": None}, "invalid", "to"),
    (1, {"type": "raise", "to": -20}, "invalid", "to"),
    (1, {"type": "call", "to": 10}, "invalid", "to"),
    (1, {"type": "call", "seen_seq": "9"}, "invalid", "seen_seq"),
    (1, {"type": "protect", "card": "coins:16"}, "invalid", "card"),
    (1, {"type": "protect", "card": "?"}, "invalid", "card"),
    (1, {"type": "protect", "card": 7.5}, "invalid", "card"),
    ("host", {"type": "add_chips", "seat": 2, "chips": 5}, "invalid", "seat"),
    ("host", {"type": "add_chips", "seat": 1, "chips": 0}, "invalid", "chips"),
    ("host", {"type": "disclose", "hand": 2}, "invalid", "hand"),
    ("host", {"type": "disclose", "hand": 1}, "conflict", None),
    ("host", {"type": "sit_out"}, "forbidden", None),
    (0, {"type": "end_game"}, "forbidden", None),
    (0, {"type": "add_chips", "seat": 0, "chips": 5}, "forbidden", None),
    ("spectator", {"type": "call"}, "forbidden", None),
    (0, {"type": "call"}, "not_your_turn", None),
    (1, {"type": "check"}, "illegal_action", None),
    (1, {"type": "draw"}, "illegal_action", None),
    (1, {"type": "raise", "to": 996}, "illegal_action", None),
    (1, {"type": "protect", "card": "coins:8"}, "illegal_action", None),
]


def test_a_refused_action_appends_nothing(api):
    game = dealt(api)
    before = game.events()

    answers = [game.act(who, action).json for who, action, _, _ in REFUSED]

    assert [(a["code"], a.get("field")) for a in answers] == [row[2:] for row in REFUSED]
    assert game.events() == before


def test_an_illegal_action_cites_its_rule_and_says_what_is_legal(api):
    game = dealt(api)

    problem = game.act(1, {"type": "raise", "to": 15}).json

    assert (problem["rule"], problem["legal_actions"]) == ("BET-4", game.view(1)["legal_actions"])
    assert "at least 20" in problem["detail"]


def test_a_play_is_stale_after_any_other_play(api):
    game = dealt(api)
    seen = game.view()["seq"]
    game.act(1, {"type": "protect", "card": "star", "seen_seq": seen}).ok()

    assert game.act(1, {"type": "call", "seen_seq": seen}).problem == (409, "stale")
    assert game.act(1, {"type": "call", "seen_seq": seen + 99}).problem == (409, "stale")
    game.act(1, "call").ok()


def test_what_is_not_a_play_makes_nothing_stale(api):
    game = dealt(api)
    call = game.view(1)["legal_actions"][1]

    game.act(0, {"type": "entropy", "value": "x"}).ok()
    game.act(0, "sit_out").ok()
    game.act("host", {"type": "add_chips", "seat": 0, "chips": 5}).ok()

    game.act(1, call).ok()


def test_of_racing_plays_on_one_view_only_one_counts(api):
    game = dealt(api)
    plays = game.view(1)["legal_actions"] * 2

    with ThreadPoolExecutor(len(plays)) as threads:
        replies = list(threads.map(lambda play: game.act(1, play), plays))

    [accepted] = [reply.json for reply in replies if reply.status == 200]
    assert {reply.json.get("code") for reply in replies} == {None, "stale"}
    assert game.view(1) == accepted["game"]


def test_racing_commands_that_do_not_clash_all_count(api):
    game = api.create()
    one_chip = {"type": "add_chips", "seat": 0, "chips": 1}

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: game.act("host", one_chip).ok(), range(16)))

    assert game.view()["seats"][0]["stack"] == 1016


@pytest.mark.parametrize(
    ("who", "action", "code"),
    [
        ("nobody's", {"type": "raise", "to": True, "seen_seq": 1}, "unauthorized"),
        ("spectator", {"type": "raise", "to": True, "seen_seq": 1}, "invalid"),
        ("spectator", {"type": "raise", "to": 11, "seen_seq": 1}, "forbidden"),
        ("host", {"type": "raise", "to": 11, "seen_seq": 1}, "forbidden"),
        (0, {"type": "raise", "to": 11, "seen_seq": 1}, "stale"),
        (0, {"type": "raise", "to": 11}, "not_your_turn"),
        (1, {"type": "raise", "to": 11}, "illegal_action"),
        ("nobody's", b"{", "unauthorized"),
        ("spectator", b"{", "malformed"),
    ],
)
def test_checks_come_in_order_token_body_permission_stale_turn_rule(api, who, action, code):
    assert dealt(api).act(who, action).json["code"] == code


@pytest.mark.parametrize("written", [7, "7", "The 7 of Coins"])
def test_a_play_takes_a_card_as_people_write_it_and_records_its_code(api, written):
    game = drawing(api)

    [first, *_] = game.act(1, {"type": "trade", "card": written}).ok()["events"]

    assert first["secrets"][-1]["value"] == {"card": "coins:7"}


def test_a_bare_value_tells_nobody_else_what_a_seat_holds(api):
    game = drawing(api)

    held, not_held = (game.act(0, {"type": "trade", "card": value}).json for value in (7, 3))

    assert held["code"] == "not_your_turn"
    assert held["detail"] == not_held["detail"]


def test_a_value_that_the_seat_lacks_is_refused_with_the_legal_actions(api):
    problem = drawing(api).act(1, {"type": "trade", "card": 3}).json

    assert problem["detail"] == "You hold no card of the value 3 to trade (CLS-11)."
    assert problem["legal_actions"]


def test_a_shift_token_goes_by_its_printed_name(api):
    game = api.create(ruleset="kessel")

    game.act(0, {"type": "Pick token", "token": "Cook the Books"}).ok()

    assert game.view(0)["seats"][0]["details"]["tokens"] == ["cook-the-books"]
