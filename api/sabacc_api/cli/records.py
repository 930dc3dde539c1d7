"""`sabacc verify` and `sabacc replay`, which need no server, database or network."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar, cast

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
from sabacc.audit.reader import OPENING_BYTES, is_tournament
from sabacc.audit.retelling import retell
from sabacc.tournament.audit import TournamentReport, audit_tournament
from sabacc.tournament.export import read_records
from sabacc_api.cli.report_text import printable, report_lines

T = TypeVar("T")

EXIT_CODES: Final = {"verified": 0, "failed": 1, "partly_verified": 3}
UNREADABLE: Final = 2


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
@click.option(
    "--mine",
    is_flag=True,
    help="You saved FILE yourself from the web page's audit desk, so trust the keys in it.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def verify(
    file: str,
    keys: tuple[str, ...],
    receipts: tuple[str, ...],
    player_keys: tuple[str, ...],
    mine: bool,
    as_json: bool,
) -> None:
    """Audit an exported tournament, game or hand. FILE may be - for standard input.

    Exits with 0 if it is verified, 1 if it failed, 2 if it is unreadable, and 3 if it is partly
    verified.
    """
    trusted = [key for given in keys for key in _read_option("--key", given, read_keys)]
    held = [one for given in receipts for one in _read_option("--receipt", given, read_receipts)]
    players = [_read_option("--player-key", given, read_player_key) for given in player_keys]
    report: Report | TournamentReport
    advice = "pass --key with a saved reply of GET /v1/keys"
    with _opened(file) as opened:
        if is_tournament(opened.peek(OPENING_BYTES)):
            if mine:
                raise Unreadable("It is a tournament's export, so pass --key in place of --mine.")
            report = audit_tournament(read_records(opened), trusted, held, players)
        else:
            export = read_export(opened.read())
            report = audit_export(export, trusted, held, players, own=mine)
            if export.kept:
                advice = f"pass --mine if you saved this download yourself, or else {advice}"
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(report), indent=2))
    else:
        for line in report_lines(report):
            _print_line(line)
        if not (trusted or mine):
            _print_line("")
            _print_line(f"To check who signed it, {advice}.")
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


def _print_line(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(printable(line).encode(encoding, "backslashreplace").decode(encoding))


def _read_file(name: str, read: Callable[[bytes], T]) -> T:
    with _opened(name) as opened:
        return read(opened.read())


@contextmanager
def _opened(name: str) -> Iterator[io.BufferedReader]:
    """A file, or for - the standard input. What cannot be read from it ends the command."""
    try:
        with click.open_file(name, "rb") as file:
            yield io.BufferedReader(cast(io.RawIOBase, file))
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
