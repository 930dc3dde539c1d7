"""A game's hands."""

from typing import Any

from sabacc_api.history import hands
from sabacc_api.history.hand_search import HandSearch
from sabacc_api.history.hands import HandHistory, HandsPage
from sabacc_api.history.reading import Reader, Viewpoint
from sabacc_api.history.schemas import HandQuery, HandsQuery
from sabacc_api.http.authentication import EVEN_A_SHARE
from sabacc_api.http.declaration import TEXT, HandInPath, Routes, Tag

routes = Routes(__name__, Tag.HISTORY)


@routes.get(
    "/v1/games/<game>/hands",
    heavy=True,
    auth=EVEN_A_SHARE,
    query=HandsQuery,
    reply_example=lambda sample: HandsPage([sample.hand], None),
)
def list_hands(reader: Reader, query: dict[str, Any]) -> HandsPage:
    """List a game's hands

    `sort` goes by the net of `player`, or else by a seat's own. For anyone else it goes by the most
    that a player won, or lost, in the hand. With `sort`, `showdown` or `player`, the list has only
    finished hands that were neither voided nor withdrawn.
    """
    search = HandSearch(query.get("sort"), query.get("showdown"), query.get("player"))
    if search == HandSearch():
        return hands.page(reader, query["after"], query["limit"])
    return hands.found_page(reader, search, query["after"], query["limit"])


@routes.get(
    "/v1/games/<game>/hands/<int:hand>",
    heavy=True,
    auth=EVEN_A_SHARE,
    query=HandQuery,
    media={TEXT: lambda sample: hands.as_prose(sample.hand_events)},
    refusals=("forbidden",),
    reply_example=lambda sample: hands.with_history(sample.hand, sample.hand_events),
)
def get_hand(
    reader: Reader, hand: HandInPath, seen_by: Viewpoint | None, media_type: str
) -> HandHistory | str:
    """Read one hand

    With `Accept: text/plain` it is prose to paste in a chat. It names the cards that the caller
    may see, so a seat should paste it only when the hand is over.
    """
    summary, events = hands.read(reader, hand, seen_by)
    if media_type == TEXT:
        return hands.as_prose(reader.named(events))
    return hands.with_history(summary, events, reader.names)
