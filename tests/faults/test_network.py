"""Nodes, a primary and its synchronous standby, on a network that drops or delays packets."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import pairwise
from types import SimpleNamespace

import psycopg
import pytest

from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migration_lock
from sabacc_api.problems import Unavailable
from sabacc_api.recovery.backups import back_up
from sabacc_api.settings import Settings
from tests.support.clients.client import Client, Game
from tests.support.clients.commands import output_of
from tests.support.clients.streams import Stream
from tests.support.crowds.crowd import Crowd
from tests.support.network.namespaces import Network
from tests.support.servers.embedded import eventually, sql
from tests.support.servers.postgres import Postgres
from tests.support.servers.server import SECRET, Server, environment

UNAVAILABLE = (503, "unavailable")
SESSIONS = "FROM pg_stat_activity WHERE backend_type = 'client backend' AND client_addr = %s"


@pytest.fixture
def network():
    with Network() as made:
        yield made


@pytest.fixture
def site(network):
    """Two nodes, two databases and a crowd, each on a host. The test runs on the crowd's."""
    with ExitStack() as stack:
        primary = stack.enter_context(Postgres(host=network.host()))
        standby = stack.enter_context(Postgres(host=network.host(), standby_of=primary))
        primary.wait_for_standby()
        both = f"{primary.host.address},{standby.host.address}"
        url, clients = f"postgresql://sabacc@{both}/sabacc", network.host()
        env = environment(
            f"{url}?target_session_attrs=read-write",
            SABACC_RATE_LIMIT=0,
            SABACC_WEBHOOK_NETWORKS=f"{clients.address}/32",
        )
        nodes = []
        for host in (network.host(), network.host()):
            with host.entered():
                nodes.append(stack.enter_context(Server(env, address=host.address)))
            nodes[-1].host = host
        stack.enter_context(clients.entered())
        urls, key = [node.url for node in nodes], nodes[0].key
        crowd = stack.enter_context(Crowd(urls, key, 8, 1, address=clients.address, timeout=6))
        crowd.plays(5)
        yield SimpleNamespace(
            primary=primary, standby=standby, nodes=nodes, clients=clients, crowd=crowd, key=key
        )
        assert not [node.log() for node in nodes if "Unexpected" in node.log()]


def readiness(node):
    with Client(node.url) as client:
        return client.get("/readyz").status


def serves(node, crowd):
    goal = crowd.answered_by(node.url) + 20
    crowd.until(lambda: crowd.answered_by(node.url) >= goal)


def is_followed(crowd):
    """The stream, the feed and the webhook all go on."""
    streamed, fed, delivered = crowd.followed()
    crowd.until(lambda: crowd.followed()[0] > streamed + 5)
    crowd.until(lambda: crowd.followed()[1] > fed + 5)
    crowd.until(lambda: crowd.followed()[2] > delivered + 5)


def sessions_of(node, postgres, counted="*"):
    return sql(postgres.url, f"SELECT count({counted}) {SESSIONS}", node.host.address)


def is_listening(node, postgres):
    """Its last statement was the LISTEN, or the ping that follows."""
    return sessions_of(node, postgres, "query IN ('LISTEN sabacc', 'SELECT') OR NULL")


@pytest.mark.thorough
def test_play_goes_on_through_lost_packets_and_partitions_that_heal(network, site, report):
    crowd, primary, (one, other) = site.crowd, site.primary, site.nodes

    with network.losing(percent=5):
        crowd.plays(20)
        is_followed(crowd)

    for node, survivor in ((one, other), (other, one)):  # either may hold the webhook's lease
        stream = Stream(crowd.side_game(), "spectator", url=node.url)
        stream.view()
        with stream, network.partition([node.host], [primary.host, site.standby.host]):
            assert readiness(node) == 503
            crowd.urls.remove(node.url)  # as a load balancer would
            serves(survivor, crowd)
            assert {message.kind for message in stream} <= {"comment"}  # and it ends
            is_followed(crowd)
            crowd.until(lambda node=node: not sessions_of(node, primary))
        crowd.urls.append(node.url)
        serves(node, crowd)
        crowd.until(lambda node=node: is_listening(node, primary))

    with network.partition([site.clients], [one.host]):
        retries = crowd.retries
        crowd.until(lambda: crowd.retries > retries + 8)
        serves(other, crowd)
    serves(one, crowd)

    with network.partition([primary.host], [site.standby.host]):
        crowd.until(lambda: readiness(one) == readiness(other) == 503)
        acknowledged, retries = len(crowd.receipts), crowd.retries
        crowd.until(lambda: crowd.retries > retries + 100)
        assert len(crowd.receipts) == acknowledged
    crowd.plays(5)

    report(crowd.settle(environment(primary.url)))


@pytest.mark.thorough
def test_play_goes_on_through_delayed_and_reordered_packets(network, site, report):
    crowd, near, far = site.crowd, site.clients, site.primary.host
    hosts = [near, far, site.standby.host, *(node.host for node in site.nodes)]
    crowd.keep_pruning(environment(site.primary.url))

    with network.delaying(hosts, least_ms=3, most_ms=15):
        arrivals = near.probe(far)
        before = [host.segments_out_of_order() for host in hosts]
        crowd.plays(40)
        is_followed(crowd)
        late = [host.segments_out_of_order() - n for host, n in zip(hosts, before, strict=True)]
    crowd.plays(5)

    numbers, delays = zip(*arrivals, strict=True)
    overtaken = sum(one > other for one, other in pairwise(numbers))
    assert min(delays) >= 0.004 > min(delay for _, delay in near.probe(far))  # on two links
    assert overtaken > len(numbers) / 10
    assert all(late), late  # so every host's own connections met them
    figures = {"probes overtaken": overtaken, "segments out of order": sum(late)}
    report(figures | crowd.settle(environment(site.primary.url)))


@pytest.mark.thorough
def test_a_primary_that_is_cut_off_and_replaced_acknowledges_nothing(network, site, report):
    crowd, primary, standby, (node, stranded) = site.crowd, site.primary, site.standby, site.nodes
    game = crowd.side_game()

    def deal_on_old_primary():
        with Client(stranded.url, site.key) as client:
            return Game(client, game.created).act("host", "deal", key="once")

    with network.partition([primary.host, stranded.host], [standby.host, node.host]):
        assert deal_on_old_primary().problem == UNAVAILABLE
        crowd.until(lambda: readiness(stranded) == 503)
        crowd.urls.remove(stranded.url)
        acknowledged = crowd.answered_by(stranded.url)
        time.sleep(6)  # for the requests that it has been sent
        standby.promote()
        crowd.plays(10)

    # The old primary still takes connections, and comes first in the URL.
    assert sessions_of(node, standby, "pg_terminate_backend(pid)")
    crowd.plays(10)
    is_followed(crowd)
    for _ in range(2):
        assert deal_on_old_primary().problem == UNAVAILABLE
        # This makes its unfinished commits visible there.
        sessions_of(stranded, primary, "pg_terminate_backend(pid)")
    assert crowd.answered_by(stranded.url) == acknowledged
    assert game.act("host", "deal", key="once").ok()["game"]["hand"] == 1

    primary.kill()
    crowd.until(lambda: readiness(stranded) == 200)
    crowd.urls.append(stranded.url)
    serves(stranded, crowd)

    report(crowd.settle(environment(standby.url)))


def test_a_node_that_vanishes_as_it_migrates_keeps_no_other_from_starting(network):
    host, locks = network.host(), "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
    with Postgres(host=network.host()) as postgres, ThreadPoolExecutor() as threads:
        database = Database(Settings(postgres.network_url, SECRET, database_timeout=1))

        def migrate_slowly():
            with host.entered(), closing(database), migration_lock(database) as connection:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(13)")

        with psycopg.connect(postgres.url) as holder:
            holder.execute("SELECT pg_advisory_xact_lock(13)")
            migrating = threads.submit(migrate_slowly)
            eventually(lambda: sql(postgres.url, f"{locks} AND NOT granted"))
            with network.partition([host], [postgres.host]):
                holder.rollback()

                eventually(lambda: not sql(postgres.url, locks))
                assert isinstance(migrating.exception(60), Unavailable)
                assert "up to date" in output_of("migrate", env=environment(postgres.url))


@pytest.mark.thorough
def test_a_backup_that_stalls_is_not_taken_for_a_node_that_has_vanished(network, tmp_path):
    rows, stalls = 500_000, [15]  # seconds: thrice what a vanished node is given here
    with Postgres(host=network.host()) as postgres, network.host().entered():
        output_of("migrate", env=environment(postgres.url))
        sql(
            postgres.url,
            "INSERT INTO idempotency_keys SELECT gen_random_uuid(), gen_random_uuid(), n, n, now(),"
            f" '', '' FROM generate_series(1, {rows}) AS n",
        )

        def stall(done, _):
            if done > 1000 and stalls:
                time.sleep(stalls.pop())

        database = Database(Settings(postgres.network_url, SECRET, database_timeout=1))
        with closing(database), (tmp_path / "backup").open("wb") as file:
            manifest = back_up(database, file, SECRET, progress=stall)

    assert (manifest.rows["idempotency_keys"], stalls) == (rows, [])
