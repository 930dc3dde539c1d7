"""The order in which heavy work gets the worker. Threads stand in for its greenlets."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sabacc_api.problems import Problem
from sabacc_api.scheduling import pacing
from sabacc_api.scheduling.allowance import QuotaKey
from sabacc_api.scheduling.pacing import give_way, heavy_download, heavy_work, work_for


def with_quota_key(who, work):
    """`who` is a letter each for the host, the game and the caller."""
    work_for(lambda: QuotaKey(*who))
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
                threads.submit(with_quota_key, who, lambda who=who: hold(who))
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
            threads.submit(with_quota_key, who, lambda who=who: work(who[0]))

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
        assert thread.submit(with_quota_key, "Aa0", run).result(30) == [b"ab"] * 9
