"""Reading a game from the store. Nothing leaves a `Reader` before it is redacted."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from math import inf
from typing import Literal

import msgspec

from sabacc.calculators.odds import odds_in
from sabacc.model.state import BLANK, State
from sabacc.model.types import Value, replace
from sabacc.model.view import History, View
from sabacc.play.command import Sender
from sabacc.record.codec import replay
from sabacc.record.entries import Entry, PublicKey, Signer
from sabacc.record.names import named_entry, named_state, unnamed_in
from sabacc.strategy.probability import Odds
from sabacc.views import view
from sabacc_api.access.granting import Grants
from sabacc_api.access.grants import Grant
from sabacc_api.access.redaction import Redactor
from sabacc_api.access.tokens import Caller
from sabacc_api.damage import Damaged
from sabacc_api.db.paging import PAGE_ROWS
from sabacc_api.history.hand_search import HandSearch, find_hands
from sabacc_api.history.seat_names import SeatNames
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.listings import HandRow, Listings
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import heavy_if_scripted, heavy_work, paced
from sabacc_api.scheduling.process_pool import in_pool

LARGEST_PAGE = 4 << 20  # bytes. A page of a list ends early with the item that passes this.

Viewpoint = int | Literal["all"]


class EventsPage(Value, frozen=True):
    """For more, pass `next` as `after`; it is null on the last page."""

    events: list[Entry]
    next: int | None
    history: History = None


class Reader:
    """One game, as far as a grant reaches.

    Give `now` only if it is the game's present state. It saves a query for the players' names.
    """

    def __init__(
        self,
        log: EventLog,
        listings: Listings,
        seat_names: SeatNames,
        grant: Grant,
        now: State | None = None,
    ) -> None:
        self._log, self._listings, self.grant = log, listings, grant
        self.game, self.caller = grant.game, grant.caller
        self.names = seat_names.of(grant.game, now)
        self.state = named_state(grant.state, self.names)
        self.redactor = Redactor(grant, partial(listings.disclosed, grant.game), self.names)

    def view(self) -> View:
        """The latest view that the caller may have."""
        # The state holds secrets that outlast a hand, which the reader of one hand may not see.
        return self.view_at(None, None) if self.grant.only_hand else self.redactor.view()

    def entries(self, first: int, last: int, most_bytes: float = inf) -> list[Entry]:
        return list(self.each_entry(first, last, most_bytes))

    def named(self, entries: Iterable[Entry]) -> list[Entry]:
        """Copies to tell or study, with the names that the record leaves out."""
        return [named_entry(entry, self.names) for entry in entries]

    def names_in_hand(self, hand: int) -> Mapping[str, str]:
        """It gives none for a damaged deal, which is for an audit to report."""
        with suppress(*DAMAGE):
            [row] = self._listings.hands(self.game, hand - 1, 1)
            return self.names(unnamed_in(row.started))
        return {}

    def each_entry(self, first: int, last: int, most_bytes: float = inf) -> Iterator[Entry]:
        first, last = max(first, self.grant.seqs.start), min(last, self.state.seq)
        for batch in self._redacted_batches(self._log.between(self.game, first, last, most_bytes)):
            yield from batch

    def events(self, after: int, limit: int, most_bytes: int = LARGEST_PAGE) -> EventsPage:
        many = min(limit, self.state.seq - after) > PAGE_ROWS
        with heavy_work() if many else heavy_if_scripted(self.state):
            entries = self.entries(after + 1, after + limit, most_bytes)
        last = entries[-1]["seq"] if entries else after + limit
        return EventsPage(entries, last if last < self.state.seq else None)

    def view_at(self, seq: int | None, seen_by: Viewpoint | None) -> View:
        """An earlier view. It is folded from redacted entries, so it shows no more than they do."""
        seq = self.state.seq if seq is None else seq
        if seq not in self.grant.seqs:
            so_far = f"The game has {self.state.seq} events so far."
            raise self.grant.beyond(Problem("invalid", so_far, field="at"))
        state, at_rest = BLANK, False
        with heavy_work():
            for batch in self._redacted_batches(self._log.up_to(self.game, seq)):
                state = replay(paced(batch), None if state is BLANK else state)
                at_rest = "signature" in batch[-1]
        viewer: Sender | None = self.grant.place_in(state)
        if seen_by is not None and seen_by != viewer:
            self._allow_viewpoint(state, seen_by)
            viewer = None if seen_by == "all" else seen_by
        state = named_state(state, self.names)
        return view(self.game, state, viewer, at_rest=at_rest, all_cards=seen_by == "all")

    def view_asked(self, at: int | None, seen_by: Viewpoint | None) -> View:
        return self.view() if at is None and seen_by is None else self.view_at(at, seen_by)

    def odds(self, at: int | None = None, seat: int | None = None) -> Odds:
        seen = self.view_asked(at, seat)
        if seen.you is None:
            raise Problem("forbidden", "Only a seat has cards. Anyone may ask `POST /v1/odds`.")
        if (chances := in_pool(odds_in, seen)) is None:
            whose = "You have" if seat is None else f"Seat {seat} has"
            when = "just now" if at is None else f"at event {at}"
            raise Problem("conflict", f"{whose} no hand to give the odds for {when}.")
        return chances

    def hand_rows(self, after: int, limit: int) -> Iterator[HandRow]:
        redactor = self.redactor
        limit = max(0, min(limit, self.grant.hands.stop - 1 - after))
        disclosures = cache(partial(redactor.disclosed, after + 1, after + limit))
        for row in paced(self._listings.hands(self.game, after, limit)):
            disclosed = row.disclosed and row.hand in disclosures()
            access = redactor.access_given([row.hand] if disclosed else [])
            started, *ended = redactor.redacted(filter(None, (row.started, row.ended)), access)
            yield replace(row, disclosed=disclosed, started=started, ended=next(iter(ended), None))

    def find_hands(self, search: HandSearch, after: int, limit: int) -> list[int]:
        finished = range(self.grant.hands.start, self.state.finished_hands + 1)
        return find_hands(self._log.database, self.game, search, finished, after, limit)

    def dispute_records(self, status: str | None, after: int, limit: int) -> list[list[Entry]]:
        """The entries about each dispute of a hand that the caller reads."""
        most = self.grant.as_of.table.disputes if self.grant.limit else limit
        records = paced(self._listings.disputes(self.game, status, after, most))
        readable = (record for record in records if record[0]["data"]["hand"] in self.grant.hands)
        return self._known(islice(readable, limit))

    def dispute_record(self, number: int) -> list[Entry]:
        if not 1 <= number <= self.grant.as_of.table.disputes:
            raise Problem("not_found", f"This game has no dispute {number}.")
        [record] = self._known(self._listings.disputes(self.game, None, number - 1, 1))
        self.require_hand(record[0]["data"]["hand"])
        return record

    def audited_span(self, hand: int) -> tuple[int, int]:
        """The first and last seq of a hand's record, which starts where its seed is committed."""
        self.require_hand(hand)
        spans, head = self._listings.spans(self.game, hand - 1, hand), self.state.seq
        if not spans.keys() >= {max(1, hand - 1), hand}:
            raise Damaged.derived(self.game, "hands")
        return spans[hand - 1][0] if hand > 1 else 1, min(head, spans[hand][1] or head)

    def audited_entries(self, hand: int, first: int, last: int) -> Iterator[Entry]:
        """A row too damaged to redact is withheld, and the auditor reports the gap."""
        access = self.redactor.access((hand - 1, hand, hand + 1))
        for body in self._log.bodies(self.game, first, last):
            try:
                [entry] = self.redactor.redacted([msgspec.json.decode(body)], access)
            except DAMAGE:
                entry = {}
            yield entry

    def export(self, hand: int | None, keys: list[PublicKey], signer: Signer) -> Iterator[bytes]:
        span = (1, self.state.seq) if hand is None else self.audited_span(hand)
        entries = paced(self._log.all_between(self.game, *span))
        return self.redactor.exported(entries, keys, signer, hand)

    def require_hand(self, number: int) -> None:
        if number not in self.grant.hands:
            so_far = f"The game has dealt {self.state.table.hand} hands so far."
            raise self.grant.beyond(Problem("not_found", so_far))

    def require_more_to_come(self, after: int) -> None:
        """Refuses to wait for an event that the caller could never read."""
        if self.grant.limit and after >= self.state.seq:
            raise Problem("forbidden", self.grant.limit)

    def require_finished(self, hand: int) -> None:
        self.require_hand(hand)
        if hand > self.state.finished_hands:
            raise Problem("conflict", f"Hand {hand} is still in play. Wait until it ends.")

    def require_revealed(self, hand: int) -> None:
        if not self.redactor.is_revealed(hand):
            raise Problem("forbidden", f"The cards of hand {hand} are not revealed to you.")

    def _redacted_batches(self, stored: Iterable[Entry]) -> Iterator[list[Entry]]:
        entries = paced(stored)
        while batch := list(islice(entries, PAGE_ROWS)):
            yield self.redactor.redacted(batch)

    def _known(self, records: Iterable[list[Entry]]) -> list[list[Entry]]:
        """The records, redacted, less any entry written since this reader's moment."""
        seq = self.grant.as_of.seq
        past = ([entry for entry in record if entry["seq"] <= seq] for record in records)
        return [self.redactor.redacted(record) for record in paced(past) if record]

    def _allow_viewpoint(self, state: State, seen_by: Viewpoint) -> None:
        table = state.table
        if seen_by != "all" and seen_by >= len(table.seats):
            raise Problem(
                "invalid", f"The table had seats 0 to {len(table.seats) - 1}.", field="as"
            )
        if table.hand:
            self.require_revealed(table.hand)


class Readers:
    def __init__(
        self,
        log: EventLog,
        listings: Listings,
        seat_names: SeatNames,
        grants: Grants,
        state_of: Callable[[str], State],
    ) -> None:
        self._grants, self._state_of = grants, state_of
        self.with_grant = partial(Reader, log, listings, seat_names)

    def of(self, game: str, caller: Caller) -> Reader:
        """The game as this caller may read it now."""
        now = self._state_of(game)
        return self.with_grant(self._grants.of(game, caller, now), now)
