from collections import Counter

from sabacc.bots import legal_in
from sabacc.model.chance import Stream
from sabacc.play.betting import Bet, Call, Check, Fold, Raise
from sabacc.strategy.bot_betting import wager
from sabacc.strategy.bot_turn import BotTurn
from tests.support.tables.table import dealt


def pot_of(chips, stacks=(1000, 1000), **options):
    ante = chips // len(stacks)
    return dealt("celebration", stacks, hand_ante=ante, sabacc_ante=0, min_bet=5, **options)


def wagers(table, chance, level="hard", bonus=0):
    """What the seat on turn plays, over a hundred streams."""
    seen = table.view(table.state.turn)
    seat, legal = seen.seats[seen.you], legal_in(seen)
    turns = [BotTurn(seen, level, Stream(bytes([n]), "bot"), seat, legal) for n in range(100)]
    return Counter(wager(turn, chance, bonus) for turn in turns)


def test_hard_bets_for_value_and_more_with_a_better_hand():
    assert wagers(pot_of(60), 0.5) == {Check(): 100}
    assert wagers(pot_of(60), 0.7) == {Bet(40): 100}
    assert wagers(pot_of(60), 0.9) == {Bet(60): 100}


def test_hard_sometimes_bluffs_with_the_size_of_a_value_bet():
    plays = wagers(pot_of(60), 0.1)

    assert plays.keys() == {Check(), Bet(40)}
    assert plays[Bet(40)] < 20


def test_hard_does_not_bluff_into_a_crowd():
    assert wagers(pot_of(60, [1000] * 4), 0.1) == {Check(): 100}


def test_hard_calls_only_at_the_right_price():
    assert wagers(pot_of(60).play(Bet(10)), 0.3) == {Call(): 100}
    assert wagers(pot_of(60).play(Bet(200)), 0.3) == {Fold(): 100}
    assert wagers(pot_of(60).play(Bet(200)), 0.3, bonus=300) == {Call(): 100}


def test_chips_that_hard_cannot_win_do_not_sweeten_the_price():
    assert wagers(pot_of(60, [130, 1000]).play(Bet(900)), 0.3) == {Fold(): 100}


def test_hard_raises_the_best_hands_as_far_as_its_stack_goes():
    assert wagers(pot_of(60).play(Bet(20)), 0.95) == {Raise(120): 100}
    assert wagers(pot_of(60, [80, 1000]).play(Bet(20)), 0.95) == {Raise(50): 100}


def test_easy_bets_the_least_and_ignores_the_price():
    assert wagers(pot_of(60), 0.9, "easy").keys() == {Check(), Bet(5)}
    assert wagers(pot_of(60).play(Bet(900)), 0.4, "easy") == {Call(): 100}


def test_hard_keeps_to_the_cap_and_the_step():
    assert wagers(pot_of(60, max_bet=25), 0.9) == {Bet(25): 100}
    assert wagers(pot_of(64, bet_step=5), 0.9) == {Bet(60): 100}
    assert wagers(pot_of(64, [65, 65], bet_step=5), 0.9) == {Bet(33): 100}


def test_hard_calls_when_folding_would_cost_more():
    fee = {"chips": 20, "to": "sabacc_pot"}

    assert wagers(pot_of(60).play(Bet(20)), 0.1) == {Fold(): 100}
    assert wagers(pot_of(60, fold_fee=fee).play(Bet(20)), 0.1) == {Call(): 100}


def test_a_bot_that_cannot_match_in_full_folds():
    table = pot_of(90, [1000, 1000, 40], all_in="never").play(Bet(50))

    assert wagers(table, 0.99) == wagers(table, 0.99, "easy") == {Fold(): 100}


def test_under_a_limit_hard_raises_again_only_when_strong_and_never_past_four_bets():
    def facing(bets):
        table = pot_of(600, [10**6] * 2, max_bet=5).play(Bet(5))
        return table.play(*(Raise(5 * number) for number in range(2, bets + 1)))

    assert wagers(facing(1), 0.7) == {Raise(10): 100}
    assert wagers(facing(2), 0.7) == {Call(): 100}
    assert wagers(facing(3), 1) == {Raise(20): 100}
    assert wagers(facing(4), 1) == {Call(): 100}
