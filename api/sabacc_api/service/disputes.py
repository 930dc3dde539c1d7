"""A dispute as one resource, made from the events about it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import field

from sabacc.audit import Report
from sabacc.events.disputes import DisputeOpened, DisputeRuled, Outcome, TransferSettled
from sabacc.model.types import Value
from sabacc.record.codec import read_event
from sabacc.record.entries import Entry
from sabacc_api.problems import Problem
from sabacc_api.service.audits import Audits
from sabacc_api.service.reading import Reader

DisputeStatus = Literal["open", "dismissed", "adjusted"]


class RuledTransfer(Value, frozen=True):
    """While it is `pending`, it waits for the live hand to end. Then it is `paid` or `owed`."""

    payer: int = field(name="from")
    payee: int = field(name="to")
    chips: int
    pending: bool
    paid: int
    owed: int


class Ruling(Value, frozen=True):
    outcome: Outcome
    note: str | None
    ruled_at: str
    transfers: list[RuledTransfer]


class Dispute(Value, frozen=True):
    """`party` is the player who opened it, or "host". The `audit` is of what the caller sees."""

    id: int
    hand: int
    status: DisputeStatus
    party: str
    seat: int | None
    reason: str
    opened_at: str
    ruling: Ruling | None
    audit: Report


class Disputes:
    def __init__(self, audits: Audits) -> None:
        self.audits = audits

    def page(
        self, reader: Reader, status: DisputeStatus | None, after: int, limit: int
    ) -> tuple[list[Dispute], bool]:
        """Oldest first, and whether there are more."""
        records = reader.listings.disputes(reader.game, status, after, limit + 1)
        # The game may have gone on since the reader's moment.
        seen = (
            [entry for entry in record if entry["seq"] <= reader.state.seq] for record in records
        )
        told = [record for record in seen if record]
        hands = {record[0]["data"]["hand"] for record in told[:limit]}
        audits = {hand: self.audits.of_hand(reader, hand) for hand in hands}
        return [_dispute(record, audits) for record in told[:limit]], len(told) > limit

    def one(self, reader: Reader, number: int) -> Dispute:
        if not 1 <= number <= reader.state.table.disputes:
            raise Problem("not_found", f"This game has no dispute {number}.")
        return self.page(reader, None, number - 1, 1)[0][0]


def _dispute(record: Sequence[Entry], audits: dict[int, Report]) -> Dispute:
    opened, by = read_event(record[0]), record[0]["by"]
    assert isinstance(opened, DisputeOpened)
    ruling = _ruling(record[1:]) if len(record) > 1 else None
    return Dispute(
        id=opened.dispute,
        hand=opened.hand,
        status=ruling.outcome if ruling else "open",
        party=opened.party,
        seat=by if isinstance(by, int) else None,
        reason=opened.reason,
        opened_at=record[0]["at"],
        ruling=ruling,
        audit=audits[opened.hand],
    )


def _ruling(record: Sequence[Entry]) -> Ruling:
    ruled, *later = map(read_event, record)
    assert isinstance(ruled, DisputeRuled)
    # A ruling's transfers are all settled in one append, in their order.
    settled = [(False, e.paid, e.owed) for e in later if isinstance(e, TransferSettled)]
    outcomes = settled or [(True, 0, 0)] * len(ruled.transfers)
    transfers = [
        RuledTransfer(transfer.payer, transfer.payee, transfer.chips, *outcome)
        for transfer, outcome in zip(ruled.transfers, outcomes, strict=True)
    ]
    return Ruling(ruled.outcome, ruled.note, record[0]["at"], transfers)
