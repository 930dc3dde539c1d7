"""Hands with known results, over HTTP."""

import json

import pytest

from tests.support.servers.server import ROOT
from tests.support.tables.known_hand import to_the_showdown
from tests.support.tables.sampling import sampled

LINES = (ROOT / "tests/domain/rulesets/classic/hands.jsonl").read_text().splitlines()
NO_FORCED_BETS = {"big_blind": 0, "sabacc_ante": 0, "min_bet": 10}


# The domain's own tests play them all.
@pytest.mark.parametrize("line", sampled(range(len(LINES)), range(0, len(LINES), 8)))
def test_a_scripted_hand_ends_with_the_known_stacks(api, line):
    case = json.loads(LINES[line])
    game = api.create(**case["create"])

    for seat, action in case["plays"]:
        game.act(seat, action).ok()

    view = game.view("spectator")
    assert view["phase"] == "between_hands"
    assert {"stacks": stacks(view), "sabacc_pot": view["sabacc_pot"]} == case["expect"]


def stacks(view):
    return [seat["stack"] for seat in view["seats"]]


def dealt(api, chips, totals=(), options=NO_FORCED_BETS):
    """Seat 0 deals, so seat 1 is first. Each total is a 10 and another card. There is no shift."""
    suits = ["coins", "flasks", "sabres", "staves"]
    order = [*range(1, len(totals)), 0] if totals else []
    cards = [f"{suits[s]}:10" for s in order] + [f"{suits[s]}:{totals[s] - 10}" for s in order]
    script = [{"cards": cards, "dice": [1, 1, 1]}]
    game = api.create([{"stack": stack} for stack in chips], options=options, script=script)
    game.act(0, "deal").ok()
    return game


def play(game, *plays):
    """Each for whoever's turn it is. A pair is a bet or raise."""
    view = game.view()
    for made in plays:
        action = made if isinstance(made, str) else {"type": made[0], "to": made[1]}
        view = game.act(view["turn"], action).ok()["game"]
    return view


def test_an_all_in_seat_keeps_its_claim(api):
    game = dealt(api, [100, 500, 500], [22, 21, 19])

    view = play(game, ("bet", 100), "call", "call", *["stand"] * 3, ("bet", 50), "call")

    assert [(pot["chips"], sorted(pot["seats"])) for pot in view["pots"]] == [
        (300, [0, 1, 2]),
        (100, [1, 2]),
    ]
    assert stacks(to_the_showdown(game)) == [300, 450, 350]


def test_a_tie_shares_only_the_pot_that_it_is_for(api):
    options = {**NO_FORCED_BETS, "tie_break": "one_card"}
    held = ["flasks:10", "sabres:10", "staves:10", "coins:10", "flasks:9", "sabres:8", "staves:7"]
    script = [{"cards": [*held, "coins:9", "flasks:1", "coins:1"], "dice": [1, 1, 1]}]
    game = api.create([{"stack": n} for n in (50, 50, 200, 200)], options=options, script=script)

    play(game, "deal", ("bet", 50), ("raise", 200), "call", "call")

    assert stacks(to_the_showdown(game)) == [100, 100, 300, 0]


def test_an_unmatched_bet_goes_back_whoever_wins(api):
    game = dealt(api, [100, 200], [22, 15])

    play(game, ("bet", 200), "call")

    assert stacks(to_the_showdown(game)) == [200, 100]


def test_a_short_stack_may_raise_all_in(api):
    game = dealt(api, [500, 500, 30])
    play(game, ("bet", 20))

    view = game.view(2)

    [all_in] = [action for action in view["legal_actions"] if action["type"] == "raise"]
    assert (all_in["to"], view["betting"]) == (30, {"to_call": 20, "min_to": 30, "max_to": 30})
    assert game.act(2, all_in).ok()["game"]["seats"][2]["state"] == "all_in"


def test_an_all_in_is_answered_before_any_draw(api):
    game = dealt(api, [200, 500])

    view = play(game, ("bet", 20), ("raise", 200))

    assert (view["phase"], view["turn"]) == ("betting", 1)
    assert game.view(1)["betting"] == {"to_call": 180, "min_to": None, "max_to": None}
    assert game.act(1, "draw").problem == (422, "illegal_action")


def test_the_big_blind_has_its_option_unless_it_is_all_in(api):
    rich, poor = (dealt(api, [500, 500, n], options={"sabacc_ante": 0}) for n in (500, 10))

    assert play(rich, "call", "call")["turn"] == 2
    assert {"check", "raise"} <= {action["type"] for action in rich.view(2)["legal_actions"]}
    assert play(poor, "call", "call")["phase"] == "drawing"


def test_the_deal_passes_seats_that_sit_out_leave_or_are_broke(api):
    game = api.create([{}, {}, {}, {"stack": 0}, {}])
    play(game, "deal", "fold", "fold", "fold")

    turns = [game.view()["turn"]]
    turns += [
        game.act(seat, way).ok()["game"]["turn"] for seat, way in ((1, "sit_out"), (2, "leave"))
    ]

    assert turns == [1, 2, 4]
