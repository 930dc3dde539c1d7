"""Random values for the options on chips and on the whole game."""


def _pot(rules, rng):
    has_sabacc_pot = any(option.name == "sabacc_ante" for option in rules.options)
    return rng.choice(["hand_pot", "sabacc_pot"]) if has_sabacc_pot else "hand_pot"


def _max_bet(rules, rng, chosen):
    share = {"percent": rng.choice([100, rng.randint(0, 100)]), "of": _pot(rules, rng)}
    return rng.choice([None, rng.randint(0, 40), share, share])


VALUES = {
    "max_bet": _max_bet,
    "max_raises": lambda rules, rng, chosen: rng.choice([None, 0, 1, 2]),
    # The step has to divide `min_bet` and the blinds.
    "bet_step": lambda rules, rng, chosen: rng.choice([5, chosen.get("min_bet", 2)]),
    "fold_fee": lambda rules, rng, chosen: {"chips": rng.randint(0, 12), "to": _pot(rules, rng)},
}
