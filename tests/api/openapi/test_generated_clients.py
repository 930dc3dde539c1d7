"""Clients generated from the served openapi.yaml play a hand."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.servers.server import ROOT

pytestmark = pytest.mark.thorough

EXAMPLES = ROOT / "docs" / "examples"
NPM_PACKAGES = ["openapi-typescript@7", "openapi-fetch@0.17", "typescript@5", "@types/node@20"]

# tsc fails unless each of these is an error.
MISTAKES = """
// @ts-expect-error
const noAmount: components["schemas"]["Action"] = { type: "raise" };
// @ts-expect-error
const noSuchCode: Problem["code"] = "teapot";
// @ts-expect-error
created.events.map((event) => event.type === "seat_folded" && event.data.chips);
// @ts-expect-error
view.details.no_such_fact;
"""

# And unless each of these is not.
EVERYDAY_USES = """
const page = answer(await host.GET("/v1/games/{id}/events", { params }));
const path = { id: page.events[0].game, hand: view.hand };
answer(await host.GET("/v1/games/{id}/hands/{hand}", { params: { path } })).events.length;
const { ruleset, options, reveal, turn_seconds, auto_deal, metadata } = view;
const again: components["schemas"]["CreateGameRequest"] = {
  ...table, ruleset, options, reveal, turn_seconds, auto_deal, metadata,
};
const [row] = answer(await host.GET("/v1/games")).games;
answer(await host.GET("/v1/rulesets/{ruleset}", { params: { path: { ruleset: row.ruleset } } }));
const facts: (number | null | undefined)[] = [
  view.details.target,
  view.seats[0].details.tokens?.length,
  view.last_hand?.shown[0]?.details?.difference,
];
"""


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def run(host, tmp_path):
    (tmp_path / "openapi.yaml").write_bytes(host.get("/openapi.yaml").raw)
    host.close()  # or the server would, while a slow generator ran
    env = {**os.environ, "URL": host.url, "KEY": host.key}
    env |= {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    env["no_proxy"] = f"127.0.0.1,{env.get('no_proxy', '')}"

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def assert_tells_of_the_hand(printed, host):
    [game] = host.get("/v1/games", host.key).ok()["games"]
    hand = host.get(f"/v1/games/{game['id']}/hands/1", host.key).ok()
    won = [event["data"] for event in hand["events"] if event["type"] == "pot_won"]
    lines = [f"Seat {pot['seat']} takes {pot['chips']} chips." for pot in won]
    assert printed.splitlines() == [*lines, hand["result"]["explanation"]]


def test_a_python_client_plays_a_hand(run, host, tmp_path):
    (tmp_path / "unformatted.yaml").write_text("post_hooks: []")
    options = (
        "--path openapi.yaml --meta none --output-path sabacc_client --config unformatted.yaml"
    )

    said = run(sys.executable, "-m", "openapi_python_client", "generate", *options.split())
    shutil.copy(EXAMPLES / "generated_client.py", tmp_path)

    warnings = [line for line in said.splitlines() if line.startswith("WARNING")]
    assert warnings == ["WARNING parsing GET /openapi.yaml within server."]  # it reads no YAML
    assert_tells_of_the_hand(run(sys.executable, "generated_client.py"), host)


@pytest.mark.skipif(not shutil.which("npm"), reason="It needs Node.js and npm.")
def test_a_typescript_client_plays_a_hand(run, host, tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    client = (EXAMPLES / "typed_client.mts").read_text()
    (tmp_path / "client.mts").write_text(client + MISTAKES + EVERYDAY_USES)
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", *NPM_PACKAGES)

    run("node_modules/.bin/openapi-typescript", "openapi.yaml", "--output", "sabacc.ts")
    run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "client.mts")

    assert_tells_of_the_hand(run("node", "client.mjs"), host)


@pytest.mark.skipif(not shutil.which("npm"), reason="It needs Node.js and npm.")
def test_redocly_finds_no_error(run):
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "@redocly/cli@2")

    assert "is valid" in run("node_modules/.bin/redocly", "lint", "openapi.yaml")
