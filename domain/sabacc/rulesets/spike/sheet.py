"""A Spike table's rule sheet."""

from collections.abc import Iterator
from typing import Final

from sabacc.model.options import Options
from sabacc.model.sheet import SheetSection, section, sentences
from sabacc.rulesets.house.named_hands.sheet import (
    TIE_BREAKS,
    comparisons,
    hands_section,
    sabacc_pot_winner,
)
from sabacc.rulesets.house.rounds.schedule import has_step
from sabacc.rulesets.house.rounds.sheet import (
    RESHUFFLE,
    any_price,
    course_of_a_hand,
    paying,
    play_items,
)
from sabacc.rulesets.house.stakes_sheet import Stakes
from sabacc.rulesets.spike.listing import listed_hands
from sabacc.rulesets.spike.plays import prices_of, uses_top_discard
from sabacc.rulesets.spike.ranking import ranking_for

CARDS: Final = (
    "The deck has 62 cards. Each of three suits (circles, squares and triangles) has the positive "
    "cards +1 to +10 and the negative cards -1 to -10. The other two cards are sylops, worth 0."
)
_GROWING: Final = {"draw", "take", "draw_or_return", "draw_may_discard"}
_TIE_BREAKS: Final = {
    **TIE_BREAKS,
    "blind_draw": "Tied players each turn up a card from the draw pile, again if need be. The one "
    "nearest 0 wins, and a positive card beats its negative.",
}


def spike_sheet(options: Options, chips_needed: int, funded: bool) -> Iterator[SheetSection]:
    stakes, ranking = _stakes(options, chips_needed, funded), ranking_for(options)
    hands, prices = listed_hands(ranking), prices_of(options)
    yield section(
        "aim",
        "The aim",
        "Add up your cards, and get as near to 0 as you can. The best hands also make a pattern.",
    )
    yield section("cards", "The cards", f"{CARDS} {RESHUFFLE}")
    yield stakes.antes()
    turned_up = ", and turn one up to start the discards" * uses_top_discard(options)
    yield course_of_a_hand(options, deal=turned_up)
    yield section(
        "turn",
        "Your turn",
        sentences(
            "Make one of these plays. Discards lie face up.",
            "You may not end a turn with more than five cards." * bool(_GROWING & prices.keys()),
            "Your face-up cards count in your hand. You can give one up only for another card, "
            "which then lies face up." * has_step(options, "deal_up"),
            paying(options, prices),
        ),
        items=play_items(options, prices),
    )
    yield stakes.bets()
    if has_step(options, "shift"):
        yield section("shift", "The shift", _shift(options))
    yield hands_section(
        hands, "A card's size is its value without the sign, so +3 and -3 are of one size."
    )
    keyed = any(entry.sets or entry.run for entry in ranking.entries)
    order = list(comparisons(options, keyed=keyed))
    compared = "Between hands of one name, and Nulrheks equally near 0, the first of these wins:"
    yield section("order", "Hands of one name", compared * bool(order), items=order, ordered=True)
    yield section("ties", "Ties", _TIE_BREAKS[options["tie_break"]])
    yield stakes.payout(sabacc_pot_winner(hands), can_leave="junk" in prices)
    yield stakes.ending()


def _stakes(options: Options, chips_needed: int, funded: bool) -> Stakes:
    betting, prices, fee = has_step(options, "betting"), prices_of(options), options["fold_fee"]
    fee_to = fee["to"] if fee and fee["chips"] and (betting or "junk" in prices) else None
    hand_pot = betting or options["hand_ante"] or any_price(options, prices) or fee_to == "hand_pot"
    from_ties = hand_pot and options["tie_break"] == "sabacc_pot"
    sabacc_pot = funded or options["sabacc_ante"] or fee_to == "sabacc_pot" or from_ties
    return Stakes(options, chips_needed, betting, bool(hand_pot), bool(sabacc_pot))


def _shift(options: Options) -> str:
    face_up = has_step(options, "deal_up")
    return sentences(
        "Roll two dice. On doubles, everyone still in discards all their "
        f"{'face-down ' * face_up}cards and is dealt as many new ones.",
        "On two 1s, the face-up cards are replaced as well."
        * (face_up and options["double_spike"]),
        "A new card is then turned up on the discards." * uses_top_discard(options),
    )
