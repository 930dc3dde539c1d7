import json

import pytest

import sabacc


def game_with(ruleset, first, second, phase, **options):
    """A game in `phase`, in which seat 1 holds `first` and has the turn."""
    cards = [card for pair in zip(first, second, strict=True) for card in pair]
    game = sabacc.Game(
        ruleset, seats=["A", "B"], options=options, script=[{"cards": cards}], seed=1
    )
    game.play(0, {"type": "deal"})
    while (view := game.view(game.turn)).phase != phase:
        game.play(game.turn, {"type": "call" if view.betting.to_call else "check"})
    assert game.turn == 1
    return game


def classic(first, second=("staves:1", "staves:2")):
    return game_with("standard", first, second, "drawing")


def refused(game, by, action):
    with pytest.raises(sabacc.Refused) as error:
        game.play(by, action)
    return error.value.args[0]


@pytest.mark.parametrize("written", [7, "7", "seven", "+7", "the 7 of Sabres"])
def test_a_bare_value_is_recorded_as_the_code_of_the_card_held(written):
    by_code, by_value = classic(["star", "sabres:7"]), classic(["star", "sabres:7"])

    by_code.play(1, {"type": "trade", "card": "sabres:7"})
    by_value.play(1, {"type": "trade", "card": written})

    assert by_value.export(1) == by_code.export(1)


def test_two_copies_of_one_card_are_no_ambiguity():
    game = classic(["star", "star"])
    game.play(1, {"type": "protect", "card": -17})

    assert game.view(1).seats[1].field == ["star"]


def test_two_cards_of_one_value_must_be_told_apart():
    refusal = refused(classic(["coins:7", "sabres:7"]), 1, {"type": "trade", "card": 7})

    assert (refusal.code, refusal.field) == ("invalid", "card")
    assert "coins:7 and sabres:7" in refusal.message


def test_a_value_that_is_not_held_is_refused_by_the_rule():
    game = classic(["star", "sabres:7"])

    assert refused(game, 1, {"type": "trade", "card": 1}).message == (
        "You hold no card of the value 1 to trade (CLS-11)."
    )
    assert "deck has no card" in refused(game, 1, {"type": "trade", "card": 16}).message


@pytest.mark.parametrize("by", [0, "host"])
def test_a_refusal_is_the_same_whatever_the_seat_on_turn_holds(by):
    hands = ["coins:7", "sabres:7"], ["coins:7", "star"], ["idiot", "star"]

    [refusal] = {refused(classic(hand), by, {"type": "trade", "card": 7}) for hand in hands}

    assert refusal.code in ("not_your_turn", "forbidden")


def test_a_stale_play_is_stale_whatever_its_value():
    game = classic(["coins:7", "sabres:7"])

    for value in (7, 3):
        assert refused(game, 1, {"type": "trade", "card": value, "seen_seq": 1}).code == "stale"


def selecting():
    held = ["circle:3", "square:3", "sylop", "triangle:-4", "circle:9"]
    return game_with("coruscant-shift", held, [f"square:-{n}" for n in range(1, 6)], "selecting")


@pytest.mark.parametrize(
    ("written", "selection"),
    [
        ([3, 3], ["circle:3", "square:3"]),
        ([3, "circle 3"], ["circle:3", "square:3"]),
        (["red 4", 0], ["sylop", "triangle:-4"]),
    ],
)
def test_a_selection_takes_bare_values(written, selection):
    game = selecting()
    game.play(1, {"type": "select", "cards": written})

    assert game.view(1).seats[1].field == selection


@pytest.mark.parametrize(
    ("written", "cause"),
    [([3], "Name the card"), ([9, 9], "more often"), ([9, -1], "no card of the value -1")],
)
def test_a_selection_that_fits_no_one_set_is_refused(written, cause):
    assert cause in refused(selecting(), 1, {"type": "select", "cards": written}).message


def test_kessel_takes_tokens_piles_and_faces_by_their_printed_names():
    script = [{"cards": ["sand:sylop", "sand:1", "sand:2", "sand:3", "blood:4", "blood:5"]}]
    game = sabacc.Game("kessel", seats=["A", "B"], options={"tokens_per_player": 1}, script=script)
    game.play(0, {"type": "pick_token", "token": "Cook the Books"})
    game.play(1, {"type": "pick_token", "token": "Free Draw"})
    game.play(0, {"type": "deal"})
    game.play(1, {"type": "play_token", "token": "FREE DRAW"})
    game.play(1, {"type": "draw", "pile": "Sand draw"})
    game.play(1, {"type": "discard", "card": "Sylop"})
    commands = [e["command"] for e in json.loads(game.export())["events"] if "command" in e]

    assert commands[-3:] == [
        {"type": "play_token", "token": "free-draw"},
        {"type": "draw", "pile": "sand_draw"},
        {"type": "discard", "card": "sand:sylop"},
    ]
