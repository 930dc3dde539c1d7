"""Spike's odds under house rules, against playing each play with every card that could come."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import msgspec
import pytest

from sabacc.calculators.odds import OddsRequest, odds, odds_in
from sabacc.model.cards import without
from sabacc.model.refusal import Invalid
from sabacc.model.state import DISCARD, DRAW
from sabacc.play.command import HOST, CommandEnvelope
from sabacc.play.context import DecisionContext
from sabacc.rulesets import RULESETS
from sabacc.rulesets.house.rounds.options import PEEKS
from sabacc.rulesets.house.rounds.plays import Junk
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.plays import Gain, Peek
from sabacc.rulesets.spike.strategy.odds import SpikeOddsTerms
from tests.support.tables.chances import by_total
from tests.support.tables.spike import spike
from tests.support.tables.table import dealt

RULES = RULESETS["corellian-spike"]
DRAWING = RULES.phases["drawing"]
SEAT = 1


def played(state, play, top=None):
    """The state after the engine makes the play, with this card on top of the draw pile."""
    if top:
        state = state.with_pile(DRAW, (top, *state.live_hand.pile(DRAW)))
    context = DecisionContext(state, CommandEnvelope(play, HOST, 0))
    DRAWING.perform(context, SEAT, play)
    return context.state


def legal(state):
    plays = DRAWING.candidates(state, SEAT)
    return [play for play in plays if play != Junk() and not DRAWING.refusal(state, SEAT, play)]


def by_brute_force(state, play, unseen):
    """The chances of each hand after the play, and after a shift as well."""
    calm, shifted, options = Counter(), Counter(), state.options
    draws = unseen if isinstance(play, Gain | Peek) else [None]
    for drawn in draws:
        after = played(state, play, drawn)
        if play == Peek():
            ends = [played(after, then) for then in legal(after)]
            after = max(ends, key=lambda end: RULES.holding(end, SEAT).key)
        rank, held = RULES.holding(after, SEAT), after.live_hand.seats[SEAT]
        calm[rank.name, rank.total] += Fraction(1, len(draws))
        left = without(unseen, drawn) if drawn else unseen
        for double in range(1, 7):
            kept = () if double == 1 and options["double_spike"] else held.field
            hands = list(combinations(left, len(held.cards + held.field) - len(kept)))
            for rank in (RULES.rank(kept + new, options) for new in hands):
                shifted[rank.name, rank.total] += Fraction(1, 6 * len(draws) * len(hands))
    return calm, shifted


def assert_agrees(state, unseen, peeked):
    held, top = state.live_hand.seats[SEAT], state.live_hand.pile(DISCARD)[0]
    seen = Counter(DECK.codes) - Counter([*held.cards, *held.field, top, *unseen])
    asked = {"options": state.options, "hand": held.cards, "seen": tuple(seen.elements())}

    answer = odds(OddsRequest(ruleset=RULES.id, **asked), SpikeOddsTerms(top, held.field, peeked))

    assert [choice.play for choice in answer.choices] == msgspec.to_builtins(legal(state))
    for choice, play in zip(answer.choices, legal(state), strict=True):
        calm, shifted = by_brute_force(state, play, unseen)
        assert by_total(choice.results) == calm
        assert (
            choice.if_shifted is None if play == Peek() else by_total(choice.if_shifted) == shifted
        )


@pytest.mark.parametrize("peek", PEEKS)
@pytest.mark.parametrize("face_up", range(4))
def test_the_odds_agree_with_playing_every_card(peek, face_up, sized):
    """The cards are of a few sizes only, so that named hands come up."""
    rng = random.Random(f"{peek} {face_up}")
    cards = [card for card in DECK.codes if abs(DECK[card].value) in (0, 2, 3, 5)]
    rng.shuffle(cards)
    options = {
        "plays": dict.fromkeys(("draw", "trade", "swap", "take", "discard", peek), 0),
        "opening": ["deal", *["deal_up"] * face_up],
        "double_spike": rng.random() < 0.7,
    }
    state = dealt(RULES.id, (9, 9), cards, **options).state
    drawn, *unseen = state.live_hand.pile(DRAW)[: sized(7, 10)]

    assert_agrees(state, tuple(unseen), peeked=False)
    assert_agrees(played(state, Peek(), drawn), tuple(unseen), peeked=True)


def test_a_view_counts_face_up_cards_and_knows_of_a_peek():
    options = {"opening": ["deal", "deal_up"], "plays": {"draw_or_return": 0}}
    table = spike([1, 2], [3, 4], then=[5, 6, 7], **options).play(Peek())

    keep, discard = odds_in(table.view(1)).choices

    assert (by_total(keep.results), by_total(discard.results)) == (
        {("nulrhek", 19): 1},
        {("nulrhek", 12): 1},
    )
    assert odds_in(table.view(1)).unseen == 62 - 4 - 1
    assert [choice.play["type"] for choice in odds_in(table.view(0)).choices] == ["stand", "peek"]


def test_a_game_without_a_shift_step_has_no_odds_of_one():
    answer = odds_in(spike([1, 2], [3, 4], round=["drawing"]).view(1))

    assert {answer.shift, *(choice.after_shift for choice in answer.choices)} == {None}


@pytest.mark.parametrize("terms", [{"field": (5,)}, {"peeked": True}])
def test_terms_that_the_options_rule_out_are_refused(terms):
    with pytest.raises(Invalid) as refused:
        odds(OddsRequest(ruleset=RULES.id, hand=(1, 2, 3)), SpikeOddsTerms(**terms))

    assert [refused.value.field] == list(terms)
