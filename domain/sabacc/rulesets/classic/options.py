"""The classic options, with Standard's defaults."""

from dataclasses import replace
from typing import Any

from sabacc.model.options import Choice, Fine, Flag, Follows, Number, Option, always_recorded

BIG_BLIND = Follows("the big blind", lambda options: options["big_blind"])
SMALL_BLIND = Follows("the small blind", lambda options: options["small_blind"])
HALF_BIG_BLIND = Follows("half the big blind", lambda options: options["big_blind"] // 2)
BIG_BLIND_OR_1 = Follows("the big blind, or 1", lambda options: options["big_blind"] or 1)
HAND_ANTE_OR_1 = Follows("the hand ante, or 1", lambda options: options["hand_ante"] or 1)
TENTH_OF_THE_POT = {"percent": 10, "of": "hand_pot"}

[MAX_ROUNDS] = always_recorded(
    Number("max_rounds", "Rounds before a showdown that nobody called.", 10, 1, 100)
)

_OPTIONS = always_recorded(
    Number("big_blind", "The big blind; 0 for a game without blinds.", 10),
    Number("small_blind", "The small blind, at most the big one.", HALF_BIG_BLIND),
    Number("sabacc_ante", "What each seat pays into the sabacc pot.", SMALL_BLIND),
    Number("hand_ante", "What each seat pays into the hand pot.", 0),
    Number("min_bet", "The smallest bet, and the smallest raise.", BIG_BLIND_OR_1, 1),
    Flag("heads_up_dealer_small", "With two players, the dealer posts the small blind.", False),
    Number("field_size", "How many cards a seat may protect; null for any.", None, 0, 76, True),
    Flag("field_face_up", "Everyone sees protected cards.", False),
    Choice("shift_trigger", "The roll that brings a shift.", "even", ("even", "six", "doubles")),
    Choice("shift_cards", "The unprotected cards that a shift replaces.", "one", ("one", "all")),
    Flag("zero_bombs", "A total of 0 is a bomb-out.", True),
    Choice("sign_tie", "The sign that wins at one distance.", "negative", ("negative", "positive")),
    Flag("idiots_array", "An Idiot, a 2 and a 3 beat everything.", True),
    Fine("bomb_fine", "What a bomb-out pays.", BIG_BLIND),
    Fine("call_fine", "What a caller who loses pays.", BIG_BLIND),
    Choice(
        "tie_break", "How a tie is broken.", "sudden_demise", ("sudden_demise", "one_card", "dice")
    ),
    Choice(
        "all_tied_bomb",
        "Where a pot goes when every tied seat bombs out on its extra card.",
        "split",
        ("split", "sabacc_pot"),
    ),
    Number("max_hand_size", "The most cards a seat may hold, its field included.", 8, 2, 76),
    Choice("star_value", "What the Star is worth.", -17, (-17, -10)),
    Flag("fairy_empress", "Two Queens alone total -22.", False),
)


def classic_options(*more: Option, **defaults: Any) -> tuple[Option, ...]:
    return tuple(replace(o, default=defaults.get(o.name, o.default)) for o in (*_OPTIONS, *more))
