"""Whether a pruned database stays level in size, and what memory deleting and pruning need."""

import argparse
import tempfile
import time
import tracemalloc
from datetime import UTC, datetime
from pathlib import Path

from sabacc.commands.host import EndGame
from sabacc.engine import legal_plays
from sabacc.play.command import Deal
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.db.tables import metadata
from sabacc_api.feed.service import Feed
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.retention.pruning import Pruning
from sabacc_api.retention.service import Retention
from tests.benchmarks.rig import postgres, sql
from tests.support.crowds.club import club

QUIET = ("check", "call", "call_hand", "stand")  # so that nobody runs out of chips
SEATS = tuple(SeatRequest(f"Player {n}", stack=10**6, account=f"chat:{n}") for n in range(4))


def play(node, hands):
    game = node.create(seats=SEATS)
    for _ in range(hands):
        state = node.send(game, Deal())
        while state.hand:
            quiet = next(play for play in legal_plays(state, state.turn) if play.kind() in QUIET)
            state = node.send(game, quiet, state.turn)
    node.send(game, EndGame())
    return game


def prune(node, folder):
    pruning, now = node.parts[Pruning], datetime.now(UTC)
    return sum(pruning.prune(kind, game, now, folder) for kind, game in pruning.candidates(now))


def kilobytes(url):
    sizes = [f"pg_total_relation_size('{name}')" for name in metadata.tables]
    return sql(url, f"SELECT {' + '.join(sizes)}")[0][0] >> 10


def size_by_round(url, folder, rounds, games, hands):
    """Each round stands for more than the eight days for which the feed keeps its items."""
    with club(url) as node:
        empty = kilobytes(url)
        for number in range(1, rounds + 1):
            for _ in range(games):
                play(node, hands)
            node.parts[AccountTotals].catch_up()
            grown, began = kilobytes(url) - empty, time.process_time()
            assert prune(node, folder) == games
            each = (time.process_time() - began) / (games * hands) * 1000
            sql(url, "UPDATE feed_items SET numbered_at = numbered_at - interval '9 days'")
            while node.parts[Feed].items.forget_old():
                pass
            sql(url, "VACUUM (TRUNCATE false)")
            print(f"round {number}: {grown:,} KB; pruned in {each:.0f} ms of CPU a hand")
        sql(url, "VACUUM FULL")
        print(f"kept for each game: {(kilobytes(url) - empty) / (rounds * games):.1f} KB")


def peak_kilobytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak >> 10


def memory_by_length(url, folder, lengths):
    with club(url) as node:
        delete = node.parts[Retention].delete_game
        delete(play(node, 1), node.host)  # which fills the caches of statements
        for hands in lengths:
            deleting = peak_kilobytes(delete, play(node, hands), node.host)
            play(node, hands)
            pruning = peak_kilobytes(prune, node, folder)
            print(f"{hands} hands: deleting peaks at {deleting:,} KB, pruning at {pruning:,} KB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--games", type=int, default=5, help="in each round")
    parser.add_argument("--hands", type=int, default=20, help="in each game")
    parser.add_argument("--lengths", type=int, nargs="+", default=[20, 200], help="in hands")
    given = parser.parse_args()
    with postgres() as database, tempfile.TemporaryDirectory() as folder:
        size_by_round(database("size"), Path(folder), given.rounds, given.games, given.hands)
        memory_by_length(database("memory"), Path(folder), given.lengths)


if __name__ == "__main__":
    main()
