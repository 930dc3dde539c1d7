"""A database that is down, hung, read-only or full: a prompt 503, and then service by itself."""

import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.clients.client import Client
from tests.support.clients.retrying import RetryingClient
from tests.support.crowds.reckoning import reckon
from tests.support.servers.embedded import another_user, eventually, said, sql
from tests.support.servers.postgres import Postgres
from tests.support.servers.server import Server, environment

GIFT = {"type": "add_chips", "seat": 0, "chips": 1}

FILL_THE_DISK_WHEN_TOLD = """
import sys
from pathlib import Path
from sabacc_api.embedded import embedded_database

disk = Path(sys.argv[1])
with embedded_database(disk) as url:
    print(url, flush=True)
    input()
    try:
        with (disk / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(1 << 20))
    except OSError as error:
        print(error.strerror, flush=True)
    input()
    (disk / "ballast").unlink()
    sys.stdin.read()
"""


@contextmanager
def down(postgres):
    postgres.kill()
    yield
    postgres.start()


@contextmanager
def read_only(postgres):
    postgres.set("default_transaction_read_only", "on")
    yield
    postgres.set("default_transaction_read_only", "off")


@contextmanager
def read_only_for_new_sessions(postgres):
    """As a cloud's database is when it nears its quota. A session stays so for all its life."""
    sql(postgres.url, "ALTER DATABASE sabacc SET default_transaction_read_only = on")
    others = "datname = 'sabacc' AND pid <> pg_backend_pid()"
    sql(
        postgres.url,
        f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE {others}",
    )
    yield
    sql(postgres.url.replace("@/sabacc", "@/postgres"), "ALTER DATABASE sabacc RESET ALL")


def require_503(reply):
    assert reply.problem == (503, "unavailable")
    assert int(reply.headers["Retry-After"]) >= 1


def test_each_ailment_gives_a_503_and_passes_without_a_restart():
    with (
        Postgres() as postgres,
        Server(environment(postgres.url, SABACC_DATABASE_TIMEOUT=1, SABACC_POOL_SIZE=2)) as server,
        Client(server.url) as client,
        RetryingClient([server.url], server.key) as patient,
        ThreadPoolExecutor(40) as threads,
    ):

        def give(key):
            return client.post(f"{game.path}/actions", GIFT, server.key, key)

        for ailment in (down, Postgres.frozen, read_only, read_only_for_new_sessions):
            game = patient.create()  # one game would not take so many gifts
            # Twenty times the pool: each must wait for one timeout, and not for those before it.
            keys = [uuid.uuid4().hex for _ in range(40)]
            with ailment(postgres):
                readiness = threads.submit(client.get, "/readyz")
                for reply in threads.map(give, keys, timeout=15):
                    require_503(reply)
                require_503(readiness.result())
                assert client.get("/healthz").status == 200
                if ailment in (read_only, read_only_for_new_sessions):
                    assert game.view()["seq"] == patient.receipts[-1]["seq"]

            eventually(lambda: client.get("/readyz").status == 200)
            for key in keys:
                game.act("host", GIFT, key)
            assert game.view()["seats"][0]["stack"] == 1000 + 40

        reckon(patient.receipts, server.env)
        assert "Unexpected" not in server.log()


@pytest.mark.thorough
def test_a_full_disk_gives_a_503_and_play_resumes_when_there_is_room(tmp_path):
    disk = tmp_path / "a small disk"  # with a space, so that the socket is put outside it
    disk.mkdir()
    mount = 'mount -t tmpfs -o size=96m,mode=700 none "$0" && exec "$@"'
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]
    if subprocess.run(["env", *on_a_small_disk, "true"], capture_output=True).returncode:
        pytest.skip("A small disk needs Linux, with user namespaces allowed.")

    with (
        another_user(disk, FILL_THE_DISK_WHEN_TOLD, through=on_a_small_disk) as holder,
        Server(environment(said(holder))) as server,
        Client(server.url) as client,
        RetryingClient([server.url], server.key) as patient,
    ):
        game = patient.create()
        print(file=holder.stdin, flush=True)
        assert said(holder) == "No space left on device"
        require_503(client.get("/readyz"))

        for key in map(str, range(1000)):  # the last page has room for a few more
            reply = client.post(f"{game.path}/actions", GIFT, server.key, key)
            if reply.status != 200:
                break
            patient.receipts.append(reply.json["receipt"])
        require_503(reply)
        assert game.view()["seq"] == patient.receipts[-1]["seq"]

        print(file=holder.stdin, flush=True)
        assert game.act("host", GIFT, key).ok()["game"]["seats"][0]["stack"] == 1001 + int(key)
        assert client.get("/readyz").status == 200
        reckon(patient.receipts, server.env)
