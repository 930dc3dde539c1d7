"""`sabacc simulate`, which needs no server, database or network."""

import json
import multiprocessing
import os
import secrets
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from math import ceil
from typing import Any, get_args

import click

from sabacc.commands.create import CreateGame
from sabacc.events.narrator import counted
from sabacc.library.game import creation
from sabacc.library.refused import Refused, refusing_invalid
from sabacc.library.simulation import BATCH_HANDS, Tally, batches, check_playable, play_batch
from sabacc.model.table import BotLevel, Settings
from sabacc.strategy.sample import Sample
from sabacc_api.cli.report_text import printable

MOST_HANDS = 10**9
MOST_WORKERS = 256
QUEUED_BATCHES = 4  # for each worker

COUNTS = {
    "showdowns": "Showdowns",
    "shifts": "Shifts",
    "bomb_outs": "Bomb-outs",
    "sabacc_pots": "Sabacc pots won",
}


def _read_options(_context: click.Context, _parameter: click.Parameter, text: str) -> Any:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise click.BadParameter(f"This is not JSON: {error}.") from None
    if not isinstance(options, dict):
        raise click.BadParameter('Must be a JSON object, such as {"big_blind": 20}.')
    return options


def _read_levels(context: click.Context, parameter: click.Parameter, text: str) -> list[str]:
    levels = click.Choice(get_args(BotLevel), case_sensitive=False)
    return [levels.convert(level.strip(), parameter, context) for level in text.split(",")]


@click.command()
@click.option("--ruleset", help="The rule set to play. [default: standard]")
@click.option("--preset", help="A published sheet, which sets the rule set and its options.")
@click.option(
    "--options", default="{}", metavar="JSON", callback=_read_options, help="Its options."
)
@click.option(
    "--seats",
    "levels",
    default="hard,easy",
    show_default=True,
    callback=_read_levels,
    help="A bot for each seat, with commas.",
)
@click.option("--stack", type=int, help="Each seat's chips at a new table. [default: the rules']")
@click.option("--hands", type=click.IntRange(1, MOST_HANDS), default=1000, show_default=True)
@click.option("--seed", type=int, help="One seed gives one result. [default: a new one]")
@click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    help="How many processes play. [default: one a core]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def simulate(
    ruleset: str | None,
    preset: str | None,
    options: dict[str, Any],
    levels: list[str],
    stack: int | None,
    hands: int,
    seed: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Let bots play many hands, and count what happens.

    A gain is in chips. The sabacc pot counts as every seat's equally until it is won, so gains add
    up to zero, except in Kessel, where lost chips leave the game. The interval treats hands as
    independent. Hand names and bomb-outs count each hand that reached a showdown.

    The bots move to a new table, with fresh stacks and a random first dealer, when a seat can no
    longer be dealt in or a Kessel game is won. The sabacc pot goes with them, and starts again
    every 100 hands.
    """
    seed = secrets.randbits(32) if seed is None else seed
    seats = [{"bot": level, "stack": stack} for level in levels]
    try:
        with refusing_invalid():
            create = creation(ruleset=ruleset, preset=preset, options=options, seats=seats)
            settings = check_playable(create).table.settings
    except Refused as refused:
        raise click.ClickException(printable(str(refused))) from None
    total = Tally(len(levels))
    with closing(_tallies(create, hands, seed, workers or _cores())) as tallies:
        for tally in tallies:
            total.merge(tally)
            _show_progress(total.hands - tally.hands, total.hands, hands)
    result = _result(settings, levels, seed, total)
    click.echo(json.dumps(result, indent=2) if as_json else "\n".join(_result_lines(result)))


def _show_progress(before: int, played: int, hands: int) -> None:
    """A terminal gets a running count. A log gets a line for each tenth of a long run."""
    line = f"Played {played:,} of {counted(hands, 'hand')}"
    if sys.stderr.isatty():
        click.echo(f"\r{line}", err=True, nl=played == hands)
    elif 10 * played // hands > 10 * before // hands:
        click.echo(line, err=True)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on only so many processes


def _tallies(
    create: CreateGame, hands: int, seed: int, workers: int
) -> Generator[Tally, None, None]:
    work, workers = batches(create, hands, seed), min(workers, ceil(hands / BATCH_HANDS))
    if workers == 1:
        yield from map(play_batch, work)
        return
    with _pool(workers) as pool:
        submitted: deque[Future[Tally]] = deque()
        for batch in work:
            submitted.append(pool.submit(play_batch, batch))
            if len(submitted) > QUEUED_BATCHES * workers:
                yield submitted.popleft().result()
        yield from (future.result() for future in submitted)


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """Processes that end with this one, at Ctrl-C or SIGTERM too."""
    spawn = multiprocessing.get_context("spawn")  # the only kind that exists everywhere
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, spawn, signal.signal, ignore_interrupts) as pool:
        usual_handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            yield pool
        except BrokenExecutor:
            raise click.ClickException("A process that was playing hands was killed.") from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
        finally:
            signal.signal(signal.SIGTERM, usual_handler)


def _result(settings: Settings, levels: list[str], seed: int, tally: Tally) -> dict[str, Any]:
    return {
        "ruleset": settings.ruleset,
        "options": settings.options,
        "seed": seed,
        "hands": tally.hands,
        "seats": [
            {
                "seat": seat,
                "bot": level,
                "gain": round(tally.gains[seat].mean, 4),
                "interval": _interval(tally.gains[seat]),
                "hands_won": tally.hands_won[seat],
                "games_won": tally.games_won[seat],
            }
            for seat, level in enumerate(levels)
        ],
        "showdowns": tally.showdowns,
        "shifts": tally.shifts,
        "bomb_outs": tally.hand_names["bomb_out"],
        "sabacc_pots": tally.sabacc_pots,
        "hand_names": dict(sorted(tally.hand_names.items(), key=lambda n: (-n[1], n[0]))),
    }


def _interval(gain: Sample) -> list[float] | None:
    if gain.margin is None:
        return None
    return [round(gain.mean - gain.margin, 4), round(gain.mean + gain.margin, 4)]


def _result_lines(result: dict[str, Any]) -> Iterator[str]:
    hands, names = result["hands"], result["hand_names"]
    games = any(seat["games_won"] for seat in result["seats"])
    yield f"{counted(hands, 'hand')} of {result['ruleset']}, seed {result['seed']}"
    yield ""
    heading = f"{'Seat':<10}{'Gain a hand':>12}{'95% interval':>22}{'Hands won':>12}"
    yield heading + (f"{'Games won':>12}" if games else "")
    for seat in result["seats"]:
        interval = "{:+,.2f} to {:+,.2f}".format(*seat["interval"]) if seat["interval"] else "-"
        gain = f"{seat['gain']:>+12,.2f}{interval:>22}"
        line = f"{seat['seat']} {seat['bot']:<8}{gain}{seat['hands_won']:>12,}"
        yield line + (f"{seat['games_won']:>12,}" if games else "")
    yield ""
    yield f"{'':<22}{'Times':>12}{'In 100 hands':>22}"
    for name, label in COUNTS.items():
        yield f"{label:<22}{result[name]:>12,}{100 * result[name] / hands:>22.2f}"
    if names:
        yield ""
        yield f"{'Hand shown':<22}{'Times':>12}{'Of those shown':>22}"
    for name, times in names.items():
        yield f"{name:<22}{times:>12,}{times / sum(names.values()):>22.2%}"
