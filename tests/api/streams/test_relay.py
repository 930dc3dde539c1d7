"""What a worker makes of the others' notices, and of a database that it cannot reach."""

from contextlib import closing

import pytest

from sabacc.commands.seats import AddEntropy
from sabacc_api.db.notices import Notice
from sabacc_api.problems import Unavailable
from sabacc_api.scheduling.background import Background
from sabacc_api.settings import Settings
from sabacc_api.streams import relay
from sabacc_api.streams.channels import Channels
from sabacc_api.streams.relay import Relay
from tests.support.crowds.club import club
from tests.support.servers.postgres import Postgres
from tests.support.servers.workers import Worker, lose_events_after


class Relaying(Worker):
    """No loop runs: the test takes each step, and carries the notices."""

    def __init__(self, url, shared=None):
        super().__init__(url, shared)
        self.channels = Channels(self.games, self.parts[Settings], self.parts[Background])
        self.relay = Relay(self.games, self.channels, self.parts[Background])

    def open_channel(self, game):
        return self.channels._channel(game, self.follow(game))

    def hear_that_another_follows(self, channel):
        self.relay._receive(Notice("another", wanted={channel.game: channel.state.seq}))

    def tell(self, other):
        assert self.relay._moved
        other.relay._receive(Notice("another", moved=self.relay._moved))
        other.relay._reads.join(raise_error=True)

    def close(self):
        self.channels.close()
        super().close()


@pytest.fixture
def workers(local_node):
    with Relaying.pair(local_node) as pair:
        yield pair


def test_a_siblings_play_reaches_a_stream_with_no_read(local_node, workers):
    game, (player, follower) = local_node.create(), workers
    channel = follower.open_channel(game)
    player.hear_that_another_follows(channel)

    state = player.play(game, AddEntropy("a"), 0, channel.state.seq)
    player.tell(follower)

    assert (channel.state, follower.reads) == (state, 0)


@pytest.mark.parametrize("lost", [False, True])
def test_a_play_that_a_sibling_only_remembers_is_looked_up_in_the_log(local_node, workers, lost):
    game, (player, follower) = local_node.create(), workers
    channel = follower.open_channel(game)
    before = channel.state
    after = player.play(game, AddEntropy("a"), 0, before.seq)
    if lost:
        lose_events_after(local_node, game, before.seq)

    player.hear_that_another_follows(channel)
    player.tell(follower)

    assert channel.state == (before if lost else after)


def test_streams_outlast_a_short_outage_and_are_closed_in_a_long_one(monkeypatch):
    with Postgres() as postgres:
        with club(postgres.url) as node:
            game = node.create()
        with closing(Relaying(postgres.url)) as worker:
            channel = worker.open_channel(game)
            postgres.kill()

            for patience, closed in ((3600, False), (0, True)):
                monkeypatch.setattr(relay, "CUT_OFF_SECONDS", patience)
                with pytest.raises(Unavailable):
                    worker.relay._poll()
                assert channel.closed == closed
