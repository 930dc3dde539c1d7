import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from sabacc.calculators.rule_sheets import rule_sheet
from sabacc.model.refusal import Invalid
from sabacc.rulesets import RULESETS
from sabacc_api.problems import Problem
from sabacc_api.scheduling.allowance import QuotaKey
from sabacc_api.scheduling.pacing import work_for
from sabacc_api.scheduling.process_pool import PROCESSES, in_pool, stream_to_pool
from tests.support.servers.embedded import eventually

BUSY_WORKER = """
import os
from sabacc_api.scheduling.process_pool import in_pool
print(in_pool(os.getpid), flush=True)
in_pool(exec, "import sys, time; print(file=sys.stderr, flush=True); time.sleep(600)")
"""


def for_host(host, work, *arguments):
    work_for(lambda: QuotaKey(host, "", None))
    return work(*arguments)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_runs_in_another_process_which_is_kept_for_the_next():
    assert in_pool(os.getpid) == in_pool(os.getpid) != os.getpid()


def test_a_refusal_comes_back_with_its_field():
    with pytest.raises(Invalid) as refused:
        in_pool(rule_sheet, RULESETS["standard"], {"hand_ante": -1})

    assert refused.value.field == "options.hand_ante"


def test_what_a_job_leaves_unread_does_not_reach_the_next():
    assert stream_to_pool(next, range(1, 50_000)) == 1
    assert stream_to_pool(sum, [2, 3]) == 5


def test_a_read_that_fails_midway_does_not_spoil_the_next_job():
    with pytest.raises(ZeroDivisionError):
        stream_to_pool(sum, (1 // number for number in (1, 0)))

    assert stream_to_pool(sum, [2, 3]) == 5


def test_a_process_that_dies_fails_only_its_own_job():
    with pytest.raises(Problem) as failed:
        in_pool(signal.raise_signal, signal.SIGKILL)

    assert failed.value.details.status == 503
    assert in_pool(abs, -2) == 2


def test_a_process_that_died_while_idle_fails_no_job():
    os.kill(pid := in_pool(os.getpid), signal.SIGKILL)
    eventually(lambda: has_ended(pid) and len(psutil.Process(pid).threads()) == 1)

    assert in_pool(os.getpid) != pid


def test_a_host_with_many_jobs_leaves_a_process_for_another():
    started, release = [], []

    def held():
        started.append(None)
        while not release:
            time.sleep(0.01)
        yield 1

    with ThreadPoolExecutor(PROCESSES + 2) as threads:
        jobs = [
            threads.submit(for_host, "A", stream_to_pool, sum, held()) for _ in range(PROCESSES + 1)
        ]
        try:
            eventually(lambda: started)
            assert threads.submit(for_host, "B", in_pool, abs, -2).result(60) == 2
            assert len(started) == 1
        finally:
            release.append(None)

    assert [job.result() for job in jobs] == [1] * len(jobs)


def test_a_busy_process_ends_when_its_worker_is_killed():
    command = [sys.executable, "-c", BUSY_WORKER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        child = int(worker.stdout.readline())
        worker.stderr.readline()  # the job has begun
        worker.kill()

    eventually(lambda: has_ended(child))
