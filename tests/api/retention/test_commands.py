"""`sabacc prune` and `sabacc keys delete`, and a kill during any kind of deletion."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from uuid import uuid4

import psycopg
import pytest
from click.testing import CliRunner

from sabacc.commands.disputes import OpenDispute
from sabacc.commands.host import Disclose, EndGame
from sabacc.model.table import Citation, Ends
from sabacc.model.types import replace
from sabacc.play.command import HOST
from sabacc.tournament.commands import End
from sabacc_api.access.app_keys import AppKeys
from sabacc_api.accounts.totals import LOCK, AccountTotals
from sabacc_api.cli import main
from sabacc_api.db.paging import PAGE_ROWS
from sabacc_api.db.tables import KEPT_BY_PRUNING
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.games.service import Games
from sabacc_api.history.reading import Readers
from sabacc_api.log.event_log import EventLog
from sabacc_api.problems import Problem
from sabacc_api.retention.archive_files import FailedCheck, save
from sabacc_api.retention.deletion import Deletion
from sabacc_api.retention.pruning import Pruning
from sabacc_api.retention.service import Retention, deletable_end
from sabacc_api.tournaments.service import Tournaments
from tests.support.clients.client import Client
from tests.support.clients.commands import command, error_of, output_of
from tests.support.crowds.club import Club, club, tables_of
from tests.support.records.leftovers import tables_mentioning
from tests.support.servers.database_edits import edit_events
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.server import COMMAND, Server, environment

SEATS = (SeatRequest("North", account="chat:17"), SeatRequest("South", account="chat:81"))
KESSEL = {"token_choice": "random", "starting_chips": 20}  # so that nobody goes out in a hand
FAR_AHEAD = datetime(2999, 1, 1, tzinfo=UTC)
KEPT = {"deleted_games", *(table.name for table in KEPT_BY_PRUNING)}
HOLD_THE_TOTALS = str(LOCK.compile(compile_kwargs={"literal_binds": True}))
WAITING_FOR_THE_TOTALS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def env(url):
    return environment(url)


@pytest.fixture
def playing(url):
    with club(url, name="cantina") as node:
        yield node


def ended(playing, hands=1, seats=SEATS, **settings):
    game = playing.create(seats=seats, **settings)
    for _ in range(hands):
        playing.play_hand(game)
    playing.send(game, EndGame())
    return game


def prune(folder, before="2999-01-01"):
    return "prune", "--ended-before", before, "--to", str(folder)


def stored(url):
    return {str(game) for game, *_ in tables_of(url)["events"]}


def totals(playing, url):
    playing.parts[AccountTotals].catch_up()
    return tables_of(url)["account_totals"]


def archive_of(playing, game):
    return playing.parts[Pruning].kinds[0].archive(game, FAR_AHEAD)


def test_what_ended_before_the_date_becomes_a_file_and_its_results_stay(
    playing, url, env, tmp_path
):
    old, disputed, late = ended(playing, 2), ended(playing), playing.create(seats=SEATS)
    kessel = ended(playing, ruleset="kessel", options=KESSEL)
    playing.send(disputed, OpenDispute(1, "Why?"))
    playing.play_hand(late)
    cut_off = datetime.now(UTC).isoformat()
    playing.send(old, Disclose(1))  # which comes after its end, and so does not keep it
    playing.send(late, EndGame())
    live, before, folder = playing.create(), totals(playing, url), tmp_path / "pruned"

    said = output_of(*prune(folder, cut_off), env=env)

    assert said.splitlines() == [
        f"Kept {disputed}. This game has 1 open dispute, which must be ruled on first.",
        f"Saved 2 exports in {folder}, and deleted their games.",
    ]
    assert stored(url) == {disputed, late, live}
    assert tables_mentioning(url, old, kessel) == KEPT
    assert {path.name for path in folder.iterdir()} == {f"sabacc-{g}.json" for g in (old, kessel)}
    [(key,)] = [row[2:3] for row in tables_of(url)["signing_keys"]]
    for path in folder.iterdir():
        assert command("verify", path, "--key", key, env=env).exit_code == 0
        assert path.stat().st_mode & 0o077 == 0
    assert totals(playing, url) == before
    output_of("rebuild", env=env)
    assert totals(playing, url) == before
    assert "0 failed" in output_of("audit", "--all", env=env)


def test_totals_after_deleting_pruning_and_a_rebuild_are_the_sum_of_results(
    playing, url, env, tmp_path
):
    nets = {}
    for fate in ("deleted", "pruned", "pruned", "deleted"):
        game = ended(playing, 2)
        seats = playing.parts[Readers].of(game, playing.host).state.table.seats
        nets[game] = fate, seats[0].stack - 1000
    playing.parts[AccountTotals].catch_up()
    ended_uncounted = ended(playing)  # the totals have yet to hear of it
    stack = playing.parts[Readers].of(ended_uncounted, playing.host).state.table.seats[0].stack
    north = stack - 1000 + sum(net for fate, net in nets.values() if fate == "pruned")

    for game in (game for game, (fate, _) in nets.items() if fate == "deleted"):
        playing.parts[Retention].delete_game(game, playing.host)
    output_of(*prune(tmp_path), env=env)

    for _ in range(2):
        playing.parts[AccountTotals].catch_up()
        found = sql(url, "SELECT array_agg(ARRAY[games, net] ORDER BY net) FROM account_totals")
        assert found == [[3, -abs(north)], [3, abs(north)]]
        output_of("rebuild", env=env)


def test_no_game_goes_unless_its_file_is_written_and_sound(playing, url, env, tmp_path):
    damaged, sound = ended(playing), ended(playing)
    changed = "UPDATE events SET body = replace(body, 'host', 'hist')"
    edit = f"{changed} WHERE game = '{damaged}' AND seq = 2"

    assert command(*prune(tmp_path, "last year"), env=env).exit_code == 2
    assert "Cannot write to" in command(*prune(tmp_path / "no/such"), env=env).stderr
    assert stored(url) == {damaged, sound}
    with edit_events(url, damaged, edit):
        done = command(*prune(tmp_path), env=env)

    assert (done.exit_code, stored(url)) == (1, {damaged})
    assert f"Kept {damaged}. It is damaged." in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == [f"sabacc-{sound}.json"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: lines[:-1],
        lambda lines: lines[:5] + lines[6:],
        lambda lines: [line.replace(b'"stack":1000', b'"stack":1001') for line in lines],
        lambda lines: [],
    ],
    ids=["cut short", "an event missing", "changed", "empty"],
)
def test_a_spoilt_file_fails_the_check_and_is_never_overwritten(local_node, tmp_path, spoil):
    archive = archive_of(local_node, ended(local_node))
    save(archive, tmp_path)
    [path] = tmp_path.iterdir()
    path.write_bytes(spoilt := b"".join(spoil(path.read_bytes().splitlines(keepends=True))))

    with pytest.raises(FailedCheck):
        archive.check(path)
    save(archive, tmp_path)

    [second] = set(tmp_path.iterdir()) - {path}
    archive.check(second)
    assert path.read_bytes() == spoilt


def test_streams_go_together_or_not_at_all_if_one_has_moved_on(playing, url):
    games = [ended(playing), ended(playing)]
    deletion, readers = playing.parts[Deletion], playing.parts[Readers]
    ends = [deletable_end(readers.of(game, playing.host)) for game in games]
    playing.send(games[1], Disclose(1))
    before = tables_of(url)

    assert not deletion.delete(ends, keep_results=True)
    assert tables_of(url) == before

    ends[1] = deletable_end(readers.of(games[1], playing.host))
    assert deletion.delete(ends, keep_results=False)
    assert tables_mentioning(url, *games) == {"deleted_games"}


def test_a_tournaments_table_is_neither_deleted_nor_pruned_alone(local_node):
    tournament = Citation(str(uuid4()), 3, "0" * 64)
    table = ended(local_node, 0, tournament=tournament, ends=Ends(hands=5))

    with pytest.raises(Problem, match=f"tournament {tournament.id}"):
        local_node.parts[Retention].delete_game(table, local_node.host)
    assert archive_of(local_node, table) is None


def test_an_export_fails_rather_than_sign_part_of_a_game_that_has_gone(local_node):
    game = local_node.create(seats=tuple(replace(seat, stack=10**6) for seat in SEATS))
    while local_node.parts[Games].state(game).seq < 2 * PAGE_ROWS:  # more than it reads at once
        local_node.play_hand(game)
    local_node.send(game, EndGame())
    chunks = archive_of(local_node, game).export()

    local_node.parts[Retention].delete_game(game, local_node.host)

    with pytest.raises(LookupError, match="missing"):
        list(chunks)


def test_pruning_passes_over_a_game_that_its_host_deletes_first(
    playing, env, monkeypatch, tmp_path
):
    game = ended(playing)

    def delete_and_then_save(archive, folder):
        playing.parts[Retention].delete_game(game, playing.host)
        save(archive, folder)

    monkeypatch.setattr("sabacc_api.retention.pruning.save", delete_and_then_save)

    assert output_of(*prune(tmp_path), env=env).startswith("Saved 0 exports")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "lister", "said"),
    [
        (("audit", "--all"), EventLog, "1 game: 1 verified, 0 failed."),
        (("rebuild",), EventLog, "Rebuilt the derived tables"),
        (("reseed",), EventLog, "Reseeded 1 game,"),
        (("keys", "rotate", "cantina"), AppKeys, "Replaced 3 tokens"),
    ],
)
def test_a_long_command_passes_over_what_is_deleted_while_it_runs(
    playing, env, monkeypatch, arguments, lister, said
):
    playing.create(seats=SEATS)
    game, tournament = ended(playing), playing.start_tournament().id
    playing.parts[Tournaments].submit(tournament, End(), HOST)
    playing.advance(tournament)
    list_games = lister.games

    def list_and_then_delete(*given):
        listed = list_games(*given)
        # A rotation has already ended the host's key, so this goes round it.
        for kind, stream in zip(playing.parts[Pruning].kinds, (game, tournament), strict=True):
            ends = kind.archive(stream, FAR_AHEAD).ends
            assert playing.parts[Deletion].delete(ends, keep_results=False)
        return listed

    monkeypatch.setattr(lister, "games", list_and_then_delete)
    done = command(*arguments, env=env)

    assert done.exit_code == 0, done.output
    assert said in done.output


def test_deleting_a_host_leaves_the_database_as_it_was_without_it(playing, url, env, tmp_path):
    other = Club(playing.parts, "other")
    games = playing.fill()
    pruned = ended(playing)
    output_of(*prune(tmp_path), env=env)
    kept = ended(other)
    playing.parts[AccountTotals].catch_up()
    before, gone = tables_of(url), [playing.host.scope, pruned, *games.values()]
    gone += [str(row[0]) for row in before["tournaments"]]

    refused = CliRunner().invoke(main, ["keys", "delete", "cantina"], input="n\n", env=env)
    assert "Delete the host 'cantina' and its 6 games (5 unfinished," in refused.stderr
    assert "its 1 tournament, its accounts and the results of its pruned games" in refused.stderr
    assert (refused.exit_code, tables_of(url)) == (1, before)
    assert (
        error_of("keys", "delete", "cantna", "--yes", env=env) == "There is no key named 'cantna'."
    )

    said = output_of("keys", "delete", "cantina", "--yes", env=env)

    assert said == "Deleted the host 'cantina' and its 6 games.\n"
    assert tables_mentioning(url, *gone) == set()
    assert tables_of(url) == {
        name: [row for row in rows if not any(each in repr(row) for each in gone)]
        for name, rows in before.items()
    }
    assert stored(url) == {kept}
    assert "1 game: 1 verified" in output_of("audit", "--all", env=env)


@pytest.mark.parametrize("kind", ["prune", "keys delete"])
def test_a_kill_in_the_middle_loses_nothing_and_a_second_run_finishes(
    playing, url, env, tmp_path, kind
):
    game = ended(playing)
    arguments = prune(tmp_path) if kind == "prune" else ("keys", "delete", "cantina", "--yes")
    before = tables_of(url)

    with psycopg.connect(url) as holder:
        # The command waits for this lock after it has deleted the log, and before it commits.
        holder.execute(HOLD_THE_TOTALS)
        with subprocess.Popen([*COMMAND, *arguments], env=env) as process:
            try:
                eventually(lambda: sql(url, WAITING_FOR_THE_TOTALS))
            finally:
                process.kill()

    assert tables_of(url) == before
    (tmp_path / f".sabacc-{game}.x.partial").touch()
    output_of(*arguments, env=env)
    assert stored(url) == set()
    if kind == "prune":
        assert [path.name for path in tmp_path.iterdir()] == [f"sabacc-{game}.json"]


def test_a_server_killed_while_it_deletes_and_erases_loses_nothing(playing, url, env):
    paths = f"/v1/games/{ended(playing)}", "/v1/accounts/chat:17"
    playing.parts[AccountTotals].catch_up()
    before = tables_of(url)

    with (
        ThreadPoolExecutor() as threads,
        psycopg.connect(url) as holder,
        Server(env) as server,
        Client(server.url) as client,
    ):
        holder.execute(HOLD_THE_TOTALS)
        replies = [threads.submit(client.delete, path, playing.key) for path in paths]
        eventually(lambda: sql(url, WAITING_FOR_THE_TOTALS) >= len(paths))
        server.kill()

    assert all(reply.exception() for reply in replies)
    changed = {name for name, rows in tables_of(url).items() if rows != before[name]}
    assert changed <= {"feed_sequencer", "follower_positions"}  # which any running server moves
