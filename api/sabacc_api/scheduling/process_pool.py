"""Running long calculations in a few other processes, so that the worker stays free to answer.

A host has one job running at a time, and hosts take turns for the processes. A process starts
when it is first needed and ends with its worker. A job is a function of the domain or of
`pool_jobs`, since the process imports the function's module.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from sabacc_api.problems import Problem
from sabacc_api.scheduling import pool_process
from sabacc_api.scheduling.pacing import give_way, host_turn, paced
from sabacc_api.telemetry.logs import log

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")

PROCESSES = 2  # for each worker. One host's jobs therefore always leave a process for the others.

_idle: list["subprocess.Popen[bytes]"] = []


def in_pool(job: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> T:
    """Returns or raises what the job does. If its process dies, it raises a 503 problem."""
    result: T = _run((job, arguments, keywords, False), ())
    return result


def stream_to_pool(
    job: Callable[Concatenate[Iterable[Item], P], T],
    items: Iterable[Item],
    /,
    *arguments: P.args,
    **keywords: P.kwargs,
) -> T:
    """Like `in_pool`, but the job gets the items one by one, so they need not fit in memory."""
    result: T = _run((job, arguments, keywords, True), items)
    return result


def _run(job: object, items: Iterable[object]) -> Any:
    with host_turn("pool", PROCESSES):
        process = _take_process()
        try:
            result = _exchange(process, job, items)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            _stop(process)
            log.warning("A process of the pool ended with status %s.", process.returncode)
            raise Problem("unavailable", "The calculation was interrupted. Try again.") from None
        except BaseException:  # the process is left in the middle of a job
            _stop(process)
            raise
        _idle.append(process)
    give_way()  # what the worker does with the result counts as this host's work
    if isinstance(result, Exception):
        raise result
    return result


def _exchange(process: "subprocess.Popen[bytes]", job: object, items: Iterable[object]) -> Any:
    assert process.stdin
    assert process.stdout
    pool_process.send(process.stdin, job)
    for item in paced(items):
        pool_process.send(process.stdin, item)
    pool_process.send(process.stdin, None)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _take_process() -> "subprocess.Popen[bytes]":
    while _idle:
        if (process := _idle.pop()).poll() is None:
            return process
        _stop(process)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", pool_process.__name__, str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # glibc then gives large blocks back at once, so one job's peak does not add to the next.
        env={**os.environ, "MALLOC_MMAP_THRESHOLD_": str(1 << 17)},
        process_group=0,  # so that Ctrl-C lets the worker finish its requests
    )


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), process:  # this closes its pipes and waits for it
        process.kill()


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _stop(_idle.pop())
