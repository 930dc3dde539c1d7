"""The house rules on named hands and ties: HOU-12 to HOU-18."""

RULES: dict[str, str] = {
    "HOU-12": (
        "`ranking` lists a table's named hands, best first, and replaces the options "
        "`prime_sabacc`, `idiots_array` and `fairy_empress`. A hand is the first entry that it "
        "fits. Below the list always come `sabacc` and `nulrhek` in Spike, and `total` and "
        "`bomb_out` in classic; of these only `sabacc` may be listed. An entry is a built-in "
        "hand's name, or an object with a `name` in snake case, an optional `title`, and at most "
        "one pattern. `values` gives lists of signed values, any one of which is the hand, "
        "whatever it totals; a flexible Ace fits a 1 or a 15. In Spike, `sets` gives the number "
        "of cards in each of some groups, no two of one size, and `run` a number of consecutive "
        "sizes. In classic, `totals` gives the totals that qualify, and an entry must have them "
        "or `values`. `extras` allows cards beyond the pattern, and further cards of a set's size "
        "are such. A Spike entry may also ask for `sylops`, which join no set, for an exact "
        "number of `cards`, and for sets of `one_sign`; unless it has `values`, it totals 0. A "
        "named classic hand cannot bomb out. With `counts_as` it takes that total, and beats "
        "unnamed hands that come no nearer. `wins_pot` says whether a hand takes the sabacc pot: "
        "by default a Spike hand does if it totals 0, and a classic one if it has no `counts_as`."
    ),
    "HOU-13": (
        "Built-in hands are entries like any other, and an object with a built-in name changes "
        "only the fields that it gives, though a new kind of pattern replaces the old. In Spike, "
        "`pure_sabacc`, `full_sabacc`, `prime_sabacc` and `gee_whiz` are `values`. `fleet` and "
        "`yee_haa` are `sets` [4] and [2] with one sylop, `rhylet` is [3, 2] of `one_sign`, "
        "`squadron` is [4], and `straight_khyron` is a `run` of 4. `banthas_wild`, `rule_of_two` "
        "and `one_pair` are [3], [2, 2] and [2] with `extras`, and `sabacc` has `extras` alone. "
        "In classic, `idiots_array` is the `values` 0, 2 and 3, `pure_sabacc` is the `totals` 23 "
        "and -23, and `fairy_empress` is two Queens that count as -22. Listed, the Fairy Empress "
        "beats other totals of 22 and -22; turned on by its option, it is just one of them."
    ),
    "HOU-14": (
        "Between hands of one name, the first comparison in `tie_order` that parts them decides. "
        "Ahead of it, a Nulrhek nearer 0 wins, and classic hands that are unnamed or have "
        "`totals` go by CLS-5 and CLS-6. `low_key` favours the lower sizes in the hand's sets or "
        "run, and `high_key` the higher: bigger sets are compared first, equal ones from the best "
        "size on, and a hand that fits in several ways counts its best. `values` give no key. "
        "`positive_total` favours a total above 0, and `more_cards` the longer hand. "
        "`high_positive_sum` and `low_positive_sum` add up the positive cards, "
        "`high_positive_card` and `low_positive_card` look at the highest or lowest of them, and "
        "`high_size` at the largest card of either sign. `one_suit` favours a hand that mixes no "
        "suits, and `suit` the better suit on the highest positive card."
    ),
    "HOU-15": (
        "A comparison may be an object that names it in `by`. `suit` must be one, with an `order` "
        'of all the suits, best first. With `"only": "nulrhek"` a comparison skips other hands. '
        'With `"all": true`, `high_positive_card` and `high_size` go on to the second card, the '
        "third and so on. Wherever positive cards are compared, a hand without any loses. A "
        "verdict or settlement refuses bare values if their suits could change who wins."
    ),
    "HOU-16": (
        "With the `tie_break` `split`, tied seats share the pot. With `sabacc_pot`, the pot is "
        "added to the sabacc pot, and no hand wins the sabacc pot in that showdown. In classic, "
        "`two_cards` deals a second extra card if the first leaves a tie, and any who are still "
        "tied share. Spike offers `blind_draw` (SPK-29), `split`, `sabacc_pot` and `dice`, in "
        "which each tied seat rolls one die, again if need be, and the highest wins."
    ),
    "HOU-17": (
        "With the `sign_tie` `level`, a total and its opposite are tied. With `signed`, the higher "
        "number wins, so every negative total is below every positive one, and -23 is no Pure "
        "Sabacc."
    ),
    "HOU-18": (
        "With the `all_tied_bomb` `next_best`, no fine is due for bombing out on an extra card. "
        "When every seat still tied does bomb out, the pot is judged afresh among its contestants "
        "that were never in the tie and have not bombed out. If there are none, it is added to "
        "the sabacc pot."
    ),
}
