"""A classic table's hands, for its rule sheet."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from sabacc.events.narrator import capitalized, either
from sabacc.model.cards import Cards
from sabacc.rulesets.classic.ranking import BUILT_INS, TARGET, ClassicRanking
from sabacc.rulesets.house.named_hands.entries import Entry, spelled_out
from sabacc.rulesets.house.named_hands.listing import (
    Goal,
    ListedHand,
    as_cards,
    find_example,
    heading,
    values_in_words,
)
from sabacc.rulesets.house.named_hands.value_lists import NO_ENTRY

_SIZES: Final = range(2, 13)  # enough for the longest list, and for any total that may be listed
_SAFE_TOTALS: Final = sorted(range(-TARGET, TARGET + 1), key=lambda total: abs(total - 19))
_BOMBS: Final = range(TARGET + 2, 111)


def listed_hands(ranking: ClassicRanking) -> list[ListedHand]:
    """A hand that counts as a total comes after those that beat every total."""
    hands = []
    by_rank = sorted(enumerate(ranking.entries), key=lambda item: item[1].counts_as is not None)
    for place, entry in by_rank:
        example = _example(ranking, entry.name, place, entry.totals)
        words = BUILT_INS[entry.name].words if entry.name in BUILT_INS else spelled_out(entry.name)
        title, wins_pot = entry.title or heading(words), ranking.wins_pot(entry)
        description = _description(ranking, entry)
        hands.append(ListedHand(entry.name, title, description, example, not example, wins_pot))
    better = "The higher" if ranking.signed else f"The nearer to {TARGET} or -{TARGET}"
    or_0 = ", or of 0" if ranking.zero_bombs else ""
    for name, title, totals, description in (
        ("total", "Total", _SAFE_TOTALS, f"Any other total. {better}, the better."),
        ("bomb_out", "Bomb-out", _BOMBS, f"A total beyond {TARGET} or -{TARGET}{or_0}. It loses."),
    ):
        example = _example(ranking, name, NO_ENTRY, totals)
        hands.append(ListedHand(name, title, description, example, not example, False))
    return hands


def _example(ranking: ClassicRanking, name: str, place: int, totals: Sequence[int]) -> Cards | None:
    goals: list[Goal] = [(each.values, None) for each in ranking.lists.lists if each.entry == place]
    sizes: Sequence[int] = _SIZES
    if goals and not ranking.entries[place].extras:
        sizes = sorted({len(points) for points, _ in goals})
    goals += [((), total) for total in totals if ranking.rank_points(total).name == name][:10]

    @cache
    def is_named(points: int, listed: int) -> bool:
        return ranking.name_and_total(points, listed)[0] == name

    points = find_example(
        goals,
        sizes,
        ranking.copies,
        ranking.lists,
        place,
        lambda hand: is_named(sum(hand), ranking.matcher.first(hand)),
    )
    return as_cards(ranking.deck, [ranking.totals(each)[0] for each in points]) if points else None


def _description(ranking: ClassicRanking, entry: Entry) -> str:
    def spell(value: int) -> str:
        names = [card.name for card in ranking.deck.cards.values() if card.value == value]
        return f"{names[0]} ({value})" if value <= 0 else str(value)

    if entry.values:
        text = values_in_words(entry, spell)
    else:
        text = f"a total of {either(map(str, entry.totals))}"
    if entry.counts_as is not None:
        just_above = "" if entry.name in ranking.plain_names else ", and beats a plain one"
        text += f". It counts as a total of {entry.counts_as}{just_above}"
    return f"{capitalized(text)}."
