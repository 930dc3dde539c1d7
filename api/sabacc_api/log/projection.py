"""What a projection is: a table derived from the log, and how each append changes it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from sqlalchemy import Table

from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.record.entries import Entry
from sabacc_api.db.changes import Change
from sabacc_api.log.cipher import Undecipherable
from sabacc_api.log.people import People, Person

S = TypeVar("S")


class StreamAppend(Value, Generic[S], frozen=True):
    """One command's entries, and the stream's state before and after them."""

    before: S
    after: S
    entries: Sequence[Entry]
    events: Mapping[str, type]  # the class of each type of entry
    people: People

    @property
    def at(self) -> str:
        at: str = self.entries[0]["at"]
        return at

    def linked(self, host: str, ciphertexts: Sequence[str]) -> dict[str, Person]:
        """Whom these links are to, leaving out anyone who has been erased."""
        found = self.people.open(host, ciphertexts)
        if not all(link in found or self.people.intact(host, link) for link in ciphertexts):
            raise Undecipherable
        return found

    def of(self, *kinds: type) -> list[Entry]:
        """The entries whose events are of these types."""
        return [entry for entry in self.entries if issubclass(self.events[entry["type"]], kinds)]


Append = StreamAppend[State]  # to a game


class Projection(Value, frozen=True):
    """`changes` is called for each append that has an event of a type in `follows`.

    It must depend on the append alone, since `sabacc rebuild` calls it again. With
    `last_change_only`, each change replaces all of the game's rows, so a rebuild skips the others.
    """

    table: Table  # its `game` column holds the stream's id
    follows: tuple[type, ...]
    changes: Callable[[StreamAppend[Any]], Iterable[Change]]
    last_change_only: bool = False
    not_derived: tuple[str, ...] = ()  # columns that workers write, which a rebuild leaves alone


class StreamType(Generic[S]):
    """One kind of stream of events, such as a game: how it replays, and what is derived from it.

    A rebuild fills the projections in their order, so each may read those before it.
    """

    def __init__(
        self,
        blank: S,
        replay: Callable[[Sequence[Entry], S], S],
        events: Mapping[str, type],
        projections: Sequence[Projection],
    ) -> None:
        self.blank, self.replay, self.events, self.projections = blank, replay, events, projections
        self.tables = [projection.table for projection in projections]
        self._followers = cache(self._find_followers)

    def changes(
        self, before: S, after: S, entries: Sequence[Entry], people: People
    ) -> list[Change]:
        """What one append does to the derived tables."""
        append = StreamAppend(before, after, entries, self.events, people)
        return [change for each in self.following(entries) for change in each.changes(append)]

    def following(self, entries: Sequence[Entry]) -> list[Projection]:
        """The projections that follow any of these entries."""
        places = {place for entry in entries for place in self._followers(entry["type"])}
        return [self.projections[place] for place in sorted(places)]

    def _find_followers(self, event_type: str) -> list[int]:
        kind = self.events[event_type]
        return [n for n, each in enumerate(self.projections) if issubclass(kind, each.follows)]
