"""Work that features register for a worker to do between requests."""

from itertools import count

import gevent
from gevent.queue import Queue

from sabacc_api.scheduling.background import Background


def test_work_goes_on_after_a_fault_until_the_worker_stops(caplog):
    background, calls, numbers = Background(), Queue(), count()

    def work():
        calls.put(number := next(numbers))
        if number == 0:
            raise LookupError

    background.every(0.001, work)
    background.on_start.append(lambda: calls.put("started"))
    background.on_stop.append(lambda: calls.put("stopped"))
    background.start()

    assert [calls.get(timeout=5) for _ in range(4)] == ["started", 0, 1, 2]
    background.stop()
    gevent.sleep(0.02)

    assert list(calls.queue)[-1] == "stopped"
    assert [record.getMessage() for record in caplog.records] == ["Unexpected fault."]


def test_a_sweep_deletes_batches_until_one_is_empty():
    background, batches = Background(), [0, 0, 3, 5]
    background.sweep(batches.pop)

    background.start()
    with gevent.Timeout(5):
        while len(batches) > 1:
            gevent.sleep(0.01)
    gevent.sleep(0.2)
    background.stop()

    assert batches == [0]
