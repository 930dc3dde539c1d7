"""The query of a reader who follows a game."""

from typing import Annotated

from msgspec import Meta

from sabacc.model.types import Value
from sabacc_api.schemas.requests import PageSize, Seq

LONGEST_WAIT = 60


class EventsQuery(Value, frozen=True):
    """`wait` is how many seconds to wait for an event past `after`. A stream has no `limit`."""

    after: Seq = 0
    limit: PageSize = 1000
    wait: Annotated[int, Meta(ge=0, le=LONGEST_WAIT)] = 0
    ticket: str | None = None
