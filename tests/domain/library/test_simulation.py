import json
import statistics

import pytest

from sabacc.library import simulation
from sabacc.library.game import creation
from sabacc.library.seeded_game import SeededGame
from sabacc.library.simulation import Batch, play_batch
from sabacc.record.access import Viewer
from sabacc.rulesets import RULESETS
from sabacc.strategy.sample import Sample


def tally_of(ruleset, hands, levels=("easy",) * 3, stack=None, **options):
    seats = [{"bot": level, "stack": stack} for level in levels]
    return play_batch(Batch(creation(ruleset=ruleset, seats=seats, options=options), "1", hands))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_hand_is_played_and_one_seats_gain_is_anothers_loss(ruleset):
    kessel = ruleset == "kessel"
    tally = tally_of(ruleset, 15, stack=None if kessel else 30)  # so that seats go broke

    assert [gain.count for gain in tally.gains] == [15] * 3
    if kessel:  # its lost chips leave the game
        assert tally.games_won.total() > 0
    else:
        assert sum(gain.mean for gain in tally.gains) == pytest.approx(0)


def test_the_counts_are_those_of_the_games_own_record(monkeypatch):
    games = []
    monkeypatch.setattr(
        simulation, "SeededGame", lambda *given: games.append(SeededGame(*given)) or games[-1]
    )
    tally = tally_of("standard", 40, stack=10**6)
    events = json.loads(games[-1].export(Viewer("host")))["events"]

    def of_type(kind):
        return [event for event in events if event["type"] == kind]

    fines = [event for event in of_type("fine_paid") if event["data"]["cause"] == "bomb_out"]
    assert tally.hand_names["bomb_out"] == len(fines) > 0
    assert tally.shifts == sum(e["data"].get("shift", 0) for e in of_type("dice_rolled")) > 0
    assert tally.sabacc_pots == len({event["hand"] for event in of_type("sabacc_pot_won")}) > 0


@pytest.mark.parametrize("levels", [("hard", "easy"), ("easy", "hard")])
def test_a_gain_follows_its_bot_from_table_to_table(levels):
    tally = tally_of("kessel", 40, levels)
    assert tally.games_won[levels.index("hard")] > tally.games_won[levels.index("easy")]


def test_merged_samples_give_the_textbook_mean_and_interval():
    values, first, second = [3, -8, 0.5, 21, 4], Sample(), Sample()
    for index, value in enumerate(values):
        (first if index < 2 else second).add(value)
    first.merge(second)

    assert first.mean == statistics.fmean(values)
    assert first.margin == pytest.approx(1.96 * statistics.stdev(values) / 5**0.5)
