"""The registry. A new rule set is one line here."""

from sabacc.events import SHARED_EVENTS, by_tag
from sabacc.events.base import Event
from sabacc.model.refusal import Invalid, unknown
from sabacc.model.spelling import name_meant
from sabacc.model.state import State
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.centran.rules import CENTRAN
from sabacc.rulesets.classic.variants import CELEBRATION, HYPERSPACE, MOBILE, STANDARD
from sabacc.rulesets.coruscant.rules import CORUSCANT_SHIFT
from sabacc.rulesets.kessel.rules import KESSEL
from sabacc.rulesets.spike.rules import BLACK_SPIRE, CORELLIAN_SPIKE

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


def all_events() -> dict[str, type[Event]]:
    """Every rule set's events and the shared ones, by their `type`."""
    own = (kind for rules in RULESETS.values() for kind in rules.events.values())
    return by_tag((*SHARED_EVENTS.values(), *own))


EVENTS = all_events()


def find_ruleset(name: str) -> RuleSet:
    """The rule set that a person meant. Raises Invalid."""
    if rules := RULESETS.get(name) or RULESETS.get(name_meant(name, RULESETS) or ""):
        return rules
    raise Invalid("ruleset", unknown("rule set", name, RULESETS))


def rules_of(state: State) -> RuleSet:
    return RULESETS[state.table.settings.ruleset]
