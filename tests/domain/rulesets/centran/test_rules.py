import random

import msgspec
import pytest

from sabacc.bots import choose
from sabacc.calculators.settlements import PlayedHand, settlement
from sabacc.calculators.verdicts import verdict
from sabacc.events.turns import PhaseStarted
from sabacc.model.chance import Stream
from sabacc.model.ranking import NoTerms
from sabacc.model.refusal import Invalid
from sabacc.play.command import Stand
from sabacc.record.access import Viewer
from sabacc.record.prose import prose
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.calling import CallHand
from sabacc.rulesets.classic.phases import Draw, Trade
from tests.support.tables.plays import all_of, holding, play_out, stay_until, time_out

CENTRAN = RULESETS["centran"]
A, B = 0, 1
FLEXIBLE, POSITIVE = {"flexible_ace": True}, {"sign_tie": "positive"}

EXAMPLES = [
    ("idiot coins:2 staves:3", "flasks:15 sabres:8", [5, 23], {}, A, "CEN-6"),
    ("idiot queen empress", "coins:4 flasks:2", [-5, 6], {}, B, "CEN-8"),
    ("idiot coins:2 staves:3 flasks:4", "coins:6 sabres:4", [9, 10], {}, B, "CEN-8"),
    ("universe queen", "coins:14 staves:8", [-23, 22], {}, A, "CEN-7"),
    ("sun emperor", "coins:11 flasks:12", [-23, 23], {}, A, "CEN-10"),
    ("wheel hazard", "coins:13 sabres:7", [-22, 20], {}, A, "CEN-8"),
    ("satellite chance", "staves:10 staves:9", [-19, 19], POSITIVE, B, "CEN-10"),
    ("coins:10 wheel", "flasks:3 chance", [0, 2], {}, B, "CEN-9"),
    ("judgement hierophant", "coins:2 sabres:2", [-25, 4], {}, B, "CEN-9"),
    ("coins:15 flasks:14 sabres:8", "staves:12 coins:9", [37, 21], {}, B, "CEN-9"),
    ("coins:15 flasks:14 sabres:8", "staves:12 coins:9", [23, 21], FLEXIBLE, A, "CEN-7"),
]


def judged(*hands, **options):
    return verdict(CENTRAN, options, [hand.split() for hand in hands], NoTerms())


def centran(*hands, **more):
    return holding(*hands, ruleset="centran", **more)


@pytest.mark.parametrize(("a", "b", "totals", "options", "winner", "rule"), EXAMPLES)
def test_an_example_as_a_verdict(a, b, totals, options, winner, rule):
    answer = judged(a, b, **options)

    assert [hand["total"] for hand in answer.hands] == totals
    assert (answer.winners, answer.rule) == ([winner], rule)


@pytest.mark.parametrize(("a", "b", "totals", "options", "winner", "rule"), EXAMPLES)
def test_an_example_as_a_hand(a, b, totals, options, winner, rule):
    a, b = a.split(), b.split()
    table = centran(a[:2], b, then=a[2:], **options)
    for _ in a[2:]:
        stay_until(table, "drawing").play(Stand(), Draw())
    result = play_out(table).result

    assert [hand.total for hand in result.shown] == totals[::-1]
    assert (result.winners, result.rule) == ((winner,), rule)


def test_cen_11_the_example_that_extra_cards_decide():
    a, b = "coins:11 flasks:9", "staves:13 sabres:7"
    result = play_out(centran(a.split(), b.split(), then=["chance", "coins:4"])).result

    assert (judged(a, b).winners, judged(a, b).rule) == ([A, B], "CEN-11")
    assert [(hand.seat, hand.total) for hand in result.shown] == [(B, 19), (A, 24)]
    assert result.winners == (B,)


def test_cen_11_if_all_bomb_out_the_pot_goes_to_the_sabacc_pot():
    result = play_out(centran([-21, -20], [10, -10])).result

    assert (result.winners, result.rule, result.sabacc_pot) == ((), "CLS-16", 10 + 20 + 20)


def test_the_options_are_those_of_standard_with_one_more():
    assert CENTRAN.pin({}) == RULESETS["standard"].pin({}) | {"flexible_ace": False}


@pytest.mark.parametrize("option", [{"star_value": -10}, {"fairy_empress": True}])
def test_two_options_are_fixed(option):
    with pytest.raises(Invalid, match=r"Must be (-17|false)"):
        CENTRAN.pin(option)


def test_it_is_labelled_a_reconstruction():
    heading = next(prose(centran([2, 3], [4, 5]).seen_by(Viewer("spectator"))))

    for text in (CENTRAN.title, CENTRAN.summary, CENTRAN.wording.rule_text["CEN-1"], heading):
        assert "reconstruction" in text


def test_cen_1_a_hand_runs_as_in_standard():
    def played(ruleset):
        table = holding([10, 9], [4, 5], [-17, 3], ruleset=ruleset, seconds=30, dice=[1, 3, 5])
        stay_until(time_out(table), "drawing", 2).play(CallHand())
        return [event.phase for event in all_of(table, PhaseStarted)], table.result.stacks

    assert played("centran") == played("standard")


def test_cen_2_and_3_the_deck():
    trumps = (
        "idiot chance queen empress emperor hierophant lovers chariot endurance hermit wheel "
        "balance hazard demise moderation evil-one damaged-starship star satellite sun judgement "
        "universe"
    )
    suits = "coins", "flasks", "sabres", "staves"
    values = {f"{suit}:{rank}": rank for suit in suits for rank in range(2, 16)}
    values |= {code: -number for number, code in enumerate(trumps.split())}

    assert len(CENTRAN.deck.codes) == 78
    assert {code: CENTRAN.deck[code].value for code in CENTRAN.deck.codes} == values
    assert CENTRAN.deck[CENTRAN.deck.read("Sabers:Legate", "")].name == "the Legate of Sabres"


@pytest.mark.parametrize("hand", ["coins:1 coins:2", "star star", "sylop coins:2"])
def test_a_card_that_this_deck_lacks_is_refused(hand):
    with pytest.raises(Invalid):
        judged(hand)


def test_cen_4_no_card_is_wild_and_no_suit_ranks():
    answer = judged("coins:5 coins:11", "staves:5 sabres:11", "flasks:9 flasks:7")

    assert (answer.winners, [hand["total"] for hand in answer.hands]) == ([0, 1, 2], [16] * 3)


@pytest.mark.parametrize(
    ("hand", "total", "name"),
    [
        ("coins:15 coins:8", 23, "pure_sabacc"),
        ("coins:15 flasks:15", 16, "total"),
        ("coins:15 flasks:15 sabres:15 coins:6", 23, "pure_sabacc"),
        ("coins:15 universe empress", -23, "pure_sabacc"),
        ("coins:15 evil-one", -14, "total"),
        ("coins:15 endurance", -7, "total"),
        ("coins:15 coins:14 coins:13", 42, "bomb_out"),
        ("coins:15 idiot coins:4", 19, "total"),
    ],
)
def test_cen_5_each_ace_takes_the_value_that_ranks_best_or_else_15(hand, total, name):
    [scored] = judged(hand, **FLEXIBLE).hands

    assert (scored["total"], scored["name"]) == (total, name)


def test_cen_5_the_sign_that_wins_ties_settles_an_aces_value():
    assert judged("coins:15 endurance", **FLEXIBLE, **POSITIVE).hands[0]["total"] == 7


def test_cen_5_an_ace_is_valued_anew_for_an_extra_card():
    table = centran([15, 5], [12, 8], then=[-3, 14], **FLEXIBLE)

    assert table.view(0).total == 20
    assert [hand.total for hand in play_out(table).result.shown] == [17, 20]


def test_cen_5_any_hand_is_scored_as_the_best_of_all_its_aces_values():
    rng, aces = random.Random(0), [f"{suit}:15" for suit in ("coins", "flasks", "sabres", "staves")]
    others = [card for card in CENTRAN.deck.codes if card not in (*aces, "idiot")]
    for _ in range(300):
        held, rest = rng.randint(1, 4), rng.sample(others, rng.randint(1, 4))
        totals = [CENTRAN.deck.total(rest) + 15 * held - 14 * low for low in range(held + 1)]
        safe = [total for total in totals if 0 < abs(total) <= 23]
        best = max(safe, key=lambda total: (abs(total), -total), default=totals[0])

        assert judged(" ".join(aces[:held] + rest), **FLEXIBLE).hands[0]["total"] == best


@pytest.mark.parametrize(("hand", "won"), [([-21, -2], 30), ([0, 2, 3], 30), ([-21, -1], 0)])
def test_cen_7_a_pure_sabacc_or_the_array_takes_the_sabacc_pot(hand, won):
    seats = [{"cards": cards, "stake": 10, "stack": 0} for cards in (hand, [10, 9])]
    played = msgspec.convert({"ruleset": "centran", "seats": seats, "sabacc_pot": 30}, PlayedHand)

    assert settlement(played, NoTerms()).stacks == (20 + won, 0)


def test_the_bots_count_a_flexible_ace():
    def play(**options):
        table = centran([2, 3], [15, 14], then=[8], **options)
        stay_until(table, "drawing").play(Draw())
        seen = stay_until(table, "drawing", 2).view(1)
        return [type(choose(seen, level, Stream(b"", "bot"))) for level in ("easy", "hard")]

    assert Trade not in play(**FLEXIBLE)
    assert play()[0] is Trade
