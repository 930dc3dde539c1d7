"""A game's hands."""

from sabacc_api.history import hands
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
def list_hands(reader: Reader, after: int, limit: int) -> HandsPage:
    """List a game's hands"""
    return hands.page(reader, after, limit)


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
    return hands.as_prose(events) if media_type == TEXT else hands.with_history(summary, events)
