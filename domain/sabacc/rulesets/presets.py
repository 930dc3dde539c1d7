"""Published rule sheets, each written as the options of one rule set."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Annotated, Any, Final

from sabacc.model.refusal import Invalid, unknown
from sabacc.model.spelling import name_meant
from sabacc.model.types import OptionsJson, RuleSetId, Value, about
from sabacc.rulesets import find_ruleset


class Preset(Value, frozen=True):
    """A published rule sheet. Give its `id` as `preset`, and any `options` go on top of these."""

    id: str
    name: str
    ruleset: RuleSetId
    source: str
    options: OptionsJson
    differences: Annotated[tuple[str, ...], about("Where play departs from the source.")] = ()


def _with_extras(name: str) -> dict[str, Any]:
    return {"name": name, "extras": True}


_STRAIGHT_STAVES: Final = {"name": "straight_staves", "values": [[7, -8, -9, 10], [-7, 8, 9, -10]]}
_LEAGUE_STAKES: Final = {
    "hand_ante": 20,
    "sabacc_ante": 10,
    "plays": {"draw": 10, "take": 20, "trade": 0, "swap": 0},
    "fold_fee": {"chips": 10, "to": "hand_pot"},
    "all_in": "never",
}
_WHOLE_POT: Final = {"percent": 100, "of": "hand_pot"}
_CALLED_FOR_THE_POT: Final = {
    "big_blind": 0,
    "bomb_fine": _WHOLE_POT,
    "call_fine": _WHOLE_POT,
    "max_hand_size": 76,
}

# fmt: off
_PRESETS: Final = (
    Preset(
        "yarith-bespin", "Yarith Bespin Casino", "black-spire",
        "The casino's Corellian Spike Rules, in github.com/Sabacc-Organization/Sabacc-Org",
        {
            "hand_ante": 2, "sabacc_ante": 1, "opening": ["deal", "betting", "deal_up"],
            "double_spike": True, "plays": {"draw_must_discard": 2},
            "ranking": [
                {"name": "idiots_array", "values": [[0, 2, 3]]}, "prime_sabacc", "yee_haa",
                "one_pair",
            ],
        },
    ),
    Preset(
        "zabaka-betting", "Zabaka's game with betting", "black-spire",
        "The second game of Sabacc.pdf, in github.com/Sabacc-Organization/Sabacc-Org",
        {
            "sabacc_ante": 0, "opening": ["deal", "betting"],
            "plays": {"draw": 0, "trade": 0, "swap": 0},
            "ranking": [
                "pure_sabacc", "full_sabacc", "fleet", _with_extras("yee_haa"), "rhylet",
                _with_extras("squadron"), "gee_whiz", _with_extras("straight_khyron"),
                "banthas_wild", "rule_of_two", "one_pair",
            ],
        },
    ),
    Preset(
        "black-spire-outpost", "Black Spire Outpost", "black-spire",
        "The Black Spire Outpost Rules guide, in github.com/awitteck/sw-card-games",
        {
            "plays": {"draw_or_return": 1, "trade": 1, "swap": 2}, "all_in": "bets_only",
            "ranking": [
                "pure_sabacc", "full_sabacc", "fleet", "prime_sabacc", "yee_haa", "rhylet",
                "squadron", "gee_whiz", "straight_khyron", "banthas_wild", "rule_of_two",
            ],
            "tie_order": [
                "positive_total", "more_cards", "high_positive_sum", "high_positive_card",
            ],
        },
    ),
    Preset(
        "outer-rim-league", "Outer Rim Sabacc League", "black-spire",
        "Its adaptation in the rules 1.0 of github.com/Corellian-Spike/Corellian-Spike.github.io",
        {
            **_LEAGUE_STAKES,
            "ranking": [
                "pure_sabacc", "full_sabacc", _with_extras("yee_haa"), "rhylet", _STRAIGHT_STAVES,
                _with_extras("squadron"), "gee_whiz", "straight_khyron", "rule_of_two", "one_pair",
            ],
        },
    ),
    Preset(
        "three-en", "Three-En", "black-spire",
        "The rules 1.0 of github.com/Corellian-Spike/Corellian-Spike.github.io",
        {
            **_LEAGUE_STAKES, "round": ["drawing", "shift", "betting"],
            "ranking": [
                "pure_sabacc", "full_sabacc", "fleet",
                {"name": "dual_power_coupling", "sets": [2, 2], "sylops": 1}, "prime_sabacc",
                _with_extras("yee_haa"), "rhylet", {"name": "straight_rhoon", "run": 5},
                _STRAIGHT_STAVES, _with_extras("squadron"), "gee_whiz", "straight_khyron",
                {"name": "straight_trill", "values": [[1, 2, -3], [-1, -2, 3]]}, "rule_of_two",
                "one_pair",
            ],
        },
    ),
    Preset(
        "sabacc-droid", "Sabacc Droid's Spike", "corellian-spike",
        "github.com/TheAbubakrAbu/Sabacc-Droid",
        {
            "round": ["drawing"], "plays": {"draw": 0, "trade": 0, "junk": 0},
            "ranking": [
                "pure_sabacc", {"name": "sarlacc_sabacc", "sylops": 2, "extras": True},
                "full_sabacc", "fleet", {"name": "twin_sun", "sets": [2, 2], "sylops": 1},
                "yee_haa", {"name": "kessel_run", "sets": [2], "sylops": 1, "extras": True},
                _with_extras("squadron"), "banthas_wild", "rule_of_two", "one_pair",
            ],
        },
    ),
    Preset(
        "printable-deck", "The printable deck's classic rules", "standard",
        "The Rules of Sabacc, from HuntressGallery's printable deck",
        {
            **_CALLED_FOR_THE_POT, "hand_ante": 1, "sabacc_ante": 1,
            "sabacc_ante_when": "pot_empty", "fold_fee": {"chips": 1, "to": "sabacc_pot"},
            "opening": ["deal", "betting", "shift"],
            "round": ["drawing", "betting", "shift", "calling"], "max_rounds": 100,
            "call_from_round": 4, "after_call": ["betting", "shift"],
            "shift_trigger": "one_or_two", "shift_source": "pool", "field_size": 2,
            "field_face_up": True, "sign_tie": "level", "tie_break": "one_card",
        },
        ("In the source, a player who protects a second card gives up that drawing turn.",),
    ),
    Preset(
        "legends", "Legends", "standard",
        "github.com/mikezupper/sabacc",
        {
            **_CALLED_FOR_THE_POT, "hand_ante": 100, "sabacc_ante": 100, "min_bet": 100,
            "opening": ["deal"], "round": ["betting", "drawing", "shift", "calling"],
            "max_rounds": 10, "call_from_round": 1, "after_call": ["shift"],
            "shift_trigger": "doubles", "shift_cards": "all", "sign_tie": "positive",
            "ranking": [_with_extras("idiots_array"), "pure_sabacc"], "tie_break": "two_cards",
            "all_tied_bomb": "next_best", "all_in": "bets_only",
        },
        (
            "In the source, a shift takes its cards from an endless deck.",
            "The source never reshuffles the discards, and sends odd chips to the sabacc pot.",
            "The source forces a call in the last round, and protects only on drawing turns.",
        ),
    ),
    Preset(
        "zabbac", "Zabbac", "standard",
        "github.com/awitteck/sw-card-games",
        {
            **_CALLED_FOR_THE_POT, "hand_ante": 50, "sabacc_ante": 100, "opening": ["deal"],
            "round": ["betting", "shift", "calling", "drawing"], "max_rounds": 100,
            "call_from_round": 1, "max_bet": {"percent": 50, "of": "sabacc_pot"}, "field_size": 0,
            "shift_cards": "all", "shift_source": "pool", "sign_tie": "level",
            "ranking": ["idiots_array", {"name": "pure_sabacc", "totals": [23]}],
            "tie_break": "one_card", "all_tied_bomb": "sabacc_pot", "game_ends": "sabacc_pot_won",
        },
        ("The source rolls for a shift before the betting, though the shift comes after it.",),
    ),
)
# fmt: on

PRESETS: Final = {preset.id: preset for preset in _PRESETS}


def presets_for(ruleset: str) -> list[Preset]:
    return [preset for preset in _PRESETS if preset.ruleset == ruleset]


def find_preset(name: object) -> Preset:
    """The preset that a person meant. Raises Invalid."""
    if not isinstance(name, str):
        raise Invalid("preset", f"Must be one of {', '.join(PRESETS)}.")
    if preset := PRESETS.get(name) or PRESETS.get(name_meant(name, PRESETS) or ""):
        return preset
    raise Invalid("preset", unknown("preset", name, PRESETS))


def preset_expanded(request: Mapping[str, Any]) -> dict[str, Any]:
    """A request's fields, with any `preset` replaced by its `ruleset` and `options`.

    A game records only those, so it never depends on a preset. Raises Invalid for a bad preset,
    and leaves a field of the wrong type for the request's own checks.
    """
    fields = dict(request)
    if (name := fields.pop("preset", None)) is None:
        return fields
    preset = find_preset(name)
    ruleset = fields.setdefault("ruleset", preset.ruleset)
    if isinstance(ruleset, str) and find_ruleset(ruleset).id != preset.ruleset:
        message = f"The preset {preset.id} is for {preset.ruleset}. Name that, or leave this out."
        raise Invalid("ruleset", message)
    if isinstance(options := fields.get("options", {}), Mapping):
        fields["options"] = {**deepcopy(preset.options), **options}
    return fields
