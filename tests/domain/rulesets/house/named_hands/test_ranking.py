"""HOU-12 to HOU-15 and HOU-17."""

import json

import pytest

from sabacc.calculators.settlements import PlayedHand, PlayedSeat, settlement
from sabacc.calculators.verdicts import verdict
from sabacc.model.options import UnknownOption
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from tests.support.records.exports import audited, exported
from tests.support.tables.naive_ranking import CLASSIC_HANDS, SPIKE_HANDS
from tests.support.tables.plays import holding, play_out
from tests.support.tables.spike import spike, written

SPIKE, CLASSIC = "black-spire", "standard"
SUITS = ["triangle", "square", "circle"]


def judged(ruleset, *hands, **options):
    return verdict(RULESETS[ruleset], options, [written(hand) for hand in hands], NoTerms())


def name_of(ruleset, hand, *ranking, **options):
    return judged(ruleset, hand, ranking=list(ranking), **options).hands[0]["name"]


def assert_beats(ruleset, better, worse, rule, **options):
    for hands, winner in (((better, worse), 0), ((worse, better), 1)):
        answer = judged(ruleset, *hands, **options)
        assert (answer.winners, answer.rule) == ([winner], rule)


def test_hou_12_a_hand_takes_the_first_entry_that_fits():
    assert name_of(SPIKE, "4 4 -4 -4", "one_pair", "squadron") == "one_pair"
    assert name_of(SPIKE, "4 4 -4 -4", "squadron", "one_pair") == "squadron"
    assert_beats(SPIKE, "5 -5", "0 0", "SPK-21", ranking=["one_pair", "pure_sabacc"])


@pytest.mark.parametrize(
    ("fields", "fits", "misses"),
    [
        ({"values": [[0, 2, 3], [7, 7]]}, ["3 0 2", "7 7"], ["0 2 -3", "0 2 3 -5"]),
        ({"values": [[7, 7]], "extras": True}, ["7 7 7", "7 7 0"], ["7 -7"]),
        ({"values": [[7]], "extras": True, "cards": 3}, ["7 1 1"], ["7 1"]),
        ({"values": [[7]], "sylops": 1}, ["7 0"], ["7 0 0"]),
        ({"sets": [2, 2]}, ["1 -1 2 -2"], ["1 1 -1 -1", "1 1 2 2", "1 -1 2 -2 0"]),
        ({"sets": [2], "extras": True}, ["3 3 3 -9", "3 3 -6 0"], ["0 0", "3 3 -5"]),
        ({"sets": [2], "extras": True, "one_sign": True}, ["3 3 -6"], ["3 -3"]),
        ({"run": 3}, ["1 2 -3"], ["1 3 -4", "1 2 -3 0"]),
        ({"run": 3, "extras": True}, ["2 3 4 -9"], ["2 3 5 -10"]),
        ({"sylops": 1, "extras": True}, ["0 0", "0 1 -1"], ["1 -1", "0 1"]),
        ({"cards": 5, "extras": True}, ["1 2 3 4 -10"], ["1 2 -3"]),
    ],
)
def test_hou_12_the_fields_of_a_spike_entry(fields, fits, misses):
    names = [name_of(SPIKE, hand, {"name": "ours", **fields}) for hand in fits + misses]

    assert [name == "ours" for name in names] == [True] * len(fits) + [False] * len(misses)


def test_hou_12_the_unnamed_hands_follow_any_list():
    assert [name_of(SPIKE, hand) for hand in ("0 0", "0 1")] == ["sabacc", "nulrhek"]
    assert [name_of(CLASSIC, hand) for hand in ("15 8", "15 9")] == ["total", "bomb_out"]
    assert name_of(SPIKE, "1 -1", {"name": "sabacc", "cards": 3}) == "sabacc"


def test_hou_12_a_ranking_overrides_the_options_that_name_hands():
    assert name_of(SPIKE, "10 -10 0", "yee_haa", prime_sabacc=True) == "yee_haa"
    assert name_of("mobile", "0 2 3", "idiots_array", idiots_array=False) == "idiots_array"
    assert name_of(CLASSIC, "-2 -2", fairy_empress=True) == "total"


def test_hou_12_a_named_classic_hand_never_bombs_out():
    ranking = [{"name": "over", "totals": [0, 24, 26]}]

    assert_beats(CLASSIC, "2 -2", "15 8", "HOU-12", ranking=ranking)
    assert_beats(CLASSIC, "15 9", "15 11", "CLS-5", ranking=ranking)


def test_hou_12_a_flexible_ace_fits_a_listed_1_or_15():
    ranking = [{"name": "low_run", "values": [[1, 2, 3]]}]

    answer = judged("centran", "15 2 3", ranking=ranking, flexible_ace=True)

    assert answer.hands == [{"total": 6, "name": "low_run", "bombed": False}]
    with pytest.raises(Invalid, match="no card of the value 1"):
        judged("centran", "15 2 3", ranking=ranking)


@pytest.mark.parametrize(
    ("deal", "hand", "entry", "wins"),
    [
        (spike, [2, 3], {"values": [[2, 3]]}, False),
        (spike, [2, 3], {"values": [[2, 3]], "wins_pot": True}, True),
        (spike, [3, -3], {"values": [[3, -3]]}, True),
        (spike, [3, -3], {"name": "sabacc", "wins_pot": False}, False),
        (holding, [2, 3], {"values": [[2, 3]]}, True),
        (holding, [2, 3], {"totals": [5], "wins_pot": False}, False),
        (holding, [2, 3], {"values": [[2, 3]], "counts_as": 20}, False),
        (holding, [2, 3], {"values": [[2, 3]], "counts_as": 20, "wins_pot": True}, True),
    ],
)
def test_hou_12_which_hands_take_the_sabacc_pot(deal, hand, entry, wins):
    table = play_out(deal(hand, [5, 6], sabacc_ante=2, ranking=[{"name": "ours", **entry}]))

    assert (table.result.winners, table.view().sabacc_pot) == ((0,), 0 if wins else 4)


@pytest.mark.parametrize(("deal", "total"), [(spike, "+5"), (holding, "5")])
def test_a_title_is_told_as_it_was_written(deal, total):
    title = "{0} <b>Zoé's</b> %s"
    table = deal([2, 3], [5, 6], ranking=[{"name": "ours", "title": title, "values": [[2, 3]]}])
    assert table.view(0).hand_name == "ours"

    explanation = play_out(table).view().last_hand.explanation
    report = audited(exported(table))

    assert explanation.startswith(f"Seat 0 with {title} ({total}) beats ")
    assert any(line.endswith(f": {title} ({total}).") for line in prose(table.entries))
    assert (report.checks.rules, report.hands[0].explanation) == ("passed", explanation)


def test_a_hand_without_a_title_goes_by_its_name():
    answer = judged(SPIKE, "1 2 -3", ranking=[{"name": "straight_trill", "run": 3}])

    assert answer.explanation == "Hand 0 with Straight Trill stands alone (HOU-12)."


@pytest.mark.parametrize(("ruleset", "hands"), [(SPIKE, SPIKE_HANDS), (CLASSIC, CLASSIC_HANDS)])
def test_hou_13_the_built_in_hands_are_the_same_data(ruleset, hands):
    rules = RULESETS[ruleset]
    by_name = rules.pin({"ranking": list(hands)})
    in_full = rules.pin({"ranking": [{"name": f"our_{n}", **hands[n]} for n in hands]})

    for hand in rules.listed_hands(by_name)[: len(hands)]:
        built_in, ours = rules.rank(hand.example, by_name), rules.rank(hand.example, in_full)
        assert (f"our_{built_in.name}", built_in.key) == (ours.name, ours.key)


def test_hou_13_a_built_in_hand_changes_only_in_the_fields_given():
    assert name_of(SPIKE, "0 4 4 -8", {"name": "yee_haa", "extras": True}) == "yee_haa"
    assert name_of(SPIKE, "4 4 -8", {"name": "yee_haa", "extras": True}) == "sabacc"
    assert name_of(SPIKE, "1 2 -3", {"name": "fleet", "run": 3}) == "fleet"


def test_hou_13_only_a_listed_fairy_empress_beats_her_total():
    listed = {"ranking": ["pure_sabacc", "fairy_empress"]}

    assert judged(CLASSIC, "-2 -2", "-14 -8", fairy_empress=True).winners == [0, 1]
    assert_beats(CLASSIC, "-2 -2", "-14 -8", "HOU-12", **listed)
    assert_beats(CLASSIC, "-2 -2", "14 8", "HOU-12", sign_tie="positive", **listed)
    assert_beats(CLASSIC, "15 8", "-2 -2", "CLS-5", ranking=["fairy_empress"])


@pytest.mark.parametrize(
    ("by", "better", "worse", "rule"),
    [
        ("low_key", "1 -1 9 -9", "2 -2 3 -3", "SPK-24"),
        ("high_key", "1 -1 9 -9", "7 -7 8 -8", "HOU-14"),
        ("positive_total", "3 -2", "2 -3", "SPK-25"),
        ("more_cards", "4 2 -5", "6 -5", "SPK-26"),
        ("high_positive_sum", "4 6 -9", "7 -6", "SPK-27"),
        ("low_positive_sum", "7 -6", "4 6 -9", "HOU-14"),
        ("high_positive_card", "7 -6", "4 6 -9", "SPK-28"),
        ("low_positive_card", "1 9 -9", "2 -1", "HOU-14"),
        ("high_size", "4 6 -9", "7 -6", "HOU-14"),
        ("one_suit", "circle:3 circle:-2 sylop", "square:3 triangle:-2", "HOU-14"),
        ({"by": "suit", "order": SUITS}, "square:3 circle:-2", "circle:9 triangle:-8", "HOU-14"),
        ({"by": "high_positive_card", "all": True}, "7 3 -9", "7 2 -8", "HOU-15"),
        ({"by": "high_size", "all": True}, "7 3 -9", "6 4 -9", "HOU-15"),
        ({"by": "more_cards", "only": "nulrhek"}, "4 2 -5", "6 -5", "SPK-26"),
    ],
)
def test_hou_14_each_comparison(by, better, worse, rule):
    assert_beats(SPIKE, better, worse, rule, tie_order=[by])
    assert judged(SPIKE, better, worse, tie_order=[]).winners == [0, 1]


def test_hou_14_distance_and_sign_come_before_the_tie_order():
    order = {"tie_order": ["more_cards"]}

    assert_beats(SPIKE, "3 -2", "1 2 -1", "SPK-24", **order)
    assert_beats(CLASSIC, "-14 -8", "10 10 2", "CLS-6", **order)
    assert_beats(CLASSIC, "10 10 2", "14 8", "HOU-14", **order)


def test_hou_14_a_pattern_counts_its_best_fit_and_its_bigger_set_first():
    pairs, houses = ["one_pair"], [{"name": "house", "sets": [3, 2]}]

    assert_beats(SPIKE, "1 -1 9 -9", "2 -2", "SPK-24", ranking=pairs)
    assert_beats(SPIKE, "1 -1 9 -9", "8 -8", "HOU-14", ranking=pairs, tie_order=["high_key"])
    assert_beats(SPIKE, "4 4 4 -6 -6", "6 6 -6 -3 -3", "SPK-24", ranking=houses)


def test_hou_15_only_nulrheks():
    order = [{"by": "more_cards", "only": "nulrhek"}]

    assert judged(SPIKE, "1 2 -3", "1 2 4 -7", tie_order=order).winners == [0, 1]


@pytest.mark.parametrize(
    "by", ["low_positive_sum", "low_positive_card", {"by": "suit", "order": SUITS}]
)
def test_hou_15_a_hand_with_no_positive_card_comes_last(by):
    assert_beats(SPIKE, "circle:7 circle:-10", "square:-1 square:-2", "HOU-14", tie_order=[by])


@pytest.mark.parametrize("by", ["one_suit", {"by": "suit", "order": SUITS}])
def test_hou_15_bare_values_are_refused_only_if_a_suit_would_decide(by):
    options = {"tie_order": ["more_cards", by]}
    seats = PlayedSeat(9, 1, ("square:3", "square:-2")), PlayedSeat(9, 1, (4, -3))

    assert judged(SPIKE, "3 -2", "4 -3", "1 2 -2", **options).winners == [2]
    with pytest.raises(Invalid, match=r"hands.1: .*suit.*\(HOU-15\)"):
        judged(SPIKE, "square:3 square:-2", "4 -3", **options)
    with pytest.raises(Invalid, match=r"seats.1.cards: .*suit.*\(HOU-15\)"):
        settlement(PlayedHand(seats, SPIKE, options), NoTerms())


def test_hou_17_opposite_totals_can_be_level():
    assert judged(CLASSIC, "15 8", "-15 -8", sign_tie="level").winners == [0, 1]
    assert judged(CLASSIC, "11 8", "-11 -8", sign_tie="level").winners == [0, 1]


def test_hou_17_totals_can_rank_as_signed_numbers():
    assert_beats(CLASSIC, "1 2", "-15 -8", "HOU-17", sign_tie="signed")
    assert_beats(CLASSIC, "-2 1", "-14 -8", "HOU-17", sign_tie="signed")
    names = [hand["name"] for hand in judged(CLASSIC, "15 8", "-15 -8", sign_tie="signed").hands]
    assert names == ["pure_sabacc", "total"]


def ours(**fields):
    return [{"name": "ours", **fields}]


LISTS = [[a, b] for a in range(1, 11) for b in range(1, 6)]


@pytest.mark.parametrize(
    ("ruleset", "ranking", "entry", "cause"),
    [
        (SPIKE, "fleet", "", "a list of at most 40 hands"),
        (SPIKE, ["fleet"] * 41, "", "a list of at most 40 hands"),
        (SPIKE, [7], ".0", "an object with a `name`"),
        (SPIKE, ["fleet", "rhylet", {"name": "fleet"}], ".2", "'fleet' already names entry 0"),
        (SPIKE, ["nulrhek"], ".0", "follows every ranking"),
        (CLASSIC, [{"name": "total", "totals": [1]}], ".0.name", "follows every ranking"),
        (SPIKE, [{"name": "Twin Sun", "run": 3}], ".0.name", "snake case"),
        (SPIKE, [{"name": "sun\n", "run": 3}], ".0.name", "snake case"),
        (SPIKE, ours(run=3, title="one\ntwo"), ".0.title", "one line"),
        (SPIKE, ours(run=3, title="x" * 65), ".0.title", "1 to 64"),
        (SPIKE, ours(run=3, sets=[2]), ".0", "`sets` and `run`, but may have only one"),
        (SPIKE, ours(run=True), ".0.run", "a whole number from 2 to 5"),
        (SPIKE, ours(run=3, extras=1), ".0.extras", "true or false"),
        (SPIKE, ours(values=[1, 2]), ".0.values.0", "a list of 1 to 10 numbers"),
        (SPIKE, ours(values=[]), ".0.values", "a list of 1 to 50 lists"),
        (SPIKE, ours(values=[[1, 2], [11, 1]]), ".0.values.1", "no card of the value 11"),
        (SPIKE, ours(values=[[0, 0]], sylops=1), ".0.values.0", "only 2 of the value 0"),
        (SPIKE, ours(values=[[1]]), ".0.values.0", "at least 2 cards"),
        (SPIKE, ours(values=[[1, 2, 3, 4, 5, 6]]), ".0.values.0", "at most 5"),
        (SPIKE, ours(values=[[1, 2]], cards=3), ".0.values.0", "`cards` is 3"),
        (SPIKE, ours(sets=[3]), ".0", "No cards can make 'ours'"),
        (SPIKE, ours(sets=[3, 3], extras=True), ".0", "No cards can make 'ours'"),
        (SPIKE, ours(sets=[2], one_sign=True), ".0", "without `extras` no other card"),
        (SPIKE, [{"name": f"h{n}", "values": LISTS} for n in range(5)], ".4.values", "most 200"),
        (CLASSIC, ours(extras=True), ".0", "needs `values` or `totals`"),
        (CLASSIC, ours(values=[[-1, 2]]), ".0.values.0", "no card of the value -1"),
        (CLASSIC, ours(values=LISTS, extras=True), ".0.values", "6 lists of values with"),
        (CLASSIC, ours(totals=[5], counts_as=24), ".0.counts_as", "from -23 to 23"),
        ("centran", ["fairy_empress"], ".0.values.0", "only 1 of the value -2"),
    ],
)
def test_a_bad_ranking_is_refused_by_entry_and_cause(ruleset, ranking, entry, cause):
    with pytest.raises(Invalid) as refused:
        RULESETS[ruleset].pin({"ranking": ranking})

    assert (type(refused.value), refused.value.field) == (Invalid, f"options.ranking{entry}")
    assert cause in refused.value.message


@pytest.mark.parametrize(
    ("tie_order", "entry", "cause"),
    [
        (None, "", "a list of at most 20"),
        (["more_cards"] * 21, "", "a list of at most 20"),
        ([{"all": True}], ".0.by", "one of low_key"),
        (["low_key", "suit"], ".1.order", "circle, square, triangle once each"),
        ([{"by": "suit", "order": ["circle"] * 3}], ".0.order", "once each"),
        ([{"by": "high_size", "all": "yes"}], ".0.all", "true or false"),
    ],
)
def test_a_bad_tie_order_is_refused_by_entry_and_cause(tie_order, entry, cause):
    with pytest.raises(Invalid, match=cause) as refused:
        RULESETS[SPIKE].pin({"tie_order": tie_order})

    assert (type(refused.value), refused.value.field) == (Invalid, f"options.tie_order{entry}")


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"ranking": ["flete"]}, "ranking.0"),
        ({"ranking": [{"name": "flete"}]}, "ranking.0.name"),
        ({"ranking": ours(run=3, flush=True)}, "ranking.0.flush"),
        ({"tie_order": ["fewer_cards"]}, "tie_order.0"),
        ({"tie_order": [{"by": "low_key", "only": "fleet"}]}, "tie_order.0.only"),
        ({"tie_order": [{"by": "low_key", "twice": True}]}, "tie_order.0.twice"),
        ({"tie_break": "one_card"}, "tie_break"),
    ],
)
def test_an_unknown_name_may_be_a_later_releases(options, field):
    with pytest.raises(UnknownOption) as refused:
        RULESETS[SPIKE].pin(options)

    assert refused.value.field == f"options.{field}"


def test_a_tables_hands_are_listed_for_its_rule_sheet():
    rules = RULESETS[SPIKE]
    ranking = [*ours(title="Our Array", values=[[0, 2, 3]]), "rhylet", "one_pair", "squadron"]

    hands = rules.listed_hands(rules.pin({"ranking": ranking}))

    assert [(hand.title, hand.hidden, hand.wins_pot) for hand in hands] == [
        ("Our Array", False, False),
        ("Rhylet", False, True),
        ("One Pair", False, True),
        ("Squadron", True, True),
        ("Sabacc", False, True),
        ("Nulrhek", False, False),
    ]
    assert [hand.description for hand in hands[:2]] == [
        "Exactly a sylop, +2 and +3.",
        "A total of 0 with three cards of one size and two of another, each set of one sign, and"
        " no other card.",
    ]


def test_long_hands_allow_fewer_lists_with_extras():
    ranking = ["idiots_array", *ours(values=LISTS[:3], extras=True)]

    assert RULESETS[CLASSIC].pin({"ranking": ranking, "max_hand_size": 12})
    with pytest.raises(Invalid, match=r"ranking.1.values: With a max_hand_size above 12"):
        RULESETS[CLASSIC].pin({"ranking": ranking, "max_hand_size": 13})


def test_pinned_options_are_plain_json_and_pin_to_themselves():
    chosen = {
        "ranking": (" Fleet", *ours(run=3, title=" Trill ")),
        "tie_order": [{"by": "LOW_KEY"}],
    }

    pinned = RULESETS[SPIKE].pin(chosen)

    assert pinned["ranking"] == ["fleet", *ours(run=3, title="Trill")]
    assert RULESETS[SPIKE].pin(json.loads(json.dumps(pinned))) == pinned
