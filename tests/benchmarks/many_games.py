"""One key's lists, with many games against few: python -m tests.benchmarks.many_games

The projections are loaded in bulk, with no events behind them. Only the games with open disputes
are really played, as the inbox audits their hands. Each read asks both sizes for an equal page.
"""

import argparse
import time
from contextlib import ExitStack
from statistics import median

import psycopg

from sabacc.commands.create import NewSeat
from sabacc.commands.disputes import OpenDispute
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.feed.service import Feed
from sabacc_api.log.name_keys import name_key
from sabacc_api.log.people import People
from tests.benchmarks.rig import UNLIMITED, postgres, report, sql
from tests.support.clients.client import Client
from tests.support.crowds.club import club
from tests.support.servers.server import Server, environment

ACCOUNTS = 200
HANDS_IN_A_GAME = 10
LIVE_GAMES = 400  # spread evenly among the ended ones
DISPUTED_GAMES = 21
TARGET = 3

# {n} is the number of an account or channel, and changes with each request.
# {cursor} is in the middle of the feed, which has an item for each hand.
READS = {
    "games": "/v1/games",
    "games by status": "/v1/games?status=active",
    "games by rule set": "/v1/games?ruleset=kessel",
    "games by metadata": "/v1/games?metadata.channel={n}&limit=5",
    "games by account": "/v1/games?account=person:{n}&limit=10",
    "games by turn": "/v1/games?turn_of=person:{n}",
    "games by name": "/v1/games?name=Person+{n}&limit=10",
    "games by a name's start": "/v1/games?name_prefix=Person+{n}&limit=10",
    "games by update": "/v1/games?updated_after=2021-01-01",
    "the inbox": "/v1/disputes?status=open",
    "the inbox, unfiltered": "/v1/disputes",
    **{
        f"the leaderboard by {sort}": f"/v1/accounts?limit={ACCOUNTS}&sort={sort}"
        for sort in ("net", "games_won", "points", "hands_won")
    },
    "an account's page": "/v1/accounts/person:{n}",
    "an account's hands": "/v1/accounts/person:{n}/hands",
    "an account's biggest wins": "/v1/accounts/person:{n}/hands?sort=net",
    "an account's showdowns": "/v1/accounts/person:{n}/hands?showdown=true&limit=20",
    "the feed's oldest page": "/v1/feed",
    "the feed from a cursor": "/v1/feed?after={cursor}",
}

LOAD = """
CREATE TEMP TABLE made AS
SELECT n, gen_random_uuid() AS game, timestamptz '2020-01-01Z' + n * interval '1 minute' AS at,
       n % ({games} / {live}) = n / ({games} / {live}) % ({games} / {live}) AS live
FROM generate_series(0, {games} - 1) AS n;
CREATE TEMP TABLE seated AS
SELECT made.*, seat, 'p' || seat + 1 AS player, regulars.name, name_key, digest, ciphertext
FROM made, generate_series(0, 1) AS seat, regulars
WHERE regulars.n = (made.n + seat * 7) % {accounts};

INSERT INTO games (game, host, created_at, ruleset, status, metadata)
SELECT game, '{host}', at, CASE WHEN live THEN 'kessel' ELSE 'standard' END,
       CASE WHEN live THEN 'active' ELSE 'ended' END,
       jsonb_build_object('channel', (n % {accounts})::text) FROM made;
INSERT INTO summaries (game, host, seq, updated_at, updated_minute, on_turn, summary)
SELECT game, '{host}', 700, updated, updated, CASE WHEN live THEN 'p1' END,
       '[0,null,0,[["p1","North",1010],["p2","South",990]]]'
FROM made, LATERAL (SELECT at + live::int * interval '2 years') AS last (updated);
INSERT INTO hands (game, hand, first_seq)
SELECT game, hand, hand * 70 FROM made, generate_series(1, {hands}) AS hand;
INSERT INTO disputes (game, dispute, status, seqs, host, opened_at)
SELECT game, 1, 'dismissed', ARRAY[1], '{host}', now() FROM made WHERE n % 5 = 0;
INSERT INTO seat_accounts (game, created_at, holder, playing, digest, ciphertext)
SELECT game, at, player, live, digest, ciphertext FROM seated ORDER BY n;
INSERT INTO players (game, created_at, joined_seq, chips_in, net, hands, hands_won, last_hand,
                     seat, player, name, name_key)
SELECT game, at, 1, 1000, (n % 97) * (1 - 2 * seat), {hands}, {hands} / 2, {hands},
       seat, player, name, name_key FROM seated ORDER BY n;
INSERT INTO scores (game, player, seq, at, hand, net, dealt, hands, hands_won, showdown, stats)
SELECT game, player, hand * 70, at + hand * interval '1 second', hand,
       (n * 31 + hand * 17) % 997 * side, 1, 1, (side > 0)::int, hand % 3 = 0,
       jsonb_build_object('of showdowns', 1, 'of folds', 1, 'of raises', 1,
                          CASE hand % 3 WHEN 0 THEN 'showdowns' ELSE 'folds' END, 1)
FROM seated, generate_series(1, {hands}) AS hand,
     LATERAL (SELECT 1 - 2 * ((seat + hand) % 2)) AS sides (side) ORDER BY n;
INSERT INTO game_standings (game, counts, ended_at, chips)
SELECT game, true, CASE WHEN NOT live THEN at + interval '1 minute' END,
       jsonb_build_object('p1', 1010, 'p2', 990) FROM made;
INSERT INTO feed_items (host, position, game, first_seq, at, on_turn, events, outcome)
SELECT host, last_position + (hand - 1) * {games} + n + 1, game, hand * 70, at, 'p1',
       'seat_folded pot_won hand_ended turn_started', '[700,"active",1,0,null]'
FROM feeds, generate_series(1, {hands}) AS hand, made ORDER BY 2;
UPDATE feeds SET last_position = last_position + {games} * {hands};
-- A running server would have read these items as they came.
DELETE FROM follower_positions;
INSERT INTO follower_positions (host, follower, position)
SELECT host, follower, last_position
FROM feeds, unnest(ARRAY['account totals', 'tournaments']) AS follower
"""


def fill(url, games):
    """Returns the app key, and a cursor."""
    with club(url) as playing, psycopg.connect(url) as link:
        for _ in range(DISPUTED_GAMES):
            game = playing.create(seats=(NewSeat(), NewSeat()))
            playing.play_hand(game)
            playing.send(game, OpenDispute(1, "Why?"), 0)
        playing.parts[Feed].catch_up()
        host, people = playing.host.scope, playing.parts[People]
        link.execute(
            "CREATE TEMP TABLE regulars "
            "(n int, name text, name_key bytea, digest bytea, ciphertext text)"
        )
        for n in range(ACCOUNTS):
            name, account = f"Person {n}", f"person:{n}"
            secrets = people.digest(host, account), people.seal(host, account)
            row = n, name, name_key(host, name), *secrets
            link.execute("INSERT INTO regulars VALUES (%s, %s, %s, %s, %s)", row)
        sizes = {"accounts": ACCOUNTS, "hands": HANDS_IN_A_GAME, "live": LIVE_GAMES}
        link.execute(LOAD.format(host=host, games=games, **sizes))
        link.commit()
        sql(url, "VACUUM ANALYZE")
        playing.parts[AccountTotals].recount()
        sql(url, "VACUUM ANALYZE counted, account_totals")
        [middle] = playing.parts[Feed].told_items(host, [games * HANDS_IN_A_GAME // 2])
        return playing.key, middle.cursor


def timed(client, path):
    """The seconds that a read takes, and how many rows it gives."""
    began = time.perf_counter()
    reply = client.get(path, client.key)
    seconds = time.perf_counter() - began
    return seconds, next((len(rows) for rows in reply.ok().values() if isinstance(rows, list)), 1)


def main(few, many, samples, only):
    with postgres() as database, ExitStack() as stack:
        sides = []
        for name, games in (("few", few), ("many", many)):
            key, cursor = fill(url := database(name), games)
            server = stack.enter_context(Server(environment(url, **UNLIMITED)))
            sides.append((stack.enter_context(Client(server.url, key)), cursor))
        print(f"with {many:,} games and {many * HANDS_IN_A_GAME:,} hands against {few:,} games")
        for name, path in READS.items():
            if only not in path:
                continue
            count = max(1, samples // 8) if "inbox" in name else samples
            pairs = [
                [timed(c, path.format(n=n % ACCOUNTS, cursor=at)) for c, at in sides]
                for n in range(count)
            ]
            less, more = (median(pair[side][0] for pair in pairs) * 1000 for side in (0, 1))
            rows = [sum(pair[side][1] for pair in pairs) / count for side in (1, 0)]
            figure = f"{more:.1f} ms against {less:.1f} ms, {more / less:.2f} times"
            label = f"  {name} ({rows[0]:.0f} rows against {rows[1]:.0f})"
            report(label, figure, TARGET, more < TARGET * less)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--few", type=int, default=1000)
    parser.add_argument("--many", type=int, default=100_000)
    parser.add_argument("--samples", type=int, default=48)
    parser.add_argument("--only", default="", help="the reads whose path has this, as /accounts")
    main(**vars(parser.parse_args()))
