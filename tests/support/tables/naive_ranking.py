"""A second reading of HOU-12 to HOU-17, which tries every way to lay a hand out."""

from itertools import permutations, product

SPIKE_HANDS = {
    "pure_sabacc": {"values": [[0, 0]]},
    "full_sabacc": {"values": [[10, 10, -10, -10, 0]]},
    "fleet": {"sets": [4], "sylops": 1},
    "prime_sabacc": {"values": [[10, -10, 0]]},
    "yee_haa": {"sets": [2], "sylops": 1},
    "rhylet": {"sets": [3, 2], "one_sign": True},
    "squadron": {"sets": [4]},
    "gee_whiz": {"values": [[1, 2, 3, 4, -10], [-1, -2, -3, -4, 10]]},
    "straight_khyron": {"run": 4},
    "banthas_wild": {"sets": [3], "extras": True},
    "rule_of_two": {"sets": [2, 2], "extras": True},
    "one_pair": {"sets": [2], "extras": True},
    "sabacc": {"extras": True},
}
CLASSIC_HANDS = {
    "idiots_array": {"values": [[0, 2, 3]]},
    "pure_sabacc": {"totals": [23, -23]},
    "fairy_empress": {"values": [[-2, -2]], "counts_as": -22},
}


def naive_rank(rules, options, codes):
    """The hand's name, and a key by which the highest wins. A bomb-out's key is empty."""
    cards = [(rules.deck_for(options)[code].value, rules.deck[code].suit) for code in codes]
    if "sign_tie" not in options:
        return _spike(options, cards)
    flexible = options.get("flexible_ace")
    ways = [[(15, s), (1, s)] if v == 15 and flexible else [(v, s)] for v, s in cards]
    return max((_classic(options, way) for way in product(*ways)), key=lambda rank: rank[1])


def _entries(ranking, built_ins):
    for hand in ranking:
        hand = {"name": hand} if isinstance(hand, str) else hand
        usual = built_ins.get(hand["name"], {})
        if any(kind in hand and kind not in usual for kind in ("values", "sets", "run", "totals")):
            usual = {"extras": usual.get("extras")}
        yield usual | hand


def _has_values(entry, values):
    lists = [wanted + [0] * entry.get("sylops", 0) for wanted in entry["values"]]
    return any(
        all(values.count(value) >= wanted.count(value) for value in wanted)
        and (entry.get("extras") or len(values) == len(wanted))
        for wanted in lists
    )


def _layouts(entry, values):
    """Each way to fit a Spike entry, as its groups' (cards, size)."""
    if entry.get("cards", len(values)) != len(values):
        return
    if "values" in entry:
        yield from [[]] * _has_values(entry, values)
        return
    groups = entry.get("sets") or [1] * entry.get("run", 0)
    used = sum(groups) + entry.get("sylops", 0)
    if sum(values) or not (entry.get("extras") or used == len(values)):
        return
    for chosen in permutations(values, used):
        rest = iter(chosen)
        laid = [[next(rest) for _ in range(cards)] for cards in groups]
        sizes = [abs(group[0]) for group in laid]
        alike = (lambda value: value) if entry.get("one_sign") else abs
        if (
            not any(rest)
            and all(sizes)
            and len(set(sizes)) == len(sizes)
            and all(len(set(map(alike, group))) == 1 for group in laid)
            and ("run" not in entry or max(sizes) - min(sizes) == len(sizes) - 1)
        ):
            yield list(zip(groups, sizes, strict=True))


def _spike(options, cards):
    values = [value for value, _ in cards]
    total = sum(values)
    for place, entry in enumerate(_entries([*options["ranking"], "sabacc"], SPIKE_HANDS)):
        if layouts := list(_layouts(entry, values)):
            return entry["name"], (-place, 0, *_ties(options, cards, total, layouts, False))
    return "nulrhek", (-99, -abs(total), *_ties(options, cards, total, [[]], True))


def _classic(options, cards):
    values = [value for value, _ in cards]
    total, sign_tie = sum(values), options["sign_tie"]

    def nearness(total):
        return total if sign_tie == "signed" else -min(abs(total - 23), abs(total + 23))

    own = nearness(total), {"negative": total < 0, "positive": total > 0}.get(sign_tie, False)
    for place, entry in enumerate(_entries(options["ranking"], CLASSIC_HANDS)):
        if "values" in entry and not _has_values(entry, values):
            continue
        ruled_out = (entry["name"], sign_tie, total) == ("pure_sabacc", "signed", -23)
        if "totals" in entry and (total not in entry["totals"] or ruled_out):
            continue
        ties = _ties(options, cards, entry.get("counts_as", total), [[]], False)
        within = (-place, own if "totals" in entry else (), *ties)
        if "counts_as" in entry:
            return entry["name"], (0, nearness(entry["counts_as"]), 1, *within)
        return entry["name"], (1, *within)
    if abs(total) > 23 or (total == 0 and options["zero_bombs"]):
        return "bomb_out", ()
    return "total", (0, nearness(total), 0, own, *_ties(options, cards, total, [[]], False))


def _ties(options, cards, total, layouts, nulrhek):
    plus = sorted([value for value, _ in cards if value > 0], reverse=True)
    sizes = sorted([abs(value) for value, _ in cards], reverse=True)
    for item in options["tie_order"]:
        item = {"by": item} if isinstance(item, str) else item
        if "only" in item and not nulrhek:
            continue
        depth = None if item.get("all") else 1
        places = [item["order"].index(s) for v, s in cards if "order" in item and [v] == plus[:1]]
        yield {
            "low_key": max(
                sorted([(n, -size) for n, size in way], reverse=True) for way in layouts
            ),
            "high_key": max(sorted(way, reverse=True) for way in layouts),
            "positive_total": total > 0,
            "more_cards": len(cards),
            "high_positive_sum": sum(plus),
            "low_positive_sum": (bool(plus), -sum(plus)),
            "high_positive_card": plus[:depth],
            "low_positive_card": [-value for value in plus[-1:]],
            "high_size": sizes[:depth],
            "one_suit": len({suit for _, suit in cards if suit}) < 2,
            "suit": [-min(places)] if places else [],
        }[item["by"]]
