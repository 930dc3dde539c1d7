"""The engine and the library, against PokerKit: python -m tests.benchmarks.engine

Each plays four-seat hands in which everybody stays in as cheaply as they can: `standard` here,
and no-limit hold'em there. An action is one decision of a player. Shuffling, dealing and the
showdown are timed too, but count as none. The two take turns in one process, timed by processor
time, and the ratio is the median of those turns.
"""

import argparse
import random
import statistics
import time

import msgspec
from pokerkit import Automation, NoLimitTexasHoldem

import sabacc
from sabacc.commands.create import CreateGame
from sabacc.engine import decide
from sabacc.model.state import BLANK
from sabacc.play.betting import Call, Check
from sabacc.play.command import HOST, CommandEnvelope, Deal, Stand

SEATS = 4
STACK = 1_000_000
CHEAPEST = {"deal", "check", "call", "stand"}
TARGETS = {"the engine": 10, "the library, view after": 8, "the library, view before": 8}


def pokerkit_actions(hands):
    actions = 0
    for _ in range(hands):
        state = NoLimitTexasHoldem.create_state(
            tuple(Automation), True, 0, (5, 10), 10, STACK, SEATS
        )
        while state.status:
            state.check_or_call()
            actions += 1
    return actions


def engine_actions(hands):
    create = msgspec.convert({"host": "h", "seats": [{"stack": STACK}] * SEATS}, CreateGame)
    state, actions = decide(BLANK, CommandEnvelope(create, HOST, 0, _seed())).state, 0
    for _ in range(hands):
        state = decide(state, CommandEnvelope(Deal(), HOST, 0, _seed())).state
        while state.hand:
            seat = state.turn
            state = decide(state, CommandEnvelope(_cheapest_play(state), seat, 0)).state
            actions += 1
    return actions


def library_views_then_actions(hands):
    """Each play is picked from the legal actions of a new view, as a bot picks it."""
    game, actions = sabacc.Game(seats=[{"stack": STACK}] * SEATS), 0
    while game.finished_hands < hands:
        legal = game.view(game.turn).legal_actions
        action = next(action for action in legal if action["type"] in CHEAPEST)
        game.play(game.turn, action)
        actions += action["type"] != "deal"
    return actions


def library_actions_then_views(hands):
    """Each play is followed by its player's view, which lists no actions once the turn is over."""
    game, actions = sabacc.Game(seats=[{"stack": STACK}] * SEATS), 0
    view = game.view()
    while game.finished_hands < hands:
        seat, kind = view.turn, {"between_hands": "deal", "drawing": "stand"}.get(view.phase)
        if kind is None:
            kind = "call" if view.seats[seat].bet < max([s.bet for s in view.seats]) else "check"
        game.play(seat, {"type": kind})
        view = game.view(seat)
        actions += kind != "deal"
    return actions


def _seed():
    return random.randbytes(32).hex()


def _cheapest_play(state):
    if state.phase == "drawing":
        return Stand()
    return Call() if state.hand.seats[state.turn].bet < state.hand.to_match else Check()


PLAYERS = {
    "PokerKit": lambda: pokerkit_actions(20),
    "the engine": lambda: engine_actions(100),
    "the library, view after": lambda: library_actions_then_views(100),
    "the library, view before": lambda: library_views_then_actions(100),
}


def actions_a_second(play):
    start = time.process_time()
    return play() / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    turns = [
        {name: actions_a_second(play) for name, play in PLAYERS.items()}
        for _ in range(parser.parse_args().turns)
    ]
    ratios = {}
    for name in PLAYERS:
        rate = statistics.median(turn[name] for turn in turns)
        ratios[name] = statistics.median(turn[name] / turn["PokerKit"] for turn in turns)
        print(f"{name:24} {rate:8,.0f} actions a second, {ratios[name]:5.1f} times PokerKit")
    misses = [f"{name} is under {n} times" for name, n in TARGETS.items() if ratios[name] < n]
    raise SystemExit("\n".join(misses) or 0)


if __name__ == "__main__":
    main()
