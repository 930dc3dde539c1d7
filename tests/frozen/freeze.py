"""Freezes a new set of records: python -m tests.frozen.freeze NAME

Run it when a release changes what is stored, and name the set after that release. An existing set
is never changed: every later release must read it as it is.
"""

import gzip
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg

from sabacc.commands.create import CreateGame
from sabacc.engine import decide
from sabacc.model.state import BLANK
from sabacc.model.types import replace
from sabacc.record.codec import read_envelope, replay
from sabacc.record.entries import NO_HASH
from sabacc.record.seal import seal
from sabacc.rulesets import RULESETS
from sabacc_api.embedded import embedded_database
from sabacc_api.embedded.binaries import find_binaries
from sabacc_api.service.startup import prepared
from sabacc_api.settings import Settings
from sabacc_api.store import projections
from sabacc_api.store.backups import back_up
from tests.support.client import Client
from tests.support.frozen import FROZEN, outcome_of
from tests.support.server import Server, environment
from tests.support.specimens import ALL_KINDS, games_of

SECRET = "the secret of a frozen database, which only tests use"


def chosen_games():
    """Entries: a game with a showdown in each rule set, then enough to hold every kind of event."""
    every = sorted((t.entries for ruleset in RULESETS for t in games_of(ruleset)), key=len)
    chosen = {}
    for entries in every:
        settings = entries[0]["data"]["table"]["settings"]
        outcomes = [e["data"]["result"]["outcome"] for e in entries if e["type"] == "hand_ended"]
        if "showdown" in outcomes and len(outcomes) > 1 and not settings.get("scripted"):
            chosen.setdefault(settings["ruleset"], entries)
    assert chosen.keys() == RULESETS.keys()
    while missing := ALL_KINDS - {e["type"] for entries in chosen.values() for e in entries}:
        best = max(every, key=lambda entries: len(missing & {e["type"] for e in entries}))
        chosen[f"with-{min(missing & {e['type'] for e in best})}"] = best
    return chosen


def unfinished_game():
    """Up to a deal, at a table with no clock. Also the command that came next, and its events."""
    for table in games_of("standard"):
        starts = [n for n, entry in enumerate(table.entries) if "command" in entry]
        settings = table.entries[0]["data"]["table"]["settings"]
        for start, end in itertools.pairwise(starts):
            state = replay(table.entries[:start])
            people = all(seat.kind == "given" for seat in state.table.seats)
            draws = table.entries[start]["command"] == {"type": "draw"}
            if draws and people and "turn_seconds" not in settings:
                return table.entries[:start], table.entries[start:end]
    raise AssertionError("No game suits.")


def store(service, host, entries):
    """Plays a record's commands again, as a game of this host's. Returns the game's id."""
    game, state, prev = str(uuid.uuid4()), BLANK, NO_HASH
    for first in (entry for entry in entries if "command" in entry):
        envelope = read_envelope(state, first)
        if isinstance(envelope.command, CreateGame):
            envelope = replace(envelope, command=replace(envelope.command, host=host))
        decision = decide(state, envelope)
        signer = service.signing_keys.current()
        sealed = seal(game, state, prev, envelope, decision, signer, os.urandom)
        changes = projections.changes(
            state, decision.state, sealed, service.database.account_cipher
        )
        assert service.log.append(sealed, changes, None)
        state, prev = decision.state, sealed[-1]["hash"]
    return game


def fill(url):
    with prepared(Settings(url, SECRET)) as service:
        key = service.create_app_key("frozen")
        host = service.tokens.read(key).scope
        games = {name: store(service, host, entries) for name, entries in chosen_games().items()}
        service.signing_keys.rotate()
    with prepared(Settings(url, SECRET)) as service:
        so_far, draw = unfinished_game()
        game = games["unfinished"] = store(service, host, so_far)
        table = service.games.state(game).table
        token = service.tokens.for_holder(game, table, table.seats[draw[0]["by"]].player)
    next_draw = {"token": token, "card": draw[0]["secrets"][0]["value"]["card"]}
    return {"secret": SECRET, "app_key": key, "games": games, "next_draw": next_draw}


def exports(client, facts):
    """Each game for its host, then a few single hands, and a seat's view of a live one."""
    for name, game in facts["games"].items():
        path = f"/v1/games/{game}/export"
        yield name, client.get(path, client.key).raw
        if name in ("standard", "kessel"):
            yield f"{name}-hand-2", client.get(f"{path}?hand=2", client.key).raw
    path = f"/v1/games/{facts['games']['unfinished']}/export"
    yield "unfinished-for-a-seat", client.get(path, facts["next_draw"]["token"]).raw


def dump(url):
    """Plain SQL, without what only psql or a newer server would understand."""
    options = "--no-owner", "--no-privileges", "--no-unlogged-table-data", "--rows-per-insert=500"
    text = subprocess.check_output([find_binaries() / "pg_dump", *options, url])
    return re.sub(rb"(?m)^(\\(un)?restrict .*|SET transaction_timeout.*)\n", b"", text)


def freeze(folder):
    if folder.exists():
        sys.exit(f"{folder} exists, and a frozen set is never changed. Choose another name.")
    with tempfile.TemporaryDirectory() as work, embedded_database(Path(work)) as url:
        facts = fill(url)
        with psycopg.connect(url) as connection:
            # Nothing may act by itself when a server starts on this database.
            assert not connection.execute("SELECT FROM deadlines").fetchall()
        env = environment(url, SABACC_SECRET=SECRET)
        with Server(env) as server, Client(server.url, facts["app_key"]) as client:
            keys, exported = client.get("/v1/keys").raw, dict(exports(client, facts))
        files = {f"{name}.json.gz": gzip.compress(data) for name, data in exported.items()}
        files |= {"keys.json": keys, "database.sql.gz": gzip.compress(dump(url))}
        with prepared(Settings(url, SECRET)) as service, tempfile.TemporaryFile() as file:
            back_up(service.database, file, SECRET, with_secret=True, progress=lambda *_: None)
            file.seek(0)
            files["backup.zip"] = file.read()
    facts["exports"] = {name: outcome_of(data, keys) for name, data in exported.items()}
    files["expected.json"] = _one_export_a_line(facts).encode()
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    print(f"Froze {len(facts['games'])} games in {folder}.")


def _one_export_a_line(facts):
    lines = (f'  "{name}": {json.dumps(outcome)}' for name, outcome in facts["exports"].items())
    body = ",\n".join(lines)
    text = json.dumps({**facts, "exports": None}, indent=1)
    return text.replace('"exports": null', f'"exports": {{\n{body}\n }}') + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    freeze(FROZEN / sys.argv[1])
