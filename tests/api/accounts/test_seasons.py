"""Wins, seasons, statistics and sorted hands agree with a plain reading of restless games' logs."""

import random
from collections import Counter, defaultdict
from datetime import datetime
from itertools import pairwise

import pytest
from msgspec.structs import asdict
from sqlalchemy import select

from sabacc_api.accounts.keeping import release_results
from sabacc_api.accounts.standings import Standings
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.db.database import Database
from sabacc_api.db.tables import scores
from sabacc_api.games.account_links import AccountLinks, SetPlainAccount
from sabacc_api.games.results import GameResults
from sabacc_api.history.reading import Readers
from sabacc_api.wiring import GAME_STREAM
from tests.frozen.freeze import store
from tests.support.crowds.club import club
from tests.support.tables.eventful_play import eventful_game

RULESETS = ["standard", "kessel", "corellian-spike", "coruscant-shift"]
DEEDS = {"seat_folded": "folds", "bet_raised": "raises", "sabacc_pot_won": "sabacc_pots"}
COUNTS = ("hands", "showdowns", "showdowns_won", "bomb_outs", "time_outs", *DEEDS.values())


class League:
    """Each player's id is also their account, so that accounts span the games."""

    def __init__(self, playing, rulesets):
        self.parts, self.host, rng = playing.parts, playing.host.scope, random.Random(3)
        self.standings, self.results, self.hands = playing.parts[Standings], {}, []
        for ruleset in rulesets:
            entries = eventful_game(ruleset, rng, steps=100).entries
            game = store(self.parts, self.host, entries)
            reader = self.parts[Readers].of(game, playing.host)
            self.results[game] = self.parts[GameResults].of(reader).players
            self.hands += hands_in(game, entries)
            for row in self.results[game]:
                link = SetPlainAccount(row.player, row.player)
                playing.send(game, self.parts[AccountLinks].encrypt_link(game, playing.host, link))

    def board(self, **filters):
        rows = self.standings.leaderboard(self.host, 100, **filters).accounts
        return {row.account: row for row in rows}

    def seasons(self):
        """They meet at moments when something was scored, and together cover all time."""
        moments = sorted({at for (at,) in self.parts[Database].read(select(scores.c.at))})
        edges = [None, *moments[1 :: len(moments) // 3], None]
        return [{"played_after": start, "played_before": end} for start, end in pairwise(edges)]

    def figures(self, accounts, seasons):
        return [
            asdict(self.standings.account(self.host, account, **season)) | {"name": None}
            for season in [{}, *seasons]
            for account in accounts
        ]

    def release(self, games, keep):
        """As deleting or pruning them would, though their events stay."""
        with self.parts[Database].transaction() as connection:
            release_results(connection, games, keep=keep)
            for table in GAME_STREAM.tables:
                connection.execute(table.delete().where(table.c.game.in_(games)))


def hands_in(game, entries):
    """A dict for each player of each hand that was not voided."""
    for entry in entries:
        kind, data = entry["type"], entry["data"]
        if kind == "hand_started":
            seats, did = data["table"]["seats"], defaultdict(dict)
        elif kind in DEEDS and entry["hand"]:
            did[data["seat"]][DEEDS[kind]] = 1
        elif kind == "turn_timed_out" and data["cause"] == "clock" and entry["hand"]:
            did[data["seat"]]["time_outs"] = 1
        elif kind == "hand_ended" and (result := data["result"])["outcome"] != "void":
            shown = {hand["seat"]: hand["name"] for hand in result["shown"]}
            for seat in result["dealt_in"]:
                won = seat in result["winners"]
                yield defaultdict(
                    int,
                    did[seat],
                    game=game,
                    hand=result["hand"],
                    account=seats[seat]["player"],
                    at=datetime.fromisoformat(entry["at"]),
                    net=result["net"][seat],
                    hands=1,
                    hands_won=won,
                    showdowns=seat in shown,
                    showdowns_won=seat in shown and won,
                    bomb_outs=shown.get(seat) == "bomb_out",
                    name=shown.get(seat),
                )


def in_season(hand, played_after=None, played_before=None):
    at = hand["at"]
    return (played_after or at) <= at and not (played_before and played_before <= at)


@pytest.fixture(scope="module")
def league(new_database, sized):
    with club(new_database()) as playing:
        yield League(playing, RULESETS * sized(2, 25))


def test_games_won_are_the_first_places_of_the_results(league):
    dealt = {(hand["game"], hand["account"]) for hand in league.hands}
    firsts = [(g, row) for g, rows in league.results.items() for row in rows if row.place == 1]
    sure = Counter(row.player for game, row in firsts if (game, row.player) in dealt)
    at_most = Counter(row.player for _, row in firsts)  # a voided hand also makes a game count

    won = Counter({account: row.games_won for account, row in league.board().items()})

    assert Counter() < sure <= won <= at_most


def test_a_season_has_the_hands_that_ended_in_it_and_seasons_add_up_to_all_time(league):
    total, seen = defaultdict(Counter), Counter()
    for season in [*league.seasons(), {}]:
        board = league.board(**season)
        for account in league.board():
            own = [h for h in league.hands if h["account"] == account and in_season(h, **season)]
            page = league.standings.account(league.host, account, **season)
            stats, chances = asdict(page.stats), asdict(page.stats.chances)

            counts = {name: sum(hand[name] for hand in own) for name in COUNTS}
            assert {name: stats[name] for name in COUNTS} == counts
            assert page.hands_won == sum(hand["hands_won"] for hand in own)
            names = [
                hand["name"] for hand in own if hand["name"] not in (None, "total", "bomb_out")
            ]
            assert stats["named_hands"] == Counter(names)
            assert all(counts[name] <= chances[name] <= len(own) for name in COUNTS[1:])
            assert page.games_won <= page.games >= len({hand["game"] for hand in own})
            if account in board:
                assert asdict(board[account]).items() <= asdict(page).items()
            sums = {name: getattr(page, name) for name in ("net", "owed", "games_won")}
            if season:
                total[account].update(sums)
            else:
                assert total[account] == Counter(sums)
                seen.update(counts)
    assert all(seen[name] for name in ("showdowns_won", "folds", "raises", "time_outs"))


@pytest.mark.parametrize("sort", ["net", "games_won", "points", "hands_won"])
@pytest.mark.parametrize("filters", [{}, {"min_games": 2}, {"ruleset": "kessel"}], ids=str)
def test_equals_share_a_rank_on_whichever_page_they_are(league, sort, filters):
    rows, after = [], None
    while not rows or after:
        page = league.standings.leaderboard(league.host, 2, after, sort, **filters)
        rows, after = rows + page.accounts, page.next

    values = [getattr(row, sort) for row in rows]
    assert rows == list(league.board(sort=sort, **filters).values())
    assert values == sorted(values, reverse=True)
    assert [row.rank for row in rows] == [values.index(value) + 1 for value in values]
    assert min(row.games for row in rows) >= filters.get("min_games", 0)
    for row in rows:
        assert league.standings.account(league.host, row.account, sort, **filters).rank == row.rank


@pytest.mark.parametrize("sort", [None, "net", "-net"])
@pytest.mark.parametrize("showdown", [None, True, False])
def test_an_accounts_hands_come_in_order_across_its_games(league, sort, showdown):
    listed, after = [], None
    while not listed or after:
        page = league.standings.hands(league.host, "p1", 2, after, sort, showdown)
        listed, after = listed + page.hands, page.next
        assert listed

    own = [h for h in league.hands if h["account"] == "p1" and showdown in (None, h["showdowns"])]
    own.sort(
        key=lambda h: (h["net" if sort else "at"], h["game"], h["hand"]), reverse=sort != "-net"
    )
    assert [(h.game, h.hand, h.net) for h in listed] == [
        (h["game"], h["hand"], h["net"]) for h in own
    ]


def test_pruning_changes_no_figure_and_deleting_takes_a_games_part_away(new_database):
    with club(new_database()) as playing:
        league = League(playing, RULESETS)
        asked = list(league.board()), league.seasons()
        totals, (*pruned, last) = playing.parts[AccountTotals], league.results
        before = league.figures(*asked)

        for _ in range(2):
            league.release(pruned, keep=True)
            totals.fold(pruned)
            assert league.figures(*asked) == before
            assert not totals.are_wrong()
            totals.recount()
        assert {hand.game for hand in league.standings.hands(league.host, "p1", 99).hands} == {last}

        league.release([last, *pruned[1:]], keep=False)

        left = {row.player: (row.net, row.hands) for row in league.results[pruned[0]] if row.hands}
        assert {a: (row.net, row.hands) for a, row in league.board().items() if row.hands} == left
        assert not totals.are_wrong()
