"""Whole games that end by rule, under random options, levels and changes."""

import random

import pytest

from sabacc.commands.options import ChangeOptions
from sabacc.model.refusal import Invalid
from sabacc.play.command import HOST
from sabacc.rulesets import RULESETS
from tests.support.records.exports import audited, exported
from tests.support.tables.eventful_play import eventful_game
from tests.support.tables.random_play import play_hands, random_options
from tests.support.tables.table import Table

WITH_BETTING = ["standard", "mobile", "black-spire", "coruscant-shift"]


def knock_out_options(rules, rng):
    while True:
        options = random_options(rules, rng) | {"game_ends": "one_left"}
        try:
            rules.pin(options)
        except Invalid:
            continue
        return options


def assert_placed_in_order(table):
    places = table.state.table.places
    assert len({placing.player for placing in places}) == len(places)
    for placing in places:
        assert placing.place == 1 + sum(other.place < placing.place for other in places)
        assert all(other.place < placing.place for other in places if other.hand > placing.hand)
    assert table.view().winners == tuple(sorted(p.seat for p in places if p.place == 1))


@pytest.mark.parametrize("ruleset", WITH_BETTING)
def test_a_knock_out_with_rising_antes_ends_with_every_chip_and_a_place_for_all(ruleset, sized):
    rng = random.Random(ruleset)
    for _ in range(sized(4, 150)):
        options = knock_out_options(RULESETS[ruleset], rng)
        seats = [{"stack": rng.randint(40, 150)} for _ in range(rng.randint(2, 6))]
        levels = [{"from_hand": n, "options": {"hand_ante": 3**n}} for n in range(2, 9)]
        table = Table(rng.random(), ruleset=ruleset, options=options, seats=seats, levels=levels)
        chips = sum(table.stacks)
        play_hands(table, rng, 200)

        assert (table.view().status, len(table.view().places)) == ("ended", len(seats))
        assert sum(table.stacks) == chips
        assert_placed_in_order(table)
        assert audited(exported(table)).verdict == "verified"


@pytest.mark.parametrize("ruleset", WITH_BETTING)
def test_a_restless_knock_out_places_everyone_and_verifies_hand_by_hand(ruleset, sized):
    rng = random.Random(ruleset)
    for _ in range(sized(3, 150)):
        options = knock_out_options(RULESETS[ruleset], rng)
        table = eventful_game(ruleset, rng, 80, options=options)

        assert_placed_in_order(table)
        if table.state.table.is_knock_out:
            seated = {seat.player for seat in table.state.table.seats} - {None}
            assert seated <= {placing.player for placing in table.view().places}
        for hand in (None, *range(1, table.view().hand + 1)):
            assert audited(exported(table, hand=hand)).verdict == "verified"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_views_options_posted_back_give_the_same_game(ruleset):
    rng = random.Random(ruleset)
    for _ in range(10):
        first = Table(
            ruleset=ruleset, seats=[{}, {}], options=random_options(RULESETS[ruleset], rng)
        )
        options = first.view().options

        assert Table(ruleset=ruleset, seats=[{}, {}], options=options).entries == first.entries
        assert first.send(HOST, ChangeOptions(options)).view().pending_options == {}
