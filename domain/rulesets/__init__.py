"""The registry. A new rule set is one line here."""

from domain.refusal import Invalid, unknown
from domain.ruleset import RuleSet
from domain.rulesets.centran.rules import CENTRAN
from domain.rulesets.classic.variants import CELEBRATION, HYPERSPACE, MOBILE, STANDARD
from domain.rulesets.coruscant.rules import CORUSCANT_SHIFT
from domain.rulesets.kessel.rules import KESSEL
from domain.rulesets.spike.rules import BLACK_SPIRE, CORELLIAN_SPIKE
from domain.state import State

RULESETS: dict[str, RuleSet] = {
    rules.id: rules
    for rules in (
        STANDARD,
        CELEBRATION,
        HYPERSPACE,
        MOBILE,
        CORELLIAN_SPIKE,
        BLACK_SPIRE,
        CORUSCANT_SHIFT,
        CENTRAN,
        KESSEL,
    )
}


def find_ruleset(name: str) -> RuleSet:
    """The rule set that a person meant. Raises Invalid."""
    if rules := RULESETS.get(name.strip().lower()):
        return rules
    raise Invalid("ruleset", unknown("rule set", name, RULESETS))


def rules_of(state: State) -> RuleSet:
    return RULESETS[state.table.settings.ruleset]
