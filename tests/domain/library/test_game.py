import json
import pickle

import pytest

import sabacc
from sabacc.rulesets import RULESETS

SEATS = ["North", "South"]
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def played(game, hands=3, level="easy"):
    while game.finished_hands < hands and game.turn is not None:
        game.play(game.turn, sabacc.bot_play(game.view(game.turn), level))
    return game


def dealt(**settings):
    game = sabacc.Game(seats=SEATS, seed=1, **settings)
    game.play("host", {"type": "deal"})
    return game


def refusal(call, *arguments, **keywords):
    with pytest.raises(sabacc.Refused) as raised:
        call(*arguments, **keywords)
    return raised.value


@each_ruleset
@pytest.mark.parametrize("auto_deal", [False, True])
def test_a_game_is_verified_by_its_keys_and_never_by_those_in_its_export(ruleset, auto_deal):
    game = played(sabacc.Game(ruleset, seats=[{}] * 4, seed=3, auto_deal=auto_deal), hands=2)
    game.play("host", {"type": "end_game"})
    export = played(game, hands=100).export()

    assert sabacc.audit(export, keys=game.keys).verdict == "verified"
    assert sabacc.audit(export).verdict == "partly_verified"
    assert sabacc.audit(export, keys=sabacc.Game(seats=SEATS).keys).verdict != "verified"


@each_ruleset
def test_one_seed_gives_one_record_however_often_it_is_exported_or_refused(ruleset):
    straight = played(sabacc.Game(ruleset, seats=SEATS, seed=7))
    interrupted = played(sabacc.Game(ruleset, seats=SEATS, seed=7), hands=1)
    interrupted.export()
    refusal(interrupted.play, "host", {"type": "resume"})

    assert played(interrupted).export() == straight.export()
    assert played(sabacc.Game(ruleset, seats=SEATS, seed=8)).export() != straight.export()


def test_an_unseeded_game_is_new_each_time_and_its_seed_repeats_it():
    game = played(sabacc.Game(seats=SEATS))

    assert game.seed != sabacc.Game(seats=SEATS).seed
    assert played(sabacc.Game(seats=SEATS, seed=game.seed)).export() == game.export()


def test_a_hands_cards_do_not_depend_on_how_earlier_hands_were_played():
    folded, played_out = dealt(), played(dealt(), hands=1)
    folded.play(folded.turn, {"type": "fold"})
    for game in (folded, played_out):
        game.play("host", {"type": "deal"})

    assert folded.view().seq < played_out.view().seq
    assert folded.view(0).seats[0].cards == played_out.view(0).seats[0].cards


def test_views_and_exports_hold_only_the_viewers_own_cards():
    game = dealt(script=[{"cards": ["idiot", "star", "coins:2", "flasks:8"]}])

    def cards_in(viewer):
        shown = {card for seat in game.view(viewer).seats for card in seat.cards}
        recorded = {
            card for card in ("idiot", "star") if f'"{card}"'.encode() in game.export(viewer)
        }
        assert shown & {"idiot", "star"} == recorded
        return recorded

    assert [cards_in(viewer) for viewer in (1, 0, None, "host")] == [
        {"idiot"},
        {"star"},
        set(),
        set(),
    ]


def test_a_refused_play_names_its_code_and_rule_and_changes_nothing():
    game = dealt()
    before, turn = game.export(), game.turn

    illegal = refusal(game.play, turn, {"type": "raise", "to": 11})
    early = refusal(game.play, 1 - turn, {"type": "fold"})
    stale = refusal(game.play, turn, {"type": "fold", "seen_seq": 1})

    assert (illegal.code, illegal.rule, str(illegal)) == (
        "illegal_action",
        "BET-4",
        illegal.message,
    )
    assert (early.code, stale.code) == ("not_your_turn", "stale")
    assert pickle.loads(pickle.dumps(illegal)).rule == "BET-4"
    assert game.export() == before


@pytest.mark.parametrize(
    ("action", "field", "words"),
    [
        ("fold", "action", "Must be a dict"),
        ({}, "type", "Must be one of"),
        ({"type": "flod"}, "type", "Did you mean 'fold'?"),
        ({"type": "reseed"}, "type", "Unknown"),
        ({"type": "raise"}, "to", "Is required."),
        ({"type": "raise", "too": 20}, "too", "Did you mean 'to'?"),
        ({"type": "raise", "to": "20"}, "to", "Expected `int`"),
        ({"type": "fold", "seen_seq": "3"}, "seen_seq", "whole number"),
        ({"type": "trade", "card": "joker"}, "card", "joker"),
        ({"type": "entropy", "value": "\ud800"}, "body", "only what JSON can"),
    ],
)
def test_a_malformed_action_is_refused_by_its_field(action, field, words):
    game = dealt()
    refused = refusal(game.play, game.turn, action)
    assert (refused.code, refused.field) == ("invalid", field)
    assert words in refused.message


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"ruleset": "poker"}, "ruleset"),
        ({"seats": ["Alone"]}, "seats"),
        ({"seats": "NS"}, "seats"),
        ({"seats": ["North", {"stack": -1}]}, "seats.1.stack"),
        ({"options": {"big_blnd": 20}}, "options.big_blnd"),
        ({"revael": "referee"}, "revael"),
        ({"turn_seconds": 30}, "turn_seconds"),
        ({"seed": object()}, "seed"),
    ],
)
def test_a_game_that_cannot_be_is_refused_by_its_field(arguments, field):
    assert refusal(sabacc.Game, **{"seats": SEATS, **arguments}).field == field


@pytest.mark.parametrize("who", [2, -1, "North", "operator", 0.0])
def test_only_a_seat_or_the_host_can_look_or_play(who):
    game = dealt()
    assert refusal(game.view, who).field == refusal(game.export, who).field == "seat"
    assert refusal(game.play, who, {"type": "fold"}).field == "seat"


def test_a_play_is_read_as_the_api_reads_it_and_recorded_in_one_spelling():
    game = dealt(script=[{"cards": ["coins:7", "coins:8"], "dice": [6] * 9}])
    while game.view().phase == "betting":
        legal = {action["type"]: action for action in game.view(game.turn).legal_actions}
        game.play(game.turn, legal.get("check") or legal["call"])
    card = game.view(game.turn).seats[game.turn].cards[0]

    game.play(game.turn, {"type": " Trade", "card": card.upper()})

    commands = [
        event["command"] for event in json.loads(game.export(1))["events"] if "command" in event
    ]
    assert commands[-1]["type"] == "trade"
    assert card not in game.view(1).seats[1].cards


def test_nobody_is_on_turn_while_the_game_is_paused_or_over():
    game = sabacc.Game(seats=SEATS)
    turns = []
    for action in ("pause", "resume", "end_game"):
        game.play("host", {"type": action})
        turns.append(game.turn)
    assert turns == [None, 0, None]
    assert refusal(game.play, game.turn, {"type": "deal"}).field == "seat"
