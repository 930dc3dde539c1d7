"""Matching hands against the `values` of a ranking's entries, one at a time or all at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import comb, prod
from typing import Final, NamedTuple

from sabacc.rulesets.house.named_hands.counting import Pick, Pool, Ways, ways_by_state
from sabacc.rulesets.house.named_hands.entries import Entry, Values, impossible

NO_ENTRY: Final = 1000  # an index after that of every entry

# Lists that a hand has begun, in order: each one's entry, and the values that it still lacks.
Needs = tuple[tuple[int, Values], ...]


class ValueList(NamedTuple):
    entry: int  # its entry's index in the ranking
    values: Values
    extras: bool
    cards: int | None = None


def check_supply(index: int, entry: Entry, number: int, values: Values, deck: Pool) -> None:
    """Raises Invalid unless the deck can deal this list, the entry's list of that `number`."""
    part = f".values.{number}"
    for value in values:
        if values.count(value) > (copies := deck.get(value, 0)):
            held = f"only {copies}" if copies else "no card"
            raise impossible(index, entry, f"the deck has {held} of the value {value}", part)
    if len(values) < 2 and not entry.extras:
        raise impossible(index, entry, "a hand has at least 2 cards, so set `extras`", part)


class ValueLists:
    """Finds the first entry whose list a hand is, or with `extras` holds.

    A set of the lists with extras is an integer with a bit for each, the first list lowest.
    """

    def __init__(self, lists: Sequence[ValueList]) -> None:
        self.lists = lists
        self._parts = [each for each in lists if each.extras]
        self._needs = [Counter(part.values) for part in self._parts]
        self._satisfied = _satisfied_by_copies(self._needs)
        self._of_any_size = self._parts_of_size(None)
        self._of_size = {p.cards: self._parts_of_size(p.cards) for p in self._parts if p.cards}
        self._whole: defaultdict[int, dict[Values, int]] = defaultdict(dict)  # by size
        for each in lists:
            if not each.extras:
                self._whole[len(each.values)].setdefault(tuple(sorted(each.values)), each.entry)

    def first(self, values: Sequence[int]) -> int:
        """The index of the first entry that these values fit, or NO_ENTRY."""
        wholes = self._whole.get(len(values))
        first = wholes.get(tuple(sorted(values)), NO_ENTRY) if wholes else NO_ENTRY
        return min(first, self.first_held(values, len(values))) if self._parts else first

    def first_held(self, values: Sequence[int], size: int) -> int:
        """The first entry with extras that every hand of this size with these values fits."""
        parts = self._of_size.get(size, self._of_any_size)
        for value, by_copies in self._satisfied.items():
            if (held := values.count(value)) < len(by_copies):
                parts &= by_copies[held]
        return self._entry_of(parts)

    def still_needed(self, kept: Values, new: int) -> Needs:
        """The lists with extras that `new` more cards could make the first that a hand holds."""
        parts, needs = self._of_size.get(len(kept) + new, self._of_any_size), []
        for bit, need in enumerate(self._needs):
            missing = [v for v, copies in need.items() for _ in range(copies - kept.count(v))]
            if parts >> bit & 1 and len(missing) <= new:
                needs.append((self._parts[bit].entry, tuple(missing)))
                if not missing:
                    break
        return tuple(needs)

    def matches(
        self, kept: Values, new: int, pool: Pool, holding: Mapping[int, Ways]
    ) -> Iterator[tuple[int, int, int]]:
        """The hands that `new` more cards make and that fit a list, as entry, total and ways.

        `holding` is what `ways_to_complete` gives for them. A hand that it counts under a later
        entry than its own is taken back from that entry, with negative ways.
        """
        for entry, by_total in holding.items():
            start = sum(kept)
            yield from [(entry, start + total, ways) for total, ways in by_total.items()]
        for values, entry, ways in self._whole_hands(kept, new, pool):
            if entry < (counted := self.first_held(values, len(values))):
                yield entry, sum(values), ways
                if counted != NO_ENTRY:
                    yield counted, sum(values), -ways

    def _whole_hands(self, kept: Values, new: int, pool: Pool) -> Iterator[tuple[Values, int, int]]:
        """Each list without extras that `new` more cards can make, with its entry and ways."""
        for values, entry in self._whole.get(len(kept) + new, {}).items():
            missing = list(values)
            for value in kept:
                if value not in missing:
                    break
                missing.remove(value)
            else:
                copies = [comb(pool.get(value, 0), missing.count(value)) for value in set(missing)]
                if ways := prod(copies):
                    yield values, entry, ways

    def _entry_of(self, parts: int) -> int:
        return self._parts[_lowest_bit(parts)].entry if parts else NO_ENTRY

    def _parts_of_size(self, size: int | None) -> int:
        return sum([1 << bit for bit, part in enumerate(self._parts) if part.cards in (None, size)])


def ways_to_complete(needs: Needs, new: int, pool: Pool) -> dict[int, Ways]:
    """By the first entry whose list they complete, the ways for `new` cards to each total."""
    if not needs:
        return {}
    every_list = (1 << len(needs)) - 1
    by_copies = _satisfied_by_copies([Counter(missing) for _, missing in needs])
    # Values that no list needs go first, while there is only one state. The largest value goes
    # last, since it may be too large to pack.
    order = [value for value in pool if value not in by_copies] + [*by_copies]
    largest = max(order, default=0)
    order.sort(key=lambda value: value == largest)
    # After each number of picks, the lists that need none of the values still to come.
    settled = [every_list]
    for value in reversed(order):
        settled.append(settled[-1] & by_copies.get(value, [every_list])[0])
    settled.reverse()

    def pick(value: int, done: int) -> Pick:
        """Its state is the set of lists that may yet be the first to be completed."""
        satisfied = [*by_copies.get(value, ()), *[every_list] * (pool.get(value, 0) + 1)]

        def after(lists: int, taken: int) -> int:
            lists &= satisfied[taken]
            complete = lists & settled[done]
            return lists & (complete ^ (complete - 1))  # drops the lists after the first complete

        return Pick(value, after)

    def first_entry(lists: int, done: int) -> int:
        complete = lists & settled[done]
        return needs[_lowest_bit(complete)][0] if complete else NO_ENTRY

    picks = [pick(value, done) for done, value in enumerate(order, 1)]
    by_entry = ways_by_state(pool, new, picks, every_list, first_entry)
    return {entry: ways for entry, ways in by_entry.items() if entry != NO_ENTRY}


def _satisfied_by_copies(needs: Sequence[Counter[int]]) -> dict[int, list[int]]:
    """By value and then by copies held, the set of lists that need no more copies than that."""
    return {
        value: [
            sum([1 << bit for bit, need in enumerate(needs) if need.get(value, 0) <= held])
            for held in range(max([need.get(value, 0) for need in needs]))
        ]
        for value in dict.fromkeys([value for need in needs for value in need])
    }


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
