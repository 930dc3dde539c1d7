import pytest

from sabacc.bots import choose
from sabacc.model.chance import Stream
from sabacc.play.betting import Bet, Check, Fold
from sabacc.rulesets.coruscant.phases import Improve, Select
from tests.support.tables.spike import coruscant

RIVAL = [f"triangle:{value}" for value in range(-10, -5)]
HAND = ["square:5", "circle:2", "circle:3", "sylop", "square:10"]


def play(table, level="hard"):
    return choose(table.view(table.state.turn), level, Stream(b"", "bot"))


def test_both_hit_the_target_and_hard_does_it_in_the_target_suit():
    table = coruscant(RIVAL, HAND, target=5)

    assert play(table, "easy") == Select(("square:5",))
    assert play(table) == Select(("circle:2", "circle:3", "sylop"))


def test_hard_selects_the_two_sylops_where_they_win():
    table = coruscant(RIVAL, [0, 0, 10, 1, 2], target=10, pure_sabacc=True)

    assert play(table) == Select(("sylop", "sylop"))


@pytest.mark.parametrize(("level", "added"), [("easy", ()), ("hard", ("circle:7", "circle:-7"))])
def test_hard_adds_cards_that_cancel_for_their_suit(level, added):
    new = ["circle:7", "square:1", "circle:-7", "square:9"]
    table = coruscant(RIVAL, HAND, then=new, target=5, betting=False)
    table.play(Select(("square:5",)), Select(tuple(RIVAL)))

    assert play(table, level) == Improve(added)


def test_hard_bets_on_what_it_will_add_and_folds_a_miss():
    table = coruscant(RIVAL, HAND, then=["circle:4", "circle:-1", "square:9"], target=5)
    table.play(Select(("circle:2", "sylop")), Select(tuple(RIVAL)), Check(), Check())

    assert isinstance(play(table), Bet)
    assert play(table.play(Bet(4))) == Fold()
