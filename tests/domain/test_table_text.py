import pytest

import sabacc
from sabacc.play.betting import Call, Raise
from sabacc.record.sentences import sentences
from sabacc.rulesets.classic.phases import Protect
from sabacc.table_text import table_text
from tests.support.tables.plays import holding
from tests.support.tables.table import Table


def labels(game):
    return [action["label"] for action in game.view(game.turn, labels=True).legal_actions]


def press(game, *chosen):
    for label in chosen:
        legal = game.view(game.turn, labels=True).legal_actions
        game.play(game.turn, legal[labels(game).index(label)])


def test_a_classic_table_as_its_player_sees_it():
    table = holding(["flasks:1", "flasks:2"], ["coins:15", "star"], stacks=[500, 25])
    table.play(Protect("star"), Call(), Raise(40))

    assert table_text(table.view(1, labels=True)) == (
        "Standard Sabacc, hand 1, opening betting (scripted)\n"
        "Hand pot: 50. Sabacc pot: 10.\n"
        "Seat 0 (dealer): 455 chips, bet 40. Holds 2 cards.\n"
        "Seat 1 (you): 10 chips, bet 10. Holds the Ace of Coins (15). "
        "Protected: the Star (-17). That is a total of -2.\n"
        "To play: Seat 1.\n"
        "You may: Fold | Call 10 (all in) | Protect the Ace of Coins\n"
    )


def test_the_star_has_the_value_that_the_options_give_it():
    script = [{"cards": ["star", "coins:2", "coins:3"]}]
    game = sabacc.Game(seats=["N", "S"], options={"star_value": -10}, script=script)
    press(game, "Deal")

    assert "Holds the Star (-10) and the 3 of Coins. That is a total of -7." in game.text(1)


def test_coruscant_shift_gives_its_target_and_each_selections_total():
    cards = ["circle:1", "square:9", "triangle:-3", "square:8", "sylop"]
    game = sabacc.Game(
        "coruscant-shift", seats=["N", "S"], seed=1, script=[{"cards": cards, "dice": [3, 5]}]
    )
    press(game, "Deal")

    assert "Target: 5, in Triangles." in game.text()
    assert game.text(1).endswith(" | 16 more\n")
    press(game, "Select +1● -3▲ sylop (total -2)")
    assert "Selected: the +1 of Circles, the -3 of Triangles and a sylop (0)." in game.text(1)
    assert "Seat 1, S: 998 chips. Holds 2 cards. Selected: 3 cards.\n" in game.text(0)


def test_kessel_gives_tokens_and_investments_and_keeps_a_long_name_off_a_button():
    game = sabacc.Game("kessel", seats=["N" * 64, "S"], seed=1, options={"tokens_per_player": 2})
    press(game, "Pick Refund", "Pick Immunity", "Pick Markdown", "Pick Exhaustion", "Deal")

    assert "Play Exhaustion on seat 0" in labels(game)
    press(game, "Play Markdown", "Draw from the Sand draw pile (pay 1)")
    assert "In force: Markdown." in game.text()
    assert "Seat 1, S: 5 chips, 1 invested, has a shift token. Holds 3 cards." in game.text(0)
    assert "1 invested, has Exhaustion." in game.text(1)


def test_the_table_says_when_it_waits_and_when_it_is_over():
    game = sabacc.Game(seats=["North", {"open": True, "name": "Guest"}], seed=1)
    assert game.text().endswith("Seat 1 is open, for Guest.\nNo hand can be dealt for now.\n")

    game.play("host", {"type": "change_options", "options": {"max_hand_size": 6}})
    game.play("host", {"type": "pause"})
    assert game.text().endswith("The next deal sets max hand size to 6.\nThe game is paused.\n")

    game.play("host", {"type": "end_game"})
    assert game.text().startswith("Standard Sabacc, ended after 0 hands\n")


@pytest.mark.parametrize("gap", ["\n", "\r", "\x85", "\u2028", "\u202e"])
def test_a_name_cannot_forge_a_line(gap):
    forged = "To play: South."
    table = Table(seats=[{"name": f"x{gap}{forged}"}, {"name": forged}]).play({"type": "deal"})
    text = table_text(table.view(labels=True))

    assert [line[:7] for line in text.splitlines()[2:]] == ["Seat 0,", "Seat 1,", "To play"]
    assert gap not in text.replace("\n", "")
    assert not [line for line in sentences(table.entries, None)[0] if gap in line.text]


def test_a_label_must_be_text_and_is_not_recorded():
    plain, labelled = (sabacc.Game(seats=["North", "South"], seed=1) for _ in range(2))
    with pytest.raises(sabacc.Refused, match="Must be a string"):
        labelled.play(0, {"type": "deal", "label": 7})
    plain.play(0, {"type": "deal"})
    press(labelled, "Deal")

    assert labelled.export() == plain.export()
