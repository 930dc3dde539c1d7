"""`sabacc audit` and `sabacc rebuild`, which work through the whole database."""

import sys
from collections import Counter
from contextlib import suppress
from typing import Any

import click

from sabacc.events.narrator import counted
from sabacc_api.cli import setting_up
from sabacc_api.cli.report_text import printable


@click.command()
@click.option("--all", "everything", is_flag=True, help="Audit every game and tournament.")
@setting_up.data_dir_option
def audit(everything: bool) -> None:
    """Audit the stored games and their derived rows. Exits with 1 if any fails."""
    from sabacc_api.accounts.totals import AccountTotals
    from sabacc_api.log.event_log import EventLog, Stored
    from sabacc_api.log.signing_keys import SigningKeys
    from sabacc_api.log.stream_ids import is_tournament
    from sabacc_api.recovery.inspection import DerivedTables, inspect_game, inspect_tournament
    from sabacc_api.wiring import GAME_STREAM

    if not everything:
        raise click.UsageError("Pass --all. For one game's export, use `sabacc verify FILE`.")
    tally: Counter[str] = Counter()
    failures = []
    with setting_up.parts() as parts:

        def is_deleted_since(listed: Stored) -> bool:
            return listed.last_seq > 0 and parts[EventLog].is_gone(listed.game)

        streams, trusted = parts[EventLog].games(), parts[SigningKeys].public()
        games = [stored for stored in streams if not is_tournament(stored.game)]
        tournaments = [stored for stored in streams if is_tournament(stored.game)]
        derived = DerivedTables(parts[EventLog], GAME_STREAM, parts[AccountTotals])
        events = sum(stored.last_seq for stored in games)
        bar = click.progressbar(
            length=events, label="Auditing", file=sys.stderr, update_min_steps=500
        )
        with bar:
            for stored in games:
                report, faults = inspect_game(
                    parts[EventLog], stored, trusted, lambda: bar.update(1)
                )
                faults = faults or derived.faults_of(stored.game)
                if faults and is_deleted_since(stored):
                    continue
                tally["games"] += 1
                tally["failed" if faults else report.verdict] += 1
                failures += [f"Game {stored.game} failed {fault}" for fault in faults]
        for stored in tournaments:
            faults = inspect_tournament(parts, stored, trusted) or derived.faults_of(stored.game)
            if faults and is_deleted_since(stored):
                continue
            tally["failed tournaments" if faults else "sound tournaments"] += 1
            failures += [f"Tournament {stored.game} failed {fault}" for fault in faults]
        # The rows that a lost game has left behind are evidence, which a rebuild would delete.
        failures += derived.other_faults() if all(each.last_seq for each in streams) else []
    if derived.unchecked:
        click.echo(f"The games' derived rows were not checked: {derived.unchecked}.", err=True)
    for failure in failures:
        click.echo(printable(failure))
    sound, failed = tally["sound tournaments"], tally["failed tournaments"]
    if sound or failed:
        click.echo(f"{counted(sound + failed, 'tournament')}: {sound:,} sound, {failed:,} failed.")
    unshuffled = tally["partly_verified"]
    partly = f", {unshuffled:,} verified but for a scripted shuffle or real cards" * bool(
        unshuffled
    )
    click.echo(
        f"{counted(tally['games'], 'game')}: {tally['verified']:,} verified{partly}, "
        f"{tally['failed']:,} failed."
    )
    sys.exit(1 if failures else 0)


@click.command()
@setting_up.data_dir_option
def rebuild() -> None:
    """Mend every derived table from the log. Games go on meanwhile."""
    from sabacc_api.accounts.totals import AccountTotals
    from sabacc_api.db.database import Database
    from sabacc_api.feed.mending import blank_stray_items, mend_items
    from sabacc_api.log.event_log import EventLog
    from sabacc_api.log.projection import StreamType
    from sabacc_api.log.rebuilding import drop_strays, rebuild_games
    from sabacc_api.log.row_codec import DAMAGE
    from sabacc_api.log.stream_ids import is_tournament
    from sabacc_api.problems import suppress_not_found
    from sabacc_api.tournaments.projections import TOURNAMENT_STREAM
    from sabacc_api.tournaments.runner import Runner
    from sabacc_api.wiring import GAME_STREAM

    with setting_up.parts() as parts:
        streams = [stored.game for stored in parts[EventLog].games() if stored.last_seq]
        games = [each for each in streams if not is_tournament(each)]
        with click.progressbar(games, label="Rebuilding", file=sys.stderr) as bar:
            damaged = rebuild_games(parts[EventLog], GAME_STREAM, bar)
        rebuilt = counted(len(games) - len(damaged), "game")
        tournaments = [each for each in streams if is_tournament(each)]
        damaged += rebuild_games(parts[EventLog], TOURNAMENT_STREAM, tournaments)
        sound = [each for each in tournaments if each not in damaged]
        rebuilt += f" and {counted(len(sound), 'tournament')}" * bool(tournaments)
        for stream in (GAME_STREAM, TOURNAMENT_STREAM):
            drop_strays(parts[Database], stream)
        with click.progressbar(streams, label="Checking the feed", file=sys.stderr) as bar:
            for each in bar:
                kind: StreamType[Any] = TOURNAMENT_STREAM if is_tournament(each) else GAME_STREAM
                with suppress(*DAMAGE):  # which is reported below
                    mend_items(parts[EventLog], kind, each)
        blank_stray_items(parts[Database])
        parts[AccountTotals].recount()
        for tournament in sound:  # last, since each adds its points to the totals
            with suppress_not_found(), suppress(*DAMAGE):  # a table's damage is reported below
                parts[Runner].look_again(tournament)
    click.echo(f"Rebuilt the derived tables of {rebuilt}.")
    setting_up.fail_if_damaged(damaged)
