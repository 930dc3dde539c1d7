"""Whether a pruned database stays level in size, and the memory to erase, delete and prune."""

import argparse
import tempfile
import time
import tracemalloc
from datetime import UTC, datetime
from pathlib import Path

from sabacc.commands.host import EndGame
from sabacc.engine import legal_plays
from sabacc.play.command import Deal
from sabacc_api.accounts.erasure import Erasure
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.db.tables import metadata
from sabacc_api.feed.service import Feed
from sabacc_api.games.account_links import SeatRequest
from sabacc_api.retention.pruning import Pruning
from sabacc_api.retention.service import Retention
from tests.benchmarks.rig import postgres, report, sql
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
        empty, sizes, seconds = kilobytes(url), [], 0
        for _ in range(rounds):
            for _ in range(games):
                play(node, hands)
            node.parts[AccountTotals].catch_up()
            sizes.append(kilobytes(url) - empty)
            began = time.process_time()
            assert prune(node, folder) == games
            seconds += time.process_time() - began
            sql(url, "UPDATE feed_items SET numbered_at = numbered_at - interval '9 days'")
            while node.parts[Feed].items.forget_old():
                pass
            sql(url, "VACUUM (TRUNCATE false)")
    report("the database before each pruning", " ".join(f"{size:,}" for size in sizes) + " KB")
    later = sizes[rounds // 2 :]  # the first rounds make the space that later ones reuse
    growth = (later[-1] - later[0]) / (len(later) - 1) / sizes[0]
    report("  its growth, against that with no pruning", f"{growth:.1%}", "10%", growth < 0.1)
    report("processor time to prune a hand", f"{seconds / (rounds * games * hands) * 1000:.0f} ms")


def peak_kilobytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak >> 10


def peaks(node, folder, hands):
    """The last player is erased from a game of so many hands, which is then deleted."""
    game = play(node, hands)
    node.parts[AccountTotals].catch_up()
    found = {
        "erasing": peak_kilobytes(node.parts[Erasure].erase, node.host.scope, SEATS[-1].account),
        "deleting": peak_kilobytes(node.parts[Retention].delete_game, game, node.host),
    }
    play(node, hands)
    return found | {"pruning": peak_kilobytes(prune, node, folder)}


def memory_by_length(url, folder, few, many):
    with club(url) as node:
        peaks(node, folder, 1)  # which fills the caches of statements
        less, more = (peaks(node, folder, hands) for hands in (few, many))
    for work in less:
        figure = f"{more[work]:,} KB against {less[work]:,} KB"
        label = f"memory for {work}, with {many:,} hands against {few:,}"
        report(label, figure, "1.5 times", more[work] < 1.5 * less[work])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8, help="3 or more")
    parser.add_argument("--games", type=int, default=5, help="in each round")
    parser.add_argument("--hands", type=int, default=20, help="in each game")
    parser.add_argument("--lengths", type=int, nargs=2, default=[20, 200], help="in hands")
    given = parser.parse_args()
    with postgres() as database, tempfile.TemporaryDirectory() as folder:
        size_by_round(database("size"), Path(folder), given.rounds, given.games, given.hands)
        memory_by_length(database("memory"), Path(folder), *given.lengths)


if __name__ == "__main__":
    main()
