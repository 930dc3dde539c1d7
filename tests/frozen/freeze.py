"""Freezes a new set of records: python -m tests.frozen.freeze NAME

Run it when a release changes what is stored, and name the set after that release. An existing set
is never changed: every later release must read it as it is.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg

from sabacc.commands.accounts import SetAccount
from sabacc.commands.create import CreateGame
from sabacc.commands.seats import RemovePlayer
from sabacc.engine import decide
from sabacc.model.state import BLANK
from sabacc.model.types import replace
from sabacc.play.command import Deal
from sabacc.record.codec import read_envelope
from sabacc.record.entries import NO_HASH
from sabacc.record.seal import seal
from sabacc.rulesets import RULESETS
from sabacc_api.access.tokens import Tokens
from sabacc_api.accounts.erasure import Erasure
from sabacc_api.db.database import Database
from sabacc_api.embedded import embedded_database
from sabacc_api.embedded.binaries import find_binaries
from sabacc_api.feed.service import Feed
from sabacc_api.games.seats import Seats
from sabacc_api.games.service import Games
from sabacc_api.log.cipher import Cipher
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.people import LONGEST_ACCOUNT, People
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.recovery.backups import back_up
from sabacc_api.settings import Settings
from sabacc_api.startup import create_app_key, prepared
from sabacc_api.wiring import GAME_STREAM
from tests.frozen.club_night import ClubNight
from tests.support.clients.client import Client
from tests.support.clients.commands import output_of
from tests.support.crowds.club import club
from tests.support.records.frozen import FROZEN, outcome_of
from tests.support.records.specimens import ALL_KINDS, games_of
from tests.support.servers.receiver import LOOPBACK, Receiver
from tests.support.servers.server import Server, environment
from tests.support.tables.table import Table

SECRET = "the secret of a frozen database, which only tests use"
EARLIER_SECRET = "the secret that it had before, which only tests use too"

# The server deletes old keys and feed items, and calls a webhook that is due. So the first two are
# dated a century ahead, and the webhook waits as long, or until a test gives it a URL of its own.
_POSTPONE = """
UPDATE idempotency_keys SET created_at = created_at + interval '100 years';
UPDATE feed_items SET numbered_at = numbered_at + interval '100 years';
UPDATE webhook_queue SET numbered_at = numbered_at + interval '100 years';
UPDATE webhooks SET busy_until = now() + interval '100 years', lease = NULL;
"""


def chosen_games(held):
    """Entries: a game with a showdown in each rule set, then enough for each kind not `held`."""
    every = sorted((t.entries for ruleset in RULESETS for t in games_of(ruleset)), key=len)
    # A signed play holds only in its own game, and an account only for its own host.
    every = [es for es in every if not {"key_set", "account_set"} & {e["type"] for e in es}]
    chosen = {}
    for entries in every:
        settings = entries[0]["data"]["table"]["settings"]
        outcomes = [e["data"]["result"]["outcome"] for e in entries if e["type"] == "hand_ended"]
        shuffled = not (settings.get("scripted") or settings.get("real_cards"))
        if "showdown" in outcomes and len(outcomes) > 1 and shuffled:
            chosen.setdefault(settings["ruleset"], entries)
    assert chosen.keys() == RULESETS.keys()
    while missing := ALL_KINDS - held - {e["type"] for es in chosen.values() for e in es}:
        best = max(every, key=lambda entries: len(missing & {e["type"] for e in entries}))
        chosen[f"with-{min(missing & {e['type'] for e in best})}"] = best
    return chosen


def unfinished_game():
    """Up to a draw, at a table with no clock. Also the events of the draw that came next."""
    table = Table(seats=[{}, {}, {}]).play(Deal())
    while table.state.phase != "drawing":
        table.play(next(play for play in table.legal() if play.kind() in ("check", "call")))
    so_far = len(table.entries)
    return table.entries[:so_far], table.play({"type": "draw"}).entries[so_far:]


def store(parts, host, entries):
    """Plays a record's commands again, as a game of this host's. Returns the game's id."""
    game, state, prev = str(uuid.uuid4()), BLANK, NO_HASH
    for first in (entry for entry in entries if "command" in entry):
        envelope = read_envelope(state, first)
        if isinstance(envelope.command, CreateGame):
            envelope = replace(envelope, command=replace(envelope.command, host=host))
        decision = decide(state, envelope)
        signer = parts[SigningKeys].current()
        sealed = seal(game, state, prev, envelope, decision, signer, os.urandom)
        changes = GAME_STREAM.changes(state, decision.state, sealed, parts[People])
        assert parts[EventLog].append(sealed, changes, None)
        state, prev = decision.state, sealed[-1]["hash"]
    return game


def erase_and_change_the_secret(url):
    """Another host plays under an earlier secret, and erases someone whom release 1.1 linked."""
    with club(url, EARLIER_SECRET, "earlier") as earlier:
        parts, host, game = earlier.parts, earlier.host.scope, earlier.create()
        earlier.play_hand(game)
        as_in_1_1 = Cipher(parts[Keyring], "accounts", block=LONGEST_ACCOUNT + 1)
        earlier.send(game, SetAccount("p2", as_in_1_1.encrypt("chat:erased", host)))
        earlier.send(game, RemovePlayer(1))
        assert parts[Erasure].erase(host, "chat:erased").still_in == [game]
    env = environment(url, SABACC_SECRET=EARLIER_SECRET, SABACC_NEW_SECRET=SECRET)
    output_of("rotate-secret", env=env)


def hold_club_night(url, env):
    """The night, and the kinds of event in its games."""
    with prepared(Settings(url, SECRET)) as parts:
        key = create_app_key(parts, "frozen")
    with (
        Receiver(lambda received: 500) as receiver,
        Server(env | LOOPBACK) as server,
        Client(server.url, key) as client,
    ):
        night = ClubNight(client, env, receiver)
        events = [event for game in night.games.values() for event in game.events(client.key)]
    with prepared(Settings(url, SECRET)) as parts:
        parts[Feed].catch_up()
    with psycopg.connect(url) as connection:
        connection.execute(_POSTPONE)
    return night, {event["type"] for event in events}


def leave_work_undone(url):
    """Another host's game, with a running clock and appends that no worker has followed up."""
    with club(url, SECRET, "other") as other:
        game = other.create(turn_seconds=240)  # short enough to be restarted after an outage
        other.play_hand(game)
        other.send(game, Deal())
        return {"app_key": other.key, "game": game}


def fill(url, key, held):
    with prepared(Settings(url, SECRET)) as parts:
        host = parts[Tokens].read(key).scope
        games = {name: store(parts, host, game) for name, game in chosen_games(held).items()}
        parts[SigningKeys].rotate()
    with prepared(Settings(url, SECRET)) as parts:
        so_far, draw = unfinished_game()
        game = games["unfinished"] = store(parts, host, so_far)
        table = parts[Games].state(game).table
        token = parts[Seats].tokens_of(game, table).seat_tokens[draw[0]["by"]]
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
        env = environment(url, SABACC_SECRET=SECRET)
        erase_and_change_the_secret(url)
        night, held = hold_club_night(url, env)
        facts = fill(url, night.client.key, held)
        facts["games"] |= {name: game.id for name, game in night.games.items()}
        with psycopg.connect(url) as connection:
            # No game that is exported may move by itself when a server starts on this database.
            assert not connection.execute("SELECT FROM deadlines").fetchall()
        with Server(env) as server, Client(server.url, facts["app_key"]) as client:
            keys, exported = client.get("/v1/keys").raw, dict(exports(client, facts))
            kept = {**night.kept, "reads": night.reads(client)}
        kept["other_host"] = leave_work_undone(url)
        files = {f"{name}.json.gz": gzip.compress(data) for name, data in exported.items()}
        files |= {"keys.json": keys, "database.sql.gz": gzip.compress(dump(url))}
        files["kept.gz"] = gzip.compress(json.dumps(kept).encode())
        with prepared(Settings(url, SECRET)) as parts, tempfile.TemporaryFile() as file:
            back_up(parts[Database], file, SECRET, progress=lambda *_: None)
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
