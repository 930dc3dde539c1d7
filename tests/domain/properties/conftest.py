import random

import pytest

from sabacc.rulesets import RULESETS
from tests.support.eventful_play import eventful_game


@pytest.fixture(scope="package", params=RULESETS)
def games(request, sized):
    """Finished games of one rule set. Each has `rests`: its state after every command."""
    tables = []
    for number in range(sized(8, 80)):
        rests = []
        rng = random.Random(f"{request.param}/{number}")
        table = eventful_game(request.param, rng, 120, lambda t, r=rests: r.append(t.state))
        table.rests = rests
        tables.append(table)
    return tables
