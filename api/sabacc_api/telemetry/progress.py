"""Saying how far a long job has got."""

import time
from collections.abc import Iterator, Sequence

from sabacc_api.telemetry.logs import log

SECONDS_BETWEEN_REPORTS = 2


def with_progress(label: str, games: Sequence[str]) -> Iterator[str]:
    """Yields the games. A job that ends before the first report says nothing."""
    reported = time.monotonic()
    for done, game in enumerate(games):
        if time.monotonic() >= reported + SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            log.warning("%s: %d of %d games done.", label, done, len(games))
        yield game
