"""Opening, listing and ruling on disputes."""

from typing import get_args

from sabacc.events.disputes import Outcome
from sabacc.model.table import Transfer
from sabacc.model.types import MAX_CHIPS
from sabacc_api.disputes.service import DisputeStatus
from sabacc_api.http.common_schemas import (
    LARGEST_COUNT,
    after_field,
    cursor_field,
    limit_field,
    seat_field,
)
from sabacc_api.http.fields import Items, Nested, Text, WholeNumber, Word
from sabacc_api.http.loading import Strict


class DisputeRequestSchema(Strict):
    """Dispute a finished hand. Everyone at the table can read the reason."""

    hand = WholeNumber(1, LARGEST_COUNT, required=True)
    reason = Text(1, 2000, multiline=True, required=True)
    seq = WholeNumber(
        1, allow_none=True, about="An event of one play or time-out in that hand, to get evidence."
    )


class TransferSchema(Strict):
    """Chips between the players who had these seats in the disputed hand."""

    payer = seat_field(data_key="from", required=True)
    payee = seat_field(data_key="to", required=True)
    chips = WholeNumber(1, MAX_CHIPS, required=True)


class RulingRequestSchema(Strict):
    """Dismiss a dispute, or adjust it with transfers. A dispute gets one ruling."""

    outcome = Word(sorted(get_args(Outcome)), required=True)
    note = Text(0, 2000, multiline=True, allow_none=True)
    transfers = Items(Nested(TransferSchema(), Transfer), 0, 56)


class DisputesQuery(Strict):
    status = Word(sorted(get_args(DisputeStatus)), about="Only those with this status.")
    after = after_field()
    limit = limit_field(20, most=100)


class InboxQuery(DisputesQuery):
    after = cursor_field()
