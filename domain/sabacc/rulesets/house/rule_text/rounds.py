"""The house rules on the shape of a hand, turns and shifts: HOU-1 to HOU-11."""

RULES: dict[str, str] = {
    "HOU-1": (
        "After the antes and blinds, a hand runs the steps of `opening`. It then runs those of "
        "`round`, up to `max_rounds` times. Each list has at most six steps.\n"
        "- The opening has one `deal`, which shuffles and deals to the seats that have not "
        "folded.\n"
        "- The opening may also have `betting` and `shift`, `announce` in classic, and up to three "
        "of `deal_up` in Spike. Only `betting` can come before the deal.\n"
        "- A round has one `drawing`. It may also have `betting`, `shift` and, in classic, "
        "`calling`.\n"
        "- Blinds open the first betting, so a game with blinds must bet before anyone draws or "
        "calls.\n"
        "- In Spike, turning the option `betting` off removes every betting step."
    ),
    "HOU-2": (
        "In `deal_up`, each seat in the hand gets a card face up, which views show in its `field`. "
        "The card is part of the hand, and stays through an ordinary shift. Unless the seat "
        "leaves the hand, it can part with that card only in exchange for another, and the new "
        "card is turned face up instead. A seat that names a sylop while it has one face down "
        "gives up that one."
    ),
    "HOU-3": (
        "A `calling` step asks each seat in the hand, even one that is all in, to `call_hand` or "
        "`pass`, beginning at the dealer's left. A seat that runs out of time passes. Rounds "
        "before `call_from_round` leave the step out. In a game that has this step, nobody calls "
        "on a drawing turn."
    ),
    "HOU-4": (
        "Once the hand is called, the steps of `after_call` replace the rest of the round, and the "
        "showdown follows. A hand that reaches `max_rounds` without being called has none of these "
        "steps.\n"
        "- `finish_drawing` lets the remaining seats take their drawing turns. It must come first, "
        "and cannot be combined with a `calling` step.\n"
        "- `last_trade` offers the other seats one trade at that round's price, so `plays` must "
        "allow trades.\n"
        "- `betting` starts with the caller, or the first seat after it that has chips. A caller "
        "who folds there still pays `call_fine` if there is a showdown."
    ),
    "HOU-5": (
        "`plays` lists what a drawing turn allows besides `stand`.\n"
        "- Any game may allow `draw`, `trade`, `discard` and `junk`. In Spike, a draw and a trade "
        "are both posted as `gain`.\n"
        "- Spike also has `swap`, and `take`, which adds the top discard to the hand.\n"
        "- Spike may allow one of three ways to draw a card and look at it. Each is posted as "
        "`peek`, and the seat must then finish with `keep` or `discard`, both of which are free. "
        "If time runs out after a peek, the new card is discarded.\n"
        "- Under `draw_or_return` the seat may discard only the new card. Under `draw_may_discard` "
        "it may discard any card. Under `draw_must_discard` it has to discard one."
    ),
    "HOU-6": (
        "A play's price is a number of chips, or a list with one for each round, whose last entry "
        "holds from then on. Standing and junking are free. The price goes to the main pot, is no "
        "part of a stake, and is cut to what a short stack has. Nobody draws when the piles are "
        "empty, but a trade can draw its own discard. No discard leaves fewer than two cards, and "
        "no Spike turn ends with more than five."
    ),
    "HOU-7": (
        "In Spike, a card is turned onto the discards only where `take` or `swap` could use it. "
        "That happens at the deal, after a shift, at a reshuffle, and when a `take` leaves no "
        "discard."
    ),
    "HOU-8": (
        "`plays` changes neither protecting nor the number of plays in a classic turn. Where a "
        "turn can have several, a `discard` uses up its trade. A protected card cannot be "
        "discarded, but is one of the two that a hand must keep. A classic `junk` is a fold, "
        "which is allowed only if a rival has staked at least as much."
    ),
    "HOU-9": "With the `shift_trigger` `one_or_two`, one die is rolled, and a 1 or a 2 is a shift.",
    "HOU-10": (
        "With `double_spike`, two 1s shift the face-up cards as well. Each seat gets its new "
        "face-down cards first, and then as many face up as it had."
    ),
    "HOU-11": (
        "When `shift_source` is `pool`, a shift leaves both piles alone. The seats lose their "
        "cards as in CLS-14, and these are shuffled together, taken seat by seat from the dealer's "
        "left and in the order in which they were held. In the same order each seat is dealt as "
        "many as it lost, which may include its own."
    ),
}
