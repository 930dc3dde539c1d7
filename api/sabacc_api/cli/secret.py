"""`sabacc rotate-secret`."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sabacc_api.atomic_file import sync_folder
from sabacc_api.cli import setting_up
from sabacc_api.cli.recovery import file_errors, read_secret, secret_file, write_secret
from sabacc_api.settings import SHORTEST_NEW_SECRET, Settings, SetupError, given_secret, is_weak

if TYPE_CHECKING:
    from sabacc_api.parts import Parts


@click.command()
@click.option(
    "--leaked",
    is_flag=True,
    help="Someone else may have the old secret. End every token, void live hands and reseed, "
    "mark the old signing keys compromised, and print each host's new key.",
)
@setting_up.data_dir_option
def rotate_secret(leaked: bool) -> None:
    """Move a stopped server to SABACC_NEW_SECRET, or to a new file `secret`.

    Everything stored stays readable, and tokens go on working. If it is interrupted, run it again.
    """
    from sabacc_api.db.database import Database
    from sabacc_api.log.keyring import Keyring, Secret
    from sabacc_api.recovery.secret_rotation import answer_leak, is_leak_unanswered, move_to
    from sabacc_api.startup import opened

    setting_up.require_database()
    pending = None if given_secret() else secret_file().with_name("secret.new")
    with setting_up.settings() as settings:
        taken = _taken_by_interrupted_run(settings, pending, leaked=leaked)
        moved = replace(settings, secret=_new_secret(settings.secret, taken, pending))
        with _opened_with_either(settings, moved) as parts:
            save = partial(_save_pending, pending, moved.secret)
            move_to(parts, Secret(moved.secret), save, leaked=leaked)
        click.echo("The database has the new secret, and the old one no longer opens it.", err=True)
        with opened(moved) as parts:
            damaged = []
            if is_leak_unanswered(parts[Database]):
                recovery, hosts = answer_leak(parts)
                damaged = recovery.damaged
                for host in hosts:
                    click.echo(f"{host.name}\t{host.app_key}")
                    for webhook, secret in host.webhook_secrets.items():
                        click.echo(f"{host.name}\twebhook {webhook}\t{secret}")
                click.echo(" ".join([*recovery.said, _AFTER_A_LEAK]), err=True)
            generation = len(parts[Keyring].retired)
    if pending:
        retired = pending.with_name(f"secret.{generation}")
        _keep(retired, settings.secret)
        with file_errors("write", secret_file()):
            pending.replace(secret_file())
            sync_folder(pending.parent)
        advice = f"It is in {secret_file()}. Older backups need the old one, now in {retired}."
    else:
        advice = "Set SABACC_SECRET to it on every node. Older backups need the old one."
    click.echo(f"{advice} Take a new backup.", err=True)
    setting_up.fail_if_damaged(damaged)


_AFTER_A_LEAK = (
    "Every token and join code has ended. Hosts get the new ones from GET /v1/games/{id}/tokens, "
    "and replace each claimed seat's. Webhooks wait for their hosts to check and resume them."
)


def _taken_by_interrupted_run(old: Settings, pending: Path | None, *, leaked: bool) -> str | None:
    """The secret in `pending`, if the database has it. Any other may have leaked with the old."""
    from sabacc_api.log.keyring import Keyring

    if not (pending and pending.exists()):
        return None
    waiting = read_secret(pending)
    with _opened_with_either(old, replace(old, secret=waiting)) as parts:
        keyring = parts[Keyring]
        if keyring.current.text != waiting:
            return None
        if leaked and not keyring.retired[0].leaked:
            raise SetupError(
                f"An interrupted run left {pending}, which may have leaked too. "
                "Finish it first without --leaked, and then run this again."
            )
    return waiting


def _new_secret(old: str, taken: str | None, pending: Path | None) -> str:
    """`pending` holds it from before the database has it until the command has finished."""
    new = os.environ.get("SABACC_NEW_SECRET", "").strip()
    if taken and new not in ("", taken):
        raise SetupError(
            f"An interrupted run left {pending}. Finish it first, without SABACC_NEW_SECRET."
        )
    new = taken or new
    if not (new or pending):
        raise SetupError("Set SABACC_NEW_SECRET to the output of `openssl rand -hex 32`.")
    new = new or secrets.token_hex(32)
    if new == old:
        raise SetupError("The new secret is the same as the old one.")
    if is_weak(new) or not new.isprintable():
        raise SetupError(
            f"The new secret is too weak: it needs {SHORTEST_NEW_SECRET} printable characters or "
            "more, and must not repeat itself. Use the output of `openssl rand -hex 32`."
        )
    return new


@contextmanager
def _opened_with_either(old: Settings, new: Settings) -> Iterator["Parts"]:
    """An interrupted run may have moved the database already."""
    from sabacc_api.log.keyring import Keyring, WrongSecret
    from sabacc_api.startup import opened

    with ExitStack() as stack:
        parts = None
        with suppress(WrongSecret):
            parts = stack.enter_context(opened(new))
        if parts and any(each.text == old.secret for each in parts[Keyring].retired):
            yield parts
        else:
            yield stack.enter_context(opened(old))


def _save_pending(pending: Path | None, secret: str) -> None:
    """Any other secret in that file is one that the database never took."""
    if pending:
        write_secret(pending, secret, replace=True)


def _keep(path: Path, secret: str) -> None:
    """Never replaces another secret, which may be the only copy."""
    if not os.path.lexists(path):
        write_secret(path, secret)
    if read_secret(path) != secret:
        raise click.ClickException(
            f"{path} holds another secret. Move it away, and run this again."
        )
