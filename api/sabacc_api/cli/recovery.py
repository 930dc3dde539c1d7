"""`sabacc backup`, `sabacc restore` and `sabacc reseed`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sabacc.events.narrator import counted
from sabacc_api.atomic_file import atomic_write
from sabacc_api.cli import setting_up
from sabacc_api.settings import Settings, SetupError, given_secret

if TYPE_CHECKING:
    from sabacc_api.recovery.backups import Manifest
    from sabacc_api.recovery.reseeding import Recovery


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE, once the new backup is whole.")
@click.option(
    "--no-secret", is_flag=True, help="Do not copy the data folder's secret to FILE.secret."
)
@setting_up.data_dir_option
def backup(file: Path, force: bool, no_secret: bool) -> None:
    """Save the whole database to FILE. The server may be running."""
    from sabacc_api.db.database import Database
    from sabacc_api.recovery.backups import back_up

    setting_up.require_database()
    if str(file) == "-" or (file.exists() and not file.is_file()):
        raise click.ClickException("A backup goes to an ordinary file, not a pipe or a device.")
    # An operator who sets SABACC_SECRET has a copy of it. A data folder's secret has no other copy.
    copy = None if given_secret() or no_secret else _secret_beside(file)
    for path in (file, copy):
        if path and os.path.lexists(path) and not force:
            raise click.ClickException(f"{path} exists. Choose another name, or pass --force.")
    with (
        setting_up.unmigrated() as parts,
        file_errors("write", file),
        atomic_write(file, replace=force) as output,
        _progress("Backing up") as progress,
    ):
        saved = back_up(parts[Database], output, parts[Settings].secret, progress=progress)
        if copy:
            output.flush()  # so that a full disk leaves an older backup its own secret
            write_secret(copy, parts[Settings].secret, replace=force)
    click.echo(f"Saved {_contents(saved)} to {file}.")
    if copy:
        click.echo(f"Its secret is in {copy}. A restore needs both: store them apart.")
    else:
        source = "SABACC_SECRET" if given_secret() else secret_file()
        click.echo(f"Keep it private, and apart from its secret. A restore also needs {source}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@setting_up.reseed_option
@setting_up.data_dir_option
def restore(file: Path, reseed: bool) -> None:
    """Load FILE into a new data folder or database, reseed it, and pause its webhooks."""
    from sabacc_api.db.database import Database
    from sabacc_api.games.service import Games
    from sabacc_api.recovery.backups import Backup
    from sabacc_api.recovery.reseeding import recover, replace_clear_seeds
    from sabacc_api.startup import index_older_games

    with file_errors("read", file):
        opened = file.open("rb")
    with opened, setting_up.one_line_errors():
        saved = Backup(opened)
        _check_or_restore_secret(saved.manifest, _secret_beside(file))
        with setting_up.unmigrated() as parts:
            with _progress("Restoring") as progress:
                saved.restore(parts[Database], progress)
            index_older_games(parts)
            recovery = recover(parts, reseed=reseed)
            replace_clear_seeds(parts[Games])
    moment = saved.manifest.made_at.astimezone(UTC)
    click.echo(f"Restored {_contents(saved.manifest)}, as of {moment:%Y-%m-%d %H:%M:%S} UTC.")
    _report(recovery)


@click.command()
@setting_up.data_dir_option
def reseed() -> None:
    """Void every live hand and replace every committed seed.

    Run it after going back to a snapshot or an archive, which can bring back decks that players
    have seen. Each game's log records it, and the chips of a voided hand go back.
    """
    from sabacc_api.recovery.reseeding import recover

    with setting_up.parts() as parts:
        _report(recover(parts, reseed=True))


def _report(recovery: "Recovery") -> None:
    for sentence in recovery.said:
        click.echo(sentence)
    setting_up.fail_if_damaged(recovery.damaged)


def _check_or_restore_secret(manifest: "Manifest", copy: Path) -> None:
    """Checks that the secret is the backup's, or restores it if the data folder has none."""
    path = secret_file()
    if given := given_secret():
        if not manifest.goes_with(given):
            raise SetupError("This backup was made with another secret than SABACC_SECRET.")
        return
    if os.path.exists(path):
        if not manifest.goes_with(read_secret(path)):
            raise SetupError(
                f"This backup was made with another secret than {path}. "
                "Name a new data folder with --data-dir."
            )
        return
    if not (manifest.secret or os.path.exists(copy)):
        raise SetupError(f"This backup needs its secret. Put it in {copy}, or set SABACC_SECRET.")
    secret = manifest.secret or read_secret(copy)
    if not manifest.goes_with(secret):
        raise SetupError(f"This backup was made with another secret than {copy}.")
    with file_errors("write", path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_secret(path, secret)


def read_secret(path: Path) -> str:
    with file_errors("read", path):
        return path.read_text("utf-8-sig", errors="replace").strip()


def write_secret(path: Path, secret: str, *, replace: bool = False) -> None:
    with file_errors("write", path), atomic_write(path, replace=replace) as file:
        file.write(f"{secret}\n".encode())


def _secret_beside(file: Path) -> Path:
    return file.with_name(f"{file.name}.secret")


def secret_file() -> Path:
    return setting_up.data_dir() / "secret"


def _contents(manifest: "Manifest") -> str:
    return (
        f"{counted(manifest.rows['games'], 'game')} ({counted(manifest.rows['events'], 'event')})"
    )


@contextmanager
def file_errors(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"Cannot {verb} {path}: {error.strerror}.") from None


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a callback for a progress bar, which appears once the number of rows is known."""
    with ExitStack() as stack:
        bar = None

        def advance(rows: int, length: int) -> None:
            nonlocal bar
            if bar is None:
                bar = click.progressbar(length=length, label=label, file=sys.stderr)
                stack.enter_context(bar)
            bar.update(rows)

        yield advance
