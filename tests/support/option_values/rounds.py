"""Random values for the options that shape a hand and a turn."""

from sabacc.rulesets.house.rounds.options import ALWAYS_FREE, PEEKS


def _option(rules, name):
    return next(option for option in rules.options if option.name == name)


def _opening(rules, rng, chosen):
    others = [step for step in _option(rules, "opening").steps if step != "deal"]
    before = ["betting"] * (rng.random() < 0.25)
    return [*before, "deal", *rng.choices(others, [3, 2, 1], k=rng.randint(0, 4))]


def _round(rules, rng, chosen):
    others = [step for step in _option(rules, "round").steps if step != "drawing"]
    steps = ["drawing", *rng.choices(others, k=rng.randint(0, 5))]
    return rng.sample(steps, len(steps))


def _after_call(rules, rng, chosen):
    steps = rng.sample(["last_trade", "betting", "shift"], rng.randint(0, 3))
    return ["finish_drawing"] * (rng.random() < 0.3) + steps


def _plays(rules, rng, chosen):
    peek = rng.choice(PEEKS)
    names = [name for name in _option(rules, "plays").plays if name == peek or name not in PEEKS]
    return {name: 0 if name in ALWAYS_FREE else _price(rng) for name in names if rng.random() < 0.7}


def _price(rng):
    return rng.choice([0, rng.randint(1, 20), rng.choices(range(9), k=rng.randint(1, 3))])


VALUES = {
    "opening": _opening,
    "round": _round,
    "after_call": _after_call,
    "plays": _plays,
    "max_rounds": lambda rules, rng, chosen: rng.randint(1, 6),
    "call_from_round": lambda rules, rng, chosen: rng.choice([None, 1, 1, 1, 2, 3]),
}
