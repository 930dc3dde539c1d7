import random

import msgspec
import pytest

from sabacc.calculators.settlements import PlayedHand, settlement
from sabacc.model.ranking import NoTerms
from sabacc.model.seat_labels import seat_labels
from sabacc.play.betting import Fold
from sabacc.play.command import Deal
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from sabacc.rulesets.coruscant.ranking import Target
from sabacc.rulesets.kessel.settlement import KesselTerms
from tests.support.records.exports import audited, exported
from tests.support.tables.plays import holding, play_out
from tests.support.tables.table import Table

NAMES = ("North", "South", "East", "West")


def seat(cards, **more):
    return {"cards": cards, "stake": 2, "stack": 100, **more}


def settled(*seats, terms=None, **more):
    named = [{"name": name, **each} for name, each in zip(NAMES, seats, strict=False)]
    played = msgspec.convert({"seats": named, "dealer": len(seats) - 1, **more}, PlayedHand)
    return settlement(played, terms or NoTerms())


def test_extra_cards_break_a_tie():
    answer = settled(seat([10, 9], tie_cards=[3]), seat([11, 8], tie_cards=[6]), seat([1, 2]))

    assert answer.explanation == (
        "North and South tie with a total of 19, ahead of East with a total of 3. Extra cards "
        "break the tie: North with a total of 22 wins, leaving South with a bomb-out (25) (CLS-17)."
    )


@pytest.mark.parametrize(
    ("all_tied_bomb", "outcome"),
    [
        ("split", "North with a bomb-out (37) and South with a bomb-out (25) share the win"),
        (
            "sabacc_pot",
            "nobody wins, leaving North with a bomb-out (37) and South with a bomb-out (25)",
        ),
    ],
)
def test_a_bomb_out_is_never_said_to_beat_a_better_hand(all_tied_bomb, outcome):
    seats = seat([10, 13], tie_cards=[14]), seat([11, 12], tie_cards=[2]), seat([15, 7])

    assert settled(*seats, options={"all_tied_bomb": all_tied_bomb}).explanation == (
        "North and South tie with a Pure Sabacc (23), ahead of East with a total of 22. "
        f"Extra cards make every hand still tied bomb out, so {outcome} (CLS-18)."
    )


def test_a_tie_can_outlast_its_one_card():
    seats = seat([10, 9], tie_cards=[1]), seat([11, 8], tie_cards=[1])

    assert settled(*seats, options={"tie_break": "one_card"}).explanation == (
        "North and South tie with a total of 19. The tie remains after extra cards, so North "
        "with a total of 20 and South with a total of 20 share the win (CLS-17)."
    )


def test_dice_break_a_tie():
    seats = seat([10, 9], tie_dice=[2]), seat([11, 8], tie_dice=[5])

    assert settled(*seats, options={"tie_break": "dice"}).explanation == (
        "North and South tie with a total of 19. "
        "A roll of the dice breaks the tie, and South wins (CLS-17)."
    )


def test_a_blind_draw_breaks_a_tie():
    seats = seat([3, -3], tie_cards=[5]), seat([3, -3], tie_cards=[1]), seat([4, -4])

    assert settled(*seats, ruleset="corellian-spike").explanation == (
        "North and South tie with One Pair, ahead of East with One Pair. "
        "A blind draw breaks the tie, and South wins (SPK-29)."
    )


@pytest.mark.parametrize(
    ("final_tie", "explanation"),
    [
        (
            "draw",
            "North and South tie with a total of 5 (on the target), ahead of East with a total "
            "of 5 (on the target). A blind draw breaks the tie, and North wins (COR-15).",
        ),
        (
            "split",
            "North with a total of 5 (on the target) and South with a total of 5 (on the target) "
            "share the win, ahead of East with a total of 5 (on the target) (COR-15).",
        ),
    ],
)
def test_coruscant_selections_tie(final_tie, explanation):
    answer = settled(
        seat(["square:5"], tie_cards=[9]),
        seat(["triangle:5"], tie_cards=[1]),
        seat(["square:2", "square:3"]),
        ruleset="coruscant-shift",
        options={"final_tie": final_tie},
        terms=Target(5, "circle"),
    )

    assert answer.explanation == explanation


def test_kessel_winners_share():
    seats = seat([2, 2]), seat([2, 2]), seat([3, 3])

    assert settled(*seats, ruleset="kessel", terms=KesselTerms()).explanation == (
        "North with a Sabacc of 2s and South with a Sabacc of 2s share the win, "
        "ahead of East with a Sabacc of 3s (KES-10)."
    )


def test_a_side_pots_extra_card_is_told_as_such():
    all_in = seat([10, 10], stake=1, stack=0)
    answer = settled(all_in, seat([11, 8], tie_cards=[4]), seat([12, 7], tie_cards=[-2]))

    assert answer.explanation == (
        "North with a total of 20 beats South with a Pure Sabacc (23) after a side pot's "
        "tie-break and East with a total of 17 (CLS-5)."
    )


def test_a_tie_is_never_pinned_on_the_wrong_seats_or_hand():
    rules, rng, named = RULESETS["standard"], random.Random(1), 0
    options = rules.pin({})
    low_cards = [code for code in rules.deck.codes if -9 < rules.deck[code].value < 9]
    for _ in range(600):
        deck = iter(rng.sample(low_cards, len(low_cards)))
        hands = [tuple(next(deck) for _ in range(rng.randint(2, 4))) for _ in NAMES]
        ranks = [rules.rank(hand, options) for hand in hands]
        best = max(ranks, key=lambda rank: rank.key)
        tied = [name for name, rank in zip(NAMES, ranks, strict=True) if rank.key == best.key]
        if len(tied) == 1 or best.bombed:
            continue
        answer = settled(*(seat(hand, tie_cards=[next(deck) for _ in range(4)]) for hand in hands))
        who, _, how = answer.explanation.partition(".")[0].partition(" tie")

        assert who in ("The best hands", f"{', '.join(tied[:-1])} and {tied[-1]}")
        assert how.partition(",")[0] in ("", f" with {rules.wording.describe_rank(best)}")
        named += who != "The best hands"
    assert named > 10


def test_the_view_the_history_and_the_audit_explain_a_tie_alike():
    table = holding(["coins:10", "coins:9"], ["coins:11", "coins:8"], then=["coins:3", "coins:6"])
    play_out(table)
    explanation = table.view().last_hand.explanation

    assert " tie with a total of 19. Extra cards break the tie: " in explanation
    assert any(line.startswith(explanation) for line in prose(table.entries))
    assert audited(exported(table)).hands[0].explanation == explanation
    assert table.play(Deal()).view().last_hand.explanation == explanation


@pytest.mark.parametrize(
    "name", [None, "\u200b", "\u3164", "\u2800", "\uffa0 \u2060", "\ufe0f", "\U000e0041", "\u00ad"]
)
def test_a_name_that_shows_as_nothing_gives_way_to_the_seat(name):
    assert seat_labels(("North", name)) == ("North", "Seat 1")


@pytest.mark.parametrize("twin", ["Zoé", "ZOÉ", "Zoe\u0301", "Zo\u200bé", " Zoé", "\uff3aoé"])
def test_names_that_look_alike_get_their_seats(twin):
    assert seat_labels(("Zoé", "East", twin)) == ("Zoé (seat 0)", "East", f"{twin} (seat 2)")


def test_a_name_cannot_pose_as_another_seat_or_as_the_host():
    assert seat_labels(("Seat 1", None, "Seat 2", "The Host", "East (seat 0)")) == (
        "Seat 1 (seat 0)",
        "Seat 1",
        "Seat 2",
        "The Host (seat 3)",
        "East (seat 0) (seat 4)",
    )


def test_all_prose_tells_players_apart_and_the_record_keeps_their_names():
    names = ["North", "North", "\u3164"]
    table = Table(seats=[{"name": name} for name in names]).play(Deal(), Fold(), Fold())
    history, [hand] = "\n".join(prose(table.entries)), audited(exported(table)).hands

    assert "North (seat 0) folds.\nNorth (seat 1) folds." in history
    assert history.count("North") == history.count("North (seat ")
    assert "\u3164" not in history
    assert hand.explanation == "Seat 2 wins, as all the others are out (POT-1)."
    assert [each.name for each in hand.seats] == ["North (seat 0)", "North (seat 1)", "Seat 2"]
    assert [each.name for each in table.view().seats] == names
    assert [each.display_name for each in table.view().seats] == [s.name for s in hand.seats]
