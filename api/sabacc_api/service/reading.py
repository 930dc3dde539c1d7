"""Reading a game. Every entry is redacted here before anything is made from it."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from sabacc.model.state import State
from sabacc.model.table import Result
from sabacc.model.types import Value
from sabacc.model.view import ResultView, View
from sabacc.play.command import Sender
from sabacc.record.access import Access, Viewer
from sabacc.record.codec import replay
from sabacc.record.entries import Entry
from sabacc.record.prose import Line, prose, tell
from sabacc.views import explained, view
from sabacc_api.auth.tokens import Caller
from sabacc_api.problems import Problem
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.listings import HandRow, Listings

Viewpoint = int | Literal["all"]


class HandSeat(Value, frozen=True):
    """A seat dealt in, with the stack that it began the hand with."""

    seat: int
    name: str | None
    player: str | None
    stack: int


class HandSummary(Value, frozen=True):
    """A hand, from `first_seq` to `last_seq`. If it is `revealed`, the caller may see it all."""

    hand: int
    finished: bool
    revealed: bool
    disclosed: bool
    first_seq: int
    last_seq: int
    started_at: str
    ended_at: str | None
    dealer: int | None
    seats: list[HandSeat]
    result: ResultView | None


class HandHistory(HandSummary, frozen=True):
    """A hand, with its events and their story."""

    history: list[Line]
    events: list[Entry]


class Reader:
    """One game, at one moment, for one caller."""

    def __init__(
        self, log: EventLog, listings: Listings, game: str, caller: Caller, state: State
    ) -> None:
        self.log, self.listings = log, listings
        self.game, self.caller, self.state = game, caller, state

    def access(self, hands: Iterable[int | None] = ()) -> Access:
        """What the caller may see, right for secrets that serve these hands."""
        access = Access.of(self.caller.viewer, self.state)
        finished = self.state.finished_hands
        closed = [hand for hand in hands if hand and hand <= finished and not access.released(hand)]
        if not closed:
            return access
        disclosed = self.listings.disclosed(self.game, min(closed), max(closed), self.state.seq)
        return Access.of(self.caller.viewer, self.state, disclosed)

    def redacted(self, entries: Iterable[Entry]) -> list[Entry]:
        entries = list(entries)
        access = self.access({secret["hand"] for entry in entries for secret in entry["secrets"]})
        return [access.redact(entry) for entry in entries]

    def view(self) -> View:
        return view(self.game, self.state, self.caller.watcher(self.state))

    def view_at(self, seq: int | None, seen_by: Viewpoint | None) -> View:
        """Folded from redacted entries, so it cannot show what they do not."""
        seq = self.state.seq if seq is None else seq
        if seq > self.state.seq:
            raise Problem("invalid", f"The game has {self.state.seq} events so far.", field="at")
        entries = self.redacted(self.log.up_to(self.game, seq))
        state = replay(entries)
        viewer: Sender | None = self.caller.watcher(state)
        if seen_by is not None and seen_by != viewer:
            self._allow_viewpoint(state, seen_by)
            viewer = None if seen_by == "all" else seen_by
        at_rest = "signature" in entries[-1]
        return view(self.game, state, viewer, at_rest=at_rest, all_cards=seen_by == "all")

    def events(self, after: int, limit: int) -> list[Entry]:
        last = min(after + limit, self.state.seq)
        return self.redacted(self.log.between(self.game, after + 1, last))

    def hands(self, after: int, limit: int) -> list[HandSummary]:
        limit = max(0, min(limit, self.state.table.hand - after))
        rows = self.listings.hands(self.game, after, limit)
        return [summary(row, self.state, self.caller.viewer) for row in rows]

    def hand(self, number: int, seen_by: Viewpoint | None) -> HandHistory:
        return history(*self._hand(number, seen_by))

    def hand_as_prose(self, number: int, seen_by: Viewpoint | None) -> str:
        return "".join(f"{line}\n" for line in prose(self._hand(number, seen_by)[1]))

    def require_hand(self, number: int) -> None:
        if not 1 <= number <= self.state.table.hand:
            raise Problem("not_found", f"The game has dealt {self.state.table.hand} hands so far.")

    def _hand(self, number: int, seen_by: Viewpoint | None) -> tuple[HandSummary, list[Entry]]:
        self.require_hand(number)
        [hand] = self.hands(number - 1, 1)
        entries = self.redacted(self.log.between(self.game, hand.first_seq, hand.last_seq))
        if seen_by is None:
            return hand, entries
        if seen_by == "all":
            self._require_revealed(number)
            return hand, entries
        players = {seat.seat: seat.player for seat in hand.seats}
        if seen_by not in players:
            raise Problem("invalid", f"Seat {seen_by} did not play hand {number}.", field="as")
        if players[seen_by] != self.caller.viewer.player:
            self._require_revealed(number)
        return hand, list(map(Access.while_playing(players[seen_by]).redact, entries))

    def _allow_viewpoint(self, state: State, seen_by: Viewpoint) -> None:
        table = state.table
        if seen_by != "all" and seen_by >= len(table.seats):
            raise Problem(
                "invalid", f"The table had seats 0 to {len(table.seats) - 1}.", field="as"
            )
        if table.hand:
            self._require_revealed(table.hand)

    def _require_revealed(self, hand: int) -> None:
        if not self.access([hand]).released(hand):
            raise Problem("forbidden", f"The cards of hand {hand} are not revealed to you.")


def summary(row: HandRow, state: State, viewer: Viewer) -> HandSummary:
    """A hand as it stood at `state`, though the game may have gone on since."""
    dealt = replay([row.started])
    ended = row.ended if row.hand <= state.finished_hands else None
    result = ended and msgspec.convert(ended["data"]["result"], Result)
    seats = [(number, dealt.table.seats[number]) for number in sorted(dealt.live_hand.seats)]
    disclosed = frozenset([row.hand] if row.disclosed else [])
    return HandSummary(
        hand=row.hand,
        finished=ended is not None,
        revealed=Access.of(viewer, state, disclosed).released(row.hand),
        disclosed=row.disclosed,
        first_seq=row.first_seq,
        last_seq=row.last_seq if ended and row.last_seq else state.seq,
        started_at=row.started["at"],
        ended_at=ended["at"] if ended else None,
        dealer=dealt.table.dealer,
        seats=[HandSeat(number, seat.name, seat.player, seat.stack) for number, seat in seats],
        result=explained(dealt, result) if result else None,
    )


def history(hand: HandSummary, entries: list[Entry]) -> HandHistory:
    lines = [line for line, _ in tell(entries)]
    return HandHistory(**msgspec.structs.asdict(hand), history=lines, events=entries)
