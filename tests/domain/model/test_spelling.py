import pytest

from sabacc.model.refusal import unknown
from sabacc.model.spelling import name_meant, near_name

NAMES = (
    *("min_bet", "max_rounds", "big_blind", "small_blind", "hand_ante", "sabacc_ante", "fold"),
    *("corellian-spike", "prime-sabacc:5", "cook-the-books"),
)


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("min_bte", "min_bet"),
        ("minBet", "min_bet"),
        ("bigblnd", "big_blind"),
        ("flod", "fold"),
        ("Corelian Spike", "corellian-spike"),
        ("spike", "corellian-spike"),
        ("max_bet", None),
        ("maxbet", None),
        ("min_rounds", None),
        ("hand_pot", None),
        ("ante", None),
        ("prime-sabacc:7", None),
        ("poker", None),
        ("", None),
    ],
)
def test_a_hint_is_given_only_when_one_name_is_near(typed, near):
    assert near_name(typed, NAMES) == near


def test_with_no_near_name_a_short_list_is_given():
    assert unknown("bot", "wizard", ("easy", "hard")).endswith(
        "'wizard'. Must be one of easy, hard."
    )


def test_a_name_is_read_whatever_its_case_and_separators():
    for typed in ("Cook the Books", "cook_the_books", "COOK\u2013THE\u2013BOOKS", " CookTheBooks"):
        assert name_meant(typed, NAMES) == "cook-the-books"
    assert name_meant("-5", ("5",)) is None
