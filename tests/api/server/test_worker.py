"""The wait for a connection's next request."""

import time
from types import SimpleNamespace

import gevent

from sabacc_api.server.worker import Worker


def test_a_stopping_worker_closes_its_connections_without_fault_however_busy_it_is():
    stopping = SimpleNamespace(alive=False, _idle=set())

    def await_next_request():
        with Worker.timeout_ctx(stopping):
            gevent.sleep(60)

    def hold_the_loop():
        time.sleep(0.6)  # longer than a connection may wait

    gevent.get_hub().loop.update_now()  # an earlier test may have left its clock behind
    waiting = [gevent.spawn(await_next_request) for _ in range(200)]
    gevent.joinall([*waiting, gevent.spawn(hold_the_loop)], timeout=10)

    assert all(each.successful() for each in waiting)
