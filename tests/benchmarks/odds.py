"""The slowest request for odds in each rule set: python -m tests.benchmarks.odds [RULESET ...]

Each request is timed from its decoded body to its encoded reply, in processor time, as the
median of five runs.
"""

import random
import statistics
import sys
import time
from itertools import product

import msgspec

from sabacc.calculators.odds import OddsRequest, odds
from sabacc.model.options import Flag
from sabacc.rulesets import RULESETS

LIMIT_MS = 50


def classic_requests(rules):
    """Hands of up to 76 cards, with as many different values as they can have."""
    rng = random.Random(0)
    flags = [option.name for option in rules.options if isinstance(option, Flag)]
    for size, shift_cards in product((2, 3, 8, 16, 24, 30, 36, 44, 60, 76), ("one", "all")):
        cards = rng.sample(rules.deck.codes, len(rules.deck.codes))
        unlike = list({rules.deck[card].value: card for card in cards}.values())
        for card in unlike:
            cards.remove(card)
        options = {"max_hand_size": 76, "shift_cards": shift_cards, **dict.fromkeys(flags, True)}
        yield {"options": options, "hand": (unlike + cards)[:size]}


def kessel_requests(rules):
    tops = {"sand_discard": "imposter", "blood_discard": "sylop"}
    for hand, tokens in product(([1, 6], ["imposter"] * 2), ([], ["markdown", "prime-sabacc:4"])):
        yield {"hand": hand, "tokens": tokens, **tops}


def spike_requests(rules):
    for size in rules.settlement.hand_sizes:
        yield {"hand": [1, -3, 6, -8, 10][:size], "top_discard": 4}


def coruscant_requests(rules):
    for target, hand in product((0, 10), ([0, -3, 6, -8, 10], [-10, -9, -7, -4, 1])):
        yield {"options": {"pure_sabacc": True}, "hand": hand, "target": target}


# For each rule set, what yields the bodies of its heaviest requests.
REQUESTS = {
    "standard": classic_requests,
    "celebration": classic_requests,
    "hyperspace": classic_requests,
    "mobile": classic_requests,
    "kessel": kessel_requests,
    "centran": classic_requests,
    "corellian-spike": spike_requests,
    "black-spire": spike_requests,
    "coruscant-shift": coruscant_requests,
}


def milliseconds(rules, body):
    shared = {name: body[name] for name in body if name in OddsRequest.__struct_fields__}
    request = msgspec.convert({"ruleset": rules.id, **shared}, OddsRequest)
    terms = msgspec.convert({n: body[n] for n in body if n not in shared}, rules.odds.terms)
    runs = []
    for _ in range(5):
        start = time.thread_time()
        msgspec.json.encode(odds(request, terms))
        runs.append((time.thread_time() - start) * 1000)
    return statistics.median(runs)


def main():
    slowest = 0
    for name in sys.argv[1:] or RULESETS:
        rules = RULESETS[name]
        timed = [(milliseconds(rules, body), body) for body in REQUESTS[name](rules)]
        most, body = max(timed, key=lambda pair: pair[0])
        least = min(took for took, _ in timed)
        print(f"{name:16} {least:5.1f} to {most:5.1f} ms, slowest with {len(body['hand'])} cards")
        slowest = max(slowest, most)
    raise SystemExit(0 if slowest < LIMIT_MS else f"A request took over {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
