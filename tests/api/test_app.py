"""Flask's own commands."""

import re
import subprocess
import sys

from tests.support.clients.client import Client
from tests.support.clients.commands import output_of
from tests.support.clients.streams import Stream
from tests.support.servers.server import environment

FLASK = [sys.executable, "-m", "flask", "--app", "sabacc_api.app"]


def test_flask_lists_the_routes_without_making_a_database(tmp_path):
    env = environment(SABACC_DATA_DIR=tmp_path)

    listed = subprocess.run([*FLASK, "routes"], env=env, capture_output=True, text=True, check=True)

    assert re.search(r"games\.act +POST +/v1/games/<game>/actions", listed.stdout)
    assert list(tmp_path.iterdir()) == []


def test_flask_runs_the_server_with_its_streams_clocks_and_bots(new_database):
    env = environment(new_database())
    command = [*FLASK, "run", "--port", "0"]

    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as flask:
        try:
            url = next(line for line in flask.stderr if "Running on" in line).split()[-1]
            key = output_of("keys", "create", "x", env=env).strip()
            with Client(url, key) as api:
                game = api.create(
                    [{"name": "North"}, {"bot": "easy"}], turn_seconds=1, auto_deal=True
                )
                with Stream(game, 0) as stream:
                    game.act(0, "deal").ok()
                    stream.view(lambda view: {1, "clock"} <= senders(stream))
                assert b"sabacc_events_total" in api.get("/metrics").raw
        finally:
            flask.terminate()

    assert {1, "clock"} <= senders(stream)


def senders(stream):
    return {event["by"] for event in stream.events}
