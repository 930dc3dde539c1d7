"""The house rules on the shape of a hand, turns and shifts: HOU-1 to HOU-11."""

RULES: dict[str, str] = {
    "HOU-1": (
        "After the antes and blinds, a hand runs the steps of `opening`, and then those of `round` "
        "up to `max_rounds` times. Each list has at most six. The opening has one `deal`, which "
        "shuffles and serves the seats that have not folded. It may add `betting`, the one step "
        "that can also precede the deal, `shift`, `announce` in classic, and in Spike up to three "
        "of `deal_up`. A round has one `drawing`, and may add `betting`, `shift` and, in classic, "
        "`calling`. Blinds open the first betting, so a game with blinds must bet before anyone "
        "draws or calls. In Spike, turning `betting` off removes every betting step."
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
        "Once the hand is called, the steps of `after_call` take the place of what is left of the "
        "round, and the showdown follows. `finish_drawing` lets the remaining seats take their "
        "drawing turns; it has to be first, and cannot go with a `calling` step. `last_trade` "
        "offers the other seats one trade at that round's price, so `plays` must allow trades. "
        "`betting` starts with the caller, or the first seat after it that has chips. A caller "
        "who folds there still pays `call_fine` if there is a showdown. A hand that reaches "
        "`max_rounds` uncalled has none of these steps."
    ),
    "HOU-5": (
        "`plays` lists what a drawing turn allows beside `stand`: `draw`, `trade` (in Spike both "
        "are posted as `gain`), `discard` and `junk`. Spike also has `take`, which adds the top "
        "discard to the hand, `swap`, and at most one way to draw and look, posted as `peek`. "
        "Then the seat must finish with `keep` or `discard`, both free: under `draw_or_return` it "
        "may discard only the new card, under `draw_may_discard` any card, and under "
        "`draw_must_discard` it cannot keep. If time runs out after a peek, the new card goes."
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
