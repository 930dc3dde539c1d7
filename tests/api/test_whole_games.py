import random

import pytest

from domain.rulesets import RULESETS


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_step_replays_to_what_was_seen_live(api, ruleset):
    game, seen = api.create(3, ruleset=ruleset), []

    game.play_hands(3, random.Random(1), lambda seat, reply: seen.append((seat, reply["game"])))

    assert seen[-1][1]["last_hand"]
    for seat, live in seen:
        assert game.get(f"?at={live['seq']}", seat).ok() == live
