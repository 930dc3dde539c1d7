"""Reading some of a game's hands, and nothing else of it."""

from math import inf

from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.record.entries import Entry
from sabacc_api.auth.tokens import Caller
from sabacc_api.problems import Problem
from sabacc_api.service.reading import Reader, Viewpoint
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.listings import Listings


class HandsReader(Reader):
    def __init__(
        self,
        log: EventLog,
        listings: Listings,
        game: str,
        caller: Caller,
        state: State,
        hands: range,
    ) -> None:
        super().__init__(log, listings, game, caller, state)
        self._hands = hands

    @property
    def hands(self) -> range:
        return self._hands

    def view(self) -> View:
        raise self._beyond()

    def last_view(self) -> View:
        return self.view_at(self._seqs()[-1], None)

    def view_at(self, seq: int | None, seen_by: Viewpoint | None) -> View:
        self._require_events(seq or self.state.seq)
        return super().view_at(seq, seen_by)

    def entries(self, first: int, last: int, most_bytes: float = inf) -> list[Entry]:
        self._require_events(first, last)
        return super().entries(first, last, most_bytes)

    def require_hand(self, number: int) -> None:
        if number not in self.hands:
            raise self._beyond()

    def _require_events(self, *seqs: int) -> None:
        own = self._seqs()
        if any(seq not in own for seq in seqs):
            raise self._beyond()

    def _seqs(self) -> range:
        """From the first deal to the end of the last hand."""
        if not self.hands:
            return range(0)
        ends = self.hands[0], self.hands[-1]
        first, last = (self._listings.spans(self.game, hand, hand)[hand] for hand in ends)
        return range(first[0], (last[1] or self.state.seq) + 1)

    def _beyond(self) -> Problem:
        """The refusal of anything outside these hands."""
        raise NotImplementedError
