"""`sabacc prune`."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from sabacc.events.narrator import counted
from sabacc_api.cli import setting_up
from sabacc_api.cli.report_text import printable


def _instant(_context: click.Context, _parameter: click.Parameter, text: str) -> datetime:
    try:
        instant = datetime.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a date such as 2026-01-31.") from None
    return instant if instant.tzinfo else instant.replace(tzinfo=UTC)


@click.command()
@click.option(
    "--ended-before",
    "before",
    metavar="DATE",
    required=True,
    callback=_instant,
    help="Such as 2026-01-31, or with a time. With no zone it is UTC.",
)
@click.option(
    "--to",
    "folder",
    metavar="FOLDER",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the exports go. Its parent must exist.",
)
@setting_up.data_dir_option
def prune(before: datetime, folder: Path) -> None:
    """Save each old game's or tournament's export, check the file, and then delete it.

    Leaderboards keep its results. Play goes on meanwhile, and it is safe to interrupt. A game with
    an open dispute stays. So does one that fails its check, and the exit status is then 1.
    """
    from sabacc_api.log.event_log import EventLog
    from sabacc_api.log.row_codec import DAMAGE
    from sabacc_api.problems import Problem
    from sabacc_api.retention.archive_files import FailedCheck, prepare
    from sabacc_api.retention.pruning import Pruning

    pruned, kept, failed = 0, {}, {}
    with setting_up.parts() as parts:
        candidates = list(parts[Pruning].candidates(before))
        try:
            prepare(folder)
            with click.progressbar(candidates, label="Pruning", file=sys.stderr) as bar:
                for kind, stream in bar:
                    try:
                        pruned += parts[Pruning].prune(kind, stream, before, folder)
                    except Problem as problem:
                        if problem.details.code != "not_found":  # else its host has deleted it
                            kept[stream] = problem.details.detail
                    except FailedCheck as error:
                        failed[stream] = f"Its export failed the check. {error}"
                    except DAMAGE:
                        if not parts[EventLog].is_gone(stream):
                            audit = setting_up.suggested_command("audit", "--all")
                            failed[stream] = f"It is damaged. Run `{audit}`."
        except OSError as error:
            raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
        finally:
            for stream, why in (kept | failed).items():
                click.echo(printable(f"Kept {stream}. {why}"))
            click.echo(f"Saved {counted(pruned, 'export')} in {folder}, and deleted their games.")
    sys.exit(1 if failed else 0)
