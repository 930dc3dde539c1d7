"""Searching a whole database, whatever its tables and their columns are called."""

from tests.support.crowds.club import tables_of


def tables_mentioning(url, *texts):
    rows = {name: repr(found) for name, found in tables_of(url).items()}
    return {name for name, text in rows.items() if any(each in text for each in texts)}
