"""`sabacc keys` and `sabacc rotate-signing-key`."""

import sys
from typing import TYPE_CHECKING

import click

from sabacc.events.narrator import counted
from sabacc_api.cli import setting_up

if TYPE_CHECKING:
    from sabacc_api.service import Service


def _checked_name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 64):
        raise click.ClickException("A key's name has 1 to 64 printable characters.")
    return name


@click.group()
@setting_up.data_dir_option
def keys() -> None:
    """Make, list, rotate and revoke app keys."""


@keys.command()
@click.argument("name", callback=_checked_name)
@setting_up.data_dir_option
def create(name: str) -> None:
    """Print a new app key. It cannot be shown again."""
    with setting_up.service(set_up=True) as service:
        click.echo(service.create_app_key(name))


@keys.command("list")
@click.option("--ids", is_flag=True, help="Also show each key's host id.")
@setting_up.data_dir_option
def list_keys(ids: bool) -> None:
    """List the app keys by name."""
    setting_up.require_database()
    with setting_up.service() as service:
        for key in service.app_keys.all():
            status = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else "active"
            host = f"\t{key.host}" if ids else ""
            click.echo(f"{key.name}\tcreated {key.created_at:%Y-%m-%d}\t{status}{host}")


@keys.command()
@click.argument("name", callback=_checked_name)
@click.option(
    "--tokens/--no-tokens",
    default=True,
    help="Whether to replace all that the old key could read: the tokens of given seats and of "
    "spectators, and unused join codes. Keep them only if the old key has not leaked.",
)
@setting_up.data_dir_option
def rotate(name: str, tokens: bool) -> None:
    """Print a new key for the same host and games, and end the old one and its tokens.

    NAME may be a host's id, from `keys list --ids`. A revoked key's host comes back.
    """
    setting_up.require_database()
    with setting_up.service() as service:
        host, version = service.app_keys.rotate(name, join_codes=tokens)
        click.echo(service.tokens.for_host(host, version))
        webhooks = service.webhooks.stored.of_host(host)
        if waiting := sum(each.status == "key_ended" for each in webhooks):
            click.echo(
                f"Paused {counted(waiting, 'webhook')}, with nothing lost. Check each one's URL in "
                "GET /v1/webhooks, and start it again with POST /v1/webhooks/{id}/resume.",
                err=True,
            )
        if tokens:
            _replace_tokens(service, host)


def _replace_tokens(service: "Service", host: str) -> None:
    from sabacc_api.service.rotation import replace_known_tokens
    from sabacc_api.store.row_codec import DAMAGE

    games, replaced, damaged = service.app_keys.games(host), 0, []
    with click.progressbar(games, label="Replacing tokens", file=sys.stderr) as bar:
        for game in bar:
            try:
                replaced += replace_known_tokens(service.games, game)
            except DAMAGE:
                damaged.append(game)
    click.echo(
        f"Replaced {counted(replaced, 'token')} in {counted(len(games) - len(damaged), 'game')}, "
        "and every unused join code. Get the new ones from GET /v1/games/{id}/tokens.",
        err=True,
    )
    setting_up.fail_if_damaged(damaged)


@keys.command()
@click.argument("name", callback=_checked_name)
@setting_up.data_dir_option
def revoke(name: str) -> None:
    """End an app key. Its games stay, with no host, and their players' tokens still work.

    NAME may be a host's id. To replace a leaked or lost key, use `keys rotate`.
    """
    setting_up.require_database()
    with setting_up.service() as service:
        key = service.app_keys.revoke(name)
        stranded = service.app_keys.holdings(key.host)
    click.echo(f"The key {key.name!r} is revoked.")
    if stranded.games:
        click.echo(
            f"That leaves {counted(stranded.games, 'game')} with no host: "
            f"{stranded.unfinished_games:,} unfinished, with "
            f"{counted(stranded.open_disputes, 'open dispute')}. A key from `keys create` cannot "
            f"reach them. For one that can, run "
            f"`{setting_up.suggested_command('keys', 'rotate', key.host)}`."
        )


@click.command()
@setting_up.data_dir_option
def rotate_signing_key() -> None:
    """Sign with a new key from now on. Tokens and old records stay good."""
    setting_up.require_database()
    with setting_up.service() as service:
        key = service.signing_keys.rotate()
    click.echo(f"Now signing with key {key.id}: {key.public_key}")
