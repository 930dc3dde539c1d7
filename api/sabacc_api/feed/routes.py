"""The feed of all of an app key's games: a page, a long poll or a stream."""

from collections.abc import Iterator

from sabacc_api.access.tokens import Caller
from sabacc_api.feed.readers import FeedReaders
from sabacc_api.feed.schemas import FeedQuery
from sabacc_api.feed.service import FeedPage, Wanted, position_of
from sabacc_api.http.authentication import READS_LISTS
from sabacc_api.http.declaration import EVENT_STREAM, Routes, Tag

routes = Routes(__name__, Tag.FEED)


@routes.get(
    "/v1/feed",
    auth=READS_LISTS,
    query=FeedQuery,
    headers={"Last-Event-ID": "For a stream: the last id received. It overrides `after`."},
    media={EVENT_STREAM: None},
    refusals=("cursor_expired",),
    reply_example=lambda sample: FeedPage([sample.feed_item], sample.feed_item.cursor),
)
def read_feed(
    readers: FeedReaders,
    caller: Caller,
    after: str | None,
    limit: int,
    wait: int,
    include: str | None,
    last_event_id: str | None,
    media_type: str,
) -> FeedPage | Iterator[bytes]:
    """Read, await or stream what happens in all your games

    It needs the app key or a staff token. There is an item for each command in any of the host's
    games. Following `cursor` misses none and repeats none, and each game's items come in order.
    Items are kept for eight days.

    With `Accept: text/event-stream` the reply does not end. Each `FeedItem` is an unnamed message
    whose id is its `cursor`. One named `problem` says why the stream is closing. Comment lines are
    heartbeats.
    """
    wanted = Wanted(**dict.fromkeys(include.split(",") if include else (), True))
    if media_type != EVENT_STREAM:
        return readers.long_poll(caller, after, limit, wait, wanted)
    if resumed := (last_event_id or "").strip():
        position_of(resumed, "Last-Event-ID")
    return readers.stream(caller, resumed or after, wanted)
