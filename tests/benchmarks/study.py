"""Whether chances and mistakes are true, and what they cost: python -m tests.benchmarks.study

Every table has four seats, and every time is processor time.

calibration  Seats play as the estimates assume, and each decision's `win_chance` is compared with
             how often that seat then wins, against its rivals' real cards.
mistakes     A random player meets three `hard` bots. At each of its mistakes the hand is forked,
             and played on with the same hands after its own play and after `better`.
costs        A review, a sample and a copy.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from itertools import islice

import msgspec

import sabacc
from sabacc.bots import choose
from sabacc.engine import legal_plays
from sabacc.library.game import creation
from sabacc.library.seeded_game import SeededGame
from sabacc.model.chance import Stream
from sabacc.model.types import replace
from sabacc.rulesets import RULESETS
from sabacc.strategy.sample import Sample
from sabacc.study.estimates import SHARE_FOR_COMPARING, try_plays
from sabacc.study.knowledge import Knowledge
from sabacc.study.playout import Stayer, after, ready_to_play_out, same_turn
from sabacc.study.review import work_for_each

FAMILIES = ("standard", "corellian-spike", "coruscant-shift", "kessel")
SEATS = [{}] * 4
ENOUGH_CASES = 100  # in a tenth of the range
FUTURES = 6  # how many times a real position is played on


def decisions_of_a_hand(ruleset, rng):
    """Each state at which a seat decides, and the events so far, as all stay in and play `easy`."""
    game, events = SeededGame(creation(ruleset=ruleset, seats=SEATS), rng.random().hex()), []
    while game.state.hand is None:
        play = rng.choice(legal_plays(game.state, game.state.turn))  # a token, or the deal
        events = game.submit(game.state.turn, play).events
    easy = Stayer("easy", Stream(rng.randbytes(8), ""))
    while (state := game.state).hand and not state.finished_hands:
        yield state, events
        events = events + game.submit(state.turn, easy.play(state)).events


def with_another_future(state, rng):
    """The same hands, with the draw piles shuffled and other dice."""
    hand = state.hand
    piles = {
        name: tuple(rng.sample(cards, len(cards))) if name.endswith("draw") else cards
        for name, cards in hand.piles.items()
    }
    return state.with_hand(piles=piles, chance=replace(hand.chance, seed=rng.randbytes(8).hex()))


def share_won(state, rng):
    """How often the seat on turn wins from here, against its rivals' real cards."""
    hard, easy = (Stayer(level, Stream(rng.randbytes(8), "")) for level in ("hard", "easy"))
    wins = 0
    for _ in range(FUTURES):
        start = now = ready_to_play_out(with_another_future(state, rng))
        while now.hand:
            now = after(now, (hard if same_turn(start, now) else easy).play(now))
        wins += start.turn in now.table.last_result.winners
    return wins / FUTURES


def chances_and_wins(ruleset):
    """Each chance gets the least work that a review of its hand would have left for it."""
    rng = random.Random(2)  # the lean was tuned with seed 1
    while True:
        decisions = list(decisions_of_a_hand(ruleset, rng))
        made = Counter(state.turn for state, _ in decisions)
        for state, events in decisions:
            if rng.random() < 0.1:  # the decisions of one hand share their luck
                work = work_for_each(made[state.turn]) * (1 - SHARE_FOR_COMPARING)
                [trials] = try_plays(Knowledge(state, state.turn, events), [None], [None], work)
                yield trials.win_chance, share_won(state, rng)


def calibration(ruleset, cases):
    tenths = [Sample() for _ in range(10)]
    for chance, won in cases:
        tenths[min(int(chance * 10), 9)].add(100 * (won - chance))
    judged = {at: tenth for at, tenth in enumerate(tenths) if tenth.count >= ENOUGH_CASES}
    print(f"{ruleset}: points by which wins exceed the chance")
    for at, tenth in enumerate(tenths):
        if tenth.margin is not None:
            print(f"  from {10 * at}%: {tenth.mean:+.1f} ± {tenth.margin:.1f} in {tenth.count}")
    return [f"{ruleset} is out from {10 * at}%" for at in judged if abs(judged[at].mean) > 5]


def random_action(seen, rng):
    return rng.choice(seen.legal_actions)


def hard_action(seen, rng):
    return msgspec.to_builtins(choose(seen, "hard", Stream(rng.randbytes(8), "")))


def finished(game, player, seed, forks=None):
    """Plays the first hand to its end, with `player` in seat 0, and gives that seat's stack."""
    while not game.finished_hands:
        seen = game.view(game.turn)
        if forks is not None and game.turn == 0:
            forks[seen.seq + 1] = game.copy()
        rng = random.Random(f"{seed}/{seen.round}/{seen.phase}/{game.turn}/{seen.seq}")
        game.play(game.turn, (hard_action if game.turn else player)(seen, rng))
    return game.view().seats[0].stack


def mistakes(hands):
    gain, made, decided = Sample(), dict.fromkeys(("random", "hard"), 0), {"random": 0, "hard": 0}
    for number in range(hands):
        ruleset = FAMILIES[number % len(FAMILIES)]
        for name, player in (("random", random_action), ("hard", hard_action)):
            game, forks, gained = sabacc.Game(ruleset, seats=SEATS, seed=number), {}, 0
            finished(game, player, number, forks)
            decisions = sabacc.review(game.export(0), 1, 0).decisions
            decided[name] += len(decisions)
            for decision in filter(lambda one: one.mistake, decisions):
                made[name] += 1
                if name == "random":
                    gained += gain_from_advice(forks[decision.seq], decision)
            if name == "random":
                gain.add(gained)
    rates = {name: made[name] / decided[name] for name in made}
    for name in made:
        print(f"{name}: {made[name]} mistakes in {decided[name]} decisions of {hands} hands")
    print(f"taking `better` gains {gain.mean:.2f} ± {gain.margin:.2f} hand pots a hand")
    return [
        *(["the advice gains nothing clear"] if gain.mean <= gain.margin else []),
        *(["hard makes too many mistakes"] if rates["hard"] >= rates["random"] / 3 else []),
    ]


def gain_from_advice(fork, decision):
    """With the real hands, and in hand pots so that Kessel's few chips count as much."""
    stacks, first = [], random.Random(fork.seed).getrandbits(32) + FUTURES * decision.seq
    for play in (decision.mistake.better, decision.played):
        for seed in range(first, first + FUTURES):
            game = fork.copy()
            game._game.state = with_another_future(game._game.state, random.Random(seed))
            game.play(0, play)
            stacks.append(finished(game, random_action, seed))
    gain = statistics.fmean(stacks[:FUTURES]) - statistics.fmean(stacks[FUTURES:])
    return gain / max(fork.view().hand_pot, 3)


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def review_costs(hands):
    misses = []
    for ruleset in RULESETS:
        times = []
        for seed in range(hands):  # the first also learns what rivals hold
            game = sabacc.Game(ruleset, seats=SEATS, seed=seed)
            while not game.finished_hands:
                game.play(game.turn, sabacc.bot_play(game.view(game.turn), "easy"))
            times.append(seconds(sabacc.review, game.export(seed % 4), 1, seed % 4))
        print(
            f"a review of {ruleset}: median {statistics.median(times):.2f} s, most {max(times):.2f}"
        )
        misses += [f"a review of {ruleset} takes over 2 s"] * (max(times) > 2)
    return misses


def copy_costs():
    game, misses = sabacc.Game(seats=[{"stack": 10**9}] * 4, seed=1), []
    for first in (1, 1000):
        copies, firsts, others = [], [], []
        while (seen := game.view(game.turn)).hand < first + 20:
            if seen.hand >= first and seen.round is not None:
                copies.append(seconds(game.copy))
                firsts.append(seconds(game.sample, game.turn, 1))
                others.append(seconds(game.sample, game.turn, 2))
            game.play(game.turn, sabacc.bot_play(seen, "easy"))
        copy, sample, again = (1000 * statistics.fmean(each) for each in (copies, firsts, others))
        print(f"from hand {first}: copy {copy:.3f} ms, sample {sample:.2f}, another {again:.2f}")
        misses += ["a copy is slow"] * (copy > 0.2) + ["a sample is slow"] * (sample > 1)
    return misses


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=5000, help="in each family")
    parser.add_argument("--hands", type=int, default=400, help="for the mistakes")
    parser.add_argument("--reviews", type=int, default=10, help="timed, in each rule set")
    asked, misses = parser.parse_args(), []
    if asked.reviews:
        misses += review_costs(asked.reviews) + copy_costs()
    for ruleset in FAMILIES if asked.decisions else ():
        misses += calibration(ruleset, islice(chances_and_wins(ruleset), asked.decisions))
    if asked.hands:
        misses += mistakes(asked.hands)
    raise SystemExit("\n".join(misses) or 0)


if __name__ == "__main__":
    main()
