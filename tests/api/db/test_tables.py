"""The declared tables, and Alembic's own commands as they are typed in the checkout."""

import gzip
import shutil
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import inspect

from sabacc_api.db import migrate
from sabacc_api.db.database import Database
from sabacc_api.embedded import Cluster
from sabacc_api.recovery.backups import DROPPED_TABLES, TABLES
from sabacc_api.settings import Settings
from tests.support.clients.commands import output_of
from tests.support.records.frozen import FROZEN
from tests.support.servers.embedded import sql
from tests.support.servers.postgres import copy_new_cluster
from tests.support.servers.server import ROOT, SECRET, environment
from tests.support.tables.sampling import sampled

NO_DIFFERENCE = "No new upgrade operations detected."
DUMPS = sorted(FROZEN.glob("*/database.sql.gz"))


def alembic(*arguments, env, checkout=ROOT, status=0):
    command = [sys.executable, "-m", "alembic", *arguments]
    done = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_new_embedded_database_has_exactly_the_declared_tables(tmp_path):
    copy_new_cluster(Cluster.of(tmp_path))
    env = environment(SABACC_DATA_DIR=tmp_path)

    assert "Running upgrade  -> 0001" in alembic("upgrade", "head", env=env)
    assert NO_DIFFERENCE in alembic("check", env=env)


@pytest.mark.parametrize("dump", sampled(DUMPS, DUMPS[:1]), ids=lambda dump: dump.parent.name)
def test_a_frozen_database_has_exactly_the_declared_tables_once_upgraded(dump, new_database):
    url = new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(gzip.decompress(dump.read_bytes()))

    alembic("upgrade", "head", env=environment(url))

    assert NO_DIFFERENCE in alembic("check", env=environment(url))


def test_backups_know_every_table_of_every_revision(new_database):
    found = set()

    with (
        closing(Database(Settings(new_database(), SECRET))) as database,
        database.transaction() as connection,
    ):
        for revision in sorted(migrate.known_revisions()):
            migrate.upgrade(connection, revision)
            found |= set(inspect(connection).get_table_names())

    assert found - {"alembic_version", "pulse"} == {*TABLES, *DROPPED_TABLES}


def test_a_difference_is_drafted_as_the_next_migration(new_database, tmp_path):
    shutil.copytree(ROOT / "migrations", tmp_path / "migrations")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    url = new_database()
    there = {"env": environment(url), "checkout": tmp_path}
    output_of("migrate", env=there["env"])
    sql(url, "DROP TABLE disputes")

    alembic("revision", "--autogenerate", "-m", "Add disputes", **there)
    alembic("upgrade", "head", **there)

    number = len(migrate.known_revisions()) + 1
    assert (tmp_path / f"migrations/versions/{number:04}_add_disputes.py").exists()
    assert sql(url, "SELECT count(*) FROM disputes") == 0
