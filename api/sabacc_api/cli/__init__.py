"""The `sabacc` command.

A command imports the server's modules only when it runs. That keeps start-up quick, and lets
`verify`, `replay`, `sign` and `simulate` work on Windows.
"""

import click

from sabacc_api.cli import (
    demo,
    keys,
    pruning,
    records,
    recovery,
    secret,
    serving,
    signing,
    simulate,
    upkeep,
)
from sabacc_api.cli.setting_up import data_dir_option


@click.group(
    commands=[
        serving.serve,
        serving.migrate,
        keys.keys,
        keys.rotate_signing_key,
        secret.rotate_secret,
        records.verify,
        records.replay,
        signing.player_key,
        signing.sign,
        simulate.simulate,
        upkeep.audit,
        upkeep.rebuild,
        pruning.prune,
        recovery.backup,
        recovery.restore,
        recovery.reseed,
        demo.demo,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="sabacc-api")
@data_dir_option
def main() -> None:
    """The referee for Sabacc."""
