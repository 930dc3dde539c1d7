import time

import gevent
import pytest

from sabacc_api.scheduling.time_limit import Expired, time_limit


def test_a_wait_that_never_ends_expires():
    with pytest.raises(Expired), time_limit(1):
        gevent.sleep(60)


def test_time_for_which_other_work_held_the_event_loop_does_not_count():
    with time_limit(1):
        gevent.spawn(time.sleep, 1.2).join()
        gevent.sleep(0.01)
