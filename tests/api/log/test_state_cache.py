"""The log, its cache, sealing and projections serve a stream of events that is no game."""

import os
from uuid import uuid4

from sqlalchemy import BigInteger, Column, MetaData, Table

from sabacc.record.entries import NO_HASH
from sabacc.record.seal import seal_drafts
from sabacc_api.db.changes import Write, insert_row
from sabacc_api.db.tables import ID
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.projection import Projection, StreamType
from sabacc_api.log.rebuilding import rebuild_game, wrong_tables
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.log.state_cache import Head, StateCache
from sabacc_api.problems import Problem
from tests.support.crowds.club import club
from tests.support.servers.embedded import sql

totals = Table(
    "totals",
    MetaData(),
    Column("game", ID, primary_key=True),
    Column("total", BigInteger, primary_key=True),
)
NOTE_TOTAL = Write(insert_row(totals, "total"))


class Added:
    pass


def add_up(entries, total):
    return total + sum(entry["secrets"][0]["value"]["amount"] for entry in entries)


COUNTER = StreamType(
    0,
    add_up,
    {"added": Added},
    [Projection(totals, (Added,), lambda append: [NOTE_TOTAL(total=append.after)])],
)


class CounterHead(Head, frozen=True):
    total: int


class Counters(StateCache):
    def evolved(self, head, entries):
        total = add_up(entries, head.total if head else 0)
        return CounterHead(entries[-1]["seq"], entries[-1]["hash"], total)

    def not_found(self):
        return Problem("not_found", "There is no such counter.")


def test_a_counter_is_sealed_stored_cached_projected_and_rebuilt(new_database):
    url, counter, head = new_database(), str(uuid4()), CounterHead(0, NO_HASH, 0)
    with club(url) as members:
        log, signer = members.parts[EventLog], members.parts[SigningKeys].current()
        totals.create(log.database.engine)
        cache = Counters(log, None, lambda *_: None)
        for amount in (3, 4):
            secret = {"for": None, "hand": None, "value": {"amount": amount}}
            draft = {"seq": head.seq + 1, "type": "added", "data": {}, "secrets": [secret]}
            entries = seal_drafts(counter, head.hash, [draft], signer, os.urandom)
            after = add_up(entries, head.total)
            changes = COUNTER.changes(head.total, after, entries, log.people)
            assert log.append(entries, changes, None)
            head, _ = cache.load(counter, None)
        assert (head.seq, head.total) == (2, 7)

        sql(url, "DELETE FROM totals WHERE total = 3")
        assert wrong_tables(log, COUNTER, counter) == ["totals"]
        rebuild_game(log, COUNTER, counter)

    assert sql(url, "SELECT array_agg(total ORDER BY total) FROM totals") == [3, 7]
