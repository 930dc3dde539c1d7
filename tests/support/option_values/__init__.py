"""Random values for every option, so that random play meets every combination of them.

An option of a simple kind needs no entry. Any other, or one whose interesting values are rare, has
a function in a `VALUES` table. It gets the rule set, the generator and the options chosen so far.
"""

from sabacc.model.options import Choice, Fine, Flag, Number
from tests.support.option_values import ranking, rounds, stakes

VALUES = rounds.VALUES | ranking.VALUES | stakes.VALUES


def random_value(option, rules, rng, chosen):
    if option.name in VALUES:
        return VALUES[option.name](rules, rng, chosen)
    match option:
        case Flag():
            return rng.random() < 0.5
        case Choice():
            return rng.choice(option.choices)
        case Fine():
            share = {"percent": rng.randint(0, 100), "of": rng.choice(Fine.POTS)}
            return rng.choice([rng.randint(0, 30), share])
        case Number():
            if option.nullable and rng.random() < 0.3:
                return None
            return rng.randint(option.least, min(option.most, option.least + 12))
    raise LookupError(f"Add {option.name!r} to a table in tests/support/option_values.")
