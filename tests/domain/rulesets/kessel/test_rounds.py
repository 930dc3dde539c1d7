from collections import Counter

import pytest

from sabacc.events.cards import DiceRolled
from sabacc.play.command import HOST, Deal
from sabacc.record.access import Viewer
from sabacc.record.prose import prose
from sabacc.rulesets.kessel.plays import DiscardOne, DrawFromPile, PickDie, PlayToken
from tests.support.tables.kessel import (
    STAND,
    cards,
    dealt,
    draw_in_vain,
    held,
    invested,
    seated,
    stand_out,
    time_out,
)


def test_kes_1_each_round_uses_two_whole_decks_of_22():
    hand = seated(4).play(Deal()).state.live_hand

    everywhere = [*hand.piles.values(), *(place.cards for place in hand.seats.values())]
    assert Counter(card for cards in everywhere for card in cards) == {
        f"{suit}:{face}": 1 if face == "sylop" else 3
        for suit in ("sand", "blood")
        for face in (1, 2, 3, 4, 5, 6, "imposter", "sylop")
    }


def test_kes_3_each_seat_gets_a_card_of_each_deck_and_one_of_each_is_turned_up():
    seen = dealt("1/2", "3/4", "5/6", then=["S/I"]).view(2)

    assert [seat.cards for seat in seen.seats] == [[None] * 2, [None] * 2, ["sand:5", "blood:6"]]
    assert {name: (pile.count, pile.cards) for name, pile in seen.piles.items()} == {
        "sand_draw": (18, None),
        "blood_draw": (18, None),
        "sand_discard": (1, ("sand:sylop",)),
        "blood_discard": (1, ("blood:imposter",)),
    }
    assert (seen.dealer, seen.turn, seen.total, seen.hand_name) == (0, 1, 11, "no_sabacc")


def test_kes_3_the_deal_moves_left():
    table = stand_out(dealt("1/2", "3/4", "5/6")).play(Deal())

    assert (table.view().dealer, table.state.turn) == (1, 2)


def test_each_deck_takes_its_own_cards_from_a_script():
    script = [{"cards": ["blood:1", "blood:2", "sand:3", "blood:4", "sand:5"]}]
    table = seated(script=script).play(Deal())

    assert (held(table, 1), held(table, 0)) == (cards("3/1"), cards("5/2"))
    assert table.view().piles["blood_discard"].cards == ("blood:4",)


def test_kes_4_a_round_has_three_turns():
    table = dealt("1/1", "2/2")
    for turn in (1, 2, 3):
        assert table.view().round == turn
        draw_in_vain(table).play(STAND)

    assert table.result.outcome == "showdown"


@pytest.mark.parametrize("turns_with_a_draw", [0, 1])
def test_kes_4_hands_are_shown_after_a_turn_in_which_all_stand(turns_with_a_draw):
    table = draw_in_vain(dealt("1/1", "2/2"), 2 * turns_with_a_draw)

    assert table.play(STAND).result is None
    assert table.play(STAND).result.winners == (0,)


def test_kes_4_stands_in_two_different_turns_do_not_end_the_round():
    table = draw_in_vain(dealt("1/1", "2/2")).play(STAND, STAND)

    assert (table.view().round, table.state.turn) == (2, 0)


def test_kes_4_one_token_a_turn_and_only_before_the_draw():
    table = dealt("1/1", "2/2", tokens="markdown immunity").play(PlayToken("markdown"))
    assert table.refusal(PlayToken("immunity")).rule == "KES-4"

    table.play(STAND, DrawFromPile("sand_draw"))
    assert table.refusal(PlayToken("immunity")).rule == "KES-5"


@pytest.mark.parametrize(
    ("pile", "card", "old", "kept"),
    [
        ("sand_draw", "sand:5", "sand:1", "5/2"),
        ("blood_draw", "blood:6", "blood:2", "1/6"),
        ("sand_discard", "sand:3", "sand:1", "3/2"),
        ("blood_discard", "blood:4", "blood:2", "1/4"),
    ],
)
def test_kes_5_a_draw_invests_a_chip_and_ends_with_a_discard_of_that_deck(pile, card, old, kept):
    table = dealt("S/S", "1/2", then=["3/4", "5/6"]).play(DrawFromPile(pile))

    assert (table.stacks, invested(table)) == ([6, 5], [0, 1])
    assert table.legal() == [DiscardOne(old), DiscardOne(card)]
    [other] = set(cards("1/2")) - {old}
    for play in (STAND, DrawFromPile(pile), DiscardOne(other)):
        assert table.refusal(play).message == f"You have drawn, so discard {old} or {card} (KES-5)."

    table.play(DiscardOne(old))
    assert (held(table, 1), table.state.turn) == (cards(kept), 0)
    assert table.view().piles[f"{old.split(':')[0]}_discard"].cards[0] == old


def test_kes_5_no_stock_no_draw_and_no_draw_no_discard():
    table = draw_in_vain(dealt("1/1", "2/2", chips=1), 2)

    assert table.legal() == [STAND]
    assert table.refusal(DrawFromPile("sand_draw")).rule == "KES-5"
    assert table.refusal(DiscardOne("sand:2")).rule == "KES-5"


def test_the_longest_round_does_not_empty_a_draw_pile():
    table = dealt("1/1", "2/2", "3/3", "4/4", tokens="exhaustion")
    for turn in range(12):
        if turn < 4:
            table.play(PlayToken("exhaustion", (table.state.turn + 1) % 4))
        table.play(DrawFromPile("sand_draw"))
        left = table.view().piles["sand_draw"].count
        table.play(table.legal()[0])

    assert left == 1


def test_kes_6_imposters_are_valued_one_by_one_in_turn_order_and_sand_first():
    table = stand_out(dealt("I/S", "I/I", "2/I", dice=[1, 2, 3, 4, 5, 5, 6, 1]))
    assert [seat.cards for seat in table.view().seats] == [
        list(cards(hand)) for hand in ("I/S", "I/I", "2/I")
    ]
    assert table.refusal(PickDie(3)).message == "Pick a die: 1 or 2 (KES-6)."
    assert table.refusal(STAND).rule == "KES-6"

    asked = []
    while table.state.hand:
        asked.append((table.state.turn, [play.value for play in table.legal()]))
        assert sum(isinstance(event, DiceRolled) for event in table.events) == len(asked)
        table.play(table.legal()[-1])

    assert asked == [(1, [1, 2]), (1, [3, 4]), (2, [5]), (0, [1, 6])]
    assert [shown.details["values"] for shown in table.result.shown] == [[2, 4], [2, 5], [6, 6]]


def test_kes_10_and_11_winners_take_back_their_chips_and_losers_forfeit_and_are_taxed():
    table = stand_out(draw_in_vain(dealt("2/2", "S/2", "3/3", "1/4"), 4))

    assert (sorted(table.result.winners), table.result.rule) == ([0, 1], "KES-10")
    assert (table.stacks, table.result.net) == ([6, 6, 4, 2], (0, 0, -2, -4))
    assert (table.view().hand_pot, table.view().sabacc_pot) == (0, 0)


def test_kes_11_a_tax_stops_at_an_empty_stock():
    assert stand_out(dealt("1/1", "1/6", "2/2", chips=3)).stacks == [3, 0, 2]


def test_kes_30_a_time_out_stands():
    table = time_out(dealt("1/1", "2/2", turn_seconds=5))

    assert (table.view().seats[1].details["standing"], table.state.turn) == (True, 0)


def test_kes_30_a_time_out_discards_the_card_just_drawn():
    table = dealt("1/1", "2/5", then=["3/3", "5/6"], turn_seconds=5)

    time_out(table.play(DrawFromPile("sand_draw")))

    assert (held(table, 1), table.state.turn) == (cards("2/5"), 0)


def test_kes_30_a_time_out_takes_the_lower_die():
    table = dealt("1/1", "I/5", tokens="prime-sabacc", dice=[6, 4, 5, 2], turn_seconds=5)

    time_out(table.play(PlayToken("prime-sabacc")))
    assert (table.view().details["prime"], table.state.turn) == (4, 0)

    time_out(table.play(STAND))
    assert table.result.shown[0].details["values"] == [2, 5]


def test_time_outs_never_sit_a_player_out():
    table = dealt("1/1", "2/2", turn_seconds=5)
    draw_in_vain(time_out(table))

    stand_out(time_out(table)).play(Deal())

    assert sorted(table.state.live_hand.seats) == [0, 1]


def test_voiding_a_round_gives_back_chips_and_tokens():
    table = dealt("1/1", "2/2", tokens="target-tariff markdown")
    before = table.view(1).seats
    draw_in_vain(table.play(PlayToken("target-tariff", 0))).play(PlayToken("markdown"))

    table.send(HOST, {"type": "void_hand"}).play(Deal())

    assert table.stacks == [6, 6]
    assert [seat.details for seat in table.view(1).seats] == [seat.details for seat in before]
    assert table.view().details["tokens_in_force"] == []


def test_a_round_in_prose_as_one_seat_saw_it():
    table = dealt(
        "I/2",
        "1/4",
        tokens="target-tariff",
        then=["3/3", "5/1"],
        dice=[3, 6],
        chips=4,
        reveal="referee",
    )
    table.play(PlayToken("target-tariff", 0), DrawFromPile("blood_draw"), DiscardOne("blood:4"))
    stand_out(table.play(DrawFromPile("sand_draw"), DiscardOne("sand:5"))).play(PickDie(3))

    assert list(prose(table.seen_by(Viewer("seat", "p2")))) == [
        "Kessel Sabacc, before the first hand (scripted)",
        "A table of 2 seats opens for kessel.",
        "Seat 0 picks a shift token.",
        "Seat 1 picks Target Tariff.",
        "",
        "Kessel Sabacc, hand 1 (scripted)",
        "Seat 0 deals hand 1 to Seat 1 (4) and Seat 0 (4).",
        "Seat 1 is dealt a Sand 1.",
        "Seat 0 is dealt a card.",
        "Seat 1 is dealt a Blood 4.",
        "Seat 0 is dealt a card.",
        "The dealer starts the Sand discard pile with a Sand 3.",
        "The dealer starts the Blood discard pile with a Blood 3.",
        "Turn 1:",
        "Seat 1 plays Target Tariff on Seat 0 (KES-19).",
        "Seat 0 is taxed 2 chips (KES-19).",
        "Seat 1 invests 1 chip.",
        "Seat 1 draws a Blood 1 from the Blood draw pile.",
        "Seat 1 discards a Blood 4.",
        "Seat 0 invests 1 chip.",
        "Seat 0 draws a card from the Sand draw pile.",
        "Seat 0 discards a Sand 5.",
        "Turn 2:",
        "Seat 1 stands.",
        "Seat 0 stands.",
        "Seat 1 shows a Sand 1 and a Blood 1: a Sabacc of 1s.",
        "Seat 0 shows a Sand Imposter and a Blood 2.",
        "Seat 0 rolls 3 and 6.",
        "Seat 0 makes the Sand Imposter a 3.",
        "Seat 1 takes back 1 invested chip (KES-11).",
        "Seat 0 forfeits 1 invested chip (KES-11).",
        "Seat 0 is taxed 1 chip (KES-11).",
        "Seat 0 has no chips left, and is out (KES-12).",
        "Seat 1 with a Sabacc of 1s beats Seat 0 with a difference of 1 (2 and 3) (KES-8). "
        "Stacks: Seat 0 0 (-4), Seat 1 4 (+0).",
        "Seat 0 finishes in 2nd place (HOU-26).",
        "Seat 1 finishes in 1st place (HOU-26).",
        "The game ends after 1 hand, won by Seat 1.",
    ]
