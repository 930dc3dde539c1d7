"""Matching lists of values that name an Ace, where each Ace may count as 1 or 15 (CEN-5).

The first list that a hand fits then depends on how many of its Aces are low. So hands are sorted
into kinds by all the lists that they could fit. A kind and its Aces then tell which comes first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from sabacc.rulesets.classic.deck import ACE
from sabacc.rulesets.house.named_hands.entries import Values
from sabacc.rulesets.house.named_hands.value_lists import ValueList, ValueLists


class AceLists:
    """`kinds` matches hands by their points, in which any Ace is `ace`. Its entries are kinds."""

    def __init__(self, written: Sequence[ValueList], ace: int) -> None:
        self._written, self._ace = ValueLists(written), ace
        wholes = dict.fromkeys(self._points(each) for each in written if not each.extras)
        parts = [Counter(self._points(each)) for each in written if each.extras]
        held = dict.fromkeys(filter(None, self._combined(Counter(), parts)))
        kinds = [*((points, False) for points in wholes), *((points, True) for points in held)]
        self.kinds = ValueLists([ValueList(index, *kind) for index, kind in enumerate(kinds)])

    def entry(self, kind: int, aces: int, low: int) -> int:
        """The first entry that a hand of this kind fits, when `low` of its `aces` count as 1."""
        known = self.kinds.lists[kind]
        values = [value for value in known.values if value != self._ace]
        values += [1] * low + [ACE] * (aces - low)
        if known.extras:
            return self._written.first_held(values, len(values))
        return self._written.first(values)

    def _points(self, written: ValueList) -> Values:
        return tuple(sorted(self._ace if value in (1, ACE) else value for value in written.values))

    def _combined(self, held: Counter[int], parts: Sequence[Counter[int]]) -> Iterator[Values]:
        """The cards of each set of lists. The first set that a hand fits is all that it holds.

        A list with no Ace fits however the Aces count, so no list after it matters.
        """
        if not parts:
            yield tuple(sorted(held.elements()))
            return
        first, *later = parts
        yield from self._combined(held | first, later if self._ace in first else ())
        yield from self._combined(held, later)
