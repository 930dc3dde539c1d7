"""Giving a node a wrong clock, by libfaketime."""

import sys
import time
from datetime import datetime
from glob import glob

from tests.support.clients.client import Client
from tests.support.servers.postgres import unavailable

DAY = 86400
_LIBRARY = "faketime/libfaketimeMT.so.1"

# libfaketime 0.9.10 makes Python's own time.sleep fail, when it leaves the monotonic clock alone.
_SERVE = """
import time
from select import select
time.sleep = lambda seconds: select([], [], [], seconds)
from sabacc_api.cli import main
main()
"""


class NodeClock:
    """Start the server by its `command`, with its `settings`. It keeps the offset in `file`."""

    command = (sys.executable, "-c", _SERVE)

    def __init__(self, file, seconds):
        found = [path for folder in ("lib/*", "lib*") for path in glob(f"/usr/{folder}/{_LIBRARY}")]
        if not found:
            unavailable("libfaketime is not installed (on Debian: apt-get install faketime).")
        self._file = file
        self.set(seconds)
        self.settings = {
            "LD_PRELOAD": found[0],
            "FAKETIME_TIMESTAMP_FILE": file,
            "FAKETIME_DONT_FAKE_MONOTONIC": 1,
            # gunicorn keeps each worker's monotonic time as a file's time.
            "NO_FAKE_STAT": 1,
            "FAKE_UTIME": 0,
            # Or libfaketime spoils Python's timed wait for the GIL, and starves the pulse's thread.
            "FAKETIME_FORCE_MONOTONIC_FIX": 0,
        }

    def set(self, seconds):
        """Puts the time of day so far ahead: in ten seconds, or at once with FAKETIME_NO_CACHE."""
        draft = self._file.with_suffix(".draft")
        draft.write_text(f"{seconds:+}\n")
        draft.replace(self._file)


def lead_of(node):
    """How far ahead the node believes it is, by its Date header."""
    with Client(node.url) as client:
        date = client.get("/healthz").headers["Date"]
    return datetime.strptime(f"{date}+0000", "%a, %d %b %Y %X GMT%z").timestamp() - time.time()
