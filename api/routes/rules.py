"""The rules without a game: rule sets, verdicts, odds and settlements. None needs a token."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response

from api.problems import Problem
from api.routes.exchange import Body, reply
from api.schemas.loading import load_with_terms
from api.schemas.replies import Rule, RuleSetDetail, RuleSets, RuleSetSummary
from api.schemas.requests import VerdictRequest
from domain.odds import OddsRequest, odds
from domain.options import Follows, Option
from domain.refusal import Invalid
from domain.rulebook import RULES
from domain.ruleset import RuleSet
from domain.rulesets import RULESETS, find_ruleset
from domain.settlements import PlayedHand, settlement
from domain.values import Value
from domain.verdicts import verdict

V = TypeVar("V", bound=Value)

routes = Blueprint("rules", __name__, url_prefix="/v1")


@routes.get("/rulesets")
def list_rulesets() -> Response:
    return reply(RuleSets([_summary(rules) for rules in RULESETS.values()]))


@routes.get("/rulesets/<ruleset>")
def get_ruleset(ruleset: str) -> Response:
    try:
        rules = find_ruleset(ruleset)
    except Invalid as missing:
        raise Problem("not_found", missing.message) from None
    defaults = rules.pin({})
    detail = RuleSetDetail(
        **msgspec.structs.asdict(_summary(rules)),
        deck=list(rules.deck.cards.values()),
        options={option.name: _described(option, defaults) for option in rules.options},
        actions=[play.kind() for play in rules.plays],
        rules=[Rule(*rule) for rule in {**RULES, **rules.rulebook}.items()],
    )
    return reply(detail)


@routes.post("/verdicts")
def give_verdict() -> Response:
    rules, wanted, terms = _question(VerdictRequest, lambda rules: rules.terms)
    return reply(verdict(rules, wanted.options, wanted.hands, terms))


@routes.post("/odds")
def give_odds() -> Response:
    _, wanted, terms = _question(OddsRequest, lambda rules: rules.odds_terms)
    return reply(odds(wanted, terms))


@routes.post("/settlements")
def settle_hand() -> Response:
    _, played, terms = _question(PlayedHand, lambda rules: rules.terms)
    return reply(settlement(played, terms))


def _question(kind: type[V], terms: Callable[[RuleSet], type[Value]]) -> tuple[RuleSet, V, Value]:
    """The body, which also holds whatever else its rule set needs to know."""
    fields = Body().fields()
    name = fields.get("ruleset", "standard")
    if not isinstance(name, str):
        raise Problem("invalid", "Must be a string.", field="ruleset")
    rules = find_ruleset(name)
    return rules, *load_with_terms(kind, terms(rules), fields)


def _summary(rules: RuleSet) -> RuleSetSummary:
    return RuleSetSummary(rules.id, rules.title, rules.summary, rules.version, 2, rules.max_seats)


def _described(option: Option, defaults: dict[str, Any]) -> dict[str, Any]:
    follows = option.default.description if isinstance(option.default, Follows) else None
    default = defaults[option.name]
    return {
        "description": option.description,
        "default": default,
        "follows": follows,
        **option.range(),
    }
