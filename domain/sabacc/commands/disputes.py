"""Opening a dispute, and ruling on it."""

from typing import Annotated, Final

from msgspec import Meta

from sabacc.commands.base import TableCommand, missing_seat, unfinished_hand
from sabacc.events.disputes import DisputeOpened, DisputeRuled, Outcome
from sabacc.model.refusal import Refusal, conflict
from sabacc.model.table import Transfer
from sabacc.model.types import HandNumber
from sabacc.play.command import FORMER_PLAYER, HOST, REFEREE, SEAT
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules

# Each hand's first event carries the open disputes, so one party must not pile them up.
MAX_OPEN_DISPUTES: Final = 50

Reason = Annotated[str, Meta(min_length=1, max_length=2000, extra={"multiline": True})]
Note = Annotated[str, Meta(max_length=2000, extra={"multiline": True})]


class OpenDispute(TableCommand, frozen=True, tag="open_dispute"):
    """Dispute a finished hand. Everyone at the table can read the reason."""

    SENDERS = (SEAT, FORMER_PLAYER, HOST)
    AFTER_THE_END = True

    hand: HandNumber
    reason: Reason
    seq: Annotated[int, Meta(ge=1)] | None = None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if refusal := unfinished_hand(context, self.hand):
            return refusal
        table, by = context.state.table, context.envelope.by
        party = by if isinstance(by, str) else table.seats[by].player or ""
        if sum(dispute.party == party for dispute in table.open_disputes) >= MAX_OPEN_DISPUTES:
            return conflict(f"You have {MAX_OPEN_DISPUTES} open disputes. Wait for a ruling.")
        context.emit(DisputeOpened(table.disputes + 1, self.hand, party, self.reason, self.seq))
        return None


class RuleOnDispute(TableCommand, frozen=True, tag="rule_on_dispute"):
    """Dismiss a dispute, or adjust it with transfers. A dispute gets one ruling."""

    SENDERS = (HOST, REFEREE)
    AFTER_THE_END = True

    dispute: int
    outcome: Outcome
    note: Note | None = None
    transfers: Annotated[tuple[Transfer, ...], Meta(max_length=56)] = ()

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        table = context.state.table
        if not 1 <= self.dispute <= table.disputes:
            return Refusal("not_found", f"This game has no dispute {self.dispute}.")
        if refusal := self._bad_transfers(context):
            return refusal
        for opened in table.open_disputes:
            if opened.dispute == self.dispute:
                context.emit(
                    DisputeRuled(self.dispute, opened.hand, self.outcome, self.note, self.transfers)
                )
                return None
        return conflict(f"Dispute {self.dispute} has already been ruled on.")

    def _bad_transfers(self, context: DecisionContext) -> Refusal | None:
        if bool(self.transfers) != (self.outcome == "adjusted"):
            message = "An adjusted dispute needs a transfer, and a dismissed one takes none."
            return Refusal("invalid", message, field="transfers")
        for index, transfer in enumerate(self.transfers):
            field = f"transfers.{index}"
            if transfer.payer == transfer.payee:
                return Refusal("invalid", "A seat cannot pay itself.", field=field)
            if refusal := missing_seat(context, max(transfer.payer, transfer.payee), field):
                return refusal
        return None
