import msgspec
import pytest

from sabacc.commands.create import CreateGame, NewSeat
from sabacc.engine import decide
from sabacc.model.state import BLANK
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.record.access import Viewer
from tests.support.tables.plays import cards_of, fold_out
from tests.support.tables.table import START, Table


def test_only_seats_are_required_and_no_card_is_dealt_yet():
    view = Table(seats=[{"name": "North", "stack": 500}, {}, {"bot": "easy"}]).view(0)

    assert [(seat.name, seat.stack, seat.cards) for seat in view.seats] == [
        ("North", 500, []),
        ("Seat 1", 1000, []),
        ("Easy bot 2", 1000, []),
    ]
    assert (view.ruleset, view.reveal, view.hand, view.phase, view.scripted) == (
        "standard",
        "after_game",
        0,
        "between_hands",
        False,
    )
    assert view.legal_actions == [{"type": "deal", "seen_seq": view.seq}]


def test_a_rule_set_is_found_whatever_its_case_or_spaces():
    assert Table(seats=[{}, {}], ruleset=" Mobile ").view().ruleset == "mobile"


@pytest.mark.parametrize(
    ("create", "field", "cause"),
    [
        ({"ruleset": "standrd"}, "ruleset", "Did you mean 'standard'?"),
        ({"seats": [{}, {"open": True, "bot": "easy"}]}, "seats.1", "not both"),
        ({"options": {"bigblind": 20}}, "options.bigblind", "Did you mean 'big_blind'?"),
        ({"options": {"max_round": 3}}, "options.max_round", "Unknown option"),
        ({"options": {"big_blind": True}}, "options.big_blind", "whole number"),
        ({"options": {"big_blind": 20.5}}, "options.big_blind", "whole number"),
        ({"options": {"big_blind": None}}, "options.big_blind", "whole number"),
        ({"options": {"hand_ante": -1}}, "options.hand_ante", "from 0"),
        ({"options": {"min_bet": 0}}, "options.min_bet", "from 1"),
        ({"options": {"small_blind": 11}}, "options.small_blind", "at most the big blind"),
        ({"options": {"zero_bombs": 1}}, "options.zero_bombs", "true or false"),
        ({"options": {"tie_break": ["dice"]}}, "options.tie_break", "one of sudden_demise"),
        ({"options": {"star_value": -17.0}}, "options.star_value", "one of -17, -10"),
        ({"options": {"call_fine": {"percent": 10}}}, "options.call_fine", "percent"),
        (
            {"options": {"bomb_fine": {"percent": 101, "of": "hand_pot"}}},
            "options.bomb_fine",
            "100",
        ),
        ({"script": [{}, {"cards": ["star"] * 3}]}, "script.1.cards", "only 2 of 'star'"),
        ({"script": [{"cards": ["coins:16"]}]}, "script.0.cards", "Unknown card 'coins:16'"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_cause(create, field, cause):
    command = msgspec.convert({"host": "h", "seats": [{}, {}], **create}, CreateGame)
    refusal = decide(BLANK, CommandEnvelope(command, HOST, START))

    assert (refusal.code, refusal.field) == ("invalid", field)
    assert cause in refusal.message


@pytest.mark.parametrize("seats", [1, 9])
def test_a_table_has_two_to_eight_seats(seats):
    assert (
        decide(BLANK, CommandEnvelope(CreateGame("h", (NewSeat(),) * seats), HOST, START)).field
        == "seats"
    )


def test_a_game_is_created_once_and_first():
    assert decide(BLANK, CommandEnvelope(Deal(), HOST, START)).code == "conflict"
    assert Table(seats=[{}, {}]).refusal(CreateGame("h", (NewSeat(),) * 2), HOST).code == "conflict"


def test_each_script_serves_its_own_hand_and_is_secret_until_that_is_revealed():
    script = [{"cards": ["Star"]}, {"cards": [" Sabers:Ace "]}]
    table = Table(seats=[{}, {}], script=script, reveal="after_hand").play(Deal())
    assert (cards_of(table, 1)[0], table.view().scripted) == ("star", True)

    secrets = [s for e in fold_out(table).seen_by(Viewer("host")) for s in e["secrets"]]
    assert not [secret for secret in secrets if secret["hand"] == 2 and "value" in secret]
    assert cards_of(table.play(Deal()), 0)[0] == "sabres:15"
