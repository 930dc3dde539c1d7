"""Cases of which a quick run takes only some."""

import pytest

from sabacc.rulesets import RULESETS

FAMILIES = ("standard", "corellian-spike", "coruscant-shift", "kessel")


def sampled(cases, quick):
    """Parameters for a test. Those that are not among `quick` need --thorough."""
    assert all(case in cases for case in quick)
    return [
        pytest.param(case, marks=() if case in quick else pytest.mark.thorough) for case in cases
    ]


# For a test of code that cannot tell one family's rule sets apart.
each_family = pytest.mark.parametrize("ruleset", sampled(RULESETS, FAMILIES))
