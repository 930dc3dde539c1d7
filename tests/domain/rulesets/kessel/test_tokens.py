import pytest

from sabacc.events.cards import DiceRolled
from sabacc.play.command import Deal
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PlayToken
from sabacc.rulesets.kessel.tokens import AIMED
from tests.support.tables.kessel import (
    STAND,
    cards,
    dealt,
    draw_in_vain,
    held,
    invested,
    script,
    stand_out,
)

DRAW = DrawFromPile("sand_draw")


def three(tokens, **more):
    """Seat 1 plays first, then 2, then 0."""
    return dealt("1/1", "2/2", "3/3", tokens=tokens, **more)


def targets(table, token):
    return [play.target for play in table.legal() if getattr(play, "token", None) == token]


def test_kes_13_a_token_works_once_a_game_and_for_one_round():
    later = [script("S/3", "1/2", dealer=1)]
    table = dealt("1/1", "2/2", tokens="markdown immunity", later=later)
    table.play(PlayToken("markdown"), STAND, PlayToken("immunity"), STAND, Deal())
    assert not table.view().seats[0].details["immune"]

    table.play(STAND)
    assert table.refusal(PlayToken("markdown")).rule == "KES-13"
    details = table.view(1).seats[1].details
    assert (details["tokens"], details["played_tokens"]) == (["immunity"], ["markdown"])
    assert table.play(STAND).result.winners == (0,)


@pytest.mark.parametrize("target", [None, 1, 3, 7])
def test_kes_13_a_target_is_an_opponent_in_the_round(target):
    table = three("target-tariff")

    assert targets(table, "target-tariff") == [0, 2]
    assert table.refusal(PlayToken("target-tariff", target)).message == (
        "The target of target-tariff must be seat 0 or 2 (KES-13)."
    )


def test_kes_13_a_token_without_a_target_takes_none_and_may_be_wasted():
    table = three("general-audit")

    assert table.refusal(PlayToken("general-audit", 0)).rule == "KES-13"
    assert table.play(PlayToken("general-audit")).stacks == [6, 6, 6]


def test_kes_14_a_free_draw_needs_and_invests_no_chip():
    table = draw_in_vain(three("free-draw", chips=1), 3)

    draw_in_vain(table.play(PlayToken("free-draw")))

    assert (table.stacks, invested(table)) == ([0, 0, 0], [1, 1, 1])


def test_kes_14_a_free_draw_is_for_this_turn_only():
    table = draw_in_vain(three("free-draw").play(PlayToken("free-draw"), STAND), 3)

    assert invested(table) == [1, 1, 1]


@pytest.mark.parametrize(
    ("token", "draws", "left"), [("refund", 2, 1), ("refund", 1, 0), ("extra-refund", 2, 0)]
)
def test_kes_15_and_16_refunds_return_invested_chips(token, draws, left):
    table = dealt("1/1", "2/2", tokens=f"{token} embezzlement")
    draw_in_vain(table)
    draw_in_vain(table.play(PlayToken("embezzlement")), 2 * draws - 1)
    assert invested(table)[0] == draws + 1

    table.play(STAND, PlayToken(token))

    assert (invested(table)[0], table.stacks[0]) == (left, 7 - left)


def test_kes_16_a_refund_returns_no_more_than_is_invested():
    table = draw_in_vain(three("extra-refund"), 3).play(PlayToken("extra-refund"))

    assert (table.stacks, invested(table)) == ([5, 6, 5], [1, 0, 1])


def test_kes_17_embezzlement_takes_one_invested_chip_from_each_who_has_one():
    table = three("embezzlement")
    for _ in range(2):
        draw_in_vain(table).play(STAND)
        if invested(table)[1] == 1:
            table.play(STAND)

    table.play(PlayToken("embezzlement"))

    assert (table.stacks, invested(table)) == ([6, 4, 6], [1, 1, 0])
    assert stand_out(table).stacks == [7, 3, 5]


def test_kes_18_a_general_tariff_taxes_each_opponent_1():
    assert three("general-tariff").play(PlayToken("general-tariff")).stacks == [5, 6, 5]


@pytest.mark.parametrize(("chips", "stacks"), [(6, [6, 6, 4]), (1, [1, 1, 0])])
def test_kes_19_a_target_tariff_taxes_2_or_what_there_is(chips, stacks):
    assert three("target-tariff", chips=chips).play(PlayToken("target-tariff", 2)).stacks == stacks


def test_kes_20_a_general_audit_taxes_those_standing_now():
    table = draw_in_vain(three("general-audit").play(STAND))

    table.play(PlayToken("general-audit"), STAND, STAND, STAND)

    assert table.stacks == [6, 4, 5]


def test_kes_21_a_target_audit_needs_a_target_whose_latest_turn_was_a_stand():
    table = three("target-audit")
    assert table.refusal(PlayToken("target-audit", 2)).message == (
        "Nobody can be the target of target-audit now (KES-13)."
    )

    draw_in_vain(table.play(STAND, STAND), 2).play(STAND)
    assert targets(table, "target-audit") == [2]
    assert table.play(PlayToken("target-audit", 2)).stacks == [5, 5, 3]


def test_kes_22_an_embargo_makes_the_next_player_stand_once():
    table = three("embargo free-draw")
    assert table.refusal(PlayToken("embargo", 0)).rule == "KES-13"
    assert table.refusal(PlayToken("embargo", 2)) is None

    draw_in_vain(table.play(PlayToken("embargo"))).play(PlayToken("free-draw"))
    assert table.view().seats[2].details["embargoed"]
    assert (table.legal(), table.refusal(DRAW).rule) == ([STAND], "KES-22")

    table.play(STAND)
    assert DRAW in table.legal()
    assert DRAW in table.play(STAND, STAND).legal()


def test_kes_22_an_embargo_reaches_into_the_next_turn_but_not_the_next_round():
    table = draw_in_vain(three("embargo"), 2).play(PlayToken("embargo"), STAND)
    assert table.view().seats[1].details["embargoed"]
    assert table.refusal(DRAW).rule == "KES-22"

    table = draw_in_vain(three("embargo"), 8)
    assert table.refusal(PlayToken("embargo")).rule == "KES-13"


def test_kes_23_exhaustion_discards_a_hand_face_up_and_deals_another_for_nothing():
    table = three("exhaustion", then=["4/4", "5/6"]).play(STAND, PlayToken("exhaustion", 1))

    assert (held(table, 1), table.stacks) == (cards("5/6"), [6, 6, 6])
    assert table.view().piles["blood_discard"].cards == ("blood:2", "blood:4")
    assert table.view().seats[1].details["standing"]
    assert table.play(DrawFromPile("sand_discard")).legal()[1] == DiscardOne("sand:2")


def test_kes_24_a_direct_transaction_exchanges_cards_but_not_chips():
    table = draw_in_vain(three("direct-transaction")).play(PlayToken("direct-transaction", 1))

    assert (held(table, 1), held(table, 2)) == (cards("3/3"), cards("2/2"))
    assert invested(table) == [0, 1, 0]


@pytest.mark.parametrize("token", ["embezzlement", "general-tariff", "general-audit"])
def test_kes_25_a_general_token_skips_the_immune(token):
    table = draw_in_vain(three(f"immunity {token}"), 3).play(PlayToken("immunity"), STAND, STAND)

    seats = table.play(PlayToken(token)).view().seats

    assert seats[1].stack + seats[1].stake == 6
    assert seats[2].stack + seats[2].stake < 6


@pytest.mark.parametrize("token", [*AIMED, "embargo"])
def test_kes_25_the_immune_are_no_target(token):
    table = dealt("1/1", "2/2", tokens=f"immunity {token}").play(PlayToken("immunity"), STAND)

    assert targets(table, token) == []
    assert table.refusal(PlayToken(token, 1)).rule == "KES-13"


def test_kes_25_immunity_lifts_no_earlier_embargo():
    table = three("immunity embargo").play(PlayToken("embargo"), STAND, PlayToken("immunity"))

    assert table.legal() == [STAND]


def test_kes_25_and_26_a_markdown_binds_the_immune_and_its_player():
    table = dealt("S/1", "2/S", "4/5", tokens="immunity markdown")

    stand_out(table.play(PlayToken("immunity"), STAND, STAND, PlayToken("markdown")))

    assert [shown.details["values"] for shown in table.result.shown] == [[2, 0], [4, 5], [0, 1]]


def test_kes_27_major_fraud_rolls_no_dice_and_a_sylop_copies_the_6():
    table = dealt("I/S", "I/I", tokens="major-fraud").play(PlayToken("major-fraud"))
    assert (table.view(1).total, table.view(1).hand_name) == (12, "sabacc")

    stand_out(table)

    assert table.result.rule == "KES-10"
    assert not any(isinstance(event, DiceRolled) for event in table.events)


@pytest.mark.parametrize(("hands", "winner"), [(("1/1", "6/6"), 1), (("1/2", "5/6"), 0)])
def test_kes_28_a_second_cook_the_books_does_nothing_and_only_pairs_turn_round(hands, winner):
    cook = PlayToken("cook-the-books")

    table = dealt(*hands, tokens="cook-the-books").play(cook, STAND, cook, STAND)

    assert table.result.winners == (winner,)


def test_kes_29_prime_sabacc_takes_a_die_and_then_the_turn_goes_on():
    table = three("prime-sabacc", dice=[5, 3]).play(PlayToken("prime-sabacc"))
    assert table.legal() == [PickDie(3), PickDie(5)]
    assert {table.refusal(play).rule for play in (STAND, DRAW, PickDie(4))} == {"KES-29"}

    table.play(PickDie(3))
    assert table.view().details == {"tokens_in_force": ["prime-sabacc"], "prime": 3}
    assert (table.state.turn, table.refusal(PickDie(5)).rule) == (1, "KES-4")
    assert stand_out(table).result.winners == (2,)


def test_kes_29_a_later_prime_replaces_the_first_and_holds_when_the_books_are_cooked():
    prime = PlayToken("prime-sabacc")
    table = three("prime-sabacc cook-the-books", dice=[1, 1, 2, 6])

    table.play(prime, PickDie(1), STAND, prime, PickDie(2), STAND, PlayToken("cook-the-books"))

    assert (stand_out(table).result.winners, table.result.rule) == ((1,), "KES-29")
