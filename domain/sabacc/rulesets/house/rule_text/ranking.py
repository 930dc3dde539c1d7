"""The house rules on named hands and ties: HOU-12 to HOU-18."""

RULES: dict[str, str] = {
    "HOU-12": (
        "`ranking` lists a table's named hands, best first. It replaces the options "
        "`prime_sabacc`, `idiots_array` and `fairy_empress`. A hand counts as the first entry that "
        "it fits.\n"
        "- Below the list always come `sabacc` and `nulrhek` in Spike, and `total` and `bomb_out` "
        "in classic. Of these four, only `sabacc` may be listed.\n"
        "- An entry is the name of a built-in hand, or an object. The object has a `name` in snake "
        "case, an optional `title`, and at most one pattern: `values`, `sets`, `run` or `totals`.\n"
        "- `values` holds lists of signed values. Cards that match any one list make the hand, "
        "whatever they total. A flexible Ace matches a 1 or a 15.\n"
        "- `sets`, in Spike, asks for groups of cards of one size, and gives the number of cards "
        "in each group. For example, [3, 2] is three cards of one size and two of another. No two "
        "groups have the same size.\n"
        "- `run`, in Spike, asks for that many cards of consecutive sizes.\n"
        "- `totals`, in classic, lists the totals that qualify. A classic entry must have `totals` "
        "or `values`.\n"
        "- `extras` allows cards beyond the pattern. A further card of the same size as a set is "
        "such a card.\n"
        "- A Spike entry may also ask for a number of `sylops`, which join no set, for an exact "
        "number of `cards`, and for each set to be of `one_sign`. Unless the entry has `values`, "
        "the hand must total 0.\n"
        "- A named classic hand cannot bomb out. With `counts_as` it is given that total, and "
        "beats any unnamed hand that comes no nearer.\n"
        "- `wins_pot` says whether the hand takes the sabacc pot. By default a Spike hand does if "
        "it totals 0, and a classic hand does if it has no `counts_as`."
    ),
    "HOU-13": (
        "Built-in hands are entries like any other. An object with a built-in name changes only "
        "the fields that it gives, except that a new kind of pattern replaces the old one.\n"
        "- In Spike, `pure_sabacc`, `full_sabacc`, `prime_sabacc` and `gee_whiz` are defined by "
        "`values`.\n"
        "- `fleet` is the `sets` [4] with one sylop, and `yee_haa` is the `sets` [2] with one "
        "sylop.\n"
        "- `rhylet` is the `sets` [3, 2] of `one_sign`, `squadron` is the `sets` [4], and "
        "`straight_khyron` is a `run` of 4.\n"
        "- `banthas_wild` is the `sets` [3], `rule_of_two` is [2, 2] and `one_pair` is [2], each "
        "with `extras`. `sabacc` has `extras` and no pattern.\n"
        "- In classic, `idiots_array` is the `values` 0, 2 and 3, and `pure_sabacc` is the "
        "`totals` 23 and -23.\n"
        "- `fairy_empress` is two Queens, which count as -22. If it is listed in `ranking`, it "
        "beats other totals of 22 and -22. If it is turned on by its own option, it is just one of "
        "those totals."
    ),
    "HOU-14": (
        "Between two hands of the same name, the first comparison in `tie_order` that separates "
        "them decides. Two things come before `tie_order`: the Nulrhek that is nearer 0 wins, and "
        "classic hands that are unnamed or have `totals` go by CLS-5 and CLS-6.\n"
        "- `low_key` favours the lower sizes in the hand's sets or run, and `high_key` the higher. "
        "Sets of more cards are compared first, and sets of equally many from the best size on. A "
        "hand that fits in several ways counts its best. `values` give no key.\n"
        "- `positive_total` favours a total above 0.\n"
        "- `more_cards` favours the hand with more cards.\n"
        "- `high_positive_sum` favours the higher sum of positive cards, and `low_positive_sum` "
        "the lower.\n"
        "- `high_positive_card` favours the hand with the highest positive card, and "
        "`low_positive_card` the hand with the lowest.\n"
        "- `high_size` favours the hand with the largest card of either sign.\n"
        "- `one_suit` favours a hand that does not mix suits.\n"
        "- `suit` favours the hand whose highest positive card has the better suit."
    ),
    "HOU-15": (
        "A comparison may be written as an object that names it in `by`. Wherever positive cards "
        "are compared, a hand that has none loses.\n"
        "- `suit` must be written that way, with an `order` of all the suits, best first. A "
        "verdict or a settlement refuses bare values if their suits could change who wins.\n"
        '- With `"only": "nulrhek"`, a comparison applies to no other hand.\n'
        '- With `"all": true`, `high_positive_card` and `high_size` go on to the second card, the '
        "third and so on."
    ),
    "HOU-16": (
        "`tie_break` says what happens to seats that are still tied. Spike offers `blind_draw` "
        "(SPK-29), `split`, `sabacc_pot` and `dice`.\n"
        "- With `split`, the tied seats share the pot.\n"
        "- With `sabacc_pot`, the pot is added to the sabacc pot, and no hand wins the sabacc pot "
        "in that showdown.\n"
        "- With `dice`, each tied seat rolls one die, again if need be, and the highest wins.\n"
        "- With `two_cards`, in classic, a second extra card is dealt if the first leaves a tie. "
        "Any seats that are still tied then share."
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
