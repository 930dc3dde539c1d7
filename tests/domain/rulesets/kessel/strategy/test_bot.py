import random

import pytest

from sabacc.bots import choose
from sabacc.model.chance import Stream
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PlayToken
from sabacc.rulesets.kessel.tokens import TOKENS
from tests.support.tables.kessel import STAND, dealt, draw_in_vain, seated, stand_out

LEVELS = ("easy", "hard")


def choice(table, level="hard", key=b"key"):
    return choose(table.view(table.state.turn), level, Stream(key, "bot"))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_stands_on_a_good_sabacc(level):
    assert choice(dealt("3/4", "1/1"), level) == STAND


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_a_discard_that_makes_a_sabacc_and_keeps_it(level):
    table = dealt("3/4", "1/5", then=["3/1"])

    assert choice(table, level) == DrawFromPile("blood_discard")
    assert choice(table.play(DrawFromPile("blood_discard")), level) == DiscardOne("blood:5")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_picks_the_die_that_suits_its_hand(level):
    assert choice(stand_out(dealt("3/4", "I/5", dice=[1, 5])), level) == PickDie(5)

    table = dealt("3/4", "6/6", tokens="prime-sabacc", dice=[1, 6])
    assert choice(table.play(PlayToken("prime-sabacc")), level) == PickDie(6)


@pytest.mark.parametrize(
    ("token", "hand", "play"),
    [
        ("cook-the-books", "6/6", PlayToken("cook-the-books")),
        ("cook-the-books", "1/1", STAND),
        ("markdown", "S/1", STAND),
        ("direct-transaction", "1/6", PlayToken("direct-transaction", 1)),
        ("direct-transaction", "1/1", STAND),
        ("target-audit", "1/1", PlayToken("target-audit", 1)),
        ("refund", "1/1", STAND),
        ("free-draw", "1/6", PlayToken("free-draw")),
        ("free-draw", "S/S", STAND),
    ],
)
def test_hard_spends_a_token_only_where_it_helps(token, hand, play):
    assert choice(dealt(hand, "2/2", tokens=token, then=["3/3"]).play(STAND)) == play


def test_hard_takes_a_refund_before_it_loses():
    table = draw_in_vain(dealt("2/2", "1/6", tokens="refund", then=["3/3"]), 4)

    assert choice(table) == PlayToken("refund")


def test_bots_finish_whole_games_and_have_a_use_for_every_token():
    rng, played = random.Random(0), set()
    for seed in range(30):
        table = seated(2 + seed % 3, tokens=3, choice="random", seed=seed)
        while (seat := table.state.turn) is not None:
            table.play(choice(table, LEVELS[seat % 2], rng.randbytes(8)))
        assert table.view().winners
        played.update(t for seat in table.view().seats for t in seat.details["played_tokens"])

    assert played == set(TOKENS)
