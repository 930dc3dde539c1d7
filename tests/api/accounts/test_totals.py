"""The stored results and totals agree with the domain's fold, through kills and restores."""

import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psycopg

from sabacc.commands import disputes, host, seats
from sabacc.play.command import Deal
from sabacc.record.codec import read_event
from sabacc.record.entries import appends_in
from sabacc.results import results_of
from sabacc_api.accounts.erasure import Erasure
from sabacc_api.accounts.standings import Standings
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.games.account_links import AccountLinks, SeatRequest, SetPlainAccount
from sabacc_api.games.results import GameResults
from sabacc_api.games.service import Games
from sabacc_api.history.reading import Readers
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.rebuilding import rebuild_game
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.problems import Problem
from sabacc_api.retention.pruning import Pruning
from sabacc_api.retention.service import Retention
from sabacc_api.wiring import GAME_STREAM
from tests.frozen.freeze import store
from tests.support.clients.commands import output_of
from tests.support.crowds.club import club, tables_of
from tests.support.records.frozen import expected, loaded
from tests.support.servers.embedded import sql
from tests.support.servers.server import Server, environment
from tests.support.tables.eventful_play import eventful_game

PEOPLE = (SeatRequest(account="ann"), SeatRequest(account="ben"))


def results(playing, game):
    return playing.parts[GameResults].of(playing.parts[Readers].of(game, playing.host))


def board(playing, **filters):
    page = playing.parts[Standings].leaderboard(playing.host.scope, 100, **filters)
    return {row.account: (row.games, row.hands, row.hands_won, row.net) for row in page.accounts}


def summed(playing, games):
    sums, played = defaultdict(Counter), defaultdict(set)
    for game in games:
        dealt_to = dealt_a_finished_hand(playing, game)
        for row in results(playing, game).players:
            sums[row.account].update(hands=row.hands, won=row.hands_won, net=row.net)
            sums[row.account].update(owed=row.owed)
            if row.player in dealt_to:
                played[row.account].add(game)
    return {
        a: (len(played[a]), s["hands"], s["won"], s["net"])
        for a, s in sums.items()
        if a and (played[a] or s["net"] or s["owed"])
    }


def dealt_a_finished_hand(playing, game):
    dealt, finished = set(), set()
    for entry in playing.parts[EventLog].between(game, 1, 10**9):
        data = entry["data"]
        if entry["type"] == "hand_started":
            dealt = {data["table"]["seats"][seat]["player"] for seat in data["dealt_in"]}
        elif entry["type"] == "hand_ended":
            finished |= dealt
    return finished


def link_at_random(playing, game, rng):
    players = [row.player for row in results(playing, game).players]
    for player in rng.choices(players, k=6):
        command = SetPlainAccount(player, rng.choice(["ann", "ben", "cy", None]))
        try:
            link = playing.parts[AccountLinks].encrypt_link(game, playing.host, command)
            playing.parts[Games].play(game, playing.host, link, None)
        except Problem as problem:
            if problem.details.code != "conflict":
                raise
        if rng.random() < 0.3:
            playing.parts[AccountTotals].catch_up()


def test_an_accounts_totals_are_the_sum_of_its_results(new_database, sized):
    url, rng, games = new_database(), random.Random(0), []
    with club(url) as playing:
        for ruleset in ["standard", "kessel", "corellian-spike", "mobile"] * sized(2, 40):
            table = eventful_game(ruleset, rng, steps=80)
            games.append(game := store(playing.parts, playing.host.scope, table.entries))
            commands = ([read_event(entry) for entry in each] for each in appends_in(table.entries))
            assert results(playing, game) == results_of(commands)
            link_at_random(playing, game, rng)
            link_at_random(playing, rng.choice(games), rng)

            assert board(playing) == summed(playing, games)
        assert board(playing, created_after="2001-01-01") == board(playing) != {}
        for account, (_, hands, won, _) in board(playing).items():
            listed = playing.parts[Standings].hands(playing.host.scope, account, 10**4, None).hands
            assert (len(listed), sum(hand.won for hand in listed)) == (hands, won)
        folded = tables_of(url)
        for game in games:
            rebuild_game(playing.parts[EventLog], GAME_STREAM, game)
        playing.parts[AccountTotals].recount()
        assert tables_of(url) == folded


def added(*boards):
    accounts = {account for each in boards for account in each}
    rows = {account: [each[account] for each in boards if account in each] for account in accounts}
    return {account: tuple(map(sum, zip(*rows[account], strict=True))) for account in accounts}


def test_totals_stay_the_sum_of_results_through_erasing_deleting_pruning_and_rebuilding(
    new_database, sized, tmp_path
):
    url, rng, stored, pruned = new_database(), random.Random(1), [], {}
    with club(url) as playing:
        parts, scope = playing.parts, playing.host.scope

        def add():
            table = eventful_game(rng.choice(["standard", "kessel", "mobile"]), rng, steps=50)
            stored.append(game := store(parts, scope, table.entries))
            for each in table.state.table.open_disputes:
                playing.send(game, disputes.RuleOnDispute(each.dispute, "dismissed"))
            link_at_random(playing, game, rng)

        def delete():
            parts[Retention].delete_game(stored.pop(rng.randrange(len(stored))), playing.host)

        def prune():
            game, pruning = stored.pop(rng.randrange(len(stored))), parts[Pruning]
            pruned.update(added(pruned, summed(playing, [game])))
            assert pruning.prune(pruning.kinds[0], game, datetime.max.replace(tzinfo=UTC), tmp_path)

        def erase():
            account = rng.choice(sorted(pruned) or ["ann"])
            parts[Erasure].erase(scope, account)
            pruned.pop(account, None)
            assert account not in summed(playing, stored)

        def rebuild():
            output_of("rebuild", env=environment(url))

        for _ in range(sized(2, 30)):
            steps = [delete, prune, prune, erase, rebuild]
            for step in (add, add, add, add, *rng.sample(steps, len(steps))):
                step()
                wanted = added(pruned, summed(playing, stored))
                assert board(playing) == board(playing, played_after="2001-01-01") == wanted
        assert pruned
        assert not parts[AccountTotals].are_wrong()


def test_an_upgrade_finds_the_debts_that_a_rebuild_does(new_database):
    url, facts = new_database(), expected("1.1.0")
    loaded("1.1.0", url)
    with club(url, facts["secret"]) as playing:
        playing.parts[AccountTotals].catch_up()
        upgraded = tables_of(url)
        for game in facts["games"].values():
            rebuild_game(playing.parts[EventLog], GAME_STREAM, game)
        playing.parts[AccountTotals].recount()

    # Another ruling owes a chip to a seat that nobody had in the disputed hand.
    assert sorted(chips for *_, chips in upgraded["debts"]) == [-40, 40]
    for name in ("debts", "counted", "account_totals"):
        assert upgraded[name] == tables_of(url)[name]


def test_an_upgrade_counts_the_queued_games_even_if_the_feed_lacks_them(new_database):
    url = new_database()
    loaded("1.1.0", url)
    assert sql(url, "SELECT count(*) FROM uncounted")
    sql(url, "DELETE FROM feed_outbox")

    with club(url, expected("1.1.0")["secret"]) as playing:
        upgraded = tables_of(url)["account_totals"]
        playing.parts[AccountTotals].recount()

    assert upgraded == tables_of(url)["account_totals"] != []


def test_a_last_share_reaches_the_accounts_of_players_who_left_earlier(new_database):
    with club(new_database()) as playing:
        game = playing.create(seats=PEOPLE, sabacc_pot=1000)
        for command in (Deal(), host.VoidHand(), seats.RemovePlayer(0), seats.RemovePlayer(1)):
            playing.send(game, command)
        playing.send(game, seats.OpenSeat(name="Late", given=True))
        assert board(playing) == {"ann": (1, 0, 0, 0), "ben": (1, 0, 0, 0)}

        playing.send(game, host.EndGame())

        assert board(playing) == {"ann": (1, 0, 0, 500), "ben": (1, 0, 0, 500)}


def test_folds_that_race_count_each_hand_once(new_database):
    with club(new_database()) as playing, ThreadPoolExecutor() as threads:
        games = [playing.create(seats=PEOPLE) for _ in range(3)]
        play = threads.submit(lambda: [playing.play_hand(game) for game in games * 3])

        def fold():
            while not play.done():
                playing.parts[AccountTotals].catch_up()

        for job in [play, *(threads.submit(fold) for _ in range(3))]:
            job.result()
        assert board(playing) == summed(playing, games)
        assert board(playing)["ann"][:2] == (3, 9)


def test_no_game_waits_for_the_totals_and_a_server_folds_what_a_dead_one_left(new_database):
    url = new_database()
    with club(url) as playing:
        game = playing.create(seats=PEOPLE)
        playing.parts[AccountTotals].catch_up()
        with psycopg.connect(url) as obstacle:
            obstacle.execute("LOCK TABLE account_totals, counted")
            playing.play_hand(game)
        net = summed(playing, [game])["ann"][3] + summed(playing, [game])["ben"][3]
    assert sql(url, "SELECT count(*) FROM account_totals") == 0

    with Server(environment(url)):
        give_up = time.monotonic() + 30
        while not sql(url, "SELECT count(*) FROM account_totals"):
            assert time.monotonic() < give_up
            time.sleep(0.05)

    assert sql(url, "SELECT sum(hands) FROM account_totals") == 2
    assert sql(url, "SELECT sum(net) FROM account_totals") == net


def test_accounts_survive_rotated_keys_a_backup_and_a_rebuild(new_database, tmp_path):
    url, restored = new_database(), new_database()
    with club(url, name="club") as playing:
        game = playing.create(seats=PEOPLE)
        playing.play_hand(game)
        before = board(playing), results(playing, game)
        playing.parts[SigningKeys].rotate()
    output_of("keys", "rotate", "club", env=environment(url))
    output_of("backup", tmp_path / "backup.zip", env=environment(url))
    output_of("restore", tmp_path / "backup.zip", env=environment(restored))
    sql(restored, "TRUNCATE seat_accounts, players, account_totals")

    output_of("rebuild", env=environment(restored))

    with club(restored, name="another") as again:
        assert board(again) == {}
        again.host = playing.host
        assert (board(again), results(again, game)) == before
