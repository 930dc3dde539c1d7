"""Disputes, rulings, and the chips that a ruling moves."""

from typing import Literal

from sabacc.events.base import TableEvent, credit
from sabacc.events.narrator import Narrator
from sabacc.model.state import State
from sabacc.model.table import DueTransfer, OpenDispute, Transfer

Outcome = Literal["dismissed", "adjusted"]


class DisputeOpened(TableEvent, frozen=True, tag="dispute_opened"):
    """A player, or "host", disputes a finished hand, or the play at event `seq` of it."""

    dispute: int
    hand: int
    party: str
    reason: str
    seq: int | None = None

    def apply(self, state: State) -> State:
        opened = (*state.table.open_disputes, OpenDispute(self.dispute, self.hand, self.party))
        return state.with_table(disputes=self.dispute, open_disputes=opened)

    def tell(self, narrator: Narrator) -> str:
        seat = narrator.state.table.seat_of(self.party)
        absent = "The host" if self.party == "host" else "A player who has left"
        party = absent if seat is None else narrator.name(seat)
        play = f"the play at event {self.seq} in " if self.seq else ""
        return f"{party} opens dispute {self.dispute}, about {play}hand {self.hand}."


class DisputeRuled(TableEvent, frozen=True, tag="dispute_ruled"):
    """The host or a referee rules. Its transfers are made as soon as no hand is in play."""

    dispute: int
    hand: int
    outcome: Outcome
    note: str | None
    transfers: tuple[Transfer, ...]

    def apply(self, state: State) -> State:
        table = state.table
        due = (DueTransfer(self.dispute, self.hand, transfer) for transfer in self.transfers)
        return state.with_table(
            open_disputes=tuple(d for d in table.open_disputes if d.dispute != self.dispute),
            due_transfers=(*table.due_transfers, *due),
        )

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.official} rules on dispute {self.dispute}: {self.outcome}."


class TransferSettled(TableEvent, frozen=True, tag="transfer_settled"):
    """The oldest due transfer is `paid` from stack to stack. What cannot be is `owed`."""

    dispute: int
    hand: int
    transfer: Transfer
    paid: int
    owed: int

    def apply(self, state: State) -> State:
        state = credit(state, "stack", self.transfer.payer, -self.paid)
        state = credit(state, "stack", self.transfer.payee, self.paid)
        return state.with_table(due_transfers=state.table.due_transfers[1:])

    def tell(self, narrator: Narrator) -> str:
        payer, payee = (
            narrator.name(seat)
            if narrator.state.table.seats[seat].held_in(self.hand)
            else f"the player who left seat {seat}"
            for seat in (self.transfer.payer, self.transfer.payee)
        )
        if not self.paid:
            return f"By dispute {self.dispute}, {payer} owes {payee} {self.owed:,}."
        owed = f", and owes {self.owed:,}" if self.owed else ""
        return f"By dispute {self.dispute}, {payer} pays {payee} {self.paid:,}{owed}."
