"""A follower gets every game that concerns it, whatever fails."""

import pytest

from sabacc.commands.host import EndGame
from sabacc.events.game import GameEnded
from sabacc_api.db.database import Database
from sabacc_api.feed import follower as feed_follower
from sabacc_api.feed.follower import FeedFollower
from sabacc_api.feed.service import Feed
from tests.support.crowds.club import club
from tests.support.servers.embedded import sql


def follower_of_endings(playing, react, name="endings"):
    parts = playing.parts
    return FeedFollower(parts[Database], parts[Feed].sequencer, name, (GameEnded,), react)


def ended_game(playing):
    game = playing.create()
    playing.send(game, EndGame())
    return game


def test_each_follower_keeps_its_own_position_from_process_to_process(new_database, monkeypatch):
    monkeypatch.setattr(feed_follower, "ITEMS_AT_ONCE", 2)
    seen, seen_by_another = [], []
    with club(new_database()) as playing:
        first, _, second = ended_game(playing), playing.create(), ended_game(playing)
        follower_of_endings(playing, seen.extend).catch_up()
        assert sorted(seen) == sorted([first, second])
        third = ended_game(playing)

        follower_of_endings(playing, seen.extend).catch_up()
        follower_of_endings(playing, seen_by_another.extend, "another").catch_up()

    assert sorted(seen) == sorted(seen_by_another) == sorted([first, second, third])


def test_a_failure_loses_nothing_and_holds_up_no_other_host(new_database):
    url, seen = new_database(), []
    with club(url) as one, club(url, name="other") as other:
        failing, fine = ended_game(one), ended_game(other)

        def react(games):
            if failing in games:
                raise LookupError
            seen.extend(games)

        with pytest.raises(LookupError):
            follower_of_endings(one, react).catch_up()
        assert seen == [fine]
        sql(url, "UPDATE feed_items SET numbered_at = now() - interval '30 days'")
        assert one.parts[Feed].items.forget_old() == 2  # the other host's

        follower_of_endings(one, seen.extend).catch_up()

        assert seen == [fine, failing]
        assert one.parts[Feed].items.forget_old() == 2
