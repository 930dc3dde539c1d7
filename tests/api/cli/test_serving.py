"""`sabacc serve`."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import click
import pytest
from click.testing import CliRunner

from sabacc_api.cli.setting_up import data_dir_option, suggested_command
from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migration_lock
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from sabacc_api.telemetry import progress
from tests.support.clients.client import Client, Game
from tests.support.clients.commands import error_of, output_of
from tests.support.records.frozen import loaded
from tests.support.servers.embedded import eventually, sql, stopped_cleanly
from tests.support.servers.server import SECRET, Server, environment, sabacc


def test_the_embedded_database_lives_and_dies_with_the_server(tmp_path):
    folder = tmp_path / "Cloud City's tables" / ("very " * 25 + "long")
    env = environment(SABACC_DATA_DIR=folder)

    with Server(env) as first, Client(first.url, first.key) as client:
        assert first.url.startswith("http://127.0.0.1:")
        assert f"{first.url}/docs" in first.banner
        assert f"curl {first.url}/v1/games" in first.banner
        game = client.create()
        dealt = game.act("host", "deal").ok()["game"]
        first.kill()
    eventually(lambda: stopped_cleanly(folder))

    with Server(env, port=first.port) as second, Client(second.url, first.key) as client:
        assert first.key not in second.banner
        assert second.key is None
        assert "run `sabacc keys create NAME`" in second.banner
        assert Game(client, game.created).view() == dealt
    assert second.process.returncode == 0
    assert stopped_cleanly(folder)
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


@pytest.mark.parametrize("on_path", [True, False])
def test_a_suggested_command_can_be_typed_as_it_is(on_path, tmp_path, monkeypatch):
    program = tmp_path / "sabacc"
    program.touch(0o700)
    monkeypatch.setattr("sys.argv", [str(program)])
    monkeypatch.setenv("PATH", str(tmp_path if on_path else tmp_path / "elsewhere"))
    suggest = click.command()(
        data_dir_option(lambda: click.echo(suggested_command("keys", "list")))
    )

    said = CliRunner().invoke(suggest, ["--data-dir", "my tables"]).output

    assert said == f"{'sabacc' if on_path else program} keys list --data-dir 'my tables'\n"


def test_a_busy_port_is_one_line_and_nothing_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = error_of("serve", "--port", port, env=environment(SABACC_DATA_DIR=tmp_path))

    assert said == f"Port {port} is in use. Choose another with --port."
    assert list(tmp_path.iterdir()) == []


def refusal_to_serve(env):
    done = sabacc("serve", "--port", "0", env=env)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


def test_a_database_that_does_not_answer_is_one_line_without_its_password(tmp_path):
    said = refusal_to_serve(environment(f"postgresql://han:falcon@/sabacc?host={tmp_path}"))

    assert said.startswith("Error: Cannot use the database: ")
    assert "falcon" not in said


def test_a_node_with_the_wrong_secret_refuses_to_start(env):
    output_of("migrate", env=env)

    said = refusal_to_serve(env | {"SABACC_SECRET": "not the secret of the other nodes"})

    assert "set up with another secret" in said


@pytest.mark.parametrize(
    "url",
    [
        "mysql://han:falcon@/sabacc?host=FOLDER",
        "falcon",
        "postgresql://han:falcon@/sabacc?host=FOLDER&no_such_option=1",
        "postgresql://han:falcon%zz@/sabacc?host=FOLDER",
        "postgresql://han:falcon@[::1/sabacc",
        "postgresql://han:falcon@/sabacc?host=FOLDER&port=many",
        "postgresql://han:falcon@/sabacc?host=FOLDER&sslmode=perhaps",
        "postgresql://han:falcon@/sabacc?host=FOLDER&connect_timeout=soon",
        "postgresql://han:falcon\udcff@/sabacc?host=FOLDER",
    ],
)
def test_a_malformed_url_is_one_line_without_its_password(url, tmp_path):
    said = error_of("migrate", env=environment(url.replace("FOLDER", str(tmp_path))))

    assert "database" in said
    assert "falcon" not in said


def test_a_node_is_healthy_during_a_long_start_and_ready_only_on_its_own_schema(url, env):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (
        ThreadPoolExecutor(1) as thread,
        connected(Settings(url, SECRET)) as parts,
        ExitStack() as stack,
    ):
        with migration_lock(parts[Database]):  # as a node with much to migrate would
            starting = thread.submit(lambda: stack.enter_context(Server(env, port=port)))
            stack.callback(starting.result)
            eventually(listens)
            with Client(f"http://127.0.0.1:{port}") as early:
                assert early.get("/healthz").ok() == {"status": "ok"}
                assert early.get("/readyz").problem == (503, "unavailable")
        server = starting.result()
        client = stack.enter_context(Client(server.url, server.key))
        game, own = client.create(), sql(url, "SELECT version_num FROM alembic_version")

        sql(url, "UPDATE alembic_version SET version_num = '9999'")
        assert client.get("/readyz").problem == (503, "unavailable")
        eventually(lambda: game.get().status == 503)  # once its heartbeat has noticed
        assert game.act(0, "deal").problem == (503, "unavailable")
        sql(url, "UPDATE alembic_version SET version_num = %s", own)
        eventually(lambda: client.get("/readyz").status == 200)
        game.act(0, "deal").ok()

        for emptying in ("DELETE FROM signing_keys", "DROP SCHEMA public CASCADE"):
            sql(url, emptying)
            assert client.get("/readyz").problem == (503, "unavailable")


def test_a_long_upgrade_says_how_far_it_has_got(url, monkeypatch):
    said = []
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(progress.log, "warning", lambda text, *parts: said.append(text % parts))

    output_of("migrate", env=loaded("1.0.0", url))

    assert (
        f"Indexing older games: 3 of {sql(url, 'SELECT count(*) FROM games')} games done." in said
    )
