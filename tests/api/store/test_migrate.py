"""`sabacc migrate`."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from sabacc_api.service.startup import prepared
from sabacc_api.settings import Settings
from tests.support.club import club, tables_of
from tests.support.commands import error_of, output_of
from tests.support.embedded import sql
from tests.support.server import SECRET, environment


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
        with prepared(Settings(url, SECRET)) as service:
            return service.signing_keys.public()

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
