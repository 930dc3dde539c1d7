"""`sabacc demo`: one hand over real HTTP, then a dispute, an audit and a forgery."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Any

import click

from sabacc.audit import Report, audit_export, read_export, read_keys
from sabacc_api.cli.report_text import report_lines

NAMES = ("North", "East", "South")


class _Client:
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection

    def fetch(self, path: str, token: str, body: Any = None, accept: str = "*/*") -> bytes:
        headers = {"Authorization": f"Bearer {token}", "Accept": accept}
        sent = None if body is None else json.dumps(body)
        self.connection.request("GET" if body is None else "POST", path, sent, headers)
        response = self.connection.getresponse()
        reply = response.read()
        if response.status >= 400:
            raise click.ClickException(f"{path} answered {response.status}: {reply.decode()}")
        return reply

    def call(self, path: str, token: str, body: Any = None) -> Any:
        return json.loads(self.fetch(path, token, body))


@click.command()
def demo() -> None:
    """Play, dispute and audit a hand on a throwaway server."""
    with (
        _throwaway_server() as (port, key),
        closing(HTTPConnection("127.0.0.1", port)) as connection,
    ):
        client = _Client(connection)
        seats = [{"name": name} for name in NAMES]
        created = client.call("/v1/games", key, {"seats": seats, "reveal": "after_hand"})
        game, tokens = f"/v1/games/{created['game']['id']}", created["seat_tokens"]

        result = _play_hand(client, game, tokens)
        _heading("The hand")
        click.echo(client.fetch(f"{game}/hands/1", key, accept="text/plain").decode(), nl=False)

        loser = result["net"].index(min(result["net"]))
        _heading(f"{NAMES[loser]} disputes it")
        complaint = {"hand": 1, "reason": "That deck was stacked!"}
        dispute = client.call(f"{game}/disputes", tokens[loser], complaint)
        click.echo(f'"{dispute["reason"]}" The attached audit says: {dispute["audit"]["verdict"]}.')
        ruled = client.call(
            f"{game}/disputes/{dispute['id']}/ruling", key, {"outcome": "dismissed"}
        )
        click.echo(f"The host rules: {ruled['status']}.")

        export, keys = client.fetch(f"{game}/export", tokens[loser]), client.fetch("/v1/keys", key)

    _heading(f"With the server gone, {NAMES[loser]} verifies the export")
    honest = _verify(export, keys)
    forgery, change = _forged(export)
    _heading(f"Someone changes one card in it: {change}")
    forged = _verify(forgery, keys)
    if (honest.verdict, forged.verdict) != ("verified", "failed"):
        raise click.ClickException("The audit did not tell the record from the forgery.")


def _play_hand(client: _Client, game: str, tokens: list[str]) -> Any:
    view = client.call(game, tokens[0])
    while view["last_hand"] is None:
        token = tokens[view["turn"]]
        view = client.call(f"{game}/actions", token, _choose(client.call(game, token)))["game"]
    return view["last_hand"]


def _choose(view: Any) -> Any:
    """Bets on a good total and draws to a poor one."""
    legal = {action["type"]: action for action in view["legal_actions"]}
    size = abs(view["total"] or 0)
    hopeful = ["draw"] if size < 14 else ["trade"] if size > 23 else ["bet"] if size > 18 else []
    return next(
        legal[kind] for kind in (*hopeful, "deal", "check", "call", "stand") if kind in legal
    )


def _forged(export: bytes) -> tuple[bytes, str]:
    record = json.loads(export)
    dealt = next(event for event in record["events"] if event["type"] == "cards_dealt")
    cards = dealt["secrets"][0]["value"]["cards"]
    real, cards[0] = cards[0], "idiot" if cards[0] != "idiot" else "star"
    return json.dumps(record).encode(), f"{real} becomes {cards[0]} in event {dealt['seq']}"


def _verify(export: bytes, keys: bytes) -> Report:
    report = audit_export(read_export(export), read_keys(keys))
    click.echo("\n".join(report_lines(report)))
    return report


def _heading(text: str) -> None:
    click.secho(f"\n== {text}\n", bold=True)


@contextmanager
def _throwaway_server() -> Iterator[tuple[int, str]]:
    """Yields the port and app key of a server that never touches the user's own database."""
    own = ("SABACC_DATABASE_URL", "SABACC_SECRET")
    environment = {name: value for name, value in os.environ.items() if name not in own}
    environment["SABACC_LOG_LEVEL"] = "warning"
    click.echo("Starting a throwaway server...")
    for number in (signal.SIGHUP, signal.SIGTERM):  # exit through the clean-up below
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    with tempfile.TemporaryDirectory(prefix="sabacc-demo-") as folder:
        command = [sys.executable, "-m", "sabacc_api", "serve", "--port", "0", "--workers", "1"]
        server = subprocess.Popen(
            [*command, "--data-dir", folder],
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        with server:
            try:
                yield _read_banner(server)
            finally:
                server.terminate()


def _read_banner(server: "subprocess.Popen[str]") -> tuple[int, str]:
    banner = ""
    for line in server.stdout or ():
        banner += line
        if found := re.search(r"served at \S+:(\d+).*KEY=(\S+)", banner, re.DOTALL):
            return int(found[1]), found[2]
    raise click.ClickException("The server did not start.")
