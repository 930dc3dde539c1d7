"""Plays that commit together: whatever goes wrong with one of them, the others are made once."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count

import psutil
import psycopg
import pytest

from sabacc.commands.seats import AddChips
from sabacc_api.db.database import Database, TimedOut
from sabacc_api.games.service import Games
from sabacc_api.http.incoming import idempotency_key_of
from sabacc_api.log import group_commit
from sabacc_api.log.event_log import EventLog
from sabacc_api.problems import Problem
from sabacc_api.settings import Settings
from sabacc_api.wiring import wire
from tests.support.crowds.club import club
from tests.support.network.proxy import MOMENTS, CuttingProxy
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.postgres import pgbouncer
from tests.support.servers.server import SECRET

COMMITS = """
SELECT count(DISTINCT xmin::text) FROM events
WHERE game = ANY (%s::uuid[]) AND body LIKE '%%chips_added%%'
"""
WAITING = """
SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND wait_event_type = 'Lock'
"""
_names = count()


class Worker:
    """A worker in this process, with threads for its requests."""

    def __init__(self, settings, host, threads):
        self.parts, self.host, self.threads = wire(settings), host, threads
        self.commits = self.parts[EventLog]._commits

    def give(self, game, key=None):
        """One more chip for the first seat. It gives that seat's stack."""
        key = key and idempotency_key_of(self.host, key, game.encode())
        state = self.parts[Games].play(game, self.host, AddChips(seat=0, chips=1), key).state
        return state.table.seats[0].stack

    def together(self, games, keys=None, meanwhile=lambda: None):
        """Starts a gift in each game, and sees that their appends make one group."""

        def until_all_have_joined():
            eventually(lambda: len(self.commits._open) == len(games))
            del self.commits._let_others_join
            meanwhile()

        self.commits._let_others_join = until_all_have_joined
        keys = keys or [None] * len(games)
        return [self.threads.submit(self.give, *each) for each in zip(games, keys, strict=True)]


@pytest.fixture
def url(local_node):
    return local_node.parts[Settings].database_url


@pytest.fixture
def new_worker(local_node, url):
    with ExitStack() as databases, ThreadPoolExecutor(40) as threads:

        def new(url=url, host=local_node.host, **settings):
            worker = Worker(Settings(url, SECRET, **settings), host, threads)
            databases.callback(worker.parts[Database].close)
            return worker

        yield new


@pytest.fixture
def worker(new_worker):
    return new_worker()


@pytest.fixture
def games(local_node):
    """In the order in which a group appends to them."""
    return sorted(local_node.create() for _ in range(4))


def stacks(node, games):
    return [node.parts[Games].state(game).table.seats[0].stack for game in games]


def with_option(url, name, value):
    return f"{url}{'&' if '?' in url else '?'}options=-c{name}%3D{value}"


def results(plays):
    return [play.result(20) for play in plays]


@contextmanager
def at_commit(url, game, statement):
    """Runs a statement of PL/pgSQL as each transaction that has appended to the game commits."""
    name = f"at_commit_{next(_names)}"
    sql(
        url,
        f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
            AS $$ BEGIN {statement}; RETURN NULL; END $$;
            CREATE CONSTRAINT TRIGGER {name} AFTER INSERT ON events INITIALLY DEFERRED
            FOR EACH ROW WHEN (NEW.game = '{game}') EXECUTE FUNCTION {name}()""",
    )
    yield
    sql(url, f"DROP FUNCTION {name} CASCADE")


def test_requests_that_reach_a_worker_together_share_a_commit(server, api):
    games = [api.create() for _ in range(8)]
    links = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in games]
    headers = {"Authorization": f"Bearer {api.key}"}
    processes = psutil.Process(server.process.pid).children()
    with ExitStack() as opened:
        for link in links:
            opened.enter_context(closing(link)).request("GET", "/healthz")
            link.getresponse().read()
        with ExitStack() as paused:
            for process in processes:
                process.suspend()
                paused.callback(process.resume)
            for link, game in zip(links, games, strict=True):
                gift = {"type": "add_chips", "seat": 0, "chips": 1}
                body = json.dumps(gift | {"seen_seq": game.created["game"]["seq"]}).encode()
                link.request("POST", f"{game.path}/actions", body, headers)
        replies = [json.load(link.getresponse())["game"] for link in links]

    assert [(r["id"], r["seats"][0]["stack"]) for r in replies] == [(g.id, 1001) for g in games]
    assert sql(server.env["SABACC_DATABASE_URL"], COMMITS, [g.id for g in games]) <= len(games) / 2


def test_a_group_has_a_limit(worker, games, url, monkeypatch):
    monkeypatch.setattr(group_commit, "MOST_TOGETHER", 2)
    leaders = []

    def until_both_groups_are_full():
        leaders.append(None)
        eventually(lambda: len(leaders) == 2 and len(worker.commits._open) != 1)

    worker.commits._let_others_join = until_both_groups_are_full

    assert list(worker.threads.map(worker.give, games)) == [1001] * 4
    assert sql(url, COMMITS, games) == 2


def test_a_lost_race_is_decided_again_and_the_rest_still_share_a_commit(new_worker, games, url):
    rival = partial(new_worker().give, games[1])

    assert results(new_worker().together(games, meanwhile=rival)) == [1001, 1002, 1001, 1001]
    assert sql(url, COMMITS, [games[0], *games[2:]]) == 1


def test_two_plays_at_one_game_in_one_group_are_both_made(worker, games):
    plays = worker.together([games[0], games[0], games[1]])

    assert sorted(results(plays)) == [1001, 1001, 1002]


def test_a_request_and_its_retry_in_one_group_make_one_play(worker, games, local_node):
    plays = worker.together([games[0], games[0], games[1]], [games[0], games[0], None])

    assert results(plays) == [1001] * 3
    assert stacks(local_node, games) == [1001, 1001, 1000, 1000]


def test_a_key_used_for_two_requests_fails_one_of_them_alone(worker, games, local_node):
    first, *twins, last = worker.together(games, [None, games[0], games[0], None])

    assert results([first, last]) == [1001, 1001]
    [refusal] = [error for twin in twins if (error := twin.exception(20))]
    assert isinstance(refusal, Problem)
    assert refusal.details.code == "key_reused"
    assert sorted(stacks(local_node, games)) == [1000, 1001, 1001, 1001]


def test_a_locked_game_delays_only_its_own_play(worker, games, url):
    with psycopg.connect(url) as holder:
        holder.execute("SELECT FROM summaries WHERE game = %s FOR UPDATE", [games[2]])
        plays = worker.together(games)
        locked = plays.pop(2)

        assert results(plays) == [1001] * 3
        assert worker.give(games[0]) == 1002
        assert not locked.done()
    assert locked.result(20) == 1001


def test_two_workers_whose_keys_cross_do_not_deadlock(new_worker, games, url, local_node):
    """Each takes one key, lingers, and then wants the key that the other took."""
    keys = games[:2]
    sql(
        url,
        f"""CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END';
            CREATE TRIGGER linger AFTER INSERT ON idempotency_keys FOR EACH ROW
            WHEN (NEW.game IN ('{games[0]}', '{games[2]}')) EXECUTE FUNCTION linger()""",
    )
    # PostgreSQL would otherwise end a deadlock by itself, and so hide it.
    patient = with_option(url, "deadlock_timeout", "60s")
    first, second = new_worker(patient), new_worker(patient)

    plays = [*first.together(games[:2], keys), *second.together(games[2:], keys[::-1])]

    assert not wait(plays, 20).not_done
    assert sorted(stacks(local_node, games)) == [1000, 1000, 1001, 1001]


def test_two_workers_that_race_for_the_same_games_make_every_play(new_worker, games, local_node):
    first, second = new_worker(), new_worker()
    for _ in range(3):
        results([*first.together(games), *second.together(games[::-1])])

    assert stacks(local_node, games) == [1006] * 4


def test_no_play_is_answered_before_its_commit(worker, games, url, local_node):
    with (
        at_commit(url, games[-1], "PERFORM pg_advisory_xact_lock_shared(14)"),
        psycopg.connect(url) as holder,
    ):
        holder.execute("SELECT pg_advisory_xact_lock(14)")
        plays = worker.together(games)
        eventually(lambda: sql(url, WAITING))

        assert not wait(plays, 0.2).done
        assert stacks(local_node, games) == [1000] * 4
        holder.rollback()
        assert results(plays) == [1001] * 4
    assert sql(url, COMMITS, games) == 1


def test_a_commit_that_is_refused_fails_only_the_play_at_fault(worker, games, url, local_node):
    with at_commit(url, games[0], "RAISE 'refused'"):
        refused, *others = worker.together(games)

        assert results(others) == [1001] * 3
        assert isinstance(refused.exception(20), RuntimeError)
    assert stacks(local_node, games) == [1000, 1001, 1001, 1001]


def test_a_session_that_is_ended_as_it_commits_loses_no_play(worker, games, url, local_node):
    once = "IF nextval('endings') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()); END IF"
    sql(url, "CREATE UNLOGGED SEQUENCE endings")
    with at_commit(url, games[0], once):
        assert results(worker.together(games)) == [1001] * 4
    assert stacks(local_node, games) == [1001] * 4


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_play_is_made_once_if_the_connection_is_cut(
    new_worker, games, url, local_node, moment
):
    with CuttingProxy.before_database(url, every=1) as proxy:
        proxy._next_cut = partial(next, iter([moment]), None)

        assert results(new_worker(proxy.url).together(games)) == [1001] * 4
        assert proxy.cuts == {moment: 1}
    assert stacks(local_node, games) == [1001] * 4


def test_a_group_that_times_out_is_not_sent_again(worker, games, local_node, monkeypatch):
    send = worker.parts[Database].run_together

    def too_late(queries):
        send(queries)
        raise TimedOut("no answer")

    monkeypatch.setattr(worker.parts[Database], "run_together", too_late)

    assert {type(play.exception(20)) for play in worker.together(games)} == {TimedOut}
    assert stacks(local_node, games) == [1001] * 4


def test_groups_resume_after_prepared_statements_are_lost(new_worker, games, url):
    worker = new_worker(pool_size=1)
    results(worker.together(games))
    worker.parts[Database].run("DEALLOCATE ALL", {})  # as psycopg does after any rollback

    assert results(worker.together(games)) == [1002] * 4
    before = sql(url, COMMITS, games)
    assert results(worker.together(games)) == [1003] * 4
    assert sql(url, COMMITS, games) == before + 1


def test_groups_commit_behind_pgbouncer_in_a_schema_of_their_own(new_database, new_worker):
    database = new_database()
    sql(database, "CREATE SCHEMA cantina")
    direct = with_option(database, "search_path", "cantina")
    with club(direct) as node, pgbouncer(database, 3) as pooled:
        worker = new_worker(with_option(pooled, "search_path", "cantina"), node.host)
        games = [node.create(), node.create()]
        for stack in range(1001, 1005):
            assert results(worker.together(games)) == [stack] * 2
        assert sql(direct, COMMITS, games) == 4

        with psycopg.connect(direct) as holder:
            holder.execute("SELECT FROM summaries WHERE game = %s FOR UPDATE", [games[0]])
            locked, free = worker.together(games)
            assert free.result(20) == 1005
        assert locked.result(20) == 1005
