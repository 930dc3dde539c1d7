"""The rules for running an evening, in words. They apply to every rule set, and all are rulings."""

RULES: dict[str, str] = {
    "END-1": (
        "A game's `ends` names one of three limits. With `hands` it ends when that many have been "
        "finished, not counting voids. With `minutes` it ends with the first hand to be finished "
        "after that much play. Time runs from the first deal, and stands while the game is paused. "
        "With `players` it is a knock-out (HOU-26), and ends when no more than that many are still "
        "in. `hands` and `minutes` go with any `game_ends`, and the first to be reached ends the "
        "game."
    ),
    "END-2": (
        "If several players are still in when a knock-out ends, they rank by their stacks. They "
        "then share the sabacc pot equally, with odd chips as in POT-3. In version 1 of the rules, "
        "first place takes it all."
    ),
    "END-3": (
        "A level may have `from_minute` in place of `from_hand`, and then applies from the first "
        "deal after that much play. All the levels of a game use the same one of the two. If a "
        "level comes due between hands and puts a player out, that is settled first, and the deal "
        "is then offered again."
    ),
}
