"""Schemathesis finds no server error, and nothing that openapi.yaml does not describe."""

import copy
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.contract import specification
from tests.support.server import ROOT

CONFIGURATION = """
# A request can fit its schema and still break a rule.
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "401", "403", "404", "409", "413", "422"]

[checks.negative_data_rejection]
expected-statuses = ["400", "401", "403", "404", "405", "409", "413", "422"]

[phases.stateful]
max-steps = 15
"""


def linked():
    """With links from a new game to all that can be done with it, and no catch-all status."""
    document, links = copy.deepcopy(specification()), {}
    del document["paths"]["/v1/webhooks"]["post"]  # the server would look up and call its URLs
    for path, methods in document["paths"].items():
        for operation in methods.values():
            del operation["responses"]["default"]
            if "{id}" in path:
                given = {name: 1 for name in ("hand", "dispute") if f"{{{name}}}" in path}
                links[operation["operationId"]] = {
                    "operationId": operation["operationId"],
                    "parameters": {"id": "$response.body#/game/id", **given},
                }
    document["paths"]["/v1/games"]["post"]["responses"]["201"]["links"] = links
    return document


def test_schemathesis_finds_nothing(server, new_host, sized, tmp_path):
    host, logged = new_host(), len(server.log())
    (tmp_path / "openapi.json").write_text(json.dumps(linked()))
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    env = {
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing_hooks.py")),
        "FUZZED_URL": host.url,
        "FUZZED_KEY": host.key,
        "no_proxy": "*",
    }
    options = {
        "url": host.url,
        "header": f"Authorization: Bearer {host.key}",
        "checks": "all",
        "exclude-checks": "ensure_resource_availability",  # a new game has no first hand yet
        "phases": sized("stateful", "examples,coverage,fuzzing,stateful"),
        "max-examples": sized(10, 50),
        "seed": 1,
        "suppress-health-check": "all",
        "request-timeout": 120,
    }

    run = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json"]
        + [f"--{name}={value}" for name, value in options.items()],
        cwd=tmp_path,
        env=env,
        capture_output=True,
        text=True,
    )

    print(run.stdout)
    assert run.returncode == 0, run.stderr
    assert '"traceback"' not in server.log()[logged:]  # from the hooks' own requests
    assert host.get("/v1/games", host.key).ok()["games"]
