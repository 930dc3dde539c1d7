"""`sabacc keys` and `sabacc rotate-signing-key`."""

import sys
from typing import TYPE_CHECKING

import click

from sabacc.events.narrator import counted
from sabacc_api.cli import setting_up

if TYPE_CHECKING:
    from sabacc_api.parts import Parts


def _checked_name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 64):
        raise click.ClickException("A key's name has 1 to 64 printable characters.")
    return name


@click.group()
@setting_up.data_dir_option
def keys() -> None:
    """Make, list, rotate, revoke and delete app keys."""


@keys.command()
@click.argument("name", callback=_checked_name)
@setting_up.data_dir_option
def create(name: str) -> None:
    """Print a new app key. It cannot be shown again."""
    from sabacc_api.startup import create_app_key

    with setting_up.parts(set_up=True) as parts:
        click.echo(create_app_key(parts, name))


@keys.command("list")
@click.option("--ids", is_flag=True, help="Also show each key's host id.")
@setting_up.data_dir_option
def list_keys(ids: bool) -> None:
    """List the app keys by name."""
    from sabacc_api.access.app_keys import AppKeys

    with setting_up.parts() as parts:
        for key in parts[AppKeys].all():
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
    from sabacc_api.access.app_keys import AppKeys
    from sabacc_api.access.tokens import Tokens
    from sabacc_api.webhooks.service import Webhooks

    with setting_up.parts() as parts:
        host, version = parts[AppKeys].rotate(name, join_codes=tokens)
        click.echo(parts[Tokens].for_host(host, version))
        webhooks = parts[Webhooks].stored.of_host(host)
        if waiting := sum(each.status == "key_ended" for each in webhooks):
            click.echo(
                f"Paused {counted(waiting, 'webhook')}, with nothing lost. Check each one's URL in "
                "GET /v1/webhooks, and start it again with POST /v1/webhooks/{id}/resume.",
                err=True,
            )
        if tokens:
            _replace_tokens(parts, host)


def _replace_tokens(parts: "Parts", host: str) -> None:
    from sabacc_api.access.app_keys import AppKeys
    from sabacc_api.games.service import Games
    from sabacc_api.games.token_rotation import replace_known_tokens
    from sabacc_api.log.row_codec import DAMAGE
    from sabacc_api.problems import suppress_not_found

    games, replaced, damaged = parts[AppKeys].games(host), 0, []
    with click.progressbar(games, label="Replacing tokens", file=sys.stderr) as bar:
        for game in bar:
            try:
                with suppress_not_found():
                    replaced += replace_known_tokens(parts[Games], game)
            except DAMAGE:
                damaged.append(game)
    click.echo(
        f"Replaced {counted(replaced, 'token')} in {counted(len(games) - len(damaged), 'game')}, "
        "and every unused join code. Get the new ones from GET /v1/games/{id}/tokens. Each "
        "tournament's have changed too, and are at GET /v1/tournaments/{id}/tokens.",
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
    from sabacc_api.access.app_keys import AppKeys

    with setting_up.parts() as parts:
        key = parts[AppKeys].revoke(name)
        stranded = parts[AppKeys].holdings(key.host)
    click.echo(f"The key {key.name!r} is revoked.")
    if stranded.games:
        click.echo(
            f"That leaves {counted(stranded.games, 'game')} with no host: "
            f"{stranded.unfinished_games:,} unfinished, with "
            f"{counted(stranded.open_disputes, 'open dispute')}. A key from `keys create` cannot "
            f"reach them. For one that can, run "
            f"`{setting_up.suggested_command('keys', 'rotate', key.host)}`."
        )


@keys.command()
@click.argument("name", callback=_checked_name)
@click.option("--yes", is_flag=True, help="Do not ask.")
@setting_up.data_dir_option
def delete(name: str, yes: bool) -> None:
    """Delete a host for good, with its games, accounts, staff and webhooks.

    NAME may be a host's id. To end a key and keep its games, use `keys revoke`.
    """
    from sabacc_api.access.app_keys import AppKeys
    from sabacc_api.retention.deletion import Deletion

    with setting_up.parts() as parts:
        key = parts[AppKeys].find(name)
        held = parts[AppKeys].holdings(key.host)
        host = f"the host {key.name!r} and its {counted(held.games, 'game')}"
        if not yes:
            disputes = counted(held.open_disputes, "open dispute")
            at_stake = f"{held.unfinished_games:,} unfinished, with {disputes}"
            tournaments = counted(held.tournaments, "tournament")
            question = (
                f"Delete {host} ({at_stake}), its {tournaments}, its accounts and the results "
                "of its pruned games, for good?"
            )
            click.confirm(question, abort=True, err=True)
        parts[Deletion].delete_host(key.host)
    click.echo(f"Deleted {host}.")


@click.command()
@setting_up.data_dir_option
def rotate_signing_key() -> None:
    """Sign with a new key from now on. Tokens and old records stay good."""
    from sabacc_api.log.signing_keys import SigningKeys

    with setting_up.parts() as parts:
        key = parts[SigningKeys].rotate()
    click.echo(f"Now signing with key {key.id}: {key.public_key}")
