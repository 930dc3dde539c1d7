import runpy
import subprocess
import sys

import pytest

from tests.support.clients.streams import Stream
from tests.support.servers.server import ROOT


@pytest.fixture(scope="module")
def new_env():
    if sys.version_info >= (3, 15):
        pytest.skip("PettingZoo has no release for this Python.")
    return runpy.run_path(str(ROOT / "docs/examples/pettingzoo_env.py"))["SabaccEnv"]


# PettingZoo advises against an action mask's dict, which its own card games use, and open bounds.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environment_passes_pettingzoos_own_tests(new_env):
    from pettingzoo.test import api_test, seed_test

    api_test(new_env(), num_cycles=200)
    seed_test(new_env)


def test_each_seats_reward_is_what_it_won_in_the_hand(new_env):
    env, rewards = new_env(seats=3), {}
    env.reset(seed=1)

    for agent in env.agent_iter():
        seen, rewards[agent], over, _, _ = env.last()
        env.step(None if over else int(seen["action_mask"][1:].argmax()) + 1)

    assert rewards == {seat.name: seat.stack - 1000 for seat in env.game.view().seats}
    assert max(rewards.values()) > 0


def test_the_agent_plays_at_a_servers_table_until_the_game_ends(api):
    game = api.create([{"name": "Agent"}, {"bot": "easy"}])
    program = [sys.executable, ROOT / "docs/examples/agent.py", api.url, game.id]

    with subprocess.Popen([*program, game.created["seat_tokens"][0]]) as agent:
        try:
            with Stream(game) as stream:
                stream.view(lambda view: view["hand"] >= 2)
            game.act("host", "end_game").ok()
            assert agent.wait(30) == 0
        finally:
            agent.kill()
