"""The four published classic rule sets. Each says only how it differs from Standard."""

from sabacc.rulesets.classic.options import (
    HAND_ANTE_OR_1,
    TENTH_OF_THE_POT,
    classic_options,
)
from sabacc.rulesets.classic.rules import Classic
from sabacc.rulesets.classic.style import TurnStyle

STANDARD = Classic(
    "standard",
    "Standard Sabacc",
    "The West End Games rules of 1989, with poker blinds: three rounds to get near 23 or -23.",
    TurnStyle(protects_while_betting=True, rounds_expected=3),
    classic_options(),
)

CELEBRATION = Classic(
    "celebration",
    "Celebration Sabacc",
    "The rules of the 2015 Celebration deck: totals are announced, and one round decides.",
    TurnStyle(long_turns=True),
    classic_options(
        opening=["deal", "announce"],
        round=["betting", "drawing", "shift"],
        max_rounds=1,
        call_from_round=None,
        big_blind=0,
        sabacc_ante=5,
        hand_ante=5,
        min_bet=HAND_ANTE_OR_1,
        field_size=1,
        shift_trigger="six",
        shift_cards="all",
        zero_bombs=False,
        sign_tie="positive",
        bomb_fine=0,
        call_fine=0,
        tie_break="dice",
    ),
)

HYPERSPACE = Classic(
    "hyperspace",
    "Hyperspace Sabacc",
    "The Hyperspace Props rules: play goes round until a seat calls the hand.",
    TurnStyle(bets_from_the_right=True, long_turns=True),
    classic_options(
        "max_rounds",
        opening=["deal"],
        round=["betting", "drawing", "shift"],
        max_rounds=10,
        after_call=["finish_drawing"],
        big_blind=0,
        sabacc_ante=10,
        hand_ante=5,
        min_bet=HAND_ANTE_OR_1,
        field_size=1,
        field_face_up=True,
        shift_trigger="doubles",
        shift_cards="all",
        bomb_fine=TENTH_OF_THE_POT,
        call_fine=0,
        all_tied_bomb="sabacc_pot",
    ),
)

MOBILE = Classic(
    "mobile",
    "Mobile Sabacc",
    "The mobile game's rules: two chances of a shift each round, and a last trade after the call.",
    TurnStyle(protecting_ends_turn=True),
    classic_options(
        "max_rounds",
        opening=["deal"],
        round=["betting", "shift", "drawing", "shift"],
        max_rounds=10,
        after_call=["last_trade"],
        sabacc_ante=0,
        field_size=2,
        field_face_up=True,
        shift_trigger="six",
        idiots_array=False,
        bomb_fine=TENTH_OF_THE_POT,
        call_fine=TENTH_OF_THE_POT,
        tie_break="one_card",
        all_tied_bomb="sabacc_pot",
    ),
)
