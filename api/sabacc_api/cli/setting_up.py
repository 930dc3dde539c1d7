"""What the commands that need a database share."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sabacc_api.import_gc import rare_collections
from sabacc_api.settings import Settings, SetupError, configured, default_data_dir

if TYPE_CHECKING:
    from sabacc_api.parts import Parts

_DATA_DIR = "sabacc.data_dir"


def _remember_data_dir(context: click.Context, _: click.Parameter, value: Path | None) -> None:
    if value is not None:
        context.meta[_DATA_DIR] = value


# --data-dir may stand before the command's name or after it.
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    callback=_remember_data_dir,
    expose_value=False,
    help="The folder for the embedded database and the secret. "
    "[default: $SABACC_DATA_DIR, or ~/.local/share/sabacc]",
)


reseed_option = click.option(
    "--reseed/--no-reseed",
    default=True,
    help="Whether a restored copy gets new seeds, which voids its live hands. --no-reseed is for "
    "a planned move, in which nobody played after the copy was made.",
)


def data_dir() -> Path:
    chosen: Path | None = click.get_current_context().meta.get(_DATA_DIR)
    return chosen or default_data_dir()


def suggested_command(*arguments: str) -> str:
    """A command line for this data folder that the user can paste.

    It names the program by its path if that is not on PATH, as after `make serve`.
    """
    program = Path(sys.argv[0])
    off_path = program.name == "sabacc" and shutil.which("sabacc") != str(program)
    chosen = click.get_current_context().meta.get(_DATA_DIR)
    folder = ("--data-dir", str(chosen)) if chosen else ()
    return shlex.join((sys.argv[0] if off_path else "sabacc", *arguments, *folder))


def require_database() -> None:
    """Fails if there is no database yet, so that a mistyped folder does not get an empty one."""
    from sabacc_api.embedded import Cluster

    if not (os.environ.get("SABACC_DATABASE_URL") or os.path.exists(Cluster.of(data_dir()).data)):
        raise click.ClickException(
            f"There is no database in {data_dir()}. Pass --data-dir, or set SABACC_DATABASE_URL."
        )


def fail_if_damaged(games: list[str]) -> None:
    if games:
        advice = f"Run `{suggested_command('audit', '--all')}`."
        raise click.ClickException(f"Cannot replay the log of {', '.join(games)}. {advice}")


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Shows a fault in the set-up as one line, with no traceback."""
    from sabacc_api.embedded import EmbeddedError

    try:
        yield
    except (SetupError, EmbeddedError) as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def settings() -> Iterator[Settings]:
    with one_line_errors(), configured(data_dir()) as found:
        yield found


@contextmanager
def parts(*, set_up: bool = False) -> Iterator["Parts"]:
    """Yields the parts. It never upgrades a database, but with `set_up` it fills an empty one."""
    if not set_up:
        require_database()
    with rare_collections():
        from sabacc_api.startup import opened

    with settings() as found, opened(found, set_up=set_up) as ready:
        yield ready


@contextmanager
def unmigrated() -> Iterator["Parts"]:
    """Yields the parts, on the database just as it is."""
    with rare_collections():
        from sabacc_api.startup import connected

    with settings() as found, connected(found) as made:
        yield made
