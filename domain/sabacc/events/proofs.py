"""A seat's own key, and its signature of each action."""

from sabacc.events.base import Secret, TableEvent
from sabacc.events.narrator import Narrator
from sabacc.model.state import State
from sabacc.model.types import Value


class KeySet(TableEvent, frozen=True, tag="key_set"):
    """From now on the seat signs every action. If it was `reclaimed`, the host may have set it."""

    seat: int
    public_key: str
    reclaimed: bool = False

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, public_key=self.public_key, key_reclaimed=self.reclaimed)

    def tell(self, narrator: Narrator) -> str:
        name = narrator.name(self.seat)
        return f"{name} will sign every action, with the key that begins {self.public_key[:16]}."


class ProofSalt(Value, frozen=True):
    salt: str


class ActionSigned(TableEvent, frozen=True, tag="action_signed"):
    """The seat's proof of this append's command. The salt is secret, or it could name a card."""

    seat: int
    seen_seq: int
    commit: str
    signature: str
    secrets: tuple[Secret[ProofSalt]]

    def apply(self, state: State) -> State:
        return state.with_proof(self.seat, self.seen_seq)

    def tell(self, narrator: Narrator) -> str:
        if narrator.state.table.seats[self.seat].player is None:
            return f"The player who left seat {self.seat} signed that action."
        return f"{narrator.name(self.seat)} signed that action."
