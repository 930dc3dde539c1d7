"""A dispute as one resource, made from the events about it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import asdict

from sabacc.audit import Report
from sabacc.commands.disputes import OpenDispute, RuleOnDispute
from sabacc.events.disputes import DisputeOpened, DisputeRuled, Outcome, TransferSettled
from sabacc.model.types import Value, about
from sabacc.model.view import View
from sabacc.play.command import HOST, referee_in
from sabacc.record.codec import read_event
from sabacc.record.entries import Entry, Receipt, receipt_for
from sabacc.study.evidence import Evidence
from sabacc_api.access.granting import Grants
from sabacc_api.access.grants import Grant
from sabacc_api.access.tokens import Caller
from sabacc_api.audits.service import Audits
from sabacc_api.games.replies import CommandOutcome
from sabacc_api.games.service import Games
from sabacc_api.history.reading import Reader
from sabacc_api.log.event_log import IdempotencyKey
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.scheduling.pacing import heavy_work, paced
from sabacc_api.study.service import evidence_in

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
    by: Annotated[str, about("The name of the referee who ruled, or `host`.")]
    ruled_at: str
    transfers: list[RuledTransfer]


class Dispute(Value, frozen=True):
    """`party` is the player who opened it, or "host". `seq` names the disputed play, if any.

    The `audit` and the `evidence` are of what the caller sees. A damaged hand gives no evidence.
    """

    id: int
    hand: int
    status: DisputeStatus
    party: str
    seat: int | None
    reason: str
    opened_at: str
    ruling: Ruling | None
    audit: Report
    seq: int | None
    evidence: Evidence | None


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
        self, games: Games, grants: Grants, audits: Audits, read: Callable[[Grant], Reader]
    ) -> None:
        self._games, self._grants, self.audits, self._read = games, grants, audits, read

    def submit(
        self,
        game: str,
        caller: Caller,
        command: OpenDispute | RuleOnDispute,
        key: IdempotencyKey | None,
    ) -> DisputeActed:
        appended = self._games.play(game, caller, command, key)
        with heavy_work(refusable=False):
            reader = self._read(self._grants.of(game, caller, appended.state))
            events = reader.redactor.redacted(appended.entries)
            outcome = CommandOutcome(reader.view(), events, receipt_for(events[-1]))
            return DisputeActed.of(self.one(reader, events[0]["data"]["dispute"]), outcome)

    def page(
        self, reader: Reader, status: DisputeStatus | None, after: int, limit: int
    ) -> DisputesPage:
        records = reader.dispute_records(status, after, limit + 1)
        disputes = self._disputes(reader, records[:limit])
        return DisputesPage(disputes, disputes[-1].id if len(records) > limit else None)

    def one(self, reader: Reader, number: int) -> Dispute:
        [dispute] = self._disputes(reader, [reader.dispute_record(number)])
        return dispute

    def _disputes(self, reader: Reader, records: Sequence[list[Entry]]) -> list[Dispute]:
        """Each hand is read once, however many of the disputes are about it."""
        opened = [record[0]["data"] for record in records]
        audits, evidence = {}, {}
        for hand in {dispute["hand"] for dispute in opened}:
            audits[hand] = self.audits.of_hand(reader, hand)
            seqs = {d["seq"] for d in opened if d["hand"] == hand and "seq" in d}
            if audits[hand].checks.chain != "failed":
                with suppress(*DAMAGE):  # to a secret that this reader's audit does not open
                    evidence.update(evidence_in(reader, hand, seqs))
        return [dispute_from(record, audits, evidence) for record in paced(records)]


def dispute_from(
    record: Sequence[Entry], audits: dict[int, Report], evidence: dict[int, Evidence]
) -> Dispute:
    """The dispute that these entries are about. `audits` are by hand, and `evidence` by seq."""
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
        seq=opened.seq,
        evidence=evidence.get(opened.seq) if opened.seq else None,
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
    by = referee_in(record[0]["by"]) or HOST
    return Ruling(ruled.outcome, ruled.note, by, record[0]["at"], transfers)
