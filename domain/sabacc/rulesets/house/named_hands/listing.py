"""A table's hands as a rule sheet lists them: in words, and with an example of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Final

from sabacc.events.narrator import either, listed
from sabacc.model.cards import Cards, Deck
from sabacc.model.types import Value
from sabacc.rulesets.house.named_hands.counting import Pool
from sabacc.rulesets.house.named_hands.entries import Entry, Values
from sabacc.rulesets.house.named_hands.value_lists import ValueLists

MOST_TRIES: Final = 600  # hands, whole or begun, in the search for one example

# The cards with which a hand must begin, and the total that it must reach, if any.
Goal = tuple[Values, int | None]


class ListedHand(Value, frozen=True):
    """One of a table's hands. It is `hidden`, with no `example`, if earlier ones take its cards.

    `wins_pot` is null for a hand that takes the sabacc pot only when it totals 0.
    """

    name: str
    title: str
    description: str
    example: Cards | None
    hidden: bool
    wins_pot: bool | None


def heading(words: str) -> str:
    """A hand's title without its article: "the Rule of Two" is "Rule of Two"."""
    return words.removeprefix("a ").removeprefix("the ")


def values_in_words(entry: Entry, spell: Callable[[int], str]) -> str:
    lists = [listed(map(spell, values + (0,) * entry.sylops)) for values in entry.values]
    cards = either(lists, "; ")
    return f"{cards}, with or without other cards" if entry.extras else f"exactly {cards}"


def as_cards(deck: Deck, values: Iterable[int]) -> Cards:
    """Cards with these values, in mixed suits so that no suit seems to matter."""
    left, cards = list(deck.codes), []
    for number, value in enumerate(values):
        alike = [code for code in left if deck[code].value == value]
        cards.append(alike[number % len(alike)])
        left.remove(cards[-1])
    return tuple(cards)


def find_example(
    goals: Sequence[Goal],
    sizes: Iterable[int],
    deck: Pool,
    lists: ValueLists,
    place: int,
    accept: Callable[[Values], bool],
) -> Values | None:
    """A short hand that meets a goal and is accepted, for the ranking's entry at `place`.

    The search gives up on a hand as soon as it holds an earlier entry's list.
    """
    search = _Search(deck, lists, place)
    tries = (
        hand for size in sizes for cards, total in goals for hand in search.grow(cards, size, total)
    )
    return next((hand for hand in islice(tries, MOST_TRIES) if hand and accept(hand)), None)


class _Search:
    def __init__(self, deck: Pool, lists: ValueLists, place: int) -> None:
        self._deck, self._lists, self._place = deck, lists, place
        self._values = sorted(deck, reverse=True)

    def grow(
        self, hand: Values, size: int, total: int | None, start: int = 0
    ) -> Iterator[Values | None]:
        yield hand if len(hand) == size else None
        if len(hand) >= size or self._lists.first_held(hand, size) < self._place:
            return
        rest, values = size - len(hand) - 1, self._values
        for index, value in enumerate(values[start:], start):
            in_reach = total is None or values[-1] * rest <= total - value <= value * rest
            if in_reach and hand.count(value) < self._deck[value]:
                short = None if total is None else total - value
                yield from self.grow((*hand, value), size, short, index)
