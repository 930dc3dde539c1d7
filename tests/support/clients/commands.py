"""The `sabacc` command inside the test's own process, which saves a second of imports a call."""

import os

from click.testing import CliRunner

from sabacc_api.cli import main

_PROGRESS_LABELS = ("Backing up", "Restoring")


def command(*arguments, env):
    """`env` is one from `environment`. An uncaught exception fails the test."""
    unset = {name: None for name in os.environ if name not in env}
    return CliRunner().invoke(
        main, list(map(str, arguments)), env=unset | env, catch_exceptions=False, prog_name="sabacc"
    )


def output_of(*arguments, env):
    done = command(*arguments, env=env)
    assert done.exit_code == 0, done.output
    return done.stdout


def error_of(*arguments, env):
    """The one line with which it fails."""
    done = command(*arguments, env=env)
    assert (done.exit_code, done.stdout) == (1, ""), done.output
    [line] = [line for line in done.stderr.splitlines() if line not in _PROGRESS_LABELS]
    assert line.startswith("Error: ")
    return line.removeprefix("Error: ")
