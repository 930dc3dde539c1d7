"""The stakes of a round's tables, as the levels run on through the rounds (TRN-7)."""

from collections.abc import Sequence
from typing import Any, Final

from sabacc.model.options import Options, after_changes
from sabacc.model.table import MINUTE_MS, Level
from sabacc.model.types import MAX_CHIPS, replace
from sabacc.rulesets import RULESETS
from sabacc.tournament.state import Tournament

DOUBLING_HANDS: Final = 10
FORCED_BETS: Final = ("sabacc_ante", "hand_ante", "big_blind")

_DOUBLED: Final = (*FORCED_BETS, "small_blind", "min_bet", "max_bet")


def stakes_of_round(state: Tournament, chips: int) -> tuple[dict[str, Any], tuple[Level, ...]]:
    """The first options of a table with this many chips, and its levels from its own start."""
    terms, rules = state.terms, RULESETS[state.terms.ruleset]
    options = rules.pin(terms.options, terms.rules_version)
    levels = terms.levels
    if levels is None:
        levels = _doubling(options, state.hands, chips)
    later = []
    for level in _counted_from(levels, state.hands, state.played_ms // MINUTE_MS):
        if (level.from_hand or 0) > 1 or (level.from_minute or 0) > 0:
            later.append(level)
        else:
            options = after_changes(rules.options, options, level.options)
    return options, tuple(later)


def _counted_from(levels: Sequence[Level], hands: int, minutes: int) -> list[Level]:
    return [
        replace(level, from_hand=level.from_hand - hands)
        if level.from_hand
        else replace(level, from_minute=(level.from_minute or 0) - minutes)
        for level in levels
    ]


def _doubling(options: Options, hands: int, chips: int) -> tuple[Level, ...]:
    """The default levels, from the one now in force until a hand costs all of a table's chips."""
    stakes = {name: options[name] for name in _DOUBLED if type(options.get(name)) is int}
    stakes = {name: amount for name, amount in stakes.items() if amount}
    if not every_hand_costs(options):
        # Players who only check would otherwise never go out.
        stakes["hand_ante"] = options["min_bet"]
    most = (MAX_CHIPS // max(stakes.values())).bit_length() - 1
    levels = []
    for doublings in range(max(1, min(hands // DOUBLING_HANDS, most)), most + 1):
        doubled = {name: amount << doublings for name, amount in stakes.items()}
        levels.append(Level(from_hand=doublings * DOUBLING_HANDS + 1, options=doubled))
        if sum(doubled.get(name, 0) for name in FORCED_BETS) >= chips:
            break
    return tuple(levels)


def every_hand_costs(options: Options) -> bool:
    always = options.get("sabacc_ante_when") != "pot_empty"
    return any(options.get(name) for name in FORCED_BETS if always or name != "sabacc_ante")
