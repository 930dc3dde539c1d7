"""A rule set, as the API describes it."""

from typing import Annotated, Any

import msgspec

from sabacc.model.cards import Card
from sabacc.model.options import Follows, Option, Options
from sabacc.model.types import RuleSetId, Value
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.presets import Preset, presets_for

Settings = dict[str, Annotated[dict[str, Any], msgspec.Meta(title="Setting")]]


class RuleSetSummary(Value, frozen=True):
    """`version` rises with each fix to the rules. Every hand records the one it was played by."""

    id: RuleSetId
    name: str
    summary: str
    version: int
    min_seats: int
    max_seats: int


class Rule(Value, frozen=True):
    """A numbered rule, as verdicts and refusals cite it.

    `text` is one paragraph. If the rule lists cases, each follows on a line that starts with "- ".
    """

    id: str
    text: str


class RuleSetDetail(RuleSetSummary, frozen=True):
    """`actions` are its plays, and `terms` are what a verdict takes besides the hands.

    Where an option's null means the rule set's own list, `usual` spells that list out, and
    `replaces` names the options that it is made from, which have no effect once a list is given.
    """

    deck: list[Card]
    options: Settings
    terms: Settings
    actions: list[str]
    rules: list[Rule]
    presets: list[Preset]


class RuleSets(Value, frozen=True):
    rulesets: list[RuleSetSummary]


def summary_of(rules: RuleSet) -> RuleSetSummary:
    return RuleSetSummary(rules.id, rules.title, rules.summary, rules.version, 2, rules.max_seats)


def detail_of(rules: RuleSet, chosen: Options) -> RuleSetDetail:
    """Its cards and `usual` lists are as the chosen options make them. Raises Invalid."""
    defaults, pinned = rules.pin({}), rules.pin(chosen)
    options = {option.name: _described(option, defaults) for option in rules.options}
    for name, usual in rules.usual_values(pinned).items():
        options[name] |= {"usual": usual.value, "replaces": usual.replaces}
    return RuleSetDetail(
        **msgspec.structs.asdict(summary_of(rules)),
        deck=list(rules.deck_for(pinned).cards.values()),
        options=options,
        terms=dict(rules.settlement.term_choices),
        actions=[play.kind() for play in rules.plays],
        rules=[Rule(*rule) for rule in rules.numbered_rules().items()],
        presets=presets_for(rules.id),
    )


def _described(option: Option, defaults: dict[str, Any]) -> dict[str, Any]:
    follows = option.default.description if isinstance(option.default, Follows) else None
    return {
        "description": option.description,
        "default": defaults[option.name],
        "follows": follows,
        **option.range(),
    }
