"""A host's feed: an item for each append to any of its games, and the cursors between them."""

import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from hashlib import sha256
from typing import Annotated, Final

import msgspec

from sabacc.model import timestamps
from sabacc.model.table import Status
from sabacc.model.types import Value, about
from sabacc.record.prose import Line
from sabacc.tournament.state import Status as TournamentStatus
from sabacc_api.feed.items import Extent, FeedItems, ItemRow, Place
from sabacc_api.feed.outbox import Sequencer
from sabacc_api.history.narration import Narration
from sabacc_api.history.reading import LARGEST_PAGE
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.log.stream_ids import is_tournament
from sabacc_api.problems import Problem, Unavailable
from sabacc_api.scheduling.pacing import heavy_work, paced

NOW: Final = "now"
ROWS_AT_ONCE = 100  # each may bring a game's whole metadata

_CURSOR = re.compile(r"(0|[1-9][0-9]{0,17})-[0-9a-f]{16}")


class FeedItem(Value, frozen=True):
    """One command's events, and how they left the game or the tournament."""

    cursor: Annotated[str, about("Pass it as `after` for the items after this one.")]
    game: Annotated[str | None, about("Null only in a tournament's own item.")]
    first_seq: int
    last_seq: int
    at: str
    events: Annotated[list[str], about("The type of each event, in order.")]
    status: Status | TournamentStatus
    hand: Annotated[int, about("In a tournament's own item, the round.")]
    turn: int | None
    account: Annotated[str | None, about("The account that the player on turn has now.")]
    deadline: Annotated[str | None, about("In a tournament's own item, its next round's start.")]
    metadata: Annotated[dict[str, str], about("The game's, as it is now.")]
    history: Annotated[
        list[Line] | None, about("With `include=text`: the events as a spectator saw them.")
    ] = None
    tournament: Annotated[str | None, about("Only in the items of one, and of its tables.")] = None


class FeedPage(Value, frozen=True):
    """Pass `cursor` as `after` next time. Only an empty page means that there is no more yet."""

    items: list[FeedItem]
    cursor: str


class Wanted(Value, frozen=True):
    """What a reader has asked to `include`."""

    text: bool = False
    tournaments: bool = False


class Feed:
    def __init__(
        self,
        log: EventLog,
        narration: Narration,
        tournament_history: Callable[[str, int, int], list[Line]],
    ) -> None:
        self.items, self.sequencer = FeedItems(log), Sequencer(log.database)
        self._narration, self._tournament_history = narration, tournament_history

    def catch_up(self, unless_within: float = 0) -> None:
        """Brings every feed up to date. A database that takes no writes shows what it has."""
        with suppress(Unavailable):
            self.sequencer.catch_up(unless_within)

    def page(
        self, host: str, after: str | None, limit: int, wanted: Wanted, *, refusable: bool = True
    ) -> FeedPage:
        extent, place = self._find(host, after)
        count = min(limit, extent.end.position - place.position)
        heavy = count > (0 if wanted.text else ROWS_AT_ONCE)
        with heavy_work(refusable=refusable) if heavy else nullcontext():
            items = list(self._following(host, extent.epoch, place.position, count, wanted))
        if count and not items:
            if self._is_forgotten(host, place.position):  # just now
                return self.page(host, after, limit, wanted, refusable=refusable)
            place = extent.end  # all that came since is of deleted games, or is not wanted
        return FeedPage(items, items[-1].cursor if items else _cursor(extent.epoch, host, place))

    def told_items(self, host: str, positions: list[int]) -> list[FeedItem]:
        """The items at these positions, with their text."""
        with heavy_work(refusable=False):
            epoch = self.items.extent(host).epoch
            return list(self._items_of(self.items.at(host, positions), epoch, host, text=True))

    def _find(self, host: str, after: str | None) -> tuple[Extent, Place]:
        if after is None or after == NOW:
            extent = self.items.extent(host)
            return extent, extent.end if after else extent.start
        extent = self.items.extent(host, position_of(after))
        if extent.asked is None or after != _cursor(extent.epoch, host, extent.asked):
            raise Problem(
                "cursor_expired",
                "This cursor is too old, from before a restore, or of another feed. "
                "Get a new one with `after=now`, and then read the list of games again.",
            )
        return extent, extent.asked

    def _following(
        self, host: str, epoch: str, position: int, count: int, wanted: Wanted
    ) -> Iterator[FeedItem]:
        room, following = LARGEST_PAGE, partial(self.items.after, tournaments=wanted.tournaments)
        while count and (rows := following(host, position, min(ROWS_AT_ONCE, count))):
            if rows[0].place.position != position + 1 and self._is_forgotten(host, position):
                return
            for item in self._items_of(rows, epoch, host, text=wanted.text):
                yield item
                if (room := room - len(msgspec.json.encode(item))) <= 0:
                    return
            position, count = rows[-1].place.position, count - len(rows)

    def _is_forgotten(self, host: str, position: int) -> bool:
        """Whether the item after this position has left the feed."""
        return self.items.extent(host).start.position > position

    def _items_of(
        self, rows: list[ItemRow], epoch: str, host: str, *, text: bool
    ) -> Iterator[FeedItem]:
        for row in paced(rows):
            yield _item(row, epoch, host, self._history(row) if text else None)

    def _history(self, row: ItemRow) -> list[Line]:
        tell = (
            self._tournament_history if is_tournament(row.game) else self._narration.public_history
        )
        try:
            return tell(row.game, row.first_seq, row.outcome.last_seq)
        except DAMAGE:
            return []  # one game's damaged log must not hold up the items of the others
        except Problem as problem:
            if problem.details.code != "not_found":
                raise
            return []  # it was deleted after its items were read


def position_of(cursor: str, field: str = "after") -> int:
    if not (parsed := _CURSOR.fullmatch(cursor)):
        raise Problem("invalid", "Must be a `cursor` from the feed, or `now`.", field=field)
    return int(parsed[1])


def _cursor(epoch: str, host: str, place: Place) -> str:
    numbered_at = place.numbered_at and place.numbered_at.timestamp()
    check = sha256(f"{epoch} {host} {place.position} {numbered_at}".encode()).hexdigest()
    return f"{place.position}-{check[:16]}"


def _item(row: ItemRow, epoch: str, host: str, history: list[Line] | None) -> FeedItem:
    outcome = row.outcome
    return FeedItem(
        cursor=_cursor(epoch, host, row.place),
        game=None if is_tournament(row.game) else row.game,
        first_seq=row.first_seq,
        last_seq=outcome.last_seq,
        at=timestamps.to_text(timestamps.from_datetime(row.at)),
        events=row.events,
        status=outcome.status,
        hand=outcome.hand,
        turn=outcome.turn,
        account=row.account,
        deadline=outcome.deadline,
        metadata=row.metadata,
        history=history,
        tournament=outcome.tournament,
    )
