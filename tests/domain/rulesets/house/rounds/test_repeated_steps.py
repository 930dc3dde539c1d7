"""A view says which step of a repeated phase it is in, and the `hard` bot plans from there."""

import pytest

import sabacc
from sabacc.rulesets.house.rounds.schedule import steps_ahead

SPIKE = "corellian-spike"
RULES = {
    "standard": {"small_blind": 0, "big_blind": 0, "hand_ante": 50, "field_size": 0},
    SPIKE: {"betting": True, "hand_ante": 5},
}


def dealt(ruleset, cards=(), **options):
    options, script = {**RULES[ruleset], **options}, [{"cards": cards, "dice": [1, 3, 1, 3]}]
    game = sabacc.Game(ruleset, seats=["North", "South"], options=options, seed=1, script=script)
    game.play("host", {"type": "deal"})
    return game


def check_or_stand(game):
    game.play(game.turn, {"type": "check" if game.view().phase == "betting" else "stand"})


@pytest.mark.parametrize("ruleset", RULES)
def test_a_view_gives_the_index_of_a_step_only_if_its_phase_is_repeated(ruleset):
    opening, round = ["betting", "deal", "betting"], ["betting", "drawing", "shift", "betting"]
    game, seen = dealt(ruleset, opening=opening, round=round, max_rounds=2), []
    while not game.finished_hands:
        view = game.view()
        seen.append((view.round, view.details.get("step_index"), len([*steps_ahead(view, 2)])))
        assert sabacc.Game.from_export(game.export()).view().details == view.details
        check_or_stand(game)
        check_or_stand(game)

    assert seen == [
        *((0, 0, 10), (0, 2, 8)),
        *((1, 0, 7), (1, None, 6), (1, 3, 4)),
        *((2, 0, 3), (2, None, 2), (2, 3, 0)),
    ]
    assert "step_index" not in game.view().details


def test_the_index_counts_the_steps_before_the_first_betting():
    game = dealt(SPIKE, opening=["deal", "deal_up", "betting", "deal_up", "betting"])

    assert game.view().details == {"step_index": 2}


@pytest.mark.parametrize(
    ("ruleset", "cards"),
    [
        ("standard", ["coins:15", "coins:9", "coins:10", "coins:8"]),
        (SPIKE, ["circle:4", "square:1", "circle:5", "square:2"]),
    ],
)
def test_hard_calls_with_a_bad_hand_only_while_it_can_still_draw(ruleset, cards):
    round = ["betting", "drawing", "betting"]
    game, answers = dealt(ruleset, cards, opening=["deal"], round=round, max_rounds=1), []
    for _ in range(2):
        bet_at = game.copy()
        check_or_stand(bet_at)
        bet_at.play(0, {"type": "bet", "to": bet_at.view(0).betting.min_to})
        answers.append(sabacc.bot_play(bet_at.view(1), "hard")["type"])
        while not game.finished_hands and game.view().details.get("step_index") != 2:
            check_or_stand(game)

    assert answers == ["call", "fold"]


def test_hard_counts_on_the_last_trade_while_the_called_round_is_finished():
    """It risks a total of 17 only while it has another turn in which to mend the hand."""
    options = {"opening": ["deal"], "round": ["drawing"], "call_from_round": 1}
    options["after_call"] = ["finish_drawing", "last_trade"]
    game = dealt("standard", ["staves:9", "coins:3", "staves:8", "coins:14"], **options)
    game.play(1, {"type": "call_hand"})

    assert sabacc.bot_play(game.view(0), "hard")["type"] == "trade"
    game.play(0, {"type": "stand"})
    assert sabacc.bot_play(game.view(0), "hard")["type"] == "stand"
