"""The shape of a hand: HOU-1, HOU-3 and HOU-4. Seat 0 deals."""

import pytest

from sabacc.calculators.settlements import PlayedHand, PlayedSeat, settlement
from sabacc.events.cards import DiceRolled, PileShuffled
from sabacc.events.payouts import FinePaid
from sabacc.events.turns import PhaseStarted
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid
from sabacc.play.betting import Bet, Call, Check, Fold
from sabacc.play.command import Stand
from sabacc.rulesets.classic.calling import CallHand, Pass
from sabacc.rulesets.classic.events import SeatPassed, TotalAnnounced
from sabacc.rulesets.classic.phases import Draw, Protect, Trade
from tests.support.tables.plays import (
    NO_FORCED_BETS,
    all_of,
    cards_of,
    holding,
    kinds,
    play_out,
    stay_until,
    time_out,
)
from tests.support.tables.spike import spike
from tests.support.tables.table import dealt

CALLING = {"opening": ["deal"], "round": ["drawing", "calling", "shift"], **NO_FORCED_BETS}
THREE_HANDS = [10, 9], [11, 7], [12, 8]


def steps_run(table):
    """Each phase with its round, and "shift" for each roll of the dice."""
    return [
        f"{event.phase} {event.round}" if isinstance(event, PhaseStarted) else "shift"
        for event in all_of(table, PhaseStarted | DiceRolled)
    ]


def called(after_call, hands=THREE_HANDS, **options):
    """Seat 1 has stood in the first drawing phase, and seat 2 has called the hand."""
    options = {"opening": ["deal"], "hand_ante": 5, "big_blind": 0, "call_fine": 7} | options
    table = holding(*hands, call_from_round=1, after_call=after_call, **options)
    return stay_until(table, "drawing").play(Stand(), CallHand())


def test_hou_1_a_hand_runs_the_opening_and_then_each_round():
    steps = {"opening": ["deal", "shift", "betting"], "round": ["shift", "drawing", "betting"]}

    table = play_out(holding([10, 9], [11, 7], max_rounds=2, **steps))

    assert steps_run(table) == [
        *("shift", "betting 0"),
        *("shift", "drawing 1", "betting 1"),
        *("shift", "drawing 2", "betting 2"),
    ]
    assert table.result.outcome == "showdown"


def test_hou_1_blinds_open_a_betting_round_before_the_deal_which_skips_folded_seats():
    table = dealt(cards=["coins:1", "coins:2", "coins:3", "coins:4"], opening=["betting", "deal"])
    assert (table.view(0).betting.to_call, table.view(0).total, table.view().piles) == (
        10,
        None,
        {},
    )

    table.play(Call(), Fold(), Check())

    assert [cards_of(table, seat) for seat in (1, 2, 0)] == [
        [],
        ["coins:1", "coins:3"],
        ["coins:2", "coins:4"],
    ]


def test_hou_1_a_hand_can_be_won_before_any_card_is_dealt():
    table = dealt("black-spire", (50, 50), opening=["betting", "deal"]).play(Bet(5), Fold())

    assert (table.result.winners, all_of(table, PileShuffled)) == ((1,), [])


def test_hou_1_totals_are_announced_for_the_seats_still_in_with_their_protected_cards():
    table = holding(*THREE_HANDS, opening=["deal", "betting", "announce"])

    table.play(Protect(cards_of(table, 0)[0]), Call(), Fold(), Check())

    assert all_of(table, TotalAnnounced) == [TotalAnnounced(2, 20), TotalAnnounced(0, 19)]
    assert [seat.details["announced"] for seat in table.view().seats] == [19, None, 20]


def test_hou_1_spike_without_betting_skips_every_betting_step():
    steps = {"opening": ["betting", "deal", "betting"], "round": ["betting", "drawing"]}

    table = play_out(spike([1, 2], [3, 4], max_rounds=2, **steps))

    assert steps_run(table) == ["drawing 1", "drawing 2"]


@pytest.mark.parametrize("ruleset", ["standard", "black-spire"])
def test_a_game_with_no_betting_step_and_no_antes_needs_no_chips(ruleset):
    free = NO_FORCED_BETS if ruleset == "standard" else {"hand_ante": 0, "sabacc_ante": 0}

    table = dealt(ruleset, (0, 0), opening=["deal"], round=["drawing"], **free)

    assert play_out(table).result.outcome == "showdown"


def test_hou_3_each_seat_may_call_or_pass_even_when_all_in():
    options = CALLING | {"hand_ante": 5, "call_from_round": 1}
    table = stay_until(holding(*THREE_HANDS, stacks=[50, 5, 50], **options), "calling")
    assert (table.state.turn, table.legal()) == (1, [Pass(), CallHand()])
    assert table.refusal(Stand()).rule == "HOU-3"

    table.play(Pass(), CallHand())

    assert steps_run(table) == ["drawing 1", "calling 1"]
    assert table.result.outcome == "showdown"


def test_hou_3_a_time_out_passes():
    table = stay_until(holding(*THREE_HANDS, seconds=30, **CALLING), "calling")

    assert (time_out(table).last(SeatPassed), table.state.turn) == (SeatPassed(1), 2)


@pytest.mark.parametrize(("first_round", "steps"), [(2, ["calling 2", "calling 3"]), (None, [])])
def test_hou_3_there_is_no_calling_step_before_call_from_round(first_round, steps):
    table = play_out(holding(*THREE_HANDS, call_from_round=first_round, **CALLING))

    assert [step for step in steps_run(table) if "calling" in step] == steps


def test_hou_3_with_a_calling_step_a_drawing_turn_cannot_call():
    table = stay_until(holding(*THREE_HANDS, **CALLING), "drawing", 2)

    assert table.refusal(CallHand()).rule == "HOU-3"


def test_without_a_calling_step_a_drawing_turn_can_call_from_call_from_round():
    table = stay_until(holding(*THREE_HANDS, call_from_round=3), "drawing", 2)

    assert "from round 3 on" in table.refusal(CallHand()).message
    assert CallHand() in stay_until(table, "drawing", 3).legal()


def test_hou_4_a_call_drops_the_rest_of_the_round_and_runs_after_call():
    table = called(["finish_drawing", "shift", "betting", "last_trade"])
    assert (table.state.turn, Draw() in table.legal()) == (0, True)

    play_out(table)

    assert steps_run(table) == ["drawing 1", "shift", "betting 1", "drawing 1"]
    assert [phase.order for phase in all_of(table, PhaseStarted)[1:]] == [(2, 0, 1), (0, 1)]


def test_hou_4_the_betting_opens_with_the_next_seat_if_the_caller_has_no_chips():
    assert called(["betting"], stacks=[50, 50, 5]).state.turn == 0


def test_hou_4_a_caller_who_folds_is_fined_at_the_showdown():
    table = called(["betting", "last_trade"]).play(Fold(), Check(), Check(), Stand(), Stand())

    assert all_of(table, FinePaid) == [FinePaid(2, 7, "lost_call", "CLS-20")]


def test_hou_4_a_caller_who_folds_is_not_fined_if_there_is_no_showdown():
    table = called(["betting"]).play(Fold(), Fold())

    assert (table.result.outcome, all_of(table, FinePaid)) == ("uncontested", [])


def test_hou_4_a_settlement_fines_a_folded_caller_only_where_betting_follows_a_call():
    def settled(after_call):
        seats = (
            PlayedSeat(50, 5, (10, 9)),
            PlayedSeat(50, 5, (11, 7)),
            PlayedSeat(50, 5, folded=True),
        )
        return settlement(
            PlayedHand(seats, options={"after_call": after_call}, caller=2), NoTerms()
        )

    assert settled(["betting"]).stacks == (65, 50, 40)
    with pytest.raises(Invalid, match="the caller cannot have folded"):
        settled([])


@pytest.mark.parametrize("ruleset", ["standard", "hyperspace"])
def test_hou_4_a_last_trade_is_one_play_at_the_price_of_the_round(ruleset):
    plays = {"draw": 0, "trade": [3, 9], "discard": 0, "junk": 0}
    table = called(["last_trade"], ruleset=ruleset, plays=plays)
    before = table.stacks[0]
    assert kinds(table.legal()) == ["stand", "trade"]

    table.play(Trade(cards_of(table, 0)[0]))

    assert (before - table.stacks[0], table.state.turn) == (3, 1)


def test_hou_4_an_uncalled_hand_goes_straight_to_the_showdown():
    table = play_out(holding(*THREE_HANDS, max_rounds=1, after_call=["betting", "shift"]))

    assert steps_run(table) == ["betting 0", "drawing 1", "betting 1", "shift"]
