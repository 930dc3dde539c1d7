"""The secrecy property for staff: at every step of random games, whatever the host discloses."""

import random

import pytest

from sabacc.commands.seats import SPECTATOR
from sabacc.play.command import REFEREE
from sabacc.rulesets import RULESETS
from sabacc_api.access.grants import whole_game
from sabacc_api.access.redaction import Redactor
from sabacc_api.access.tokens import VIEWER, Caller
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.table import GAME


def every_hand(first, last, seq):
    return frozenset(range(first, last + 1))


def hands_open_to(redactor, secrets, state):
    """None stands for a secret that outlasts its hand, such as a Kessel token."""
    access = redactor.access(range(state.table.hand + 2))
    return {secret["hand"] for secret in secrets if access.sees(secret)}


def check_what_staff_see(table):
    state = table.state
    referee, viewer, spectator = (
        Redactor(whole_game(GAME, Caller(role, GAME), state), every_hand)
        for role in (REFEREE, VIEWER, SPECTATOR)
    )
    secrets = [secret for entry in table.entries for secret in entry["secrets"]]
    finished = set(range(1, state.finished_hands + 1))

    assert referee.view() == viewer.view() == spectator.view()
    assert hands_open_to(viewer, secrets, state) == hands_open_to(spectator, secrets, state)
    if state.table.status != "ended":
        assert hands_open_to(referee, secrets, state) == finished
        assert hands_open_to(viewer, secrets, state) <= finished


@pytest.mark.parametrize("ruleset", RULESETS)
def test_staff_see_no_secret_of_a_live_or_later_hand(ruleset, sized):
    for seed in range(sized(1, 30)):
        eventful_game(ruleset, random.Random(seed), steps=60, each=check_what_staff_see)
