import pytest

from sabacc.bots import choose, legal_in
from sabacc.model.chance import Stream
from sabacc.model.types import replace
from sabacc.model.view import PileView
from sabacc.play.betting import Bet, Fold
from sabacc.play.command import Stand
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.plays import Gain, Swap
from tests.support.tables.plays import stay_until
from tests.support.tables.spike import spike


def play(table, level="hard"):
    return choose(table.view(table.state.turn), level, Stream(b"", "bot"))


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bot_stands_on_0_swaps_to_make_it_and_gains_when_far_off(level):
    assert play(spike([1, 2], [4, -4], then=[9]), level) == Stand()
    assert play(spike([1, 2], [4, "circle:9"], then=[-4]), level) == Swap("circle:9")
    assert isinstance(play(spike([1, 2], [3, 5], then=[10]), level), Gain)


def test_hard_knows_that_1_beats_minus_1_where_easy_sees_only_the_distance():
    table = stay_until(spike([1, 2], [3, "circle:-4"], then=[-2]), "drawing", 3)

    assert (play(table), play(table, "easy")) == (Swap("circle:-4"), Stand())


def test_hard_discards_before_it_gains_when_no_one_card_could_reach_0():
    table = stay_until(spike([1, 2], ["circle:10", "circle:9"], then=[10]), "drawing", 3)

    assert play(table) in (Gain("circle:10"), Gain("circle:9"))


def test_hard_does_not_pay_more_for_a_card_than_it_could_win():
    def at(cost):
        table = spike([1, 2], [3, 5], then=[10], hand_ante=1, gain_cost=cost)
        return play(stay_until(table, "drawing", 3))

    assert (type(at(0)), at(20)) == (Gain, Stand())


def test_hard_bets_a_good_hand_and_folds_a_poor_one_to_a_large_bet():
    table = stay_until(spike([10, 9], [0, 0], ruleset="black-spire"), "betting", 3)

    assert isinstance(play(table), Bet)
    assert play(table.play(Bet(50))) == Fold()


@pytest.mark.parametrize("phase", ["drawing", "betting"])
def test_hard_plays_on_when_every_card_has_been_seen(phase):
    table = stay_until(spike([1, 2], [3, 5], ruleset="black-spire"), phase)
    seen = table.view(table.state.turn)
    own = seen.seats[seen.you].cards + seen.seats[seen.you].field
    rest = tuple(card for card in DECK.codes if card not in own)
    seen = replace(seen, piles={"draw": PileView(0, None), "discard": PileView(len(rest), rest)})

    chosen = choose(seen, "hard", Stream(b"", "bot"))

    assert type(chosen) in map(type, legal_in(seen))
