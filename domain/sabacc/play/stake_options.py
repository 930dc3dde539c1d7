"""The options on chips (HOU-19 to HOU-25), and the one that ends a game by rule (HOU-26)."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Final

from sabacc.model.options import (
    CHIPS_SCHEMA,
    Choice,
    Fine,
    Number,
    Option,
    Options,
    Structured,
    UnknownOption,
    is_whole,
)
from sabacc.model.refusal import Invalid
from sabacc.model.types import MAX_CHIPS

_AMOUNT: Final = Fine("amount", "Chips, or a share of a pot.", 0)
_BLIND_OPTIONS: Final = ("big_blind", "small_blind", "heads_up_dealer_small", "blind_rotation")
_SABACC_POT_OPTIONS: Final = ("sabacc_ante", "sabacc_ante_when")


@dataclass(frozen=True)
class BetCap(Structured):
    """Chips or a share of a pot, written like a fine, or None for no limit.

    It is not served as a fine, since released clients expect a fine to have an amount.
    """

    pots: tuple[str, ...]

    def read(self, value: object) -> object:
        if isinstance(value, dict) and "of" in value:
            value = value | {"of": self.one_of(self.pots, value["of"], ".of", "pot")}
        try:
            return None if value is None else _AMOUNT.read(value)
        except ValueError:
            share = '{"percent": 0 to 100, "of": a pot}'
            raise ValueError(f"null, a number of chips, or {share}") from None

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [*_AMOUNT.schema()["anyOf"], {"type": "null"}]}

    def in_words(self) -> str:
        return "chips, a share of a pot, null"


@dataclass(frozen=True)
class FoldFee(Structured):
    pots: tuple[str, ...]

    def read(self, value: object) -> dict[str, Any] | None:
        if value is None:
            return None
        if not isinstance(value, dict) or value.keys() != {"chips", "to"}:
            pots = " or ".join(f'"{pot}"' for pot in self.pots)
            raise ValueError(f'null, or {{"chips": a number, "to": {pots}}}')
        if not is_whole(value["chips"], 0, MAX_CHIPS):
            raise self.invalid(".chips", f"Must be a whole number from 0 to {MAX_CHIPS}.")
        return {"chips": value["chips"], "to": self.one_of(self.pots, value["to"], ".to", "pot")}

    def schema(self) -> dict[str, Any]:
        fee = {
            "title": "FoldFee",
            "type": "object",
            "description": "What a fold or a junk costs, and the pot that gets it.",
            "properties": {
                "chips": CHIPS_SCHEMA,
                "to": {"type": "string", "enum": list(Fine.POTS)},
            },
            "required": ["chips", "to"],
            "additionalProperties": False,
        }
        return {"anyOf": [fee, {"type": "null"}]}

    def in_words(self) -> str:
        return "`chips` and `to`, null"


def stake_options(*, sabacc_pot: bool, blinds: bool) -> tuple[Option, ...]:
    """The options of a rule set with betting, less those that name a part which it lacks."""
    pots = Fine.POTS if sabacc_pot else ("hand_pot",)
    endings = ("host", *(("sabacc_pot_won",) if sabacc_pot else ()), "all_have_dealt", "one_left")
    options = (
        BetCap("max_bet", "The largest bet, and the most that a raise adds.", None, pots),
        Number("max_raises", "The most raises in one betting round.", None, 0, 1000, True),
        Number("bet_step", "Bets and raises go to multiples of this.", 1, 1),
        Choice(
            "all_in",
            "When a seat may play on with too few chips.",
            "always",
            ("always", "antes_too", "bets_only", "never"),
        ),
        FoldFee("fold_fee", "What a fold or a junk costs.", None, pots),
        Choice(
            "sabacc_ante_when",
            "The hands in which the sabacc ante is paid.",
            "every_hand",
            ("every_hand", "pot_empty"),
        ),
        Choice(
            "blind_rotation",
            "Whether the blinds follow the dealer, or reach every seat in turn.",
            "dealer",
            ("dealer", "in_turn"),
        ),
        Choice("game_ends", "What ends the game, if the host does not.", "host", endings),
    )
    lacking = (*(() if sabacc_pot else _SABACC_POT_OPTIONS), *(() if blinds else _BLIND_OPTIONS))
    return tuple(option for option in options if option.name not in lacking)


def refuse_missing_parts(title: str, offered: Collection[str], chosen: Options) -> None:
    """Raises Invalid if a choice names the blinds or a sabacc pot, and the rule set has none."""
    for name, value in chosen.items():
        if name in _BLIND_OPTIONS and "big_blind" not in offered:
            raise UnknownOption(f"options.{name}", f"{title} has no blinds.")
        named = value.values() if isinstance(value, dict) else (value,)
        names_the_pot = name in _SABACC_POT_OPTIONS or (
            name in offered and ("sabacc_pot" in named or value == "sabacc_pot_won")
        )
        if names_the_pot and "sabacc_ante" not in offered:
            raise UnknownOption(f"options.{name}", f"{title} has no sabacc pot.")


def check_stake_options(options: Options, chips_needed: int) -> None:
    """Raises Invalid if these options contradict the others. `chips_needed` is TBL-5's."""
    step = options.get("bet_step", 1)
    for name in ("big_blind", "small_blind", "min_bet"):
        if (chips := options.get(name, 0)) % step:
            message = f"Must be a multiple of bet_step, which is {step}, but is {chips} (HOU-21)."
            raise Invalid(f"options.{name}", message)
    if options.get("game_ends") == "one_left" and not chips_needed:
        raise Invalid(
            "options.game_ends",
            "With no betting and no antes nobody runs out of chips, so one_left cannot end the"
            " game (HOU-26).",
        )
