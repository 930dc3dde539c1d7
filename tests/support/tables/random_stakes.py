"""Random changes of options, and the create fields that go with them."""

from contextlib import suppress

from sabacc.model.refusal import Invalid
from sabacc.play.option_changes import checked_change
from tests.support.option_values import random_value


def random_change(rules, rng, options, from_hand):
    """A change of a few options that is valid from that hand on, and the options after it."""
    changes, after = {}, options
    for option in rng.sample(list(rules.options), min(3, len(rules.options))):
        tried = changes | {option.name: random_value(option, rules, rng, after)}
        with suppress(Invalid):
            after = checked_change(rules, options, tried, from_hand > 1, rules.version)
            changes = tried
    return changes, after


def random_stakes(rules, rng, chosen):
    """Levels, a starting pot, a first dealer and waiting for guests, each in some games."""
    options, create = rules.pin(chosen), {"wait_for_invited": rng.random() < 0.2}
    if rng.random() < 0.2:
        create["dealer"] = 1
    if "sabacc_ante" in options and rng.random() < 0.2:
        create["sabacc_pot"] = rng.randint(1, 100)
    if not rules.options_fixed and rng.random() < 0.4:
        create["levels"] = []
        for hand in sorted(rng.sample(range(2, 7), 3)):
            changes, options = random_change(rules, rng, options, hand)
            create["levels"].append({"from_hand": hand, "options": changes})
    return create
