"""The properties of every game, in games that set all the options for steps and plays at once."""

import random

import pytest

from sabacc.audit import audit_entries
from sabacc.bots import choose
from sabacc.commands.seats import Leave
from sabacc.model.chance import Stream
from sabacc.model.refusal import Invalid
from sabacc.record.access import Viewer
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.phases import Draw
from sabacc.rulesets.house.rounds.options import MOST_ROUNDS
from sabacc.views import view
from tests.domain.properties import test_conservation, test_legality, test_secrecy
from tests.support.option_values import random_value, rounds
from tests.support.records.exports import TRUSTED, audited, exported
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.plays import stay
from tests.support.tables.table import GAME, dealt

OPTIONS = {*rounds.VALUES, "double_spike", "shift_source", "shift_trigger", "shift_cards"}


def house_rules(rules, rng):
    while True:
        chosen = {
            o.name: random_value(o, rules, rng, {}) for o in rules.options if o.name in OPTIONS
        }
        try:
            rules.pin(chosen)
        except Invalid:
            continue
        return chosen


@pytest.fixture(scope="module", params=["standard", "hyperspace", "black-spire"])
def games(request, sized):
    tables = []
    for number in range(sized(4, 150)):
        rests, rng = [], random.Random(f"{request.param}/{number}")
        create = {"options": house_rules(RULESETS[request.param], rng), "reveal": "referee"}
        table = eventful_game(
            request.param, rng, 90, lambda t, r=rests: r.append(t.state), **create
        )
        table.rests = rests
        tables.append(table)
    return tables


@pytest.mark.parametrize(
    "holds",
    [
        test_conservation.test_stacks_and_pots_hold_what_was_brought_less_what_was_taken,
        test_conservation.test_every_card_is_in_exactly_one_place,
        test_conservation.test_replay_gives_the_live_state_after_every_command,
        test_legality.test_a_play_is_accepted_exactly_when_it_is_offered,
        test_legality.test_the_seat_on_turn_always_has_a_play,
        test_secrecy.test_a_view_needs_only_the_entries_that_its_viewer_gets,
        test_secrecy.test_every_viewer_can_read_a_game_as_prose,
    ],
)
def test_a_property_of_every_game(games, holds):
    holds(games)


def test_every_game_verifies_and_none_fails_for_a_reader_with_closed_secrets(games):
    for table in games:
        assert audit_entries(table.entries, TRUSTED).verdict == "verified"
        for player in (None, "p2"):
            access = test_secrecy.own_secrets_only(Viewer("seat", player))

            assert not audit_entries(list(map(access.redact, table.entries)), TRUSTED).findings


def test_the_bots_always_have_a_legal_play(games):
    for state in (state for table in games for state in table.rests[::3]):
        if state.hand and state.table.status == "active":
            for level in ("easy", "hard"):
                play = choose(view(GAME, state, state.turn), level, Stream(b"", "bot"))

                assert test_legality.offered(state, state.turn, play)


def heaviest_classic(**shared):
    """Eight seats hold the whole deck between them, so that each one's shift needs a reshuffle."""
    table = dealt("hyperspace", shift_trigger="even", max_hand_size=10, dice=[2] * 20, **shared)
    while table.view().round == 1:
        table.play(Draw()) if Draw() in table.legal() else stay(table)
    return table


def heaviest_spike(**shared):
    opening = ["deal", *["deal_up"] * 3]
    table = dealt("black-spire", opening=opening, double_spike=True, dice=[1] * 40, **shared)
    while table.view().round == 1:
        stay(table)
    return table


@pytest.mark.parametrize("heaviest", [heaviest_classic, heaviest_spike])
def test_an_auditor_admits_the_longest_hand_that_the_server_can_play_in_one_append(heaviest, sized):
    """The server plays the rounds for seats that have left, and every roll is a shift."""
    rounds = sized(8, MOST_ROUNDS)
    table = heaviest(stacks=[500] * 8, round=["drawing", *["shift"] * 5], max_rounds=rounds)
    for seat in (0, 2, 3, 4, 5, 6, 7, 1):
        table.send(seat, Leave())

    checks = audited(exported(table)).checks

    assert table.state.hand is None
    assert (checks.chain, checks.chips, checks.rules) == ("passed", "passed", "passed")
