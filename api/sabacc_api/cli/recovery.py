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
from sabacc_api.settings import SetupError

if TYPE_CHECKING:
    from sabacc_api.store.backups import Manifest


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE, once the new backup is whole.")
@click.option("--no-secret", is_flag=True, help="Leave out the data folder's secret.")
@setting_up.data_dir_option
def backup(file: Path, force: bool, no_secret: bool) -> None:
    """Save the whole database to FILE. The server may be running."""
    from sabacc_api.store.backups import back_up

    setting_up.require_database()
    if str(file) == "-" or (file.exists() and not file.is_file()):
        raise click.ClickException("A backup goes to an ordinary file, not a pipe or a device.")
    if os.path.lexists(file) and not force:
        raise click.ClickException(f"{file} exists. Choose another name, or pass --force.")
    # An operator who sets SABACC_SECRET has a copy of it. A data folder's secret has no other copy.
    given = bool(os.environ.get("SABACC_SECRET"))
    with (
        setting_up.unmigrated() as service,
        _file_errors("write", file),
        atomic_write(file, replace=force) as output,
        _progress("Backing up") as progress,
    ):
        secret, with_secret = service.settings.secret, not (given or no_secret)
        saved = back_up(
            service.database, output, secret, with_secret=with_secret, progress=progress
        )
    click.echo(f"Saved {_contents(saved)} to {file}.")
    if with_secret:
        click.echo("It holds live cards and the server's secret: keep it private.")
    else:
        source = "SABACC_SECRET" if given else _secret_file()
        click.echo(f"Keep it private, and apart from its secret. A restore also needs {source}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@setting_up.data_dir_option
def restore(file: Path) -> None:
    """Load FILE into a new data folder or database."""
    from sabacc_api.service.startup import index_older_games
    from sabacc_api.store.backups import Backup

    with _file_errors("read", file):
        opened = file.open("rb")
    with opened, setting_up.one_line_errors():
        saved = Backup(opened)
        _check_or_restore_secret(saved.manifest)
        with setting_up.unmigrated() as service, _progress("Restoring") as progress:
            saved.restore(service.database, progress)
            index_older_games(service)
    moment = saved.manifest.made_at.astimezone(UTC)
    click.echo(f"Restored {_contents(saved.manifest)}, as of {moment:%Y-%m-%d %H:%M:%S} UTC.")
    reseeding = setting_up.suggested_command("reseed")
    click.echo(f"If anyone played after that, run `{reseeding}` before you serve.")


@click.command()
@setting_up.data_dir_option
def reseed() -> None:
    """Void every live hand and replace every committed seed.

    Run it after a restore, which can bring back decks that players have seen. Each game's log
    records it, and the chips of a voided hand go back.
    """
    from sabacc_api.service.reseeding import reseed_game

    setting_up.require_database()
    with setting_up.service() as service:
        games = [stored.game for stored in service.log.games() if stored.last_seq]
        with click.progressbar(games, label="Reseeding", file=sys.stderr) as bar:
            outcomes = {game: reseed_game(service.games, game) for game in bar}
    tally = list(outcomes.values())
    reseeded, voided = tally.count("reseeded") + tally.count("voided"), tally.count("voided")
    click.echo(f"Reseeded {counted(reseeded, 'game')}, and voided {counted(voided, 'live hand')}.")
    setting_up.fail_if_damaged([game for game, outcome in outcomes.items() if outcome == "damaged"])


def _check_or_restore_secret(manifest: "Manifest") -> None:
    """Checks that the secret is the backup's, or restores it if the data folder has none."""
    path = _secret_file()
    if given := os.environ.get("SABACC_SECRET"):
        if not manifest.goes_with(given):
            raise SetupError("This backup was made with another secret than SABACC_SECRET.")
        return
    with _file_errors("use", path):
        if path.exists():
            if not manifest.goes_with(path.read_text(errors="replace").strip()):
                raise SetupError(
                    f"This backup was made with another secret than {path}. "
                    "Name a new data folder with --data-dir."
                )
        elif manifest.secret is None:
            raise SetupError(
                f"This backup holds no secret. Set SABACC_SECRET, or copy the old one to {path}."
            )
        else:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with atomic_write(path) as file:
                file.write(f"{manifest.secret}\n".encode())


def _secret_file() -> Path:
    return setting_up.data_dir() / "secret"


def _contents(manifest: "Manifest") -> str:
    return (
        f"{counted(manifest.rows['games'], 'game')} ({counted(manifest.rows['events'], 'event')})"
    )


@contextmanager
def _file_errors(verb: str, path: Path) -> Iterator[None]:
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
