"""`sabacc keys` and `sabacc rotate-signing-key`."""

import click

from sabacc_api.cli import setting_up


def _checked_name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 64):
        raise click.ClickException("A key's name has 1 to 64 printable characters.")
    return name


@click.group()
@setting_up.data_dir_option
def keys() -> None:
    """Make, list and revoke app keys."""


@keys.command()
@click.argument("name", callback=_checked_name)
@setting_up.data_dir_option
def create(name: str) -> None:
    """Print a new app key. It cannot be shown again."""
    with setting_up.service() as service:
        click.echo(service.create_app_key(name))


@keys.command("list")
@setting_up.data_dir_option
def list_keys() -> None:
    """List the app keys by name."""
    setting_up.require_database()
    with setting_up.service() as service:
        for key in service.app_keys.all():
            status = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else "active"
            click.echo(f"{key.name}\tcreated {key.created_at:%Y-%m-%d}\t{status}")


@keys.command()
@click.argument("name", callback=_checked_name)
@setting_up.data_dir_option
def revoke(name: str) -> None:
    """End an app key. Its games stay, and their players' tokens still work."""
    setting_up.require_database()
    with setting_up.service() as service:
        service.app_keys.revoke(name)
    click.echo(f"The key {name!r} is revoked.")


@click.command()
@setting_up.data_dir_option
def rotate_signing_key() -> None:
    """Sign with a new key from now on. Tokens and old records stay good."""
    setting_up.require_database()
    with setting_up.service() as service:
        key = service.signing_keys.rotate()
    click.echo(f"Now signing with key {key.id}: {key.public_key}")
