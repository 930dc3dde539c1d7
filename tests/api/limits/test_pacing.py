"""The order in which heavy work gets the worker. Threads stand in for its greenlets."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import sabacc
from sabacc.model.pausing import may_pause, stop_pausing
from sabacc_api.limits.allowance import Customer
from sabacc_api.problems import Problem
from sabacc_api.service import pacing
from sabacc_api.service.pacing import give_way, heavy_download, heavy_work, work_for


def as_customer(who, work):
    """`who` is a letter each for the host, the game and the caller."""
    work_for(lambda: Customer(*who))
    return work()


def test_a_caller_and_a_host_have_few_places_and_another_host_has_its_own():
    inside, done = [], threading.Event()

    def hold(who):
        with heavy_work(refusable=False):
            inside.append(who)
            done.wait(30)

    with ThreadPoolExecutor(12) as threads:
        for who, fit in (("Aa0", 2), ("Aa1", 4), ("Ab0", 4), ("Bc0", 6)):
            for _ in range(3):
                threads.submit(as_customer, who, lambda who=who: hold(who))
            until = time.monotonic() + 30
            while len(inside) < fit and time.monotonic() < until:
                time.sleep(0.01)
        first = inside.copy()
        done.set()

    assert first == ["Aa0", "Aa0", "Aa1", "Aa1", "Bc0", "Bc0"]
    assert len(inside) == 12


def test_a_host_with_many_jobs_gets_no_more_turns_than_a_host_with_one(monkeypatch):
    monkeypatch.setattr(pacing, "SLICE_SECONDS", 0)
    monkeypatch.setattr(pacing, "REST_SECONDS", 0.01)
    turns = []

    def work(host):
        while len(turns) < 40:
            give_way()
            turns.append(host)

    with ThreadPoolExecutor(9) as threads:
        for who in ["Bb0"] + ["Aa0"] * 8:
            threads.submit(as_customer, who, lambda who=who: work(who[0]))

    assert turns[:40].count("B") > 12  # by job, it would get 5


def test_downloads_count_until_they_end_but_hold_no_place_while_unread():
    def download():
        return heavy_download(iter([b"a", b"b"]), pacing.HEAVY_FOR_A_CALLER // 8)

    def run():
        unread = [download() for _ in range(8)]
        with pytest.raises(Problem, match="256 heavy requests"):
            download()
        return [b"".join(chunks) for chunks in unread] + [b"".join(download())]

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(as_customer, "Aa0", run).result(30) == [b"ab"] * 9


@pytest.fixture
def pauses(monkeypatch):
    """Grows by one each time that heavy work gives way, which is at every chance."""
    given = []
    monkeypatch.setattr(pacing, "_slice", pacing._Slice())
    monkeypatch.setattr(pacing, "give_way", lambda: given.append(None))
    return given


LEVELS = [{"from_hand": hand, "options": {"hand_ante": hand}} for hand in range(2, 12)]


@pytest.mark.parametrize(
    "work",
    [
        lambda: sabacc.Game(seats=["North", "South"], levels=LEVELS),
        lambda: sabacc.odds([2, 5, 7]),
    ],
    ids=["levels", "odds"],
)
def test_long_work_of_the_rules_gives_way_only_as_heavy_work(pauses, work):
    work()
    assert not pauses
    with heavy_work():
        work()
    assert len(pauses) > 10


def test_work_that_stops_pausing_does_not_stop_the_next(pauses):
    with heavy_work():
        stop_pausing()
        may_pause()
    assert len(pauses) == 1  # as it began
    with heavy_work():
        may_pause()
    assert len(pauses) == 3
