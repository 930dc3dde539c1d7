"""A Spike table's hands, for its rule sheet."""

from typing import Final

from sabacc.events.narrator import capitalized, listed
from sabacc.rulesets.house.named_hands.entries import Entry, Values, spelled_out
from sabacc.rulesets.house.named_hands.listing import (
    ListedHand,
    as_cards,
    find_example,
    heading,
    values_in_words,
)
from sabacc.rulesets.spike.deck import DECK
from sabacc.rulesets.spike.patterns import HAND_SIZES, WHOLE_DECK, zero_hands
from sabacc.rulesets.spike.ranking import BUILT_INS, NULRHEK, SpikeRanking

_NUMBERS: Final = ("no", "one", "two", "three", "four", "five")


def listed_hands(ranking: SpikeRanking) -> list[ListedHand]:
    totalling_0: dict[int, Values] = {}
    for shape, hands in zero_hands().items():
        for values in hands:
            totalling_0.setdefault(ranking.place(values, shape), values[::-1])
    listed_hands = []
    for place, entry in enumerate(ranking.entries):
        example = _searched(ranking, place) or totalling_0.get(place)
        words = BUILT_INS[entry.name].words if entry.name in BUILT_INS else spelled_out(entry.name)
        listed_hands.append(
            ListedHand(
                entry.name,
                entry.title or heading(words),
                _description(entry),
                as_cards(DECK, example) if example else None,
                example is None,
                _wins_pot(entry),
            )
        )
    return listed_hands


def _searched(ranking: SpikeRanking, place: int) -> Values | None:
    """An example of an entry whose hands need not total 0."""
    lists = [each.values for each in ranking.lists.lists if each.entry == place]
    if place == ranking.nulrhek:
        goals: list[tuple[Values, int | None]] = [((), total) for total in (2, -1, 3, -4, 7, 12)]
    else:
        goals = [(values, None) for values in lists]
    entry = ranking.entries[place]
    sizes = {len(values) for values in lists} if lists and not entry.extras else HAND_SIZES
    return find_example(
        goals,
        [entry.cards] if entry.cards else sorted(sizes),
        WHOLE_DECK,
        ranking.lists,
        place,
        lambda values: ranking.place(values) == place,
    )


def _wins_pot(entry: Entry) -> bool | None:
    if entry.wins_pot is not None:
        return entry.wins_pot
    if not entry.values:
        return entry is not NULRHEK
    at_0 = {sum(values) == 0 for values in entry.values}
    return None if entry.extras or len(at_0) > 1 else at_0.pop()


def _description(entry: Entry) -> str:
    if entry is NULRHEK:
        return "Any other hand. The nearer its total is to 0, the better."
    in_all = f", {_NUMBERS[entry.cards]} cards in all" if entry.cards else ""
    if entry.values:
        text = values_in_words(entry, lambda value: f"{value:+}" if value else "a sylop")
        text = text.replace("a sylop and a sylop", "both sylops")
        return f"{capitalized(text)}{in_all}."
    sets = [_NUMBERS[cards] for cards in sorted(entry.sets, reverse=True)]
    parts = [f"{count} card{'s' * (count != 'one')} of one size" for count in sets[:1]]
    parts += [f"{count} of another" for count in sets[1:]]
    parts += [f"{_NUMBERS[entry.run]} cards whose sizes make a run"] * bool(entry.run)
    parts += [("a sylop", "both sylops")[entry.sylops - 1]] * bool(entry.sylops)
    if not parts:
        return f"Any other hand that totals 0{in_all}."
    signs = ", each set of one sign" if entry.one_sign and entry.sets else ""
    others = "with or without other cards" if entry.extras else "and no other card"
    return f"A total of 0 with {listed(parts)}{signs}, {others}{in_all}."
