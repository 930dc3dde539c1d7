"""How `hard` fares against other players: python -m tests.benchmarks.bots [RULESET ...]

Two seats play each deal twice, swapping places, from fresh stacks. The interval is taken over
those pairs. The sabacc pot is carried on as at a real table, and belongs to both players equally
until one wins it. So a hand's score is half the difference between the two players' gains.
"""

import argparse
import random
import statistics
import time
from dataclasses import dataclass, field

import msgspec

from domain.betting import Bet, Call, Check, Raise
from domain.bots.choice import choose, legal_in
from domain.chance import Stream
from domain.commands.base import HOST, Order
from domain.commands.create import CreateGame
from domain.engine import decide
from domain.refusal import Refusal
from domain.rulesets import RULESETS
from domain.state import BLANK
from domain.values import replace
from domain.view import view


def easy(seen, stream):
    return choose(seen, "easy", stream)


def at_random(seen, stream):
    """Any kind of play is as likely as another, and a bet is of up to twice the pot."""
    legal = legal_in(seen)
    kinds = list(dict.fromkeys(type(play) for play in legal))
    kind = kinds[stream.below(len(kinds))]
    plays = [play for play in legal if type(play) is kind]
    play = plays[stream.below(len(plays))]
    if isinstance(play, Bet | Raise):
        to = play.to + seen.hand_pot * stream.below(201) // 100
        return replace(play, to=min(to, seen.betting.max_to))
    return play


def always_call(seen, stream):
    """Plays its cards as `easy` does, like `always_all_in`."""
    if seen.betting is None:
        return easy(seen, stream)
    return Call() if seen.betting.to_call else Check()


def always_all_in(seen, stream):
    bets = [play for play in legal_in(seen) if isinstance(play, Bet | Raise)]
    return replace(bets[0], to=seen.betting.max_to) if bets else always_call(seen, stream)


RIVALS = {"easy": easy, "random": at_random, "call": always_call, "all-in": always_all_in}


@dataclass
class TimedHard:
    """Processor time, so that a busy machine does not count as thinking."""

    seconds: list = field(default_factory=list)

    def __call__(self, seen, stream):
        start = time.thread_time()
        play = choose(seen, "hard", stream)
        self.seconds.append(time.thread_time() - start)
        return play


def send(state, by, command, rng):
    seeds = rng.randbytes(32).hex(), rng.randbytes(32).hex()
    decision = decide(state, Order(command, by, 0, *seeds))
    assert not isinstance(decision, Refusal), (command, decision)
    return decision.state


def play_hand(ruleset, players, seed, sabacc_pot):
    """The result of a new table's first hand."""
    rng = random.Random(seed)
    create = {"host": "benchmark", "ruleset": ruleset, "seats": [{}, {}]}
    state = send(BLANK, HOST, msgspec.convert(create, CreateGame), rng)
    state = state.with_table(sabacc_pot=sabacc_pot)
    streams = [Stream(rng.randbytes(32), "bot") for _ in players]
    while not state.finished_hands:
        seat = state.turn
        state = send(state, seat, players[seat](view("", state, seat), streams[seat]), rng)
    return state.table.last_result


def has_bets(ruleset):
    rules = RULESETS[ruleset]
    return Bet in rules.plays and rules.has_betting(rules.pin({}))


def margin(ruleset, result, seat):
    """Chips where there is betting. Otherwise 1 for a hand won, -1 for one lost, 0 if shared."""
    if has_bets(ruleset):
        return (result.net[seat] - result.net[1 - seat]) / 2
    return (seat in result.winners) - (1 - seat in result.winners)


def match(ruleset, player, rival, hands, seed):
    """The player's mean margin a hand, and the half-width of its 95% interval."""
    sabacc_pots, pairs = [0, 0], []
    for deal in range(hands // 2):
        pair = 0
        for seat, players in enumerate([(player, rival), (rival, player)]):
            result = play_hand(ruleset, players, f"{seed}/{deal}", sabacc_pots[seat])
            sabacc_pots[seat] = result.sabacc_pot
            pair += margin(ruleset, result, seat) / 2
        pairs.append(pair)
    return statistics.fmean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(RULESETS))
    parser.add_argument("--hands", type=int, default=10_000, help="for each pairing")
    parser.add_argument("--rivals", nargs="+", choices=RIVALS, default=list(RIVALS))
    parser.add_argument("--seed", default=random.randbytes(4).hex())
    args = parser.parse_args()
    print(f"{args.hands} hands a pairing, seed {args.seed}")
    clear = True
    for ruleset in args.rulesets:
        bets, hard = has_bets(ruleset), TimedHard()
        unit = "chips a hand" if bets else "hands won less hands lost, a hand"
        for name in args.rivals:
            if bets or name in ("easy", "random"):
                mean, error = match(ruleset, hard, RIVALS[name], args.hands, f"{args.seed}/{name}")
                clear &= mean > error
                print(f"{ruleset:16} {name:7} {mean:+9.3f} ± {error:.3f} {unit}", flush=True)
        mean, slowest = statistics.fmean(hard.seconds) * 1000, max(hard.seconds) * 1000
        print(f"{ruleset:16} a move takes {mean:.2f} ms, and {slowest:.1f} ms at most", flush=True)
    raise SystemExit(0 if clear else "An interval is not clear of zero.")


if __name__ == "__main__":
    main()
