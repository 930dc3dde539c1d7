"""PostgreSQL's clock, as a node reads it without asking."""

import time
from collections.abc import Callable
from datetime import datetime


class DatabaseClock:
    """Counts on from the time that PostgreSQL last reported, by the node's monotonic clock.

    Statements that are sent anyway bring the time back with them. So the node's own time of day
    never matters, and nodes that disagree about it still agree on every deadline.
    """

    def __init__(self, ask: Callable[[], datetime]) -> None:
        self._ask = ask
        self._offset: float | None = None  # PostgreSQL's seconds since 1970, less monotonic's

    def now(self) -> int:
        """Milliseconds since 1970. Only a first reading, with no report yet, costs a query."""
        while self._offset is None:
            sent = time.monotonic()
            self.correct(self._ask(), sent)
        return int((time.monotonic() + self._offset) * 1000)

    def correct(self, reported: datetime, sent: float) -> None:
        """Takes the time that has just come back from a statement sent at monotonic time `sent`.

        PostgreSQL read its clock somewhere in between. An offset that fits that is kept, so a
        slow reply does not set the clock back.
        """
        seconds = reported.timestamp()
        least, most = seconds - time.monotonic(), seconds - sent
        if self._offset is None or not least <= self._offset <= most:
            self._offset = least
