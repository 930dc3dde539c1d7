from collections import Counter
from itertools import islice

import pytest

from sabacc.commands.seats import Leave
from sabacc.events.cards import CardsShown, DiceRolled, PileShuffled
from sabacc.events.turns import PhaseStarted
from sabacc.play.betting import Bet, Call, Check, Fold
from sabacc.play.command import Deal
from sabacc.record.access import Viewer
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from sabacc.rulesets.coruscant.phases import Improve, Select
from sabacc.rulesets.spike.blind_draw import BlindCardDrawn
from sabacc.rulesets.spike.deck import DECK
from tests.support.tables.plays import all_of, cards_of, time_out
from tests.support.tables.spike import coruscant
from tests.support.tables.table import Table, dealt


def run(suit, first, last):
    return [f"{suit}:{value}" for value in range(first, last + 1)]


CIRCLES, SQUARES, TRIANGLES = (run(suit, 1, 5) for suit in ("circle", "square", "triangle"))
NEW = run("circle", -10, -1) + run("square", -10, -1)
CHECK, ADD_NONE = Check(), Improve(())


def select(*cards):
    return Select(cards)


def field_of(table, seat):
    return list(table.state.live_hand.seats[seat].field)


def test_the_defaults():
    assert (
        RULESETS["coruscant-shift"].pin({}).items()
        >= {
            "hand_ante": 2,
            "min_bet": 1,
            "betting": True,
            "pure_sabacc": False,
            "final_tie": "draw",
        }.items()
    )


def test_cor_1_the_deck_is_that_of_corellian_spike():
    [shuffle] = all_of(dealt("coruscant-shift"), PileShuffled)

    assert Counter(shuffle.secrets[0].value.cards) == Counter(DECK.codes)


def test_cor_2_an_ante_and_five_hidden_cards_dealt_singly():
    top = run("circle", 1, 10)
    seen = dealt("coruscant-shift", (100, 1), top, hand_ante=3).view(1)

    assert (seen.hand_pot, seen.sabacc_pot, [seat.stack for seat in seen.seats]) == (4, 0, [97, 0])
    assert [seat.cards for seat in seen.seats] == [[None] * 5, top[::2]]


@pytest.mark.parametrize(
    ("options", "dealt_in"),
    [
        ({"hand_ante": 0, "betting": False}, [1, 2, 0]),
        ({"hand_ante": 0}, [1, 0]),
        ({"betting": False}, [1, 0]),
    ],
)
def test_tbl_5_a_seat_needs_chips_only_for_antes_or_betting(options, dealt_in):
    assert list(dealt("coruscant-shift", (9, 9, 0), **options).state.live_hand.seats) == dealt_in


def test_cor_3_the_faces_of_the_dice():
    seen = [dealt("coruscant-shift", dice=[n, 7 - n]).view().details for n in range(1, 7)]

    assert [details["target"] for details in seen] == [0, 0, 5, -5, 10, -10]
    assert [d["suit"] for d in seen] == ["triangle"] * 2 + ["square"] * 2 + ["circle"] * 2


@pytest.mark.parametrize(
    ("betting", "phases"),
    [(True, ["selecting", "betting", "betting", "improving"]), (False, ["selecting", "improving"])],
)
def test_cor_3_5_and_7_one_roll_and_a_betting_round_each_side_of_the_shift(betting, phases):
    table = coruscant(CIRCLES, SQUARES, betting=betting)
    table.play(select("square:1"), select("circle:2"), *[CHECK] * 4 * betting, ADD_NONE, ADD_NONE)

    assert [event.phase for event in all_of(table, PhaseStarted)] == phases
    assert (len(all_of(table, DiceRolled)), table.result.winners) == (1, (1,))


def test_cor_4_a_selection_is_one_to_five_cards_of_the_hand():
    table = coruscant(CIRCLES, SQUARES)

    assert Counter(len(play.cards) for play in table.legal()) == {1: 5, 2: 10, 3: 10, 4: 5, 5: 1}
    for play in (select(), select("circle:1"), select("square:1", "square:1"), ADD_NONE, Fold()):
        assert table.refusal(play).rule == "COR-4"


def test_cor_4_the_two_sylops_are_alike():
    table = coruscant(CIRCLES, ["sylop", *SQUARES[:3], "sylop"])

    assert len(table.legal()) == 3 * 2**3 - 1
    assert field_of(table.play(select("sylop")), 1) == ["sylop"]


def test_cor_4_rivals_see_only_how_many_were_selected():
    table = coruscant(CIRCLES, SQUARES).play(select("square:4", "square:2"))
    theirs, own = (table.view(viewer).seats[1] for viewer in (0, 1))

    assert (theirs.cards, theirs.field, theirs.total) == ([None] * 3, [None] * 2, None)
    assert (own.field, own.total) == (["square:2", "square:4"], 6)


def test_cor_4_the_record_does_not_tell_which_places_were_selected():
    def seen_by_a_rival(*cards):
        entries = coruscant(CIRCLES, SQUARES).play(Select(cards)).seen_by(Viewer("seat", "p1"))
        return [
            (e["data"], e.get("command"), [s.get("value") for s in e["secrets"]]) for e in entries
        ]

    assert seen_by_a_rival("square:1", "square:2") == seen_by_a_rival("square:5", "square:3")


def test_cor_4_a_time_out_selects_the_first_card_dealt():
    table = time_out(coruscant(CIRCLES, SQUARES[::-1], seconds=30))

    assert field_of(table, 1) == ["square:5"]


def test_cor_5_the_first_bets_come_before_the_shift_and_from_min_bet():
    table = coruscant(CIRCLES, SQUARES, min_bet=4).play(select("square:1"), select("circle:1"))

    assert (table.state.turn, table.legal()) == (1, [Fold(), CHECK, Bet(4)])
    assert cards_of(table, 1) == SQUARES[1:]


def test_cor_6_each_live_seat_gets_as_many_as_it_discarded_in_one_lot():
    table = coruscant(CIRCLES, SQUARES, TRIANGLES, then=NEW)
    table.play(Select(tuple(SQUARES[:3])), select("triangle:1"), select("circle:1"))
    table.play(CHECK, Fold(), CHECK)

    assert [cards_of(table, seat) for seat in (1, 2, 0)] == [NEW[:2], [], NEW[2:6]]
    assert (table.view(0).piles["discard"].count, table.view(0).piles["discard"].cards) == (
        11,
        None,
    )


def full_table():
    """Eight seats have selected one card each, so the shift wants 32 cards of the 22 left."""
    table = Table(ruleset="coruscant-shift", seats=[{}] * 8, options={"betting": False})
    table.play(Deal())
    before = {seat: cards_of(table, seat) for seat in range(8)}
    return table.play(*(Select(tuple(before[seat % 8][:1])) for seat in range(1, 9))), before


def test_cor_6_when_the_pile_runs_out_every_discard_is_reshuffled_and_may_come_back():
    table, before = full_table()
    order = table.last(PileShuffled).secrets[0].value.cards

    assert Counter(order) == Counter(card for cards in before.values() for card in cards[1:])
    assert cards_of(table, 6)[2:] + cards_of(table, 7) + cards_of(table, 0) == list(order[:10])
    assert any(set(cards_of(table, seat)) & set(before[seat]) for seat in (6, 7, 0))


def test_cor_6_reshuffled_discards_show_a_seat_only_its_own_cards():
    table, before = full_table()
    for viewer, own in [
        (Viewer("spectator"), []),
        (Viewer("host"), []),
        (Viewer("seat", "p8"), before[7] + cards_of(table, 7)),
    ]:
        told = str(table.seen_by(viewer))

        assert {card for card in DECK.codes if repr(card) in told} == set(own)


def improving(**more):
    """Seat 1 has selected the 1 and 2 of Squares, and holds the first three of NEW."""
    table = coruscant(CIRCLES, SQUARES, then=NEW, betting=False, **more)
    return table.play(select("square:1", "square:2"), select("circle:1"))


def test_cor_8_a_seat_adds_any_of_its_new_cards_and_discards_the_rest():
    table = improving()
    assert len(table.legal()) == 2**3

    table.play(Improve((NEW[2], NEW[0])))
    assert field_of(table, 1) == ["square:1", "square:2", NEW[0], NEW[2]]
    assert cards_of(table, 1) == []


def test_cor_8_it_can_neither_name_an_old_card_nor_select_anew():
    table = improving()

    for play in (Improve(("square:1",)), Improve(("square:3",)), select(NEW[0]), Fold()):
        assert table.refusal(play).rule == "COR-8"


def test_cor_8_a_time_out_adds_none():
    assert field_of(time_out(improving(seconds=30)), 1) == ["square:1", "square:2"]


def test_cor_8_an_all_in_seat_improves_and_one_with_no_new_cards_is_skipped():
    table = coruscant(CIRCLES, SQUARES, stacks=[2, 100])
    table.play(Select(tuple(SQUARES)), select("circle:1"))

    assert (table.state.phase, table.state.turn) == ("improving", 0)
    assert table.play(ADD_NONE).result.outcome == "showdown"


def test_cor_8_with_no_new_cards_at_all_the_showdown_follows():
    table = coruscant(CIRCLES, SQUARES, betting=False)

    assert table.play(Select(tuple(SQUARES)), Select(tuple(CIRCLES))).result.rule == "COR-12"


def test_cor_9_only_selections_are_shown_and_scored():
    table = improving(target=-5).play(Improve((NEW[2],)), ADD_NONE)

    assert [(hand.cards, hand.total, hand.details) for hand in table.result.shown] == [
        (("square:1", "square:2", "circle:-8"), -5, {"distance": 0, "suit_cards": 1}),
        (("circle:1",), 1, {"distance": 6, "suit_cards": 1}),
    ]
    assert NEW[0] not in str(table.seen_by(Viewer("spectator")))


def test_cor_9_each_pot_goes_to_the_best_selection_that_contests_it():
    table = coruscant(CIRCLES, SQUARES, TRIANGLES, stacks=[2, 100, 100])
    table.play(select("square:3"), select("triangle:2"), select("circle:1"))
    table.play(Bet(10), Call(), CHECK, CHECK, *[ADD_NONE] * 3)

    assert table.stacks == [6, 88, 108]


def test_cor_9_the_last_seat_wins_without_showing():
    table = coruscant(CIRCLES, SQUARES).play(select("square:1"), select("circle:5"), Fold())

    assert (table.stacks, table.result.shown, all_of(table, CardsShown)) == ([102, 98], (), [])


def tied(draws, stacks=(100, 100, 100), **options):
    """Three selections of -5, none with a Circle or a positive card."""
    selections = ("square:-5",), ("triangle:-5",), ("square:-1", "square:-4")
    spare = iter(run("circle", 1, 10) + run("square", 1, 10) + run("triangle", 1, 10))
    hands = [[*cards, *islice(spare, 5 - len(cards))] for cards in selections]
    then = [*islice(spare, 11), *draws]
    table = coruscant(*hands, then=then, target=-5, stacks=stacks, betting=False, **options)
    return table.play(*map(Select, (*selections[1:], selections[0])), *[ADD_NONE] * 3)


def test_cor_15_the_highest_draw_wins_and_those_still_level_draw_again():
    table = tied([-2, -9, -2, -3, 0])

    assert [event.seat for event in all_of(table, BlindCardDrawn)] == [1, 2, 0, 1, 0]
    assert (table.stacks, table.result.rule) == ([104, 98, 98], "COR-15")


def test_cor_15_a_seats_draws_serve_every_pot():
    table = tied([-9, -3, 10], stacks=(1, 100, 100))

    assert (table.stacks, len(all_of(table, BlindCardDrawn))) == ([3, 98, 100], 3)


def test_cor_15_split_shares_each_pot():
    table = tied([], stacks=(1, 100, 100), final_tie="split", hand_ante=5)

    assert (table.stacks, table.result.winners) == ([1, 100, 100], (1, 2, 0))
    assert all_of(table, BlindCardDrawn) == []


def test_a_leaver_is_played_to_the_showdown():
    table = coruscant(CIRCLES, SQUARES).send(1, Leave())
    table.play(select("circle:5"), CHECK, CHECK, ADD_NONE)

    assert (table.result.winners, table.result.shown[0].cards) == ((1,), ("square:1",))


def test_a_hand_in_prose_as_a_spectator_saw_it():
    table = improving(target=-5).play(Improve((NEW[2],)), ADD_NONE)
    told = list(prose(table.seen_by(Viewer("spectator"))))

    assert told[told.index("Seat 1 is dealt 5 cards.") :] == [
        "Seat 1 is dealt 5 cards.",
        "Seat 0 is dealt 5 cards.",
        "The dice show 4 and 1.",
        "That makes the target -5, in Circles.",
        "Round 1, selecting:",
        "Seat 1 selects 2 cards.",
        "Seat 0 selects a card.",
        "Seat 1 loses 3 cards to the shift.",
        "Seat 0 loses 4 cards to the shift.",
        "Seat 1 is dealt 3 cards.",
        "Seat 0 is dealt 4 cards.",
        "Round 2, improving:",
        "Seat 1 adds a card to the selection.",
        "Seat 1 discards 2 cards.",
        "Seat 0 discards 4 cards.",
        "Seat 1 shows the +1 of Squares, the +2 of Squares and the -8 of Circles: a total of -5.",
        "Seat 0 shows the +1 of Circles: a total of 1.",
        "Seat 1 takes 4 from the hand pot (COR-11).",
        "Seat 1 with a total of -5 (on the target) beats Seat 0 with a total of 1 "
        "(6 off the target) (COR-11). Stacks: Seat 0 98 (-2), Seat 1 102 (+2).",
    ]
