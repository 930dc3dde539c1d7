"""The types in which odds are reported, and the arithmetic that all rule sets share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from sabacc.model.cards import Cards, Deck
from sabacc.model.refusal import Invalid
from sabacc.model.types import ActionJson, Value
from sabacc.play.command import Play

# A card's code, or its bare value.
Written = Annotated[str, Meta(max_length=64)] | Annotated[int, Meta(ge=-100, le=100)]
WrittenCards = Annotated[tuple[Written, ...], Meta(max_length=100)]

# How many equally likely ways lead to each hand name and total. A total of None is not itemised.
Tally = Mapping[tuple[str, int | None], int]

MOST_TOTALS = 150  # in one list of results


class Chance(Value, frozen=True):
    """`fraction` is exact and in lowest terms, such as "2/37". `probability` is from 0 to 1."""

    probability: float
    fraction: str


class TotalChance(Chance, frozen=True):
    """The chance of one total under a hand name."""

    total: int


class ResultChance(Chance, frozen=True):
    """The chance of a hand of this name, and of each of its totals.

    A bomb-out has no `totals`. Nor have the names with the most, where a table's own ranking would
    put over 150 in one list of results.
    """

    name: str
    totals: list[TotalChance]


class Prospect(Value, frozen=True):
    """One choice, and the hands that it may give, likeliest first.

    `if_shifted` holds them after a shift that strikes, and `after_shift` after the next roll for
    one, strike or not. Both are null with no shift, or too few unseen cards to fill it.
    """

    play: ActionJson
    results: list[ResultChance]
    if_shifted: list[ResultChance] | None
    after_shift: list[ResultChance] | None
    details: Annotated[dict[str, Any], Meta(title="ProspectDetails")] = msgspec.field(
        default_factory=dict
    )


class Odds(Value, frozen=True):
    """Each of the `unseen` cards is as likely as another to come next.

    `shift` is the chance that a roll brings a shift, and null in a game without one.
    """

    unseen: int
    shift: Chance | None
    choices: list[Prospect]


class VisibleCards(Value, frozen=True):
    """The cards that a seat can see in its view of a hand. `piles` lie face up, top first."""

    cards: Cards
    field: Cards
    rivals: Cards
    piles: dict[str, Cards]


def supplied(deck: Deck, **fields: Sequence[str | int]) -> list[Cards]:
    """Real cards for each field of a request, all out of one deck. Raises Invalid."""
    written = list(fields.values())
    cards: list[Cards] = []
    for count, name in enumerate(fields, 1):  # so that an error names the first field at fault
        cards = deck.supply(written[:count], name)
    return cards


def unseen(deck: Deck, known: Iterable[str]) -> Counter[str]:
    """How many copies of each card remain once the known cards are taken out of the deck."""
    return Counter(deck.codes) - Counter(known)


def check_size(field: str, cards: int, sizes: range) -> None:
    if cards not in sizes:
        wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        raise Invalid(field, f"A hand has {wanted} cards, not {cards}.")


def chance(share: Fraction) -> Chance:
    return Chance(*_ratio(share.numerator, share.denominator))


def mixed(parts: Iterable[tuple[int, Tally]]) -> Tally:
    """Combines tallies into one, in which each counts in proportion to its weight."""
    sized = [(weight, tally, sum(tally.values())) for weight, tally in parts]
    whole = lcm(*(size for _, _, size in sized))
    mix: defaultdict[tuple[str, int | None], int] = defaultdict(int)
    for weight, tally, size in sized:
        scale = weight * whole // size
        for result, ways in tally.items():
            mix[result] += ways * scale
    return mix


def prospect(
    play: Play, tally: Tally, shifted: Tally | None = None, shift: Fraction = Fraction(0)
) -> Prospect:
    """The odds of one play, from the tally of the hands that it may give.

    `shifted` is the tally after the play and a shift, and `shift` is the chance of that shift.
    """
    written = msgspec.json.decode(msgspec.json.encode(play))
    if shifted is None:
        return Prospect(written, results(tally), None, None)
    either = mixed([(shift.denominator - shift.numerator, tally), (shift.numerator, shifted)])
    return Prospect(written, results(tally), results(shifted), results(either))


def results(tally: Tally) -> list[ResultChance]:
    whole = sum(tally.values())
    names: Counter[str] = Counter()
    totals: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for (name, total), ways in tally.items():
        if ways:
            names[name] += ways
            if total is not None:
                totals[name].append((total, ways))
    while sum(map(len, totals.values())) > MOST_TOTALS:
        del totals[max(totals, key=lambda name: (len(totals[name]), name))]
    return [
        ResultChance(
            *_ratio(ways, whole),
            name,
            [TotalChance(*_ratio(part, whole), total) for total, part in sorted(totals[name])],
        )
        for name, ways in sorted(names.items(), key=lambda item: (-item[1], item[0]))
    ]


def _ratio(ways: int, whole: int) -> tuple[float, str]:
    common = gcd(ways, whole)
    return ways / whole, f"{ways // common}/{whole // common}"
