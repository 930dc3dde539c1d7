"""Databases and environments that were set up for some other purpose."""

from urllib.parse import quote

import pytest

from sabacc_api.db.database import Database
from sabacc_api.embedded import Cluster
from sabacc_api.games.lobby import Lobby
from sabacc_api.settings import Settings
from sabacc_api.startup import connected
from tests.support.clients.client import Client
from tests.support.clients.commands import error_of, output_of
from tests.support.crowds.club import club, tables_of
from tests.support.servers.copies import rows_kept_in
from tests.support.servers.embedded import sql
from tests.support.servers.postgres import copy_new_cluster, pgbouncer
from tests.support.servers.server import SECRET, Server, environment

ODD_DEFAULTS = {
    "DateStyle": "SQL, DMY",
    "IntervalStyle": "sql_standard",
    "TimeZone": "Asia/Kathmandu",
    "bytea_output": "escape",
    "default_transaction_isolation": "serializable",
    "extra_float_digits": "-15",
    "standard_conforming_strings": "off",
}


def with_search_path(url, path):
    return f"{url}{'&' if '?' in url else '?'}options={quote(f'-csearch_path={path}')}"


def use_in_every_way(url, backup):
    env = environment(url)
    with club(url) as playing:
        playing.fill()
        assert playing.create("a key") == playing.create("a key")
        assert len([*playing.parts[Lobby].game_list.games(playing.host.scope, 10)]) == 6
    output_of("keys", "list", env=env)
    output_of("rebuild", env=env)
    assert "6 verified" in output_of("audit", "--all", env=env)
    assert "Saved 6 games" in output_of("backup", backup, env=env)


@pytest.fixture
def odd_url(new_database):
    url = new_database()
    name = sql(url, "SELECT current_database()")
    for setting, value in ODD_DEFAULTS.items():
        sql(url, f"ALTER DATABASE {name} SET {setting} = '{value}'")
    return url


def test_a_database_with_odd_defaults_works(odd_url, new_database, tmp_path):
    use_in_every_way(odd_url, tmp_path / "backup")
    output_of(
        "restore", tmp_path / "backup", "--no-reseed", env=environment(plain := new_database())
    )

    sql(odd_url, f"ALTER DATABASE {sql(odd_url, 'SELECT current_database()')} RESET ALL")
    assert rows_kept_in(plain) == rows_kept_in(odd_url)


def test_a_database_with_odd_defaults_works_behind_pgbouncer(odd_url, tmp_path):
    with pgbouncer(odd_url, 3) as pooled:
        use_in_every_way(pooled, tmp_path / "backup")


@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_commits_are_durable_whatever_the_default(new_database, default, used):
    url = new_database()
    name = sql(url, "SELECT current_database()")
    sql(url, f"ALTER DATABASE {name} SET synchronous_commit = {default}")

    with connected(Settings(url, SECRET)) as parts:
        assert parts[Database].read("SHOW synchronous_commit") == [(used,)]


def test_commits_that_cannot_be_made_durable_behind_pgbouncer_are_refused(new_database):
    url = new_database()
    sql(url, f"ALTER DATABASE {sql(url, 'SELECT current_database()')} SET synchronous_commit = off")

    with pgbouncer(url, 3) as pooled:
        assert "synchronous_commit is off" in error_of("migrate", env=environment(pooled))


def test_variables_for_another_database_do_not_reach_the_embedded_one(tmp_path):
    copy_new_cluster(Cluster.of(tmp_path))
    env = environment(
        SABACC_DATA_DIR=tmp_path,
        PGOPTIONS="-csearch_path=theirs",
        PGSERVICE="theirs",
        PGDATESTYLE="German",
        PGTARGETSESSIONATTRS="standby",
        PGREQUIREPEER="someone-else",
    )

    output_of("keys", "create", "club", env=env)

    assert "club" in output_of("keys", "list", env=env)


@pytest.mark.parametrize("revision", ["ae1027a6acf", "0001"])
def test_a_schema_of_its_own_is_used_beside_another_programs_tables(
    new_database, tmp_path, revision
):
    url = new_database()
    sql(url, f"CREATE TABLE alembic_version AS SELECT '{revision}' AS version_num")
    sql(url, "CREATE TABLE games (theirs int); CREATE SCHEMA cards")
    theirs, ours = tables_of(url), with_search_path(url, "cards,public")
    assert "never been set up" in error_of("backup", tmp_path / "backup", env=environment(ours))

    use_in_every_way(ours, tmp_path / "backup")

    assert tables_of(url) == theirs


def test_a_schema_of_its_own_is_used_behind_pgbouncer(new_database, tmp_path):
    url = new_database()
    sql(url, 'CREATE TABLE games (theirs int); CREATE SCHEMA "Card Room"')
    theirs = tables_of(url)

    with pgbouncer(url, 3) as pooled:
        ours = with_search_path(pooled, r'"Card\ Room",public')
        use_in_every_way(ours, tmp_path / "backup")
        key = output_of("keys", "create", "another", env=environment(ours)).strip()
        with Server(environment(ours)) as server, Client(server.url, key) as api:
            api.create().act(0, "deal").ok()
        assert sql(pooled, "SELECT current_schema()") == "public"

    assert sql(url, 'SELECT count(*) FROM "Card Room".games') == 7
    assert tables_of(url) == theirs


def test_tables_stay_where_they_are_when_an_earlier_schema_joins_the_path(new_database):
    url = with_search_path(new_database(), "later,public")
    with club(url) as playing:
        playing.create()

    sql(url, "CREATE SCHEMA later")

    assert output_of("audit", "--all", env=environment(url)).startswith("1 game: 1 verified")


def test_a_missing_schema_is_named(new_database, tmp_path):
    env = environment(with_search_path(new_database(), "cards"))

    for arguments in (["migrate"], ["backup", tmp_path / "backup"]):
        assert "No schema on the search path (cards) exists" in error_of(*arguments, env=env)


@pytest.mark.parametrize(
    "password", ["s3@cr3t", "s3@@cr3t", "s3cr3t@", "s3/cr3t", "s3%cr3t", "s3@cr?3t", "s3@cr:3t"]
)
def test_a_password_that_needs_encoding_is_not_repeated(password):
    url = f"postgresql://sabacc:{password}@localhost/sabacc"

    said = error_of("migrate", env=environment(url))

    assert "percent-encoding" in said
    assert not any(part in said for part in ("s3", "cr", "3t"))


def test_a_password_that_reads_as_a_host_and_database_is_not_repeated(tmp_path):
    url = f"postgresql://sabacc:s3@{quote(str(tmp_path), safe='')}/cr3t@localhost/sabacc"

    said = error_of("migrate", env=environment(url))

    assert "percent-encoding" in said
    assert tmp_path.name not in said


@pytest.mark.parametrize(
    "rest", ["u:p%40ss@h:5432/d", "u@[::1]:5432,h2/d", "[::1]/d", "h/d?user=me@h", "u:p?#@h/my@d"]
)
def test_a_proper_url_is_accepted(rest):
    with connected(Settings(f"postgresql://{rest}", SECRET)) as parts:  # it opens no connection
        assert parts[Database]
