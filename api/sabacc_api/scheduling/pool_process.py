"""A process of a worker's pool, which runs jobs one at a time, and the messages that it exchanges.

The worker sends a function with its arguments, then any items to stream to it, and then None. The
process answers with the result or the exception. It imports only the domain, so it starts quickly.
"""

import copyreg
import gc
import os
import pickle
import sys
import threading
import time
import traceback
from collections import deque
from functools import partial
from typing import IO, Any

from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet

PARENT_CHECK_SECONDS = 0.25


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, RuleSet):
            return find_ruleset, (value.id,)
        if isinstance(value, Exception):  # its `args` need not be those of its `__init__`
            return copyreg.__newobj__, (type(value), *value.args), vars(value)  # type: ignore[attr-defined]
        return NotImplemented


def send(pipe: IO[bytes], message: object) -> None:
    _Pickler(pipe, pickle.HIGHEST_PROTOCOL).dump(message)


def _run_next_job(jobs: IO[bytes]) -> object:
    function, arguments, keywords, streamed = pickle.load(jobs)
    items = iter(partial(pickle.load, jobs), None)
    try:
        return function(*([items] if streamed else []), *arguments, **keywords)
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return error.with_traceback(None)
    finally:
        deque(items, maxlen=0)  # read what the job left, so that the next begins in its place


def _exit_with(parent: int) -> None:
    """Ends this process soon after its worker, even in the middle of a job."""
    while os.getppid() == parent:
        time.sleep(PARENT_CHECK_SECONDS)
    os._exit(0)


def _serve(parent: int) -> None:
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    gc.freeze()
    try:
        while True:
            send(sys.stdout.buffer, _run_next_job(sys.stdin.buffer))
            sys.stdout.buffer.flush()
            gc.collect()  # an auditor's cycles would keep its whole record into the next job
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):  # the worker has gone
        os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
