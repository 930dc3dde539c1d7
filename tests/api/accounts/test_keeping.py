"""A tournament on the leaderboard, and a game whose results cannot be kept."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from sqlalchemy import select

from sabacc.model.table import Citation
from sabacc_api.accounts.keeping import Finish, KeptGame, record_tournament, release_results
from sabacc_api.accounts.standings import Standings
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.damage import Damaged
from sabacc_api.db.database import Database
from sabacc_api.db.tables import seat_accounts
from sabacc_api.games.account_links import SeatRequest
from tests.support.crowds.club import club
from tests.support.servers.embedded import sql

MAY, JUNE, JULY = (datetime(2026, month, 1, tzinfo=UTC) for month in (5, 6, 7))


def link_of(playing, account):
    game = playing.create(seats=(SeatRequest(account=account), SeatRequest()))
    link = select(*seat_accounts.c["digest", "ciphertext"]).filter_by(game=game)
    return playing.parts[Database].read(link)[0]


def record(playing, tournament, season, ended_at, *places):
    host, database = playing.host.scope, playing.parts[Database]
    finishes = [
        Finish(f"e{place}", *link_of(playing, account), place, points)
        for place, (account, points) in enumerate(places, 1)
    ]
    labels = {"season": season}
    kept = KeptGame(game=tournament, host=host, created_at=MAY, ruleset="standard", metadata=labels)
    with database.transaction() as connection:
        record_tournament(connection, kept, ended_at, finishes)


def table(playing, **filters):
    page = playing.parts[Standings].leaderboard(playing.host.scope, 9, sort="points", **filters)
    return [(row.account, row.games, row.games_won, row.points, row.net) for row in page.accounts]


def test_a_tournament_is_one_game_with_a_place_and_points(new_database):
    with club(new_database()) as playing:
        spring, summer = str(uuid4()), str(uuid4())
        for _ in range(2):
            record(playing, spring, "spring", JUNE, ("ann", 100), ("ben", 64), ("ann", 0))
        record(playing, summer, "summer", JULY, ("ben", 100), ("cy", 0))
        playing.parts[AccountTotals].recount()

        first = [("ann", 1, 1, 100, 0), ("ben", 1, 0, 64, 0)]
        assert table(playing) == [("ben", 2, 1, 164, 0), first[0], ("cy", 1, 0, 0, 0)]
        assert table(playing, metadata={"season": "spring"}) == first
        assert table(playing, played_after=JUNE, played_before=JULY) == first
        with playing.parts[Database].transaction() as connection:
            release_results(connection, [summer], keep=False)
        assert table(playing) == first


def test_a_tournaments_table_is_no_game_and_its_chips_are_nobodys(new_database):
    with club(new_database()) as playing:
        drawn_by = Citation(str(uuid4()), 1, "0" * 64)
        playing.play_hand(playing.create(tournament=drawn_by, options={"game_ends": "one_left"}))

        assert table(playing) == table(playing, played_after=MAY) == []
        assert playing.parts[Standings].account(playing.host.scope, "chat:81").at_tables == 0


def test_a_game_that_was_never_scored_is_not_pruned(new_database):
    with club(url := new_database()) as playing:
        game = playing.create()
        sql(url, "DELETE FROM game_standings")

        with pytest.raises(Damaged), playing.parts[Database].transaction() as connection:
            release_results(connection, [game], keep=True)
