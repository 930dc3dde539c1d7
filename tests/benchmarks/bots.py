"""How `hard` fares against other players: python -m tests.benchmarks.bots [NAME ...]

A name is a rule set's or a preset's.
Unlike `sabacc simulate`, it has rivals that are no bots of ours, and it pairs the deals.
Two seats play each deal twice, swapping places, from fresh stacks. The interval is taken over
those pairs. The sabacc pot is carried on as at a real table, and belongs to both players equally
until one wins it. So a hand's score is half the difference between the two players' gains.
A game that can be won, as Kessel's can, is played to its end as well.
"""

import argparse
import random
import statistics
import time
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from sabacc.bots import choose, legal_in
from sabacc.library.game import creation
from sabacc.library.local_game import LocalGame
from sabacc.model.chance import Stream
from sabacc.model.types import replace
from sabacc.play.betting import Bet, Call, Check, Raise
from sabacc.rulesets import RULESETS
from sabacc.rulesets.presets import PRESETS
from sabacc.strategy.sample import Sample
from tests.support.tables.table import SIGNER

LIMIT_MS, PRESET_LIMIT_MS = 20, 50
HANDS_A_GAME = 5  # roughly, so that whole games take about as long as the hands do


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


class UnrecordedGame(LocalGame):
    def record(self, before, envelope, decision):
        pass


@cache
def new_game(name):
    return creation(**{"preset" if name in PRESETS else "ruleset": name}, seats=[{}, {}])


def played(ruleset, players, seed, sabacc_pot, whole_game):
    """A new table after its first hand, or after its last."""
    rng, create = random.Random(seed), new_game(ruleset)
    game = UnrecordedGame(create, id="", signer=SIGNER, random_bytes=rng.randbytes)
    game.state = game.state.with_table(sabacc_pot=sabacc_pot)
    streams = [Stream(rng.randbytes(32), "bot") for _ in players]
    while (seat := game.state.turn) is not None and (whole_game or not game.state.finished_hands):
        game.submit(seat, players[seat](game.view(seat), streams[seat]))
    return game.state.table


def has_bets(ruleset):
    create = new_game(ruleset)
    rules = RULESETS[create.ruleset]
    return Bet in rules.plays and rules.has_betting(rules.pin(create.options))


def can_be_won(ruleset):
    table = played(ruleset, (easy, easy), 0, 0, whole_game=False)
    return RULESETS[table.settings.ruleset].closed_by(table) is not None


def margin(ruleset, table, seat, whole_game):
    """Chips where there is betting. Otherwise 1 for a win, -1 for a loss, 0 if it is shared."""
    result = table.last_result
    if has_bets(ruleset):
        return (result.net[seat] - result.net[1 - seat]) / 2
    winners = table.winners if whole_game else result.winners
    return (seat in winners) - (1 - seat in winners)


def match(ruleset, player, rival, hands, seed, whole_game):
    """The player's mean margin a hand or a game, and the half-width of its 95% interval."""
    sabacc_pots, pairs = [0, 0], Sample()
    for deal in range(hands // 2):
        pair = 0
        for seat, players in enumerate([(player, rival), (rival, player)]):
            table = played(ruleset, players, f"{seed}/{deal}", sabacc_pots[seat], whole_game)
            sabacc_pots[seat] = table.sabacc_pot
            pair += margin(ruleset, table, seat, whole_game) / 2
        pairs.add(pair)
    return pairs.mean, pairs.margin


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=[*RULESETS, *PRESETS])
    parser.add_argument("--hands", type=int, default=10_000, help="for each pairing")
    parser.add_argument("--rivals", nargs="+", choices=RIVALS, default=list(RIVALS))
    parser.add_argument("--seed", default=random.randbytes(4).hex())
    args = parser.parse_args()
    print(f"{args.hands} hands a pairing, seed {args.seed}")
    faults = []
    for ruleset in args.rulesets:
        bets, hard = has_bets(ruleset), TimedHard()
        rivals = [name for name in args.rivals if bets or name in ("easy", "random")]
        for whole, name in product((False, True) if can_be_won(ruleset) else (False,), rivals):
            count, seed = args.hands // (HANDS_A_GAME if whole else 1), f"{args.seed}/{name}"
            mean, error = match(ruleset, hard, RIVALS[name], count, seed, whole)
            unit = f"{'chips' if bets else 'wins less losses'} a {'game' if whole else 'hand'}"
            print(f"{ruleset:19} {name:7} {mean:+9.3f} ± {error:.3f} {unit}", flush=True)
            if mean <= error:
                faults.append(f"In {ruleset}, the interval against {name} is not clear of zero.")
        mean, slowest = statistics.fmean(hard.seconds) * 1000, max(hard.seconds) * 1000
        print(f"{ruleset:19} a move takes {mean:.2f} ms, and {slowest:.1f} ms at most", flush=True)
        if slowest >= (limit := PRESET_LIMIT_MS if ruleset in PRESETS else LIMIT_MS):
            faults.append(f"In {ruleset}, a move took over {limit} ms.")
    raise SystemExit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
