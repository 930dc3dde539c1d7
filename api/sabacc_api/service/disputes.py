"""A dispute as one resource, made from the events about it."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import field
from msgspec.structs import asdict

from sabacc.audit import Report
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.events.disputes import DisputeOpened, DisputeRuled, Outcome, TransferSettled
from sabacc.model.state import State
from sabacc.model.types import Value
from sabacc.model.view import View
from sabacc.record.codec import read_event
from sabacc.record.entries import Entry, Receipt
from sabacc_api.auth.tokens import Caller
from sabacc_api.service.audits import Audits
from sabacc_api.service.pacing import heavy_work, paced
from sabacc_api.service.playing import CommandOutcome, Playing, outcome_of
from sabacc_api.service.reading import Reader
from sabacc_api.store.event_log import IdempotencyKey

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


class DisputeActed(Dispute, frozen=True):
    """A dispute just opened or ruled on, with the game, the new events and their receipt."""

    game: View
    events: list[Entry]
    receipt: Receipt

    @classmethod
    def of(cls, dispute: Dispute, outcome: CommandOutcome) -> "DisputeActed":
        return cls(**asdict(dispute), **outcome._asdict())


class DisputesPage(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page."""

    disputes: list[Dispute]
    next: int | None


class Disputes:
    def __init__(
        self, playing: Playing, audits: Audits, reader_at: Callable[[str, Caller, State], Reader]
    ) -> None:
        self.playing, self.audits, self._reader_at = playing, audits, reader_at

    def submit(
        self,
        game: str,
        caller: Caller,
        command: OpenDispute | RuleOnDispute,
        key: IdempotencyKey | None,
    ) -> DisputeActed:
        appended = self.playing.submit(game, caller, command, key)
        reader = self._reader_at(game, caller, appended.state)
        with heavy_work(refusable=False):
            dispute = self.one(reader, appended.entries[0]["data"]["dispute"])
            outcome = outcome_of(appended, caller)._replace(game=reader.last_view())
        return DisputeActed.of(dispute, outcome)

    def page(
        self, reader: Reader, status: DisputeStatus | None, after: int, limit: int
    ) -> DisputesPage:
        records = reader.dispute_records(status, after, limit + 1)
        hands = {record[0]["data"]["hand"] for record in records[:limit]}
        audits = {hand: self.audits.of_hand(reader, hand) for hand in hands}
        disputes = [dispute_from(record, audits) for record in paced(records[:limit])]
        return DisputesPage(disputes, disputes[-1].id if len(records) > limit else None)

    def one(self, reader: Reader, number: int) -> Dispute:
        record = reader.dispute_record(number)
        hand = record[0]["data"]["hand"]
        return dispute_from(record, {hand: self.audits.of_hand(reader, hand)})


def dispute_from(record: Sequence[Entry], audits: dict[int, Report]) -> Dispute:
    """The dispute that these entries are about. `audits` are by hand."""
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
