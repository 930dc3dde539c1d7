"""What the heaviest accepted options cost over HTTP: python -m tests.benchmarks.options

Every request has a new ranking, so nothing is cached. A cost is the worker's processor time, as
the mean of several requests. Then a table is watched while four callers repeat the costliest
request, and the worker's memory is read as ever more rankings pass through it.
"""

import argparse
import random
import threading
import time
from itertools import product

from sabacc.model.table import MAX_LEVELS
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.ranking import LONG_HAND
from sabacc.rulesets.house.named_hands.compiled import MOST_CACHED
from tests.benchmarks import rig
from tests.benchmarks.rankings import heaviest, uncached
from tests.support.clients.client import Client
from tests.support.servers.server import Server, environment

LIMIT_MS = 250
PLAYS = dict.fromkeys(("draw", "trade", "discard"), tuple(range(100)))


def bodies(rules, length):
    """Each route's largest body. The levels have as many rankings to check as will fit."""
    rng, spike = random.Random(length), rules.id == "black-spire"
    options = heaviest(rules, rng, length, rules.deck.codes) | {"plays": PLAYS, "max_rounds": 100}
    if not spike:
        options |= {"max_hand_size": LONG_HAND, "shift_cards": "all"}
    size = 5 if spike else 9
    cards = rng.sample(rules.deck.codes, 8 * size)
    hands = [cards[seat::8] for seat in range(8)]
    criteria = ("more_cards", "high_size", "positive_total", "low_key", "high_key")
    levels = []
    for hand, order in zip(range(MAX_LEVELS), product(criteria, repeat=3), strict=False):
        changes = {"tie_order": order}
        if not spike:
            changes |= {"sign_tie": ("signed", "level")[hand % 2], "flexible_ace": hand % 4 < 2}
        if hand % 25 == 24:
            changes["ranking"] = heaviest(rules, rng, length, rules.deck.codes)["ranking"]
        levels.append({"from_hand": hand + 2, "options": changes})
    seats = [{"cards": hand, "stake": 10 + n, "stack": 0} for n, hand in enumerate(hands)]
    for path, fields in {
        "/v1/rules": {"levels": levels},
        "/v1/odds": {"hand": hands[0]},
        "/v1/verdicts": {"hands": hands},
        "/v1/settlements": {"seats": seats},
        "/v1/games": {"seats": [{}] * 8, "levels": levels},
    }.items():
        yield path, {"ruleset": rules.id, "options": options | {"tie_break": "split"}, **fields}


def send(api, path, body):
    token = api.key if path == "/v1/games" else None
    fresh = body | {"options": uncached(body["options"])}
    if "levels" in body:
        fresh["levels"] = [
            level | {"options": uncached(level["options"])}
            if "ranking" in level["options"]
            else level
            for level in body["levels"]
        ]
    api.post(path, fresh, token).ok()


def cost_ms(server, api, path, body, runs):
    send(api, path, body)  # so that the worker's own start is not counted
    before = rig.cpu_seconds(server)
    for _ in range(runs):
        send(api, path, body)
    return (rig.cpu_seconds(server) - before) * 1000 / runs


def waits_ms(api, path, body, seconds):
    """How long each view of a table takes while four callers repeat the request."""
    game, waits, end = api.create(), [], time.monotonic() + seconds

    def flood():
        while time.monotonic() < end:
            send(api, path, body)

    callers = [threading.Thread(target=flood) for _ in range(4)]
    for caller in callers:
        caller.start()
    while (start := time.monotonic()) < end:
        game.view()
        waits.append((time.monotonic() - start) * 1000)
        time.sleep(0.01)
    for caller in callers:
        caller.join()
    return waits


def measure(server, api, runs, seconds):
    """Yields whether each target is met."""
    costliest = {}
    for name, length in product(("centran", "black-spire"), (1, 2, 4)):
        for path, body in bodies(RULESETS[name], length):
            timed = cost_ms(server, api, path, body, runs), body
            costliest[path] = max(costliest.get(path, timed), timed, key=lambda pair: pair[0])
    for path, (took, body) in costliest.items():
        yield (met := took < LIMIT_MS)
        rig.report(f"POST {path}, {body['ruleset']}", f"{took:.0f} ms", f"{LIMIT_MS} ms", met)
    for path, (_, body) in costliest.items():
        waits = waits_ms(api, path, body, seconds)
        yield (met := max(waits) < LIMIT_MS)
        figure = f"median {rig.percentile(waits, 50):.0f} ms, longest {max(waits):.0f} ms"
        rig.report(f"A view during a flood of {path}", figure, f"{LIMIT_MS} ms", met)
    sizes = []
    for _ in range(2):
        for _ in range(3 * MOST_CACHED):
            send(api, "/v1/verdicts", costliest["/v1/verdicts"][1])
        sizes += rig.megabytes(server)
    yield (met := sizes[1] < sizes[0] + 2)
    figure = "{:.0f} MB, then {:.0f} MB".format(*sizes)
    rig.report(
        f"The worker after {3 * MOST_CACHED} rankings, and twice as many", figure, "level", met
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each request")
    parser.add_argument("--seconds", type=float, default=3, help="of each flood")
    args = parser.parse_args()
    with rig.postgres() as database:
        env = environment(database("options"), **rig.UNLIMITED)
        with Server(env, workers=1) as server, Client(server.url, server.key) as api:
            met = list(measure(server, api, args.runs, args.seconds))
    raise SystemExit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
