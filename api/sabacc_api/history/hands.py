"""A game's hands: a summary of each, and the history of one."""

from typing import Annotated

import msgspec

from sabacc.events.narrator import seat_label
from sabacc.model.state import State
from sabacc.model.table import Result
from sabacc.model.types import Value, about
from sabacc.model.view import DisplayName, Reclaimed, ReportView, ResultView
from sabacc.record.codec import replay
from sabacc.record.entries import Entry
from sabacc.record.names import Names, named_entry, named_state, no_names
from sabacc.record.prose import Line, prose, tell
from sabacc.views import explained
from sabacc_api.access.redaction import Redactor
from sabacc_api.damage import Damaged
from sabacc_api.history.hand_search import HandSearch
from sabacc_api.history.reading import Reader, Viewpoint
from sabacc_api.log.listings import HandRow
from sabacc_api.problems import Problem
from sabacc_api.scheduling.pacing import paced


class HandSeat(Value, frozen=True):
    """A seat dealt in, with the stack that it began the hand with."""

    seat: int
    name: str | None
    display_name: DisplayName
    player: str | None
    reclaimed: Reclaimed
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
    report: Annotated[ReportView | None, about("Only in a game with real cards.")] = None
    withdrawn: Annotated[bool, about("Its report was withdrawn. Absent if false.")] = False


class HandHistory(HandSummary, frozen=True, kw_only=True):
    """A hand, with its events and their story."""

    history: list[Line]
    events: list[Entry]


class HandsPage(Value, frozen=True):
    """Oldest first, unless sorted. For more, pass `next` as `after`; it is null at the end."""

    hands: list[HandSummary]
    next: int | None


def page(reader: Reader, after: int, limit: int) -> HandsPage:
    after = max(after, reader.grant.hands.start - 1)
    rows, last = reader.hand_rows(after, limit), after + limit
    hands = [summary(row, reader.state, reader.redactor, reader.names) for row in rows]
    return HandsPage(hands, last if last + 1 in reader.grant.hands else None)


def found_page(reader: Reader, search: HandSearch, after: int, limit: int) -> HandsPage:
    players = [f"p{number + 1}" for number in range(reader.state.table.players)]
    if search.player not in (None, *players):
        raise Problem("invalid", f"This game has had no player {search.player!r}.", field="player")
    if search.sort and not search.player:
        search = msgspec.structs.replace(search, player=reader.grant.viewer.player)
    found = reader.find_hands(search, after, limit + 1)
    hands = [hand for number in found[:limit] for hand in page(reader, number - 1, 1).hands]
    return HandsPage(hands, found[limit - 1] if len(found) > limit else None)


def read(reader: Reader, number: int, seen_by: Viewpoint | None) -> tuple[HandSummary, list[Entry]]:
    """A hand and its events, as the caller sees them or as another seat saw them."""
    reader.require_hand(number)
    if not (found := page(reader, number - 1, 1).hands):
        raise Damaged.derived(reader.game, "hands")
    [hand] = found
    entries = reader.entries(hand.first_seq, hand.last_seq)
    if seen_by is None:
        return hand, entries
    if seen_by == "all":
        reader.require_revealed(number)
        return hand, entries
    players = {seat.seat: seat.player for seat in hand.seats}
    if seen_by not in players:
        raise Problem("invalid", f"Seat {seen_by} did not play hand {number}.", field="as")
    if players[seen_by] != reader.grant.viewer.player:
        reader.require_revealed(number)
    return hand, reader.redactor.seen_while_playing(players[seen_by], entries)


def summary(row: HandRow, state: State, redactor: Redactor, names: Names = no_names) -> HandSummary:
    """A hand as it stood in this state, though the game may have gone on since."""
    dealt = named_state(replay([row.started]), names)
    ended = row.ended if row.hand <= state.finished_hands else None
    result = ended and msgspec.convert(ended["data"]["result"], Result)
    seats = [(number, dealt.table.seats[number]) for number in sorted(dealt.live_hand.seats)]
    return HandSummary(
        hand=row.hand,
        finished=ended is not None,
        revealed=redactor.is_revealed(row.hand, row.disclosed),
        disclosed=row.disclosed,
        first_seq=row.first_seq,
        last_seq=row.last_seq if ended and row.last_seq else state.seq,
        started_at=row.started["at"],
        ended_at=ended["at"] if ended else None,
        dealer=dealt.table.dealer,
        seats=[
            HandSeat(
                number,
                seat.name,
                seat_label(dealt.table, number),
                seat.player,
                dealt.table.reclaimed(number),
                seat.stack,
            )
            for number, seat in seats
        ],
        result=explained(dealt, result) if result else None,
        report=ReportView.of(dealt.table.reports[-1]) if dealt.table.reports else None,
        withdrawn=row.hand in state.table.withdrawn,
    )


def with_history(hand: HandSummary, entries: list[Entry], names: Names = no_names) -> HandHistory:
    lines = [line for line, _ in tell(named_entry(entry, names) for entry in paced(entries))]
    return HandHistory(**msgspec.structs.asdict(hand), history=lines, events=entries)


def as_prose(entries: list[Entry]) -> str:
    return "".join(f"{line}\n" for line in prose(paced(entries)))
