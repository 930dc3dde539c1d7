"""Records five times a second that the database takes writes.

A thread does it, so that a busy worker is not taken for an outage.
"""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import gevent
from gevent import monkey
from gevent.event import Event
from gevent.hub import Hub

from sabacc_api.db import pulse
from sabacc_api.db.database import Database, ForeignSchema
from sabacc_api.db.pulse import Uptime
from sabacc_api.problems import Unavailable
from sabacc_api.settings import Settings
from sabacc_api.telemetry.logs import log, log_fault

STUCK_SECONDS = 20  # a worker whose event loop stands still for this long is down, not busy


class Heartbeat:
    """The thread has its own connection, and waits for neither the event loop nor the pool."""

    def __init__(
        self, settings: Settings, database: Database, forget_nonces: Callable[[], None]
    ) -> None:
        self._settings, self._database = settings, database
        self._forget_nonces = forget_nonces
        self._running = False
        self._loop_ran_at = 0.0
        self._failure: Exception | None = None
        self._uptime: Uptime | None = None
        self._fresh = Event()

    def start(self) -> None:
        """Waits briefly for a first beat: a turn that began before it would be restarted."""
        self._running, self._loop_ran_at = True, time.monotonic()
        monkey.get_original("_thread", "start_new_thread")(self._run, (gevent.get_hub(),))
        self._fresh.wait(timeout=1)

    def stop(self) -> None:
        self._running = False

    def uptime(self, *, wait: bool) -> Uptime:
        """What the latest good beat found. With `wait`, it is a beat not yet returned."""
        while self._uptime is None or (wait and not self._fresh.is_set()):
            self._fresh.wait()
        self._fresh.clear()
        return self._uptime

    def _run(self, hub: Hub) -> None:
        """Runs in the thread. Whatever uses gevent's or logging's locks is left to `_report`."""
        with closing(Database(replace(self._settings, pool_size=1))) as own:
            while self._running:
                hub.loop.run_callback_threadsafe(self._note_loop_ran)
                if time.monotonic() < self._loop_ran_at + STUCK_SECONDS:
                    hub.loop.run_callback_threadsafe(gevent.spawn, self._report, self._beat(own))
                time.sleep(pulse.BETWEEN_BEATS.total_seconds())

    def _beat(self, own: Database) -> Uptime | Exception:
        try:
            return pulse.beat(own, self._database.clock)
        except Exception as error:
            if own.commits_may_be_stuck:
                self._database.commits_may_be_stuck = True
            return error

    def _note_loop_ran(self) -> None:
        self._loop_ran_at = time.monotonic()

    def _report(self, outcome: Uptime | Exception) -> None:
        if isinstance(outcome, Uptime | ForeignSchema):
            self._database.has_foreign_schema = isinstance(outcome, ForeignSchema)
        if isinstance(outcome, Uptime):
            if self._uptime and self._uptime.since != outcome.since:
                self._forget_nonces()  # after an outage, the database may be an earlier copy
            if self._failure:
                log.warning("The database is back.")
            self._failure, self._uptime = None, outcome
            self._fresh.set()
            return
        if not isinstance(outcome, Unavailable):
            if type(outcome) is not type(self._failure):
                log_fault(outcome)
        elif not self._failure:
            log.warning("The database is unavailable: %s", outcome)
        self._failure = outcome
