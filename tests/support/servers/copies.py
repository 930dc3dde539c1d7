"""Comparing a restored copy with its original."""

from tests.support.crowds.club import tables_of


def rows_kept_in(url):
    """Every table but the feed's sequencer, which a copy starts afresh."""
    return {name: rows for name, rows in tables_of(url).items() if name != "feed_sequencer"}
