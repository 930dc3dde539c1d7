"""A node's reading of PostgreSQL's clock."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import event

from sabacc.commands.host import Pause, Resume
from sabacc.model import timestamps
from sabacc.play.command import HOST
from sabacc_api.db.clock import DatabaseClock
from sabacc_api.db.database import Database
from sabacc_api.games.service import Games, Intent
from sabacc_api.log.signing_keys import SigningKeys
from tests.support.crowds.club import club

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(scope="module")
def playing(new_database):
    with club(new_database()) as made:
        yield made


def send_unread(playing, game, command):
    """As a play with `seen_seq` is sent: decided on the cached game, with no read first."""
    games = playing.parts[Games]
    seq = games.last_seen(game).seq
    return games.submit(game, lambda _: Intent(command, HOST), None, seq)


def test_a_slow_reply_does_not_set_the_clock_back():
    clock = DatabaseClock(lambda: NOON)
    before = clock.now()

    clock.correct(NOON - timedelta(seconds=30), sent=time.monotonic() - 60)

    assert clock.now() >= before


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_reading_that_is_far_out_never_reaches_the_log(playing, hours):
    game, began = playing.create(), time.time()
    wrong = datetime.now(UTC) + timedelta(hours=hours)
    playing.parts[Database].clock.correct(wrong, time.monotonic())

    at = timestamps.from_text(send_unread(playing, game, Pause()).entries[0]["at"]) / 1000

    assert began - 1 < at <= time.time()


def test_a_play_still_takes_one_round_trip(playing):
    game, statements = playing.create(), []
    playing.send(game, Pause())
    playing.parts[SigningKeys].current()
    event.listen(playing.parts[Database].engine, "checkout", lambda *_: statements.append(1))

    send_unread(playing, game, Resume())

    assert len(statements) == 1
