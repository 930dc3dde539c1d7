"""The rules without a game: rule sets, verdicts, odds and settlements. None needs a token."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, Response

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.calculators.settlements import PlayedHand, settlement
from sabacc.calculators.verdicts import verdict
from sabacc.model.ranking import Terms
from sabacc.model.refusal import Invalid
from sabacc.model.types import Value
from sabacc.rulesets import RULESETS, find_ruleset
from sabacc.rulesets.base import RuleSet
from sabacc_api.problems import Problem
from sabacc_api.routes.exchange import Body, json_in_query, query, reply
from sabacc_api.schemas.loading import load_with_terms
from sabacc_api.schemas.replies import RuleSets
from sabacc_api.schemas.requests import RuleSetQuery, VerdictRequest
from sabacc_api.schemas.rulesets import detail_of, summary_of

V = TypeVar("V", bound=Value)

routes = Blueprint("rules", __name__, url_prefix="/v1")


@routes.get("/rulesets")
def list_rulesets() -> Response:
    return reply(RuleSets([summary_of(rules) for rules in RULESETS.values()]))


@routes.get("/rulesets/<ruleset>")
def get_ruleset(ruleset: str) -> Response:
    try:
        rules = find_ruleset(ruleset)
    except Invalid as missing:
        raise Problem("not_found", missing.message) from None
    return reply(detail_of(rules, json_in_query(query(RuleSetQuery).options, "options")))


@routes.post("/verdicts")
def give_verdict() -> Response:
    rules, wanted, terms = _question(VerdictRequest, lambda rules: rules.settlement.terms)
    return reply(verdict(rules, wanted.options, wanted.hands, terms))


@routes.post("/odds")
def give_odds() -> Response:
    _, wanted, terms = _question(OddsRequest, lambda rules: rules.odds.terms)
    return reply(odds(wanted, terms))


@routes.post("/settlements")
def settle_hand() -> Response:
    _, played, terms = _question(PlayedHand, lambda rules: rules.settlement.terms)
    return reply(settlement(played, terms))


def _question(kind: type[V], terms: Callable[[RuleSet], type[Terms]]) -> tuple[RuleSet, V, Terms]:
    """The body, which also holds whatever else its rule set needs to know."""
    fields = Body().fields()
    name = fields.get("ruleset", "standard")
    if not isinstance(name, str):
        raise Problem("invalid", "Must be a string.", field="ruleset")
    rules = find_ruleset(name)
    return rules, *load_with_terms(kind, terms(rules), fields)
