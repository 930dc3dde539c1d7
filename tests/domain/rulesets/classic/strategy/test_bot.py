import pytest

from sabacc.bots import choose
from sabacc.model.chance import Stream
from sabacc.play.betting import Bet, Call, Check, Fold, Raise
from sabacc.play.command import Stand
from sabacc.rulesets.classic.calling import CallHand
from sabacc.rulesets.classic.phases import Draw, Protect, Trade
from tests.support.tables.table import dealt


def holding(first, second, ruleset="standard", rival=("staves:4", "staves:5"), **options):
    """Seat 1 has these cards, and no roll brings a shift."""
    cards = [first, rival[0], second, rival[1]]
    return dealt(ruleset, (500, 500), cards, dice=[1, 3] * 10, **options)


def until(table, phase, round):
    """Both seats play passively until seat 1 has this turn."""
    while (table.state.phase, table.state.live_hand.round, table.state.turn) != (phase, round, 1):
        table.play(next(play for play in table.legal() if play in (Check(), Call(), Stand())))
    return table


def play(table, level="hard"):
    return choose(table.view(table.state.turn), level, Stream(b"", "bot"))


def whole_turn(table):
    plays, turn = [], table.state.turn_seq
    while table.state.turn_seq == turn:
        plays.append(play(table))
        table.play(plays[-1])
    return plays


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (("coins:4", "coins:5"), Draw),
        (("coins:10", "coins:9"), Stand),
        (("coins:15", "flasks:15"), Trade),
    ],
)
def test_both_bots_draw_when_low_stand_when_near_and_trade_when_over(level, cards, expected):
    table = until(holding(*cards, field_size=0, call_fine=0, shift_trigger="six"), "drawing", 1)

    assert type(play(table, level)) is expected


def test_hard_trades_away_a_card_that_cancels_another_where_easy_just_draws():
    low = until(holding("coins:14", "demise", field_size=0), "drawing", 3)

    assert play(low) == Trade("demise")
    assert play(low, "easy") == Draw()


def test_hard_protects_a_good_hand_card_by_card_and_bets_it():
    table = holding("coins:8", "coins:15")

    assert [type(play) for play in whole_turn(table)] == [Protect, Raise]
    assert [type(play) for play in whole_turn(until(table, "drawing", 1))] == [Protect, Stand]
    assert table.view(1).seats[1].cards == []


def test_hard_leaves_a_bomb_out_open_to_the_shift():
    table = until(holding("coins:15", "coins:14"), "drawing", 3).play(Protect("coins:14"))

    assert not isinstance(play(until(table, "betting", 3)), Protect)


def test_hard_protects_after_its_last_card_in_a_long_turn():
    cards = ["coins:3", "staves:4", "coins:4", "staves:5", "coins:15"]
    table = until(dealt("hyperspace", (500, 500), cards), "drawing", 1)

    assert [type(play) for play in whole_turn(table)] == [Draw, Protect, Stand]


@pytest.mark.parametrize("ruleset", ["standard", "hyperspace", "mobile"])
def test_hard_calls_the_hand_on_a_sabacc_and_not_on_a_poor_total(ruleset):
    assert play(until(holding("coins:8", "coins:15", ruleset), "drawing", 2)) == CallHand()
    assert play(until(holding("coins:8", "coins:5", ruleset), "drawing", 2)) != CallHand()


def test_hard_calls_the_hand_sooner_to_defend_a_large_sabacc_pot():
    small, large = (
        until(holding("coins:9", "coins:10", sabacc_ante=ante), "drawing", 2) for ante in (0, 30)
    )

    assert CallHand() not in whole_turn(small)
    assert play(large) == CallHand()


def test_hard_listens_to_the_announced_totals():
    weak, sabacc = ("staves:7", "staves:8"), ("staves:8", "staves:15")
    cards = "coins:10", "coins:11", "celebration"

    assert isinstance(play(holding(*cards, rival=weak)), Bet)
    assert play(holding(*cards, rival=sabacc).play(Check(), Bet(100))) == Fold()
