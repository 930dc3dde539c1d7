"""The fast canonical form is RFC 8785's, as another library writes it."""

import rfc8785
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sabacc.model.canonical import canonical

TEXTS = st.text(max_size=5) | st.text(
    '\x00\x1f\x7f"\\/\b\u2028\ue000\uffff\U0001f0cfaZ', max_size=3
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=4),
    max_leaves=8,
)


@given(VALUES)
@example({"\uffff": 1, "\U0001f0cf": 2})
@example("".join(map(chr, range(256))))
@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
def test_it_agrees_with_the_rfc8785_library(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_a_long_value_is_written_as_a_short_one_is():
    names = {"\U0001f0a1": [1] * 3000, "\uffff": "\U0001f0a1\n", "a": None}
    value = {**names, "inner": names, "list": [names]}

    assert canonical(value) == rfc8785.dumps(value)
