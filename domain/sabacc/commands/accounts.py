"""Setting a player's account, and the game's metadata."""

from typing import Annotated

from msgspec import Meta

from sabacc.commands.base import TableCommand, unknown_player
from sabacc.events.accounts import AccountSet, MetadataSet, holder_of
from sabacc.model.refusal import Refusal
from sabacc.play.command import HOST
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules

MetadataKey = Annotated[str, Meta(min_length=1, max_length=64)]
Metadata = Annotated[dict[MetadataKey, Annotated[str, Meta(max_length=500)]], Meta(max_length=20)]

# An account as the server has encrypted it. The engine never sees the account itself.
Ciphertext = Annotated[str, Meta(min_length=1, max_length=512)]


class SetAccount(TableCommand, frozen=True, tag="set_account"):
    """Link a present or former player to an account, or to none."""

    SENDERS = (HOST,)
    AFTER_THE_END = True

    player: str
    ciphertext: Ciphertext | None

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        if refusal := unknown_player(context.state.table, self.player):
            return refusal
        context.emit(AccountSet(self.player, self.ciphertext))
        return None


class SetMetadata(TableCommand, frozen=True, tag="set_metadata"):
    """Replace all of the game's metadata, even once the game has ended."""

    SENDERS = (HOST,)
    AFTER_THE_END = True

    metadata: Metadata

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        context.emit(MetadataSet(self.metadata))
        return None


def link_new_seat(context: DecisionContext, seat: int, ciphertext: str | None) -> None:
    """Records the account that a seat was just made with, if it has one."""
    if ciphertext and (holder := holder_of(context.state.table.seats[seat])):
        context.emit(AccountSet(holder, ciphertext))
