"""Schemathesis finds no server error, and nothing that openapi.yaml does not describe."""

import copy
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sabacc.tournament.engine import ACTIONS
from tests.api.openapi.fuzzing_allowances import REFUSALS, allowed_for_invalid, allowed_for_valid
from tests.api.openapi.fuzzing_games import REPORTS
from tests.api.openapi.fuzzing_urls import require_aimed
from tests.support.clients.contract import operations, specification
from tests.support.servers.receiver import LOOPBACK, Receiver
from tests.support.servers.server import ROOT, Server, environment

ROLES = {"host", "seat", "spectator", "share", "former"}
ROLES |= {"referee", "viewer", "entrant", "tournament spectator"}
# Each of these requests makes something, and its reply has the id for the paths below it.
MAKERS = {"/v1/games": "game", "/v1/tournaments": "tournament"}


def configuration():
    lines = ["[phases.stateful]", "max-steps = 15", "[generation]", "no-shrink = true"]
    for name, (_, path, operation) in operations().items():
        invalid = allowed_for_invalid(path, operation)
        lines += [
            "[[operations]]",
            f"include-operation-id = {name!r}",
            f"checks.positive_data_acceptance.expected-statuses = {allowed_for_valid(name)}",
            f"checks.negative_data_rejection.expected-statuses = {invalid}",
        ]
    return "\n".join(lines)


def linked():
    """With links from a new game or tournament to all that it can do, and no catch-all status."""
    document = copy.deepcopy(specification())
    for path, methods in document["paths"].items():
        for operation in methods.values():
            del operation["responses"]["default"]
            maker = path.partition("/{id}")[0]
            if maker != path:
                made = document["paths"][maker]["post"]["responses"]["201"]
                given = {name: 1 for name in ("hand", "dispute") if f"{{{name}}}" in path}
                made.setdefault("links", {})[operation["operationId"]] = {
                    "operationId": operation["operationId"],
                    "parameters": {"id": f"$response.body#/{MAKERS[maker]}/id", **given},
                }
    return document


def run_schemathesis(server, receiver, folder, **options):
    """Each answer that it got: the operation, the caller's role, any action, and the status."""
    (folder / "openapi.json").write_text(json.dumps(linked()))
    (folder / "schemathesis.toml").write_text(configuration())
    env = {
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing_hooks.py")),
        "FUZZED_URL": server.url,
        "FUZZED_KEY": server.key,
        "FUZZED_RECEIVER": receiver.url,
        "FUZZED_ANSWERS": str(folder / "answers.jsonl"),
        "no_proxy": "*",
    }
    options |= {
        "url": server.url,
        "header": f"Authorization: Bearer {server.key}",
        "checks": "all",
        "seed": 1,
        "suppress-health-check": "all",
        "request-timeout": 120,
        "max-response-time": 120,  # the benchmarks judge speed, and on a quiet machine
    }
    run = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json"]
        + [f"--{name.replace('_', '-')}={value}" for name, value in options.items()],
        cwd=folder,
        env=env,
        capture_output=True,
        text=True,
    )
    print(run.stdout)
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in (folder / "answers.jsonl").read_text().splitlines()]


def test_schemathesis_finds_nothing(new_database, sized, tmp_path):
    with Receiver() as receiver, Server(environment(new_database(), **LOOPBACK)) as server:
        answers = run_schemathesis(
            server,
            receiver,
            tmp_path,
            phases=sized("stateful", "examples,coverage,fuzzing,stateful"),
            max_examples=sized(7, 50),
        )

        assert '"traceback"' not in server.log()  # from the hooks' own requests
        delivered = len(receiver.messages)

    successes = [answer for *answer, status in answers if status < 300]
    assert successes
    if sized(False, True):
        assert {name for name, _, _ in successes} == operations().keys()
        assert {role for _, role, _ in successes} == ROLES
        actions = {(name, action) for name, _, action in successes}
        assert actions >= {("act", report) for report in REPORTS}
        assert actions >= {("act_in_tournament", action.kind()) for action in ACTIONS}
        assert delivered


def test_each_allowance_is_for_an_operation_that_documents_its_status():
    for status, _, names in REFUSALS:
        for name in names.split():
            assert str(status) in operations()[name][2]["responses"], name


@pytest.mark.parametrize(
    "body",
    [
        b'{"url": "http://127.0.0.1:2/"}',
        rb'{"\u0075rl": "http:\/\/127.0.0.1:2"}',
        '{"url": "http://127.0.0.1:2/"}'.encode("utf-16"),
        gzip.compress(b'{"url": "http://127.0.0.1:2/"}'),
    ],
    ids=["plain", "escaped", "utf-16", "gzip"],
)
def test_no_url_but_the_receivers_can_be_sent(body):
    """Nothing is sent here: the guard is only shown the bytes."""
    with pytest.raises(ValueError, match="URL"):
        require_aimed(SimpleNamespace(body=body, headers={}), "http://127.0.0.1:1/hook")
