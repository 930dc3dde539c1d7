"""The bots value a hand as the table's ranking does. Seat 1 plays first."""

from functools import partial

import pytest

from sabacc.bots import choose
from sabacc.model.chance import Stream
from sabacc.play.command import Stand
from sabacc.rulesets.spike.plays import Swap, Take
from tests.support.tables.plays import holding, stay_until
from tests.support.tables.spike import spike


def play(table, level="hard"):
    return choose(stay_until(table, "drawing").view(1), level, Stream(b"", "bot"))


unprotected = partial(holding, field_size=0)


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    ("deal", "hand"), [(spike, [7, 8]), (unprotected, [2, 3]), (unprotected, [15, 14])]
)
def test_a_bot_keeps_a_poor_total_that_the_table_has_named(deal, hand, level):
    named = deal([1, 5], hand, then=[9], max_rounds=1, ranking=[{"name": "ours", "values": [hand]}])
    plain = deal([1, 5], hand, then=[9], max_rounds=1)

    assert play(named, level) == Stand() != play(plain, level)


def test_hard_goes_for_the_higher_of_two_spike_hands():
    def choice(*ranking):
        plays = {"take": 0, "swap": 0}
        return play(spike([1, 5], [4, -4], then=[0], plays=plays, ranking=list(ranking)))

    sylop = {"name": "four_and_sylop", "values": [[4, 0]]}

    assert choice("yee_haa", sylop, "one_pair") == Take()
    assert isinstance(choice(sylop, "yee_haa", "one_pair"), Swap)
    assert choice("one_pair", sylop, "yee_haa") == Stand()


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bot_leaves_minus_22_only_where_totals_are_signed(level):
    def choice(sign_tie):
        return play(unprotected([1, 5], [-14, -8], sign_tie=sign_tie), level)

    assert (choice("level") == Stand(), choice("signed") == Stand()) == (True, False)
