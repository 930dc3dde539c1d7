"""Bodies and query strings that are not simply a command of the game's."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from sabacc.commands.create import Metadata
from sabacc.model.table import Status
from sabacc.model.types import HandNumber, Name, SeatNumber, Value
from sabacc.strategy.probability import WrittenCards
from sabacc_api.service.disputes import DisputeStatus

Seq = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
PageSize = Annotated[int, Meta(ge=1, le=1000)]


class VerdictRequest(Value, frozen=True):
    """One to eight hands, of card codes or bare values."""

    hands: Annotated[tuple[WrittenCards, ...], Meta(min_length=1, max_length=8)]
    ruleset: str = "standard"
    options: dict[str, Any] = field(default_factory=dict)


class JoinRequest(Value, frozen=True):
    """Claim the seat that a join code was made for. It needs no token."""

    join_code: Annotated[str, Meta(max_length=64)]
    name: Name | None = None


class TokenRequest(Value, frozen=True):
    """Whose token to replace: a `seat`'s, or the `spectator` token."""

    seat: SeatNumber | None = None
    spectator: bool = False


class NoQuery(Value, frozen=True):
    pass


class RuleSetQuery(Value, frozen=True):
    options: str = "{}"


class GamesQuery(Value, frozen=True):
    """`metadata` is written `metadata.channel=42`, once for each key that must match."""

    status: Status | None = None
    ruleset: str | None = None
    created_after: datetime | None = None
    created_before: datetime | None = None
    metadata: Metadata | None = None
    after: str | None = None
    limit: PageSize = 50


class ViewQuery(Value, frozen=True):
    at: Annotated[int, Meta(ge=1, le=2**53 - 1)] | None = None
    seen_by: SeatNumber | Literal["all"] | None = field(name="as", default=None)


class HandQuery(Value, frozen=True):
    seen_by: SeatNumber | Literal["all"] | None = field(name="as", default=None)


class HandsQuery(Value, frozen=True):
    after: Count = 0
    limit: PageSize = 100


class ExportQuery(Value, frozen=True):
    hand: HandNumber | None = None


class DisputesQuery(Value, frozen=True):
    status: DisputeStatus | None = None
    after: Count = 0
    limit: Annotated[int, Meta(ge=1, le=100)] = 20
