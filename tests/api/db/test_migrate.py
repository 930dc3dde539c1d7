"""`sabacc migrate`."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migrate
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.settings import Settings
from sabacc_api.startup import connected, prepared
from tests.support.clients.commands import error_of, output_of
from tests.support.crowds.club import club, tables_of
from tests.support.records.frozen import loaded
from tests.support.servers.embedded import sql
from tests.support.servers.server import SECRET, environment


def test_migrating_again_changes_nothing(new_database):
    url = new_database()
    with club(url) as playing:
        playing.create()
    before = tables_of(url)

    assert output_of("migrate", env=environment(url)) == "The database is up to date.\n"
    assert tables_of(url) == before


def test_those_who_start_together_migrate_once_and_share_one_signing_key(new_database):
    url, together = new_database(), threading.Barrier(6)

    def start(_):
        together.wait()
        with prepared(Settings(url, SECRET)) as parts:
            return parts[SigningKeys].public()

    with ThreadPoolExecutor(6) as threads:
        first, *others = threads.map(start, range(6))

    assert len(first) == 1
    assert others == [first] * 5


@pytest.mark.parametrize(
    ("theirs", "said"),
    [
        ("CREATE TABLE hands (fingers int)", 'another program: relation "hands" already exists'),
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "a newer release"),
    ],
)
def test_a_database_that_is_not_ours_is_left_as_it_was(new_database, theirs, said):
    url = new_database()
    sql(url, theirs)
    before = tables_of(url)

    assert said in error_of("migrate", env=environment(url))
    assert tables_of(url) == before


def test_a_database_that_cannot_hold_every_name_is_refused(new_database, postgres_url):
    url = new_database()
    name = sql(url, "SELECT current_database()")
    sql(postgres_url, f"DROP DATABASE {name} WITH (FORCE)")
    sql(postgres_url, f"CREATE DATABASE {name} TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")

    assert "must be UTF8, not LATIN1" in error_of("migrate", env=environment(url))


def test_the_log_cannot_be_changed(new_database):
    url = new_database()
    with club(url) as playing:
        playing.create()

    for statement in ("UPDATE events SET body = ''", "DELETE FROM events", "TRUNCATE events"):
        with pytest.raises(psycopg.errors.RestrictViolation, match="append-only"):
            sql(url, statement)


@pytest.mark.parametrize(
    "command", ["keys list", "keys create x", "audit --all", "rebuild", "reseed"]
)
def test_no_other_command_upgrades_a_database(new_database, command):
    env = loaded("1.0.0", url := new_database())
    before = tables_of(url)

    assert "run `sabacc migrate`" in error_of(*command.split(), env=env)
    assert tables_of(url) == before


def test_a_command_that_only_reads_sets_up_no_database(new_database):
    url = new_database()

    assert "never been set up" in error_of("keys", "list", env=environment(url))
    assert tables_of(url) == {}


@pytest.mark.parametrize("secret", ["correct horse battery", "password" * 8, "01" * 32])
def test_only_a_database_that_already_has_a_weak_secret_takes_it(new_database, secret):
    url = new_database()
    env = environment(url, SABACC_SECRET=secret)

    assert "too weak" in error_of("migrate", env=env)
    assert tables_of(url) == {}

    with connected(Settings(url, secret)) as parts:  # as an earlier release did
        migrate(parts[Database], if_new=lambda: None)
        parts[SigningKeys].prepare()
    assert output_of("migrate", env=env) == "The database is up to date.\n"


def test_only_an_older_database_of_ones_own_takes_its_secret_from_the_folder(
    new_database, tmp_path
):
    url = new_database()
    env = environment(url, SABACC_SECRET="", SABACC_DATA_DIR=tmp_path)

    assert "needs SABACC_SECRET" in error_of("migrate", env=env)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "secret").write_text(SECRET)
    assert "Set SABACC_SECRET" in error_of("migrate", env=env)
    assert tables_of(url) == {}

    output_of("migrate", env=environment(url))
    assert output_of("migrate", env=env) == "The database is up to date.\n"
