"""The auditor's two targets, in processor time: python -m tests.benchmarks.audit [HANDS]

The first table sets a hand's audit against deciding and sealing its commands. The second verifies
the export of a game of HANDS hands (10,000 unless given), and that of its first tenth.
"""

import os
import random
import sys
import time

import msgspec

from sabacc.audit import audit_entries, audit_export, read_export
from sabacc.engine import decide
from sabacc.model.canonical import canonical
from sabacc.model.state import BLANK
from sabacc.record.access import Access
from sabacc.record.entries import NO_HASH
from sabacc.record.export import export_chunks
from sabacc.record.seal import seal
from sabacc.rulesets import RULESETS
from tests.support.records.exports import HOST_VIEWER, TRUSTED, entries_of_hand
from tests.support.tables.random_play import random_play
from tests.support.tables.table import GAME, SIGNER, Table

MOST_TIMES_THE_PLAY = 3
MOST_TIMES_A_TENTH = 12
HANDS_OF_A_RULE_SET = 100
RUNS = 7


class RecordingTable(Table):
    """Deep stacks, and it remembers its orders."""

    def __init__(self, seed, ruleset, seats):
        self.envelopes = []
        super().__init__(seed, ruleset=ruleset, seats=[{"stack": 10**9}] * seats)

    def envelope(self, *arguments):
        self.envelopes.append(super().envelope(*arguments))
        return self.envelopes[-1]

    def play_hand(self, rng):
        """At random, but with every bet at its smallest, so that nobody goes broke."""
        goal = self.state.finished_hands + 1
        while self.state.finished_hands < goal:
            play = random_play(self, rng)
            if play.kind() in ("bet", "raise"):
                play = next(legal for legal in self.legal() if legal.kind() == play.kind())
            self.play(play)


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def play_and_seal(tables):
    for table in tables:
        state, prev = BLANK, NO_HASH
        for envelope in table.envelopes:
            decision = decide(state, envelope)
            prev = seal(GAME, state, prev, envelope, decision, SIGNER, os.urandom)[-1]["hash"]
            state = decision.state


def audit_all(records):
    for hand, entries in records:
        assert audit_entries(entries, TRUSTED, hand=hand).verdict == "verified"


def four_seat_games(ruleset):
    """Several, where the rule set's games end by themselves."""
    rng, tables = random.Random(0), []
    for _ in range(HANDS_OF_A_RULE_SET):
        if not tables or tables[-1].state.turn is None:
            tables.append(RecordingTable(len(tables), ruleset, 4))
        tables[-1].play_hand(rng)
    if tables[-1].state.turn is not None:
        tables[-1].send("host", {"type": "end_game"})
    return tables


def against_the_engine():
    print("| rule set | play and seal, ms | audit in a game | audit alone |\n|---|---|---|---|")
    worst = 0
    for ruleset in RULESETS:
        tables = four_seat_games(ruleset)
        games = [(None, table.entries) for table in tables]
        hands = [
            (hand, list(entries_of_hand(table.entries, hand)))
            for table in tables
            for hand in range(1, table.state.table.hand + 1)
        ]
        jobs = (play_and_seal, tables), (audit_all, games), (audit_all, hands)
        runs = [[timed(lambda: job(given)) for job, given in jobs] for _ in range(RUNS)]  # noqa: B023
        played, in_game, alone = map(min, zip(*runs, strict=True))
        worst = max(worst, in_game / played, alone / played)
        each = 1000 * played / HANDS_OF_A_RULE_SET
        print(f"| {ruleset} | {each:.2f} | {in_game / played:.2f} | {alone / played:.2f} |")
    return worst <= MOST_TIMES_THE_PLAY


def long_exports(hands):
    """Of one two-seat game: after a tenth of its hands, and after all."""
    table, rng, stored = RecordingTable(0, "standard", 2), random.Random(0), []
    for hand in range(1, hands + 1):
        table.play_hand(rng)
        stored += map(canonical, table.entries[bool(stored) :])
        del table.entries[:-1], table.events[:], table.envelopes[:]
        if hand in (hands // 10, hands):
            entries, access = map(msgspec.json.decode, stored), Access.of(HOST_VIEWER, table.state)
            yield hand, len(stored), b"".join(export_chunks(entries, access, TRUSTED, SIGNER))


def verify(export):
    assert audit_export(read_export(export), TRUSTED).verdict == "verified"


def against_a_tenth(hands):
    """Short runs come before and after the long one, so that a machine's moods touch both."""
    exports = list(long_exports(hands))
    (_, _, short), (_, _, long) = exports
    short_runs = [timed(lambda: verify(short)) for _ in range(3)]
    whole = timed(lambda: verify(long))
    short_runs += [timed(lambda: verify(short)) for _ in range(3)]
    tenth = sum(short_runs) / len(short_runs)
    print("\n| hands | events | export, MB | verify, s |\n|---|---|---|---|")
    for (played, events, export), took in zip(exports, (tenth, whole), strict=True):
        print(f"| {played:,} | {events:,} | {len(export) / 1e6:.0f} | {took:.2f} |")
    print(f"\nTen times the hands took {whole / tenth:.1f} times as long.")
    return whole / tenth <= MOST_TIMES_A_TENTH


if __name__ == "__main__":
    met = [against_the_engine(), against_a_tenth(int(sys.argv[1]) if sys.argv[1:] else 10_000)]
    sys.exit(0 if all(met) else "A target was missed.")
