"""Giving a seat a key of its own, with which it must sign its actions."""

from nacl.bindings import crypto_core_ed25519_is_valid_point

from sabacc.commands.base import TableCommand
from sabacc.events.proofs import KeySet
from sabacc.model.proof import SeatKey
from sabacc.model.refusal import Refusal, conflict
from sabacc.play.context import DecisionContext
from sabacc.play.rules import Rules


class SetKey(TableCommand, frozen=True, tag="set_key"):
    """Sign every later action of this seat with this key. It cannot be changed or removed."""

    public_key: SeatKey

    def carry_out(self, rules: Rules, context: DecisionContext) -> Refusal | None:
        return set_key(context, int(context.envelope.by), self.public_key)


def set_key(context: DecisionContext, seat: int, public_key: str) -> Refusal | None:
    table = context.state.table
    if not crypto_core_ed25519_is_valid_point(bytes.fromhex(public_key)):
        return Refusal("invalid", "That is not an Ed25519 public key.", field="public_key")
    if table.seats[seat].public_key:
        return conflict("This seat already has a key, and a seat's key never changes.")
    # A proof does not name its seat, so with one key it could be moved between two.
    if any(other.public_key == public_key for other in table.seats):
        return conflict("Another seat at this table has that key. Make a new one.")
    context.emit(KeySet(seat, public_key, table.reclaimed(seat)))
    return None
