"""The classic options, with Standard's defaults."""

from dataclasses import replace
from typing import Any

from sabacc.model.options import (
    Choice,
    Fine,
    Flag,
    Follows,
    Number,
    Option,
    Options,
    always_recorded,
)
from sabacc.model.refusal import Invalid
from sabacc.play.stake_options import stake_options
from sabacc.rulesets.classic.ranking import RANKING, TIE_ORDER
from sabacc.rulesets.classic.shifts import TRIGGERS
from sabacc.rulesets.house.rounds.options import (
    MAX_ROUNDS,
    MOST_ROUNDS,
    StepsAfterCall,
    opening_option,
    plays_option,
    round_option,
)

BIG_BLIND = Follows("the big blind", lambda options: options["big_blind"])
SMALL_BLIND = Follows("the small blind", lambda options: options["small_blind"])
HALF_BIG_BLIND = Follows("half the big blind", lambda options: options["big_blind"] // 2)
BIG_BLIND_OR_1 = Follows("the big blind, or 1", lambda options: options["big_blind"] or 1)
HAND_ANTE_OR_1 = Follows("the hand ante, or 1", lambda options: options["hand_ante"] or 1)
TENTH_OF_THE_POT = {"percent": 10, "of": "hand_pot"}

_OPTIONS = always_recorded(
    Number("big_blind", "The big blind; 0 for a game without blinds.", 10),
    Number("small_blind", "The small blind, at most the big one.", HALF_BIG_BLIND),
    Number("sabacc_ante", "What each seat pays into the sabacc pot.", SMALL_BLIND),
    Number("hand_ante", "What each seat pays into the hand pot.", 0),
    Number("min_bet", "The smallest bet, and the smallest raise.", BIG_BLIND_OR_1, 1),
    Flag("heads_up_dealer_small", "With two players, the dealer posts the small blind.", False),
    Number("field_size", "How many cards a seat may protect; null for any.", None, 0, 76, True),
    Flag("field_face_up", "Everyone sees protected cards.", False),
    Choice("shift_trigger", "The roll that brings a shift.", "even", tuple(TRIGGERS)),
    Choice("shift_cards", "The unprotected cards that a shift replaces.", "one", ("one", "all")),
    Flag("zero_bombs", "A total of 0 is a bomb-out.", True),
    Choice(
        "sign_tie",
        "The sign that wins at one distance.",
        "negative",
        ("negative", "positive", "level", "signed"),
    ),
    Flag("idiots_array", "An Idiot, a 2 and a 3 beat everything.", True),
    Fine("bomb_fine", "What a bomb-out pays.", BIG_BLIND),
    Fine("call_fine", "What a caller who loses pays.", BIG_BLIND),
    Choice(
        "tie_break",
        "How a tie is broken.",
        "sudden_demise",
        ("sudden_demise", "one_card", "dice", "two_cards", "split", "sabacc_pot"),
    ),
    Choice(
        "all_tied_bomb",
        "Where a pot goes when every tied seat bombs out on its extra card.",
        "split",
        ("split", "sabacc_pot", "next_best"),
    ),
    Number("max_hand_size", "The most cards a seat may hold, its field included.", 8, 2, 76),
    Choice("star_value", "What the Star is worth.", -17, (-17, -10)),
    Flag("fairy_empress", "Two Queens alone total -22.", False),
)

_ROUND_OPTIONS = (
    MAX_ROUNDS,
    opening_option(["deal", "betting"], "announce"),
    round_option(["drawing", "betting", "shift"], "calling"),
    Number(
        "call_from_round",
        "The first round in which the hand may be called; null for no calls.",
        2,
        1,
        MOST_ROUNDS,
        nullable=True,
    ),
    StepsAfterCall(
        "after_call",
        "The steps between a call and the showdown.",
        [],
        ("finish_drawing", "last_trade", "betting", "shift"),
    ),
    plays_option(),
    Choice(
        "shift_source",
        "Where a shift's new cards come from: the draw pile, or the cards that all seats lost.",
        "deck",
        ("deck", "pool"),
    ),
)


def classic_options(*also_recorded: str, **defaults: Any) -> tuple[Option, ...]:
    """`also_recorded` names the options that only this rule set was released with."""
    return tuple(
        replace(
            option,
            default=defaults.get(option.name, option.default),
            always_recorded=option.always_recorded or option.name in also_recorded,
        )
        for option in (
            *_OPTIONS,
            *_ROUND_OPTIONS,
            *stake_options(sabacc_pot=True, blinds=True),
            RANKING,
            TIE_ORDER,
        )
    )


def check_steps(options: Options) -> None:
    """Raises Invalid if the lists of steps contradict each other, the blinds or the plays."""
    steps, after_call = options["opening"] + options["round"], options["after_call"]
    first_turns = next(step for step in steps if step in ("betting", "drawing", "calling"))
    if options["big_blind"] and first_turns != "betting":
        raise Invalid(
            "options.big_blind",
            f"Blinds need a 'betting' step before the first {first_turns!r} (HOU-1). Add one to "
            "opening or round, or set big_blind to 0.",
        )
    if "finish_drawing" in after_call and "calling" in options["round"]:
        raise Invalid(
            "options.after_call.0",
            "'finish_drawing' needs a call on a drawing turn, but round has a 'calling' step "
            "(HOU-4).",
        )
    plays = options["plays"]
    if "last_trade" in after_call and plays is not None and "trade" not in plays:
        raise Invalid(
            f"options.after_call.{after_call.index('last_trade')}",
            "'last_trade' needs 'trade' among the plays (HOU-4).",
        )
