import random

import pytest

from sabacc.rulesets import RULESETS
from tests.support.clients.signing import give_keys
from tests.support.tables.eventful_play import eventful_game


@pytest.fixture(scope="package", params=RULESETS)
def games(request, sized):
    """Finished games of one rule set. Each has `rests`: its state after every command.

    In one game of four, every player signs.
    """
    tables = []
    for number in range(sized(4, 80)):
        rests = []
        rng = random.Random(f"{request.param}/{number}")

        def each(table, rests=rests, signing=number % 4 == 3):
            rests.append(table.state)
            if signing and rests[-1] is not give_keys(table).state:
                rests.append(table.state)

        table = eventful_game(request.param, rng, 120, each)
        table.rests = rests
        tables.append(table)
    return tables
