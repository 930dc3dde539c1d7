"""The host's own labels: an account for each player, and the game's metadata."""

from sabacc.events.base import TableEvent
from sabacc.events.narrator import Narrator
from sabacc.model.state import State
from sabacc.model.table import Seat
from sabacc.model.types import replace


def holder_of(seat: Seat) -> str | None:
    """Whom a seat's account belongs to: its player or, while it is open, its invitation ("i2")."""
    return f"i{seat.invitation}" if seat.kind == "open" else seat.player


def player_in(holder: str | None) -> str | None:
    return None if holder is None or holder.startswith("i") else holder


class AccountSet(TableEvent, frozen=True, tag="account_set"):
    """The host links a player, or whoever claims an invitation, to an account, or to none.

    Only the server that wrote `ciphertext` can read it, and it shows the account only to the host.
    """

    holder: str
    ciphertext: str | None

    def tell(self, narrator: Narrator) -> str:
        holders = [holder_of(seat) for seat in narrator.state.table.seats]
        who = "a player who has left"
        if self.holder in holders:
            who = narrator.name(holders.index(self.holder))
        return f"The host links {who} to {'an' if self.ciphertext else 'no'} account."


class MetadataSet(TableEvent, frozen=True, tag="metadata_set"):
    """The host replaces all of the game's metadata."""

    metadata: dict[str, str]

    def apply(self, state: State) -> State:
        return state.with_table(settings=replace(state.table.settings, metadata=self.metadata))

    def tell(self, narrator: Narrator) -> str:
        return "The host changes the game's metadata."
