"""`sabacc rotate-secret`."""

import signal
import subprocess
import sys
from random import Random

import pytest

from sabacc.audit import audit_export, read_export, read_keys
from sabacc_api.cli.report_text import report_lines
from sabacc_api.log.cipher import Undecipherable
from sabacc_api.log.keyring import Keyring
from sabacc_api.log.row_codec import RowCodec
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.settings import Settings, SetupError
from sabacc_api.startup import opened, ready_to_serve
from tests.support.clients.client import Client, Game
from tests.support.clients.commands import command, error_of, output_of
from tests.support.crowds.club import club, tables_of
from tests.support.records.frozen import SETS, expected, loaded
from tests.support.servers.embedded import sql
from tests.support.servers.receiver import Receiver
from tests.support.servers.server import SECRET, Server
from tests.support.tables.sampling import sampled

NEW = "9f2c41d07be35a86c1e4f09a7d52b38e60a1c9d4"
THIRD = "b07e19c4d2a85f36e9c01b7a4d58f2e3c6a90d17"
SEATS = [{"name": "North", "account": "chat:17"}, {"name": "South"}, {"open": True}]
LOOPBACK = {"SABACC_WEBHOOK_NETWORKS": "127.0.0.0/8"}


def rotate(env, *options, to=NEW):
    return output_of("rotate-secret", *options, env=env | {"SABACC_NEW_SECRET": to})


def report_on(client, game):
    return audit_export(read_export(game.get("/export").raw), read_keys(client.get("/v1/keys").raw))


def bodies(url):
    return sql(url, "SELECT array_agg(body ORDER BY game, seq) FROM events")


def test_everything_goes_on_working_and_the_old_secret_opens_nothing_new(env, url):
    env |= LOOPBACK
    with Receiver() as receiver:
        with Server(env) as server, Client(server.url, server.key) as client:
            key, request = server.key, {"seats": SEATS, "auto_deal": False}
            created = client.post("/v1/games", request, key, "once").ok()
            receiver.subscribe(client)
            Game(client, created).act("host", "deal").ok()
            receiver.await_items(1)
            assert "Stop every node" in error_of(
                "rotate-secret", env=env | {"SABACC_NEW_SECRET": NEW}
            )
        stored = bodies(url)

        assert rotate(env) == ""
        rotate(env | {"SABACC_SECRET": NEW}, to=THIRD)

        assert bodies(url) == stored
        for retired in (SECRET, NEW):
            assert "moved to a new" in error_of(
                "keys", "list", env=env | {"SABACC_SECRET": retired}
            )
        with Server(env | {"SABACC_SECRET": THIRD}) as server, Client(server.url, key) as client:
            game, before = Game(client, created), len(receiver.items())
            assert client.post("/v1/games", request, key, "once").ok()["game"]["id"] == game.id
            game.play_hands(1, Random(1))
            game.post("/seats", {"join_code": created["join_codes"][2]}, None).ok()
            game.act("host", "end_game").ok()
            later = client.create(SEATS[:2])
            listed = client.get("/v1/games?account=chat:17", key).ok()["games"]
            assert [row["seats"][0]["name"] for row in listed] == ["North", "North"]
            for by_name in ("name=north", "name_prefix=no"):
                assert client.get(f"/v1/games?{by_name}", key).ok()["games"] == listed
            report = report_on(client, game)
            assert (report.verdict, report.compromised) == ("verified", ())
            receiver.await_items(before + 1)  # it checks each signature with the secret that it had
            assert (
                later.created["receipt"]["signature"]["key"]
                != created["receipt"]["signature"]["key"]
            )

    body = sql(url, "SELECT body FROM events WHERE game = %s AND seq = 1", later.id)
    assert not RowCodec(Keyring(SECRET)).has_valid_mac(body)
    with pytest.raises(Undecipherable):
        RowCodec(Keyring(SECRET)).to_entry(body)


def test_after_a_leak_tokens_end_games_are_reseeded_and_old_keys_are_marked(env):
    env |= LOOPBACK
    with Receiver() as receiver, Server(env) as server, Client(server.url, server.key) as client:
        old_key, created = server.key, client.create(SEATS).created
        Game(client, created).act("host", "deal").ok()
        hook = client.post("/v1/webhooks", {"url": receiver.url}, old_key).ok()

    [name, key], [_, webhook, secret] = [
        line.split("\t") for line in rotate(env, "--leaked").splitlines()
    ]

    assert (name, webhook) == ("first", f"webhook {hook['id']}")
    assert secret.startswith("whsec_")
    assert secret != hook["secret"]
    with Server(env | {"SABACC_SECRET": NEW}) as server, Client(server.url, key) as client:
        game = Game(client, created)
        for ended in (old_key, 0, "spectator"):
            assert game.get("", ended).problem == (401, "unauthorized")
        assert "Ask the host for another" in game.get("", 0).json["detail"]
        assert game.post("/seats", {"join_code": created["join_codes"][2]}, None).status == 401
        assert {"hand_voided", "seed_replaced"} <= {event["type"] for event in game.events()}
        assert client.get("/v1/webhooks", key).ok()["webhooks"][0]["status"] == "key_ended"
        game.tokens.update(enumerate(game.get("/tokens").ok()["seat_tokens"]))
        game.act("host", "deal").ok()
        game.play_hands(1, Random(1))
        game.act("host", "end_game").ok()
        old, new = client.get("/v1/keys").ok()["keys"]
        report = report_on(client, game)
    assert (old["compromised"], "compromised" in new) == (True, False)
    assert (report.verdict, report.compromised) == ("verified", (old["id"],))
    assert any(f"{old['id']} is compromised" in line for line in report_lines(report))


@pytest.mark.parametrize("name", sampled(SETS, ["1.1.0"]))
def test_a_database_from_each_frozen_set_takes_a_new_secret_and_plays_on(name, new_database):
    facts, env = expected(name), loaded(name, new_database())
    output_of("migrate", env=env)

    rotate(env)

    env["SABACC_SECRET"] = NEW
    output_of("audit", "--all", env=env)
    with Server(env, arguments=["--no-reseed"]) as server, Client(server.url) as client:
        path, draw = f"/v1/games/{facts['games']['unfinished']}/actions", facts["next_draw"]
        drawn = client.post(path, {"type": "draw"}, draw["token"]).ok()["events"][0]
        assert drawn["secrets"][0]["value"]["card"] == draw["card"]
        for row in client.get("/v1/accounts", facts["app_key"]).ok()["accounts"]:
            theirs = client.get(f"/v1/games?account={row['account']}", facts["app_key"])
            assert theirs.ok()["games"]


def test_a_refusal_changes_nothing(env, url):
    with club(url) as playing:
        playing.create()
    rotate(env)
    env, before = env | {"SABACC_SECRET": NEW}, tables_of(url)

    for secret, reason in (
        ("", "Set SABACC_NEW"),
        ("ab" * 30, "weak"),
        (NEW, "same"),
        (SECRET, "before"),
    ):
        assert reason in error_of("rotate-secret", env=env | {"SABACC_NEW_SECRET": secret})
    wrong = env | {"SABACC_SECRET": THIRD[::-1], "SABACC_NEW_SECRET": THIRD}
    assert "another secret" in error_of("rotate-secret", env=wrong)

    assert tables_of(url) == before


@pytest.fixture
def folder(env, url, tmp_path):
    """A data folder that holds the secret of a database with one hand played."""
    with club(url) as playing:
        playing.play_hand(playing.create())
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "secret").write_text(SECRET)
    del env["SABACC_SECRET"]
    return folder


def test_a_refusal_leaves_no_secret_waiting(env, url, folder):
    rotate(env)

    assert "before" in error_of("rotate-secret", env=env | {"SABACC_NEW_SECRET": SECRET})

    assert sorted(path.name for path in folder.glob("secret*")) == ["secret", "secret.1"]
    rotate(env, to=THIRD)
    assert works(url, THIRD)


def test_a_leak_is_not_answered_with_the_secret_of_an_unfinished_ordinary_run(env, folder):
    rotate(env)
    (folder / "secret").rename(folder / "secret.new")
    (folder / "secret.1").rename(folder / "secret")

    assert "may have leaked too" in error_of("rotate-secret", "--leaked", env=env)

    output_of("rotate-secret", env=env)
    assert (folder / "secret").read_text().strip() == NEW


DIE_AT = """
import os, signal, sys
from importlib import import_module
from sabacc_api.cli import main

module, _, name = sys.argv.pop(1).rpartition(".")
die = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
setattr(import_module(f"sabacc_api.{module}"), name, die)
main()
"""


def works(url, secret):
    try:
        with opened(Settings(url, secret)) as parts:
            return bool(parts[SigningKeys].public())
    except SetupError:
        return False


@pytest.mark.parametrize(
    ("step", "moved"),
    [("recovery.secret_rotation.add_signing_key", False), ("recovery.reseeding.reseed_game", True)],
)
def test_after_a_kill_one_secret_works_and_a_second_run_finishes(
    step, moved, env, url, folder, tmp_path
):
    output_of("backup", tmp_path / "old.backup", env=env)

    arguments = [sys.executable, "-c", DIE_AT, step, "rotate-secret", "--leaked"]
    assert subprocess.run(arguments, env=env, timeout=60).returncode == -signal.SIGKILL

    new = (folder / "secret.new").read_text().strip()
    assert (works(url, SECRET), works(url, new)) == (not moved, moved)
    if moved:
        assert "secret.new" in error_of("keys", "list", env=env)
        with pytest.raises(SetupError, match="interrupted"), ready_to_serve(Settings(url, new)):
            pass
    done = command("rotate-secret", "--leaked", env=env)
    assert (done.exit_code, "Reseeded 1 game" in done.stderr) == (0, True)
    kept = {path.name: path.read_text().strip() for path in folder.glob("secret*")}
    assert (kept["secret"] == new) == moved  # one that was never used may have leaked as well
    new = kept["secret"]
    assert (kept, works(url, new)) == ({"secret": new, "secret.1": SECRET}, True)
    output_of("audit", "--all", env=env)
    output_of("backup", tmp_path / "new.backup", env=env)
    beside = [(tmp_path / f"{age}.backup.secret").read_text().strip() for age in ("old", "new")]
    assert beside == [SECRET, new]


def test_a_backup_restores_with_only_the_secret_of_its_time(env, url, new_database, tmp_path):
    with club(url) as playing:
        playing.play_hand(playing.create())
    rotate(env)
    env["SABACC_SECRET"] = NEW
    output_of("backup", tmp_path / "backup", env=env)
    env["SABACC_DATABASE_URL"] = new_database()

    output_of("restore", tmp_path / "backup", env=env)

    assert output_of("audit", "--all", env=env).startswith("1 game")
