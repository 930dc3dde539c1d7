"""A reply that never arrives leaves the sender unsure whether the play was made."""

from tests.support.crowds.crowd import Crowd
from tests.support.network.proxy import MOMENTS, CuttingProxy
from tests.support.servers.receiver import LOOPBACK
from tests.support.servers.server import Server, environment


def test_a_play_counts_once_wherever_its_connection_is_cut(new_database, sized, report):
    direct = environment(new_database())
    with (
        CuttingProxy.before_database(direct["SABACC_DATABASE_URL"], every=7) as behind,
        Server(environment(behind.url, SABACC_RATE_LIMIT=0, **LOOPBACK)) as server,
        CuttingProxy.before_server(server, every=5) as before,
        Crowd([before.url], server.key, sized(4, 18), clubs=sized(0, 1)) as crowd,
    ):
        if sized(False, True):
            crowd.keep_pruning(direct)
        for enough in range(1, sized(5, 200) + 1):
            crowd.until(
                lambda n=enough: min(p.cuts[m] for p in (before, behind) for m in MOMENTS) >= n
            )

        sides = {"client": before, "database": behind}
        counts = crowd.settle(direct)
        report(
            {f"{side} cuts {m}": p.cuts[m] for side, p in sides.items() for m in MOMENTS} | counts
        )
