"""`sabacc verify` and `sabacc replay`, which need no server, database or network."""

import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Final, TypeVar

import click
import msgspec

from sabacc.audit import (
    Report,
    Unreadable,
    audit_export,
    read_export,
    read_keys,
    read_player_key,
    read_receipts,
)
from sabacc.audit.retelling import retell
from sabacc.events.narrator import counted, listed

T = TypeVar("T")

EXIT_CODES: Final = {"verified": 0, "failed": 1, "partly_verified": 3}
UNREADABLE: Final = 2
HANDS_LISTED: Final = 10

# Controls, line breaks, and the marks that change the direction of text.
_UNPRINTABLE: Final = frozenset(("Cc", "Cs", "Zl", "Zp"))
_REORDERING: Final = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


class CannotRead(click.ClickException):
    exit_code = UNREADABLE

    def __init__(self, source: str, problem: object) -> None:
        super().__init__(printable(f"{source}: {problem}"))


@click.command()
@click.argument("file")
@click.option(
    "--key",
    "keys",
    metavar="KEY",
    multiple=True,
    help="A key to trust: 64 hex digits, or a saved reply of /v1/keys. May repeat.",
)
@click.option(
    "--receipt",
    "receipts",
    metavar="RECEIPT",
    multiple=True,
    help="Receipts or whole action replies, as a file or as JSON. May repeat.",
)
@click.option(
    "--player-key",
    "player_keys",
    metavar="HEX",
    multiple=True,
    help="A player's own public key. The record fails if no seat has it. May repeat.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def verify(
    file: str,
    keys: tuple[str, ...],
    receipts: tuple[str, ...],
    player_keys: tuple[str, ...],
    as_json: bool,
) -> None:
    """Audit an exported game or hand. FILE may be - for standard input.

    Exits with 0 if it is verified, 1 if it failed, 2 if it is unreadable, and 3 if it is partly
    verified.
    """
    trusted = [key for given in keys for key in _read_option("--key", given, read_keys)]
    held = [one for given in receipts for one in _read_option("--receipt", given, read_receipts)]
    players = [_read_option("--player-key", given, read_player_key) for given in player_keys]
    report = audit_export(_read_file(file, read_export), trusted, held, player_keys=players)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(report), indent=2))
    else:
        for line in report_lines(report):
            _print_line(line)
        if not trusted:
            _print_line("")
            _print_line("To check who signed it, pass --key with a saved reply of GET /v1/keys.")
    sys.exit(EXIT_CODES[report.verdict])


@click.command()
@click.argument("file")
def replay(file: str) -> None:
    """Print an exported game or hand as prose. FILE may be - for standard input.

    It tells the record as it stands. To check the record, use `sabacc verify`.
    """
    export = _read_file(file, read_export)
    try:
        for line in retell(export):
            _print_line(line)
    except Unreadable as error:
        raise CannotRead(file, f"{error} Run `sabacc verify` on it.") from None


def report_lines(report: Report) -> Iterator[str]:
    """The lines of an audit's report, for a terminal."""
    scope = "game" if report.hand is None else f"hand {report.hand} of game"
    events = f"events {report.first_seq} to {report.last_seq}"
    verdict = report.verdict.replace("_", " ").upper()
    yield printable(f"{verdict}: {scope} {report.game or 'unknown'}, {events}")
    for check, result in msgspec.structs.asdict(report.checks).items():
        yield f"  {check:<12}{result.replace('_', ' ')}"
    for paragraph in (
        _findings(report),
        _reasons(report),
        _hands(report),
        _seats(report),
        _cautions(report),
    ):
        if lines := [printable(line) for line in paragraph]:
            yield from ("", *lines)


def printable(text: str) -> str:
    """Text from a file, with anything that could steer a terminal written as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if char in _REORDERING or unicodedata.category(char) in _UNPRINTABLE
        else char
        for char in text
    )


def _findings(report: Report) -> Iterator[str]:
    for finding in report.findings:
        yield f"Failed ({finding.check}). {finding.message}"


def _reasons(report: Report) -> Iterator[str]:
    for message, reasons in groupby(report.reasons, lambda reason: reason.message):
        yield f"Not checked ({listed(reason.check for reason in reasons)}). {message}"


def _hands(report: Report) -> Iterator[str]:
    if report.verdict == "failed":
        return
    if report.counts.hands > HANDS_LISTED:
        yield f"The last {HANDS_LISTED} of {report.counts.hands:,} hands:"
    for hand in report.hands[-HANDS_LISTED:]:
        yield f"Hand {hand.hand}: {hand.explanation}"
        for seat in hand.seats:
            chips = f"paid {seat.paid:,}, received {seat.received:,} ({seat.net:+,})"
            yield f"  {seat.name} {chips}, and has {seat.stack:,}."


def _seats(report: Report) -> Iterator[str]:
    """Who made the plays, in a game where anyone has a key."""
    if not any(seat.public_key for seat in report.seats):
        return
    for seat in report.seats:
        key = f"the key {seat.public_key}" if seat.public_key else "no key"
        yield f"{seat.name} (seat {seat.seat}, {seat.player}) has {key}."
        if seat.set_on in ("given", "reclaimed"):
            yield f"  It was set on a {seat.set_on} seat, so by its player or by the host."
        counts = f"{seat.signed:,} signed, {seat.unsigned:,} unsigned"
        yield f"  Actions: {counts}, and {seat.by_server:,} played by the server."
    yield "Unsigned actions, time-outs and other turns that the server played are its word alone."


def _cautions(report: Report) -> Iterator[str]:
    counts = report.counts
    if counts.entropy > HANDS_LISTED:
        yield f"Seats added entropy to {counts.entropy:,} deals. The last {HANDS_LISTED}:"
    for stirring in report.entropy[-HANDS_LISTED:]:
        seats = ", then ".join(f"seat {seat}" for seat in stirring.seats)
        yield f"Entropy for hand {stirring.hand} came from {seats}."
    if counts.replaced_seeds:
        hands = listed(str(seed.hand) for seed in report.replaced_seeds)
        yield f"The operator replaced {counted(counts.replaced_seeds, 'seed')}: hand {hands}."
    for seat in report.reclaimed_seats:
        yield f"The seat of {seat.name} was reclaimed, so the host may hold its token."
    if counts.voided_hands:
        hands = listed(map(str, report.voided_hands))
        yield f"The record has {counted(counts.voided_hands, 'void hand')}: hand {hands}."


def _print_line(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(printable(line).encode(encoding, "backslashreplace").decode(encoding))


def _read_file(name: str, read: Callable[[bytes], T]) -> T:
    try:
        return read(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        raise CannotRead(name, f"{error.strerror}.") from None
    except Unreadable as error:
        raise CannotRead("standard input" if name == "-" else name, error) from None


def _read_option(option: str, given: str, read: Callable[[bytes], T]) -> T:
    """Reads an option's value as a file's name or, if there is no such file, as its contents."""
    if given == "-" or os.path.exists(given):
        return _read_file(given, read)
    try:
        return read(os.fsencode(given))
    except Unreadable as error:
        inline = given.lstrip().startswith("{")
        problem = error if inline else f"No file is called {given!r}. {error}"
        raise CannotRead(option, problem) from None
