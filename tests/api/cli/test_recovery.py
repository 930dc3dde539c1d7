"""`sabacc backup`, `sabacc restore` and `sabacc reseed`."""

import json
import resource
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from sabacc.play.command import Deal
from sabacc_api.db import migrate
from sabacc_api.db.database import Database
from sabacc_api.embedded import Cluster, embedded_database
from sabacc_api.feed.outbox import Sequencer
from sabacc_api.games.service import Games
from sabacc_api.log.event_log import EventLog
from sabacc_api.recovery import backups
from sabacc_api.settings import Settings
from sabacc_api.startup import connected, ready_to_serve
from tests.frozen.freeze import dump
from tests.support.clients.commands import command, error_of, output_of
from tests.support.crowds.club import club
from tests.support.records.frozen import FROZEN, expected, loaded
from tests.support.servers.copies import rows_kept_in
from tests.support.servers.embedded import sql
from tests.support.servers.postgres import copy_new_cluster
from tests.support.servers.server import ROOT, SECRET, environment, sabacc

OTHER_SECRET = "another secret, as long as need be"
RESEEDED = "Reseeded 5 games, and voided 4 live hands.\nReseeded the next draw of 1 tournament.\n"


@pytest.fixture(scope="module")
def saved(new_database, tmp_path_factory):
    url, file = new_database(), tmp_path_factory.mktemp("saved") / "club.backup"
    with club(url) as playing:
        games = playing.fill()
    sql(url, f"ALTER DATABASE {sql(url, 'SELECT current_database()')} SET DateStyle = 'SQL, DMY'")
    said = output_of("backup", file, env=environment(url))
    sql(url, f"ALTER DATABASE {sql(url, 'SELECT current_database()')} RESET ALL")
    return SimpleNamespace(url=url, env=environment(url), file=file, games=games, said=said)


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def changed(file, folder, name, change):
    """A copy of a backup, well formed as a ZIP file, with one member changed."""
    with zipfile.ZipFile(folder / "changed", "w") as archive:
        for member, content in members(file).items():
            archive.writestr(member, change(content) if member == name else content)
    return folder / "changed"


def test_a_restore_brings_back_every_row_of_every_table(saved, url, env):
    said = output_of("restore", saved.file, "--no-reseed", env=env)

    assert said.startswith("Restored 6 games (")
    empty = {name for name, rows in rows_kept_in(saved.url).items() if not rows}
    assert not empty
    assert rows_kept_in(url) == rows_kept_in(saved.url)
    assert (
        output_of("audit", "--all", env=env)
        == "1 tournament: 1 sound, 0 failed.\n6 games: 6 verified, 0 failed.\n"
    )


def test_a_backup_is_private_and_never_holds_a_secret_from_the_environment(saved):
    assert saved.file.stat().st_mode & 0o777 == 0o600
    assert SECRET.encode() not in b"".join(members(saved.file).values())
    assert list(saved.file.parent.iterdir()) == [saved.file]
    assert "A restore also needs SABACC_SECRET" in saved.said


def test_an_embedded_database_moves_to_a_new_folder_with_its_secret(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new folder", tmp_path / "backup"
    env = environment(SABACC_DATA_DIR=old)
    copy_new_cluster(Cluster.of(old))
    with embedded_database(old) as url:
        output_of("migrate", env=env)
        with club(url, (old / "secret").read_text().strip()) as playing:
            playing.create()
        assert f"Its secret is in {file}.secret" in output_of("backup", file, env=env)
        output_of("backup", tmp_path / "bare", "--no-secret", env=env)
    secret = (old / "secret").read_bytes()
    shutil.rmtree(old)

    assert secret.strip() not in b"".join(members(file).values())
    assert (tmp_path / "backup.secret").stat().st_mode & 0o777 == 0o600

    assert "needs its secret" in error_of("restore", tmp_path / "bare", "--data-dir", new, env=env)
    (tmp_path / "bare.secret").write_text(OTHER_SECRET)
    assert "another secret" in error_of("restore", tmp_path / "bare", "--data-dir", new, env=env)
    assert not new.exists()
    output_of("restore", file, "--data-dir", new, env=env)

    assert (new / "secret").read_bytes() == secret
    assert [path.stat().st_mode & 0o777 for path in (new, new / "secret")] == [0o700, 0o600]
    assert "1 verified" in output_of("audit", "--all", "--data-dir", new, env=env)


def test_a_restore_refuses_another_secret_and_never_replaces_one(saved, url, env, tmp_path):
    assert "another secret" in error_of(
        "restore", saved.file, env=env | {"SABACC_SECRET": OTHER_SECRET}
    )

    (tmp_path / "secret").write_text(OTHER_SECRET)
    del env["SABACC_SECRET"]
    assert "another secret" in error_of("restore", saved.file, "--data-dir", tmp_path, env=env)
    assert (tmp_path / "secret").read_text() == OTHER_SECRET
    assert rows_kept_in(url) == {}


def test_a_restore_takes_a_database_that_is_set_up_but_never_one_with_games(saved, url, env):
    output_of("keys", "create", "first", env=env)
    output_of("restore", saved.file, "--no-reseed", env=env)
    assert rows_kept_in(url) == rows_kept_in(saved.url)

    output_of("keys", "create", "newer", env=env)
    before = rows_kept_in(url)
    assert "never overwrites" in error_of("restore", saved.file, env=env)
    assert rows_kept_in(url) == before


def test_a_file_that_is_not_a_whole_backup_is_refused_before_anything_is_made(saved, tmp_path):
    whole, env = saved.file.read_bytes(), environment(SABACC_DATA_DIR=tmp_path / "data")
    inside_events = whole.index(b"events.tsv") + 500
    for content in (
        b"",
        b'{"format": "sabacc-record/1"}',
        whole[: len(whole) // 2],
        whole[:-1],
        whole[:inside_events] + bytes(20) + whole[inside_events + 20 :],
        changed(saved.file, tmp_path, "events.tsv", lambda rows: rows[:-5]).read_bytes(),
        changed(saved.file, tmp_path, "manifest.json", lambda _: b"[]").read_bytes(),
        changed(
            saved.file, tmp_path, "manifest.json", lambda m: m.replace(b"hands", b"pg_authid")
        ).read_bytes(),
    ):
        (tmp_path / "file").write_bytes(content)
        assert "cut short or damaged" in error_of("restore", tmp_path / "file", env=env)
    for now, later in (b"backup/1", b"backup/2"), (b'"revision":"0', b'"revision":"9'):
        newer = changed(saved.file, tmp_path, "manifest.json", lambda m: m.replace(now, later))  # noqa: B023
        assert "newer release" in error_of("restore", newer, env=env)
    assert "No such file" in error_of("restore", tmp_path / "missing", env=env)
    assert not (tmp_path / "data").exists()


def test_a_restore_that_fails_late_leaves_nothing(saved, url, env, tmp_path):
    late = "idempotency_keys.tsv"
    file = changed(saved.file, tmp_path, late, lambda rows: rows.replace(b"-", b"star"))

    assert error_of("restore", file, env=env) == (
        "The backup's rows do not fit: InvalidTextRepresentation."
    )
    assert rows_kept_in(url) == {}


def test_a_later_release_backs_up_without_migrating_and_migrates_what_it_restores(
    saved, url, env, tmp_path, monkeypatch
):
    today = sql(saved.url, "SELECT version_num FROM alembic_version")
    later = shutil.copytree(ROOT / "migrations", tmp_path / "migrations")
    (later / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', '{today}'\n"
        "def upgrade(): op.execute('ALTER TABLE games RENAME ruleset TO rules')\n"
    )
    monkeypatch.setattr(migrate, "migrations_folder", lambda: later)

    output_of("backup", tmp_path / "old", env=saved.env)
    output_of("restore", tmp_path / "old", "--no-reseed", env=env)

    assert sql(saved.url, "SELECT version_num FROM alembic_version") == today
    assert sql(url, "SELECT count(rules) FROM games") == 6


def test_a_backup_taken_during_play_is_of_one_moment(url, env, new_database, tmp_path):
    with club(url) as playing, (tmp_path / "backup").open("wb") as file:
        game, database = playing.create(), playing.parts[Database]
        before = rows_kept_in(url)

        def play_between_tables(*_):
            playing.send(playing.create("a key" * len(rows_kept_in(url)["games"])), Deal())

        backups.back_up(database, file, SECRET, progress=play_between_tables)
    output_of(
        "restore", tmp_path / "backup", "--no-reseed", env=environment(restored := new_database())
    )

    assert rows_kept_in(restored) == before != rows_kept_in(url)
    assert [str(row[0]) for row in before["games"]] == [game]


def test_an_old_backup_is_replaced_only_when_asked_and_only_by_a_whole_one(saved, tmp_path):
    file = tmp_path / "backup"
    file.write_text("yesterday's")

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert "--force" in error_of("backup", file, env=saved.env)
    env = saved.env | {"PYTHONDONTWRITEBYTECODE": "1"}
    failed = sabacc("backup", file, "--force", env=env, preexec_fn=little_room)
    assert failed.stderr.endswith(f"Error: Cannot write {file}: File too large.\n")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "yesterday's")]

    output_of("backup", file, "--force", env=saved.env)
    assert json.loads(members(file)["manifest.json"])["rows"]["games"] == 6


def test_no_backup_is_made_that_could_not_be_restored(saved, env, tmp_path):
    file, typo = tmp_path / "backup", environment(SABACC_DATA_DIR=tmp_path / "typo")

    assert "never been set up" in error_of("backup", file, env=env)
    assert "no database in" in error_of("backup", file, env=typo)
    assert "no database in" in error_of("reseed", env=typo)
    wrong = saved.env | {"SABACC_SECRET": OTHER_SECRET}
    assert "another secret" in error_of("backup", file, env=wrong)
    assert "No such file" in error_of("backup", tmp_path / "missing" / "backup", env=saved.env)
    assert "ordinary file" in error_of("backup", "-", env=saved.env)
    assert list(tmp_path.iterdir()) == []


def test_reseed_drops_every_deck_that_a_restore_brought_back(saved, url, env):
    output_of("restore", saved.file, "--no-reseed", env=env)
    with club(url, name="referee") as playing:
        games = playing.parts[Games]
        before = {name: games.state(game) for name, game in saved.games.items()}

        assert output_of("reseed", env=env) == RESEEDED

        assert games.state(saved.games["ended"]) == before.pop("ended")
        for name, was in before.items():
            now = games.state(saved.games[name])
            [first] = playing.parts[EventLog].between(saved.games[name], was.seq + 1, was.seq + 1)
            assert (first["type"], first["by"]) == ("seed_replaced", "operator")
            assert now.next_seed != was.next_seed
            assert (now.hand, now.table.status) == (None, was.table.status)
            opening = was.hand.opening if was.hand else was.table
            assert [s.stack for s in now.table.seats] == [s.stack for s in opening.seats]
        playing.play_hand(saved.games["live"])
    assert (
        output_of("audit", "--all", env=env)
        == "1 tournament: 1 sound, 0 failed.\n6 games: 6 verified, 0 failed.\n"
    )


@pytest.mark.parametrize(
    ("name", "said"), [("reseed", "Reseeded 4 games"), ("rebuild", "tables of 5 games")]
)
@pytest.mark.parametrize("body", ["'{'", """replace(body, '"hash":"', '"hash":"zz')"""])
def test_one_damaged_game_does_not_stop_the_rest(saved, url, env, name, said, body):
    output_of("restore", saved.file, env=env)
    sql(url, "ALTER TABLE events DISABLE TRIGGER USER")
    sql(url, f"UPDATE events SET body = {body} WHERE game = %s AND seq = 1", saved.games["new"])

    done = command(name, env=env)

    assert done.exit_code == 1
    assert said in done.stdout
    assert f"Cannot replay the log of {saved.games['new']}." in done.stderr


def seeds_in(url, games):
    """The next seed of each unfinished game, and the names of those with a live hand."""
    with connected(Settings(url, SECRET)) as parts:
        states = {name: parts[Games].state(game) for name, game in games.items()}
    del states["ended"]
    return {s.next_seed for s in states.values()}, {name for name, s in states.items() if s.hand}


def start_a_node(url, reseed=True):
    with ready_to_serve(Settings(url, SECRET), reseed=reseed):
        pass


def test_a_restore_reseeds_once_and_pauses_webhooks(saved, url, env, tmp_path):
    file = changed(saved.file, tmp_path, "webhooks.tsv", lambda rows: rows.replace(b"gone", b"\\N"))

    said = output_of("restore", file, env=env)

    assert f"{RESEEDED}Paused 1 webhook." in said
    seeds, live = seeds_in(url, saved.games)
    assert not live
    assert not seeds & seeds_in(saved.url, saved.games)[0]
    assert sql(url, "SELECT stopped FROM webhooks") == "paused"
    start_a_node(url)
    assert seeds_in(url, saved.games) == (seeds, live)


def test_a_node_finishes_a_restore_that_was_interrupted(saved, url):
    with connected(Settings(url, SECRET)) as parts, saved.file.open("rb") as file:
        backups.Backup(file).restore(parts[Database], lambda *_: None)

    start_a_node(url)

    assert not seeds_in(url, saved.games)[0] & seeds_in(saved.url, saved.games)[0]


@pytest.mark.parametrize("reseed", [True, False])
def test_nodes_that_start_on_a_dump_reseed_it_once_unless_told_not_to(url, new_database, reseed):
    with club(url) as playing:
        games = playing.fill()
        sql(url, "UPDATE webhooks SET stopped = NULL")
        Sequencer(playing.parts[Database]).catch_up()  # as any node does
    original, copy = seeds_in(url, games), new_database()
    with psycopg.connect(copy, autocommit=True) as connection:
        connection.execute(dump(url))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(start_a_node, [copy] * 3, [reseed] * 3))
    start_a_node(copy)
    start_a_node(url)

    replaced = sql(copy, "SELECT count(*) FROM events WHERE strpos(body, 'seed_replaced') > 0")
    assert (replaced, seeds_in(copy, games) == original) == ((6, False) if reseed else (0, True))
    assert seeds_in(url, games) == original
    assert [sql(each, "SELECT stopped FROM webhooks") for each in (url, copy)] == [None, "paused"]


def test_a_node_that_starts_on_a_dump_of_release_1_0_voids_its_live_hand(url):
    env, facts = loaded("1.0.0", url), expected("1.0.0")
    of_game = f"SELECT count(*) FROM events WHERE game = '{facts['games']['unfinished']}'"
    output_of("migrate", env=env)
    counts = []

    for _ in range(2):
        with ready_to_serve(Settings(url, facts["secret"])):
            counts.append((sql(url, of_game), sql(url, f"{of_game} AND body ~ 'hand_voided'")))

    assert counts == [(counts[0][0], 1)] * 2


def test_an_older_backup_that_holds_its_secret_needs_nothing_else(env, tmp_path):
    del env["SABACC_SECRET"]

    output_of("restore", FROZEN / "1.1.0/backup.zip", env=env)

    assert (tmp_path / "data/secret").read_text().strip() == expected("1.1.0")["secret"]
