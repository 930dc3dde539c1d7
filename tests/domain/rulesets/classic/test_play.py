"""CLS-8 to CLS-15. Seat 0 deals."""

import pytest

from sabacc.events.cards import CardsDiscarded, DiceRolled
from sabacc.events.turns import PhaseStarted
from sabacc.play.betting import Call, Check, Fold
from sabacc.play.command import Stand
from sabacc.rulesets.classic.calling import CallHand
from sabacc.rulesets.classic.phases import Draw, Protect, Trade
from tests.support.tables.plays import all_of, cards_of, holding, kinds, play_out, stay_until

HANDS = ["coins:1", "coins:2"], ["flasks:3", "flasks:4"], ["sabres:5", "sabres:6"]
NEXT = [f"staves:{n}" for n in range(1, 9)]


def game(ruleset="standard", **options):
    return holding(*HANDS, then=NEXT, ruleset=ruleset, **options)


def drawing(ruleset="standard", round=1, **options):
    """It is seat 1's turn."""
    return stay_until(game(ruleset, **options), "drawing", round)


def steps(table):
    events = all_of(table, PhaseStarted | DiceRolled)
    return [event.phase if isinstance(event, PhaseStarted) else "shift" for event in events]


@pytest.mark.parametrize(
    ("ruleset", "options", "schedule"),
    [
        ("standard", {}, ["betting"] + ["drawing", "betting", "shift"] * 3),
        ("celebration", {}, ["betting", "drawing", "shift"]),
        ("hyperspace", {}, ["betting", "drawing", "shift"] * 10),
        ("mobile", {"max_rounds": 2}, ["betting", "shift", "drawing", "shift"] * 2),
    ],
)
def test_cls_8_a_hand_that_nobody_calls_runs_its_rounds_to_a_showdown(ruleset, options, schedule):
    table = play_out(game(ruleset, **options))

    assert (steps(table), table.result.outcome) == (schedule, "showdown")


def test_cls_9_celebration_announces_the_totals_as_dealt():
    seats = drawing("celebration").play(Draw()).view().seats

    assert [seat.details["announced"] for seat in seats] == [3, 7, 11]
    assert game().view().seats[0].details == {}


def test_cls_10_hyperspace_betting_starts_at_the_dealers_right():
    table = game("hyperspace")
    assert table.state.live_hand.order == (2, 0, 1)

    assert stay_until(table.play(Fold()), "betting", 2).state.live_hand.order == (0, 1)


def test_cls_10_but_a_first_round_with_blinds_starts_left_of_the_big_blind():
    table = game("hyperspace", big_blind=10)

    assert table.state.turn == 0
    assert stay_until(table, "betting", 2).state.turn == 2


def test_cls_11_a_seat_draws_trades_or_stands_and_a_new_card_goes_last():
    table = drawing().play(Draw(), Trade("sabres:5"), Stand())

    assert [cards_of(table, seat) for seat in (1, 2, 0)] == [
        ["flasks:3", "flasks:4", "staves:1"],
        ["sabres:6", "staves:2"],
        ["coins:1", "coins:2"],
    ]


def test_cls_11_a_seat_trades_only_what_it_holds_and_does_not_bet():
    assert {drawing().refusal(play).rule for play in (Trade("coins:1"), Fold())} == {"CLS-11"}


def test_cls_11_of_two_like_cards_the_older_is_traded():
    table = holding([1, 2], ["star", "coins:3"], then=["star", "idiot"])
    stay_until(stay_until(table, "drawing").play(Draw()), "drawing", 2)
    assert table.legal().count(Trade("star")) == 1

    assert cards_of(table.play(Trade("star")), 1) == ["coins:3", "star", "idiot"]


def test_cls_11_max_hand_size_and_cls_2_the_total_count_the_field():
    table = drawing("celebration", max_hand_size=3).play(Protect("flasks:3"), Draw())

    assert table.refusal(Draw()).rule == "CLS-11"
    assert table.view(1).total == 8


@pytest.mark.parametrize("ruleset", ["standard", "mobile"])
@pytest.mark.parametrize("play", [Draw(), Trade("flasks:3"), Stand()])
def test_cls_12_one_play_ends_a_short_turn(ruleset, play):
    assert drawing(ruleset).play(play).state.turn == 2


@pytest.mark.parametrize("ruleset", ["celebration", "hyperspace"])
def test_cls_12_a_long_turn_has_several_draws_or_one_trade(ruleset):
    table = drawing(ruleset).play(Draw(), Draw())
    assert table.refusal(Trade("flasks:3")).rule == "CLS-12"

    table.play(Stand(), Trade("sabres:5"))
    assert table.refusal(Draw()).rule == table.refusal(Trade("sabres:6")).rule == "CLS-12"
    assert table.play(Stand()).state.turn == 0


def test_cls_13_standard_protects_one_card_on_any_turn_and_keeps_the_turn():
    table = game().play(Protect("coins:1"))
    assert (table.state.turn, table.refusal(Protect("coins:2")).rule) == (0, "CLS-13")

    stay_until(table, "drawing").play(Stand(), Stand())
    assert table.refusal(Trade("coins:1")).rule == "CLS-13"
    assert table.refusal(Protect("coins:1")).rule == "CLS-13"
    assert table.play(Protect("coins:2")).view(0).seats[0].field == ["coins:1", "coins:2"]


@pytest.mark.parametrize("ruleset", ["celebration", "hyperspace", "mobile"])
def test_cls_13_the_others_do_not_protect_while_betting(ruleset):
    table = game(ruleset)

    assert table.refusal(Protect(cards_of(table, table.state.turn)[0])).rule == "CLS-13"


def test_cls_13_a_long_turn_may_protect_a_card_just_drawn_up_to_field_size():
    table = drawing("hyperspace").play(Draw(), Protect("staves:1"), Draw())

    assert "full" in stay_until(table, "drawing", 2).refusal(Protect("flasks:3")).message


def test_cls_13_in_mobile_protecting_is_the_whole_turn():
    assert drawing("mobile").play(Protect("flasks:3")).state.turn == 2


@pytest.mark.parametrize(("face_up", "seen"), [(True, "flasks:3"), (False, None)])
def test_cls_13_rivals_see_a_protected_card_only_if_it_is_face_up(face_up, seen):
    seat = drawing(field_face_up=face_up).play(Protect("flasks:3")).view(0).seats[1]

    assert (seat.field, seat.cards, seat.total) == ([seen], [None], None)


@pytest.mark.parametrize(
    ("trigger", "dice", "shifts"),
    [
        ("even", (4,), True),
        ("even", (5,), False),
        ("six", (6,), True),
        ("six", (4,), False),
        ("doubles", (1, 1), True),
        ("doubles", (6, 4), False),
    ],
)
def test_cls_14_the_trigger(trigger, dice, shifts):
    table = play_out(game("celebration", dice=dice, shift_trigger=trigger))

    assert table.last(DiceRolled) == DiceRolled(dice, shift=shifts)
    assert bool(all_of(table, CardsDiscarded)) == shifts


def test_cls_14_a_shift_replaces_one_picked_card_seat_by_seat():
    table = drawing(round=2, dice=[2], picks=[0, 1, 5])

    assert [cards_of(table, seat) for seat in (1, 2, 0)] == [
        ["flasks:4", "staves:1"],
        ["sabres:5", "staves:2"],
        ["coins:1", "staves:3"],
    ]


def test_cls_14_or_all_but_the_protected_ones():
    table = drawing(dice=[2], shift_cards="all").play(Protect("flasks:3"))
    stay_until(table, "drawing", 2)

    assert table.view(1).seats[1].field == ["flasks:3"]
    assert [cards_of(table, seat) for seat in (1, 2, 0)] == [NEXT[:1], NEXT[1:3], NEXT[3:5]]


def test_cls_14_a_seat_with_every_card_protected_loses_none_and_uses_no_pick():
    table = game(dice=[2], picks=[1, 0]).play(Call(), Protect("flasks:3"), Call(), Check())
    stay_until(table.play(Protect("flasks:4")), "drawing", 2)

    assert [cards_of(table, seat) for seat in (1, 2)] == [[], ["sabres:5", "staves:1"]]


@pytest.mark.parametrize("ruleset", ["standard", "celebration", "hyperspace", "mobile"])
def test_cls_15_nobody_calls_in_the_first_drawing_phase(ruleset):
    assert drawing(ruleset).refusal(CallHand()).rule == "CLS-15"


@pytest.mark.parametrize("play", [Draw(), Trade("flasks:3")])
def test_cls_15_nor_after_taking_a_card(play):
    assert drawing("hyperspace", 2).play(play).refusal(CallHand()).rule == "CLS-15"


def test_cls_15_in_standard_the_showdown_follows_at_once():
    table = drawing(round=2).play(Protect("flasks:3"), CallHand())

    assert (table.result.outcome, steps(table)[-1]) == ("showdown", "drawing")


def test_cls_15_in_hyperspace_the_phase_is_finished_first():
    table = drawing("hyperspace", 2).play(Stand(), CallHand())
    assert (table.state.turn, table.view().details["caller"]) == (0, 2)
    assert table.refusal(CallHand()).rule == "CLS-15"

    assert table.play(Draw(), Stand()).result.outcome == "showdown"
    assert steps(table)[-1] == "drawing"


def test_cls_15_in_mobile_each_rival_may_trade_once_from_the_callers_left():
    table = drawing("mobile", 2).play(Stand(), CallHand())
    assert (table.state.live_hand.order, kinds(table.legal())) == ((0, 1), ["stand", "trade"])
    assert table.refusal(Draw()).rule == "CLS-15"

    assert table.play(Trade("coins:1"), Stand()).result.outcome == "showdown"
    assert steps(table)[-2:] == ["drawing", "drawing"]
