"""Random values for the options that rank hands and break ties."""

from contextlib import suppress

from sabacc.model.refusal import Invalid
from sabacc.rulesets.house.named_hands.tie_order import CRITERIA


def random_ranking(rules, rng, chosen, cards=None):
    """Up to eight hands that cards can make. Lists of values are drawn from `cards`, if given."""
    option, ranking = _option(rules, "ranking"), []
    for number in range(rng.randint(0, 8)):
        hand = _random_hand(option, rules, rng, number, cards or rules.deck.codes)
        with suppress(Invalid):
            rules.pin(chosen | {"ranking": [*ranking, hand]})
            ranking.append(hand)
    return ranking


def _random_hand(option, rules, rng, number, cards):
    built_in = rng.choice(list(option.built_ins))
    if rng.random() < 0.25:
        return built_in
    lists = [rng.sample(cards, rng.randint(1, 3)) for _ in range(rng.randint(1, 2))]
    values = [[rules.deck[card].value for card in each] for each in lists]
    patterns = [{"values": values}, {"values": values}, {}]
    others = {"title": f"No. {number} <b>{{}}", "wins_pot": rng.random() < 0.5}
    if "sets" in option.fields:
        sets = [rng.choice([1, 2, 2, 2, 3, 4]) for _ in range(rng.randint(1, 2))]
        patterns += [{"sets": sets}, {"sets": sets}, {"run": rng.randint(2, 5)}]
        others |= {"sylops": rng.randint(0, 2), "cards": rng.randint(2, 5), "one_sign": True}
    else:
        patterns.append({"totals": rng.sample(range(-30, 31), rng.randint(1, 6))})
        others["counts_as"] = rng.randint(-23, 23)
    return {
        "name": built_in if rng.random() < 0.25 else f"hand_{number}",
        "extras": rng.random() < 0.6,
        **rng.choice(patterns),
        **{name: value for name, value in others.items() if rng.random() < 0.25},
    }


def random_tie_order(rules, rng, chosen):
    suits, order = _option(rules, "tie_order").suits, []
    for by in rng.sample(list(CRITERIA), rng.randint(0, 5)):
        fields = {"only": "nulrhek", "all": True}
        fields = {name: value for name, value in fields.items() if rng.random() < 0.25}
        if by == "suit":
            fields["order"] = rng.sample(suits, len(suits))
        order.append({"by": by, **fields} if fields else by)
    return order


def _option(rules, name):
    return next(option for option in rules.options if option.name == name)


VALUES = {"ranking": random_ranking, "tie_order": random_tie_order}
