"""The rules without a game: rule sets, verdicts, odds and settlements. None needs a token."""

from typing import Annotated, Any

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.calculators.rule_sheets import RuleSheet, as_text, rule_sheet
from sabacc.calculators.settlements import PlayedHand, Settlement, settlement
from sabacc.calculators.verdicts import Verdict, verdict
from sabacc.model.refusal import Invalid
from sabacc.model.types import RuleSetId, about
from sabacc.rulesets import RULESETS, find_ruleset
from sabacc.rulesets.presets import preset_expanded
from sabacc.strategy.probability import Odds
from sabacc_api.http.declaration import TEXT, Routes, Tag
from sabacc_api.http.incoming import json_in_query
from sabacc_api.problems import Problem
from sabacc_api.rules.descriptions import RuleSetDetail, RuleSets, detail_of, summary_of
from sabacc_api.rules.schemas import (
    OddsRequestSchema,
    Question,
    RuleSetQuery,
    RulesRequestSchema,
    SettlementRequestSchema,
    VerdictRequestSchema,
    WithTerms,
)
from sabacc_api.scheduling.process_pool import in_pool

routes = Routes(__name__, Tag.RULES)


def example_sheet() -> RuleSheet:
    """One of the shortest, for the reference."""
    return rule_sheet(RULESETS["kessel"], {"tokens_per_player": 0})


@routes.get("/v1/rulesets", auth=None)
def list_rulesets() -> RuleSets:
    """List the rule sets"""
    return RuleSets([summary_of(rules) for rules in RULESETS.values()])


@routes.get(
    "/v1/rulesets/<ruleset>",
    auth=None,
    query=RuleSetQuery,
    reply_example=lambda _: detail_of(RULESETS["standard"], {}),
)
def get_ruleset(
    ruleset: Annotated[RuleSetId, about("A rule set's id.")], options: str, preset: str | None
) -> RuleSetDetail:
    """Get a rule set's deck, options, presets and numbered rules"""
    try:
        rules = find_ruleset(ruleset)
    except Invalid as missing:
        raise Problem("not_found", missing.message) from None
    asked = {"ruleset": rules.id, "preset": preset, "options": json_in_query(options, "options")}
    return detail_of(rules, preset_expanded(asked)["options"])


@routes.post(
    "/v1/rules",
    heavy=True,
    auth=None,
    body=RulesRequestSchema,
    media={TEXT: lambda _: as_text(example_sheet())},
    examples={"A preset, changed": {"preset": "yarith-bespin", "options": {"hand_ante": 5}}},
    reply_example=lambda _: example_sheet(),
)
def write_rule_sheet(body: dict[str, Any], media_type: str) -> RuleSheet | str:
    """Check house rules, and get their rule sheet

    With `Accept: text/plain` it is a page to print.
    """
    rules = find_ruleset(body["ruleset"])
    options, levels = body.get("options", {}), body.get("levels", ())
    sheet = in_pool(rule_sheet, rules, options, levels, body.get("ends"))
    return as_text(sheet) if media_type == TEXT else sheet


@routes.post(
    "/v1/verdicts",
    heavy=True,
    auth=None,
    body=WithTerms(VerdictRequestSchema, lambda rules: rules.settlement.terms),
    examples={
        "Classic": {"hands": [["coins:7", "star"], [10, 13]]},
        "Kessel": {"ruleset": "kessel", "hands": [[6, 6], [1, 1]], "tokens": ["cook-the-books"]},
        "Coruscant Shift": {
            "ruleset": "coruscant-shift",
            "hands": [["square:5"], ["circle:1", "circle:3"]],
            "target": 5,
            "suit": "circle",
        },
    },
)
def give_verdict(body: Question) -> Verdict:
    """Ask who wins, and why

    Where only more cards or dice could break a tie, all the tied hands are `winners`.
    """
    options, hands = body.fields.get("options", {}), body.fields["hands"]
    return in_pool(verdict, body.rules, options, hands, body.terms)


@routes.post(
    "/v1/odds",
    heavy=True,
    auth=None,
    body=WithTerms(OddsRequestSchema, lambda rules: rules.odds.terms),
    examples={
        "Classic": {"hand": ["idiot", 2], "seen": ["coins:3"]},
        "Kessel": {"ruleset": "kessel", "hand": [3, 5], "sand_discard": 5},
    },
)
def give_odds(body: Question) -> Odds:
    """Get the exact chances of each choice of cards

    There is a choice for each play that the options allow and that stays in the hand. A `peek` is
    taken to end with the `keep` or `discard` that ranks best.

    The chances after a shift are null for a `peek`. They are null for a shift from a pool if
    `pooled` is not given, or if the hand could lose more than 128 different selections of values,
    which takes at least eight cards. Flexible Aces halve that limit, as do a first and a third list
    of `values` with `extras` in the `ranking`.
    """
    return in_pool(odds, OddsRequest(**body.fields), body.terms)


@routes.post(
    "/v1/settlements",
    heavy=True,
    auth=None,
    body=WithTerms(SettlementRequestSchema, lambda rules: rules.settlement.terms),
    examples={
        "A bomb-out": {
            "sabacc_pot": 40,
            "seats": [
                {"name": "North", "cards": [10, 13], "stake": 50, "stack": 450},
                {"name": "South", "cards": [15, 14], "stake": 50, "stack": 200},
            ],
        }
    },
)
def settle_hand(body: Question) -> Settlement:
    """Settle a hand that was played with real cards"""
    return in_pool(settlement, PlayedHand(**body.fields), body.terms)
