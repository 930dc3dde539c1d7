"""Who gives way when an allowance is full."""

import gevent
import pytest

from sabacc_api.problems import Problem
from sabacc_api.scheduling.allowance import Allowance, QuotaKey


def take(allowance, who, amount=1):
    """`who` is a letter each for the host, the game and the caller."""
    reservation = allowance.reserve(QuotaKey(*who))
    reservation.take(amount)
    return reservation


def admitted(allowance, who):
    """How many shares it gets before it is refused."""
    for count in range(100):
        try:
            take(allowance, who)
        except Problem:
            return count
    pytest.fail("Nothing was refused.")


def test_one_host_may_use_it_all_and_one_caller_its_part():
    allowance = Allowance(12, 6, "streams")

    assert [admitted(allowance, who) for who in ("Aa0", "Aa1", "Aa2")] == [6, 6, 0]


def test_each_host_that_comes_gets_an_equal_part():
    allowance = Allowance(12, 12, "streams")

    hosts = ("Aa0", "Bb0", "Cc0", "Aa0", "Bb0")
    assert [admitted(allowance, who) for who in hosts] == [12, 6, 4, 0, 0]


def test_the_games_of_one_host_share_its_part_and_gain_it_no_more():
    allowance = Allowance(12, 12, "streams")

    callers = ("Aa0", "Bb0", "Ac0", "Ad0", "Bb0")
    assert [admitted(allowance, who) for who in callers] == [12, 6, 3, 2, 0]


def test_an_eviction_ends_the_wait_of_the_newest_reservation_of_the_greediest_caller():
    allowance = Allowance(4, 4, "streams")
    shares = [take(allowance, who) for who in ("Aa0", "Aa0", "Aa0", "Aa1")]

    def wait(reservation):
        try:
            with reservation, reservation.waiting():
                gevent.sleep(0.05)
        except Problem as problem:
            return problem.details.status

    waits = [gevent.spawn(wait, reservation) for reservation in shares]
    gevent.sleep(0)
    with take(allowance, "Bb0"):
        assert [waiting.get() for waiting in waits] == [None, None, 429, None]
    assert admitted(allowance, "Cc0") == 4
