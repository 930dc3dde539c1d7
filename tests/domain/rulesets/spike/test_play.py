from collections import Counter

import pytest

from sabacc.commands.host import VoidHand
from sabacc.commands.seats import Leave
from sabacc.events.bets import BetReturned
from sabacc.events.cards import CardsShown, DiceRolled, PileShuffled
from sabacc.events.turns import PhaseStarted
from sabacc.play.betting import Bet, Call, Check, Fold
from sabacc.play.command import HOST, Deal, Stand
from sabacc.record.access import Viewer
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from sabacc.rulesets.house.rounds.plays import Junk
from sabacc.rulesets.spike.blind_draw import BlindCardDrawn
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.events import CardTurnedUp
from sabacc.rulesets.spike.plays import Gain, Swap
from tests.support.tables.plays import all_of, cards_of, kinds, play_out, time_out
from tests.support.tables.spike import discards, spike, stacked, values
from tests.support.tables.table import Table, dealt

STAND = Stand()


def test_the_defaults():
    box = {
        "betting": False,
        "hand_ante": 0,
        "sabacc_ante": 0,
        "min_bet": 1,
        "gain_cost": 0,
        "swap_cost": 0,
        "prime_sabacc": False,
    }
    for_chips = {"betting": True, "hand_ante": 1, "sabacc_ante": 2, "prime_sabacc": True}

    assert box.items() <= RULESETS["corellian-spike"].pin({}).items()
    assert (box | for_chips).items() <= RULESETS["black-spire"].pin({}).items()


def test_spk_1_the_deck():
    suits, sizes = ("circle", "square", "triangle"), range(1, 11)
    suited = [f"{suit}:{sign}{size}" for suit in suits for sign in ("", "-") for size in sizes]

    assert Counter(DECK.codes) == Counter([*suited, "sylop", "sylop"])
    assert all(DECK[code].value == int(code.split(":")[1]) for code in suited)
    assert DECK["sylop"].value == 0


def test_spk_2_antes_two_hidden_cards_each_and_one_turned_up():
    top = [f"circle:{n}" for n in range(1, 8)]
    seen = dealt("black-spire", (100, 100, 100), top).view(1)

    assert (seen.hand_pot, seen.sabacc_pot, [seat.bet for seat in seen.seats]) == (3, 6, [0] * 3)
    assert [seat.cards for seat in seen.seats] == [[None] * 2, top[0:4:3], [None] * 2]
    assert (seen.piles["discard"].cards, seen.piles["draw"].count) == (("circle:7",), 55)


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({}, 0),
        ({"gain_cost": 1}, 0),
        ({"betting": True}, 1),
        ({"hand_ante": 5}, 1),
        ({"sabacc_ante": 2}, 3),
    ],
)
def test_tbl_5_a_seat_needs_chips_only_for_antes_or_betting(options, least):
    table = dealt("corellian-spike", (100, least, max(0, least - 1)), **options)

    assert list(table.state.live_hand.seats) == ([1, 0] if least else [1, 2, 0])


@pytest.mark.parametrize(
    ("ruleset", "steps"),
    [("corellian-spike", ["drawing", "dice"]), ("black-spire", ["drawing", "betting", "dice"])],
)
def test_spk_3_three_rounds_and_then_the_hands_are_shown(ruleset, steps):
    table = play_out(spike([1, 2], [3, 4], ruleset=ruleset))
    marks = all_of(table, PhaseStarted | DiceRolled | CardsShown)
    words = {DiceRolled: "dice", CardsShown: "shown"}

    assert [words.get(type(e)) or e.phase for e in marks] == steps * 3 + ["shown"] * 2


def test_spk_3_a_time_out_stands():
    table = time_out(spike([1, 2], [3, 4], seconds=30))

    assert (values(table, 1), table.state.turn) == ([3, 4], 0)


def test_min_bet():
    table = spike([1, 2], [3, 4], ruleset="black-spire", min_bet=7).play(STAND, STAND)

    assert table.legal() == [Fold(), Check(), Bet(7)]


def test_spk_4_the_plays_of_a_turn_are_each_listed_once():
    table = spike([1, 2], ["sylop", "sylop"])

    assert table.legal() == [STAND, Gain(), Gain("sylop"), Swap("sylop"), Junk()]
    assert table.refusal(Check()).rule == "SPK-4"


def test_spk_4_a_gain_takes_the_top_card_and_ends_the_turn():
    table = spike([1, 2], [3, 4], then=[5, 6]).play(Gain())

    assert (values(table, 1), discards(table), table.state.turn) == ([3, 4, 6], [5], 0)


def test_spk_4_a_gain_may_discard_first_but_not_the_card_that_it_takes():
    table = spike([1, 2], ["circle:3", 4], then=[5, "circle:6"])
    assert table.refusal(Gain("circle:6")).rule == "SPK-4"

    table.play(Gain("circle:3"))
    assert (values(table, 1), discards(table)) == ([4, 6], [3, 5])


def test_spk_4_a_swap_takes_the_top_discard_for_a_different_card():
    table = spike([1, 2], ["circle:3", 4], then=["circle:5"])
    assert table.refusal(Swap("circle:5")).rule == "SPK-4"

    table.play(Swap("circle:3"))
    assert (values(table, 1), discards(table), table.state.turn) == ([4, 5], [3], 0)


@pytest.mark.parametrize(("pick", "pile"), [(0, [4, 3, 7]), (1, [3, 4, 7])])
@pytest.mark.parametrize("plays", [[Junk()], [STAND] * 3 + [Fold()]])
def test_spk_4_a_junk_or_a_fold_lays_the_hand_face_up_as_chance_picks(plays, pick, pile):
    top = stacked([[1, 2], [3, 4], [5, 6]], [7])
    table = dealt("black-spire", cards=top, picks=[pick]).play(*plays)

    assert discards(table) == pile
    assert (table.view().seats[1].state, table.state.turn) == ("folded", 2)


def test_spk_4_each_junked_card_takes_one_pick_of_a_script():
    top = stacked([[1, 2], [3, 4], [5, 6], [7, 8]], [9])
    table = dealt("corellian-spike", [0] * 4, top, picks=[0, 0, 1, 0]).play(Junk(), Junk())

    assert discards(table) == [5, 6, 4, 3, 9]


def test_spk_4_either_junked_card_may_end_on_top():
    tops = set()
    for seed in range(12):
        script = [{"cards": stacked([[1, 2], [3, 4], [5, 6]], [])}]
        table = Table(seed, ruleset="corellian-spike", seats=[{}] * 3, script=script)
        tops.add(discards(table.play(Deal(), Junk()))[0])

    assert tops == {3, 4}


def test_spk_4_the_seat_with_the_largest_stake_may_not_junk():
    table = spike([1, 2], [3, 4], [5, 6], [7, 8], stacks=[2, 100, 100, 1], hand_ante=5)
    table.play(Junk())

    assert "junk" not in kinds(table.legal())
    assert table.refusal(Junk()).rule == "SPK-4"
    assert table.play(STAND).refusal(Junk()) is None


def test_spk_4_three_gains_make_five_cards():
    table = spike([1, 2], [3, 4]).play(*[Gain(), STAND] * 3)

    assert [len(shown.cards) for shown in table.result.shown] == [5, 2]


def test_spk_5_a_cost_goes_to_the_pot_but_is_no_stake():
    table = spike(["circle:1", 2], [3, 4], ruleset="black-spire", gain_cost=1, swap_cost=5)
    seen = table.play(Gain(), Swap("circle:1"), Check(), Check()).view()

    assert (seen.hand_pot, [seat.stake for seat in seen.seats]) == (8, [1, 1])
    assert (table.stacks, all_of(table, BetReturned)) == ([92, 96], [])


def test_spk_5_costs_go_to_the_main_pot():
    hands = [1, -1], [3, 4], [5, 6]
    table = spike(*hands, then=[9, -6], stacks=[1, 100, 100], hand_ante=10, gain_cost=4)

    assert play_out(table.play(Gain())).stacks == [3 + 4, 86 + 18, 90]


def test_spk_5_a_short_stack_pays_what_it_has_even_nothing():
    table = spike([1, 2], [3, 4], stacks=[0, 2], gain_cost=3).play(Gain(), Gain())

    assert (table.stacks, table.view().hand_pot) == ([0, 0], 2)
    assert [len(values(table, seat)) for seat in (0, 1)] == [3, 3]


def test_spk_5_a_seat_that_spent_its_last_chip_on_a_card_contests_only_what_it_staked():
    hands = [3, 4], [1, 2], [5, 6]
    table = spike(*hands, then=[9, -3], stacks=[100, 2, 100], betting=True, gain_cost=2)
    table.play(Gain(), STAND, STAND, Bet(10), Call())

    assert play_out(table).stacks == [110, 2, 90]


def nearly_dry(dice):
    """Eight seats after two rounds of gains. With one shift, four cards are left to draw."""
    return dealt("corellian-spike", [0] * 8, dice=dice).play(*[Gain()] * 16)


def test_spk_6_an_empty_pile_is_made_from_every_discard_and_one_is_turned_up():
    table = nearly_dry([1, 1, 1, 2, 1, 2])
    table.play(*[Gain()] * 4)
    lying = table.view().piles["discard"].cards
    assert table.view().piles["draw"].count == 0

    table.play(Gain())
    order = table.last(PileShuffled).secrets[0].value.cards
    assert Counter(order) == Counter(lying)
    assert table.view().piles["discard"].cards == order[:1]
    assert cards_of(table, 5)[-1] == order[1]


def test_spk_6_a_card_discarded_before_a_gain_is_reshuffled_too():
    table = nearly_dry([1, 1, 1, 2, 1, 2]).play(*[Gain()] * 4)
    card = cards_of(table, 5)[0]

    assert card in table.play(Gain(card)).last(PileShuffled).secrets[0].value.cards


def test_spk_6_the_fullest_table_survives_a_shift_in_every_round():
    table = nearly_dry([6] * 6).play(*[Gain()] * 8)
    shown = [card for hand in table.result.shown for card in hand.cards]

    assert len(shown) == 40
    assert not Counter(shown) - Counter(DECK.codes)


def test_spk_6_reshuffled_discards_show_nobody_where_they_went():
    table = nearly_dry([1, 1, 2, 2])
    for viewer in (Viewer("spectator"), Viewer("host"), Viewer("seat", "p3")):
        entries = table.seen_by(viewer)
        start = max(n for n, entry in enumerate(entries) if entry["type"] == "pile_shuffled")
        told = str([(e["data"], e["secrets"]) for e in entries[start:]])
        own = cards_of(table, 2) if viewer.player else []

        assert entries[start]["data"]["source"] == "discard"
        assert {card for card in DECK.codes if repr(card) in told} <= {
            *own,
            *table.view().piles["discard"].cards,
        }


def test_spk_7_doubles_replace_each_live_hand_in_one_lot_and_turn_up_a_card():
    then = [7, 8, -1, -2, -3, -4, -5, -6]
    table = spike([1, 2], [3, 4], [5, 6], then=then, dice=[4, 4]).play(Gain(), Junk(), STAND)

    assert [values(table, seat) for seat in (1, 2, 0)] == [[-1, -2, -3], [], [-4, -5]]
    assert discards(table)[0] == -6
    assert sorted(discards(table)[1:]) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_spk_7_the_pile_does_not_tell_in_which_order_a_seat_got_its_cards():
    piles = [
        discards(spike([1, 2], hand, then=[5, 6, 7, 8, 9, 10], dice=[4, 4]).play(STAND, STAND))
        for hand in ([3, 4], [4, 3])
    ]

    assert piles[0] == piles[1]


def test_spk_7_the_last_roll_can_shift_a_pure_sabacc_away():
    table = spike([0, 0], [3, 4], then=[9, 1, -1, 5, 6], dice=[1, 2, 1, 2, 3, 3])

    assert (play_out(table).result.winners, table.result.rule) == ((1,), "SPK-21")


@pytest.mark.parametrize(("hand", "stack", "left"), [([2, -2], 103, 0), ([2, -1], 99, 4)])
def test_spk_8_only_a_total_of_0_takes_the_sabacc_pot(hand, stack, left):
    table = play_out(spike(hand, [3, 4], ruleset="black-spire"))

    assert (table.stacks[0], table.result.sabacc_pot) == (stack, left)


def test_spk_8_the_sabacc_pot_goes_with_the_main_pot_and_not_with_a_side_pot():
    table = spike([0, 0], [3, -3], [5, 6], ruleset="black-spire", stacks=[3, 100, 100])
    table.play(STAND, STAND, STAND, Bet(10), Call())

    assert play_out(table).stacks == [3 + 6, 87 + 20, 87]


@pytest.mark.parametrize("plays", [[Junk()], [STAND, STAND, Fold()]])
def test_spk_9_the_last_seat_wins_unshown_and_leaves_the_sabacc_pot(plays):
    table = spike([0, 0], [3, 4], ruleset="black-spire").play(*plays)

    assert (table.stacks, table.result.sabacc_pot) == ([99, 97], 4)
    assert (table.result.shown, all_of(table, CardsShown)) == ((), [])


def test_spk_29_those_still_level_draw_again_and_no_hand_changes():
    table = play_out(spike([7, -6], [7, -6], [7, -6], then=[9, 3, -3, 3, 10, -1]))
    draws = [(e.seat, DECK[e.card].value) for e in all_of(table, BlindCardDrawn)]

    assert draws == [(1, 3), (2, -3), (0, 3), (1, 10), (0, -1)]
    assert table.result.winners == (0,)
    assert {(len(shown.cards), shown.total) for shown in table.result.shown} == {(2, 1)}


def test_spk_29_a_seats_draws_serve_every_pot():
    hands, then = [[7, -7]] * 3, [9, 4, 4, 1, 8, 2]
    table = spike(*hands, then=then, stacks=[3, 100, 100], hand_ante=5, sabacc_ante=2)

    assert play_out(table).stacks == [3 + 6, 93, 93 + 8]
    assert [event.seat for event in all_of(table, BlindCardDrawn)] == [1, 2, 0, 1, 2]


def test_spk_29_a_blind_draw_from_an_empty_pile_turns_up_a_card_first():
    tied, last = DECK.supply([[7, -6, 7, -6], [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 9]], "cards")
    others = list((Counter(DECK.codes) - Counter(tied + last)).elements())
    # After two shifts, seats 1 and 2 hold the tied hands and the last eleven cards are left.
    top = [*others[:34], *tied, *others[34:], *last]
    table = dealt("corellian-spike", [0] * 8, top, dice=[1, 1, 1, 1, 1, 2])
    table.play(*[STAND] * 18, *[Junk()] * 6)
    order = table.last(PileShuffled).secrets[0].value.cards

    assert [event.card for event in all_of(table, BlindCardDrawn)][:12] == [*last, order[1]]
    assert table.last(CardTurnedUp).card == order[0]


def test_a_leaver_stands_and_can_still_win():
    table = spike([3, 4], [2, -2], ruleset="black-spire").send(1, Leave())

    assert (play_out(table).result.winners, table.result.stacks) == ((1,), (97, 103))


def test_a_void_gives_back_the_costs():
    table = spike([1, 2], [3, 4], ruleset="black-spire", gain_cost=4).play(Gain())

    assert table.send(HOST, VoidHand()).stacks == [100, 100]


def test_a_hand_in_prose_as_one_seat_saw_it():
    table = spike([1, 2], [3, 4], then=[-1, 6, 7, -7, 8, 9, 10], dice=[1, 2, 5, 5], swap_cost=2)
    table.play(Gain("circle:3"), Swap("circle:2"), STAND, STAND, Junk())
    told = list(prose(table.seen_by(Viewer("seat", "p1"))))

    assert told[told.index("Seat 1 is dealt 2 cards.") : -2] == [
        "Seat 1 is dealt 2 cards.",
        "Seat 0 is dealt the +1 of Circles and the +2 of Circles.",
        "The dealer turns up the -1 of Circles.",
        "Round 1, drawing:",
        "Seat 1 discards the +3 of Circles.",
        "Seat 1 draws a card.",
        "Seat 0 pays 2 to swap.",
        "Seat 0 takes the +3 of Circles from the discards.",
        "Seat 0 discards the +2 of Circles.",
        "The dice show 1 and 2: no shift.",
        "Round 2, drawing:",
        "Seat 1 stands.",
        "Seat 0 stands.",
        "The dice show 5 and 5: a shift!",
        "Seat 1 loses the +4 of Circles and the +6 of Circles to the shift.",
        "Seat 0 loses the +1 of Circles and the +3 of Circles to the shift.",
        "Seat 1 is dealt 2 cards.",
        "Seat 0 is dealt the +8 of Circles and the +9 of Circles.",
        "The dealer turns up the +10 of Circles.",
        "Round 3, drawing:",
        "Seat 1 junks the +7 of Circles and the -7 of Circles.",
        "Seat 1 folds.",
    ]
