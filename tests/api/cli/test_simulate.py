"""`sabacc simulate`."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.support.clients.commands import command, output_of
from tests.support.servers.server import environment, sabacc


def simulated(*arguments):
    return json.loads(output_of("simulate", "--json", *arguments, env=environment()))


def test_one_seed_gives_one_result_on_any_number_of_cores():
    arguments = ("--seats", "easy,easy", "--hands", 210, "--seed", 7)
    shared = sabacc("simulate", "--json", "--workers", 2, *arguments)

    assert json.loads(shared.stdout) == simulated("--workers", 1, *arguments)
    assert json.loads(shared.stdout)["hands"] == 210
    assert shared.stderr.splitlines()[-1] == "Played 210 of 210 hands"


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_sigterm_ends_it_and_its_workers_quietly(send):
    arguments = ["simulate", "--seats", "easy,easy", "--hands", "1000", "--workers", "2"]
    with subprocess.Popen(
        [sys.executable, "-m", "sabacc_api", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        assert process.stderr.readline().startswith("Played")
        send(process.pid, signal.SIGTERM)
        said = process.stderr.readlines()  # the pipe closes only when every worker has gone

    assert [line for line in said if not line.startswith("Played")] == []
    assert process.returncode == 128 + signal.SIGTERM


def test_with_no_seed_it_names_one_that_gives_the_same_result():
    first = simulated("--hands", 5)
    assert simulated("--hands", 5, "--seed", first["seed"]) == first
    assert simulated("--hands", 5)["seed"] != first["seed"]


def test_the_options_reach_the_tables():
    arguments = ("--seats", "easy,easy", "--hands", 30, "--seed", 1)
    usual = simulated(*arguments)
    dear = simulated(*arguments, "--stack", 10**6, "--options", '{"big_blind": 5000}')

    assert dear["options"]["big_blind"] == 5000
    assert dear["seats"][0]["interval"][1] > 10 * usual["seats"][0]["interval"][1] > 0


def test_one_hand_has_no_interval():
    assert [seat["interval"] for seat in simulated("--hands", 1)["seats"]] == [None, None]
    assert "1 hand of standard" in output_of("simulate", "--hands", 1, env=environment())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--ruleset", "kesel"], "Did you mean 'kessel'?"),
        (["--options", "{"], "not JSON"),
        (["--options", "[]"], "Must be a JSON object"),
        (["--options", '{"big_blnd": 2}'], "Did you mean 'big_blind'?"),
        (["--options", '{"sabacc_ante": 5000}'], "at least 5,001 chips"),
        (["--seats", "hard"], "seats"),
        (["--seats", "hard,clever"], "'easy', 'hard'"),
        (["--ruleset", "kessel", "--seats", "easy,easy,easy,easy,easy"], "2 to 4 seats"),
        (["--stack", "-1"], "stack"),
        (["--hands", "0"], "--hands"),
    ],
)
def test_bad_input_is_named_before_anything_is_played(arguments, complaint):
    done = command("simulate", *arguments, env=environment())
    assert (done.exit_code > 0, done.stdout) == (True, "")
    assert complaint in done.stderr
