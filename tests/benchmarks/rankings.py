"""What the heaviest accepted rankings cost: python -m tests.benchmarks.rankings [RULESET ...]

Every run uses a new ranking, so nothing is cached. Times are processor time, from a decoded body
to an encoded reply, and each is the median of three runs. It prints the slowest of each kind.
"""

import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from itertools import count, product

import msgspec

from sabacc.bots import choose
from sabacc.calculators.odds import OddsRequest, odds
from sabacc.model.chance import Stream
from sabacc.play.command import Deal
from sabacc.rulesets import RULESETS
from sabacc.rulesets.classic.ranking import LONG_HAND, MOST_WITH_EXTRAS_IN_LONG_HANDS
from sabacc.rulesets.house.named_hands.options import MOST_CRITERIA, MOST_HANDS
from tests.support.tables.table import Table

LIMITS_MS = {"odds": 250, "list of hands": 250, "bot's move": 50}
TIE_ORDER = [{"by": "high_size", "all": True}] * MOST_CRITERIA
_titles = count()


def heaviest(rules, rng, length, cards, long_hands=False):
    """The most hands and lists that are accepted. Those with extras have `length` values."""

    def values(size):
        return [rules.deck[card].value for card in rng.sample(cards, size)]

    classic = "sign_tie" in rules.pin({})
    option = next(option for option in rules.options if option.name == "ranking")
    most = MOST_WITH_EXTRAS_IN_LONG_HANDS if long_hands else option.most_with_extras
    each = 1 if classic else 2
    hands = [
        {"values": [values(length) for _ in range(each)], "extras": True}
        for _ in range(most // each)
    ]
    hands += [{"totals": rng.sample(range(-100, 101), 50)} for _ in range(6 * classic)]
    while len(hands) < MOST_HANDS:
        hands.append({"values": [values(rng.randint(2, 5)) for _ in range(6 if classic else 8)]})
    rng.shuffle(hands)
    ranking = [{"name": f"hand_{n}", **hand} for n, hand in enumerate(hands)]
    flexible = {"flexible_ace": True} if rules.id == "centran" else {}
    return {"ranking": ranking, "tie_order": TIE_ORDER, **flexible}


def uncached(options):
    first, *others = options["ranking"]
    return options | {"ranking": [first | {"title": str(next(_titles))}, *others]}


def classic_requests(rules, rng):
    shifts = [("one", "deck"), ("all", "deck"), ("all", "pool")]
    for length, size, (lost, source) in product((1, 4, 10), (2, 5, 7, 11, 19, 25, 36), shifts):
        cards = rng.sample(rules.deck.codes, len(rules.deck.codes))
        unlike = list({rules.deck[card].value: card for card in cards}.values())
        hand = (unlike + list((Counter(cards) - Counter(unlike)).elements()))[:size]
        options = heaviest(rules, rng, length, cards, size > LONG_HAND)
        options["max_hand_size"] = 76 if size > LONG_HAND else LONG_HAND
        options |= {"shift_cards": lost, "shift_source": source}
        options |= {"plays": {"draw": 0, "trade": 0, "discard": 0}}
        yield (
            options,
            hand,
            {"pooled": 30},
            f"{size} cards, shift {lost}/{source}, lists of {length}",
        )


def spike_requests(rules, rng):
    plays = dict.fromkeys(("draw", "trade", "discard", "take", "swap", "draw_may_discard"), 0)
    for length, size, face_up in product((1, 2, 3, 4), (4, 5), (0, 1, 3)):
        options = heaviest(rules, rng, length, rules.deck.codes)
        options |= {"plays": plays, "opening": ["deal", *["deal_up"] * 3], "double_spike": True}
        hand = [1, -3, 6, -8, 10][:size]
        terms = {"top_discard": 4, "field": hand[:face_up]}
        yield options, hand[face_up:], terms, f"{size} cards, {face_up} up, lists of {length}"


def milliseconds(work, options):
    runs = []
    for _ in range(3):
        fresh, start = uncached(options), time.thread_time()
        msgspec.json.encode(work(fresh))
        runs.append((time.thread_time() - start) * 1000)
    return statistics.median(runs)


def slowest_move(rules, options):
    """Among the moves of one hand between hard bots."""
    table, slowest = Table(1, ruleset=rules.id, options=uncached(options), seats=[{}] * 3), 0
    table.play(Deal())
    while not table.state.finished_hands:
        seat, start = table.state.turn, time.thread_time()
        play = choose(table.view(seat), "hard", Stream(b"", "bot"))
        slowest = max(slowest, (time.thread_time() - start) * 1000)
        table.play(play)
    return slowest


def timings(rules):
    rng = random.Random(0)
    requests = spike_requests if rules.id == "black-spire" else classic_requests
    for options, hand, terms, label in requests(rules, rng):

        def ask(chosen, hand=hand, terms=terms):
            request = OddsRequest(ruleset=rules.id, options=chosen, hand=hand)
            return odds(request, rules.odds.terms(**terms))

        yield "odds", milliseconds(ask, options), label
        if len(hand) in (2, 4):
            listing = milliseconds(lambda chosen: rules.listed_hands(rules.pin(chosen)), options)
            yield "list of hands", listing, label
            yield "bot's move", slowest_move(rules, options), label


def main():
    over = []
    for name in sys.argv[1:] or ("standard", "centran", "black-spire"):
        by_kind = defaultdict(list)
        for kind, took, label in timings(RULESETS[name]):
            by_kind[kind].append((took, label))
        for kind, timed in by_kind.items():
            took, label = max(timed)
            print(f"{name:12} {kind:14} {took:6.1f} ms, with {label}")
            over += [f"{kind} in {name}"] * (took >= LIMITS_MS[kind])
    raise SystemExit(f"Too slow: {', '.join(over)}." if over else 0)


if __name__ == "__main__":
    main()
