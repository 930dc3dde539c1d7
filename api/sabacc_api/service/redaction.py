"""The one place where stored entries become what a caller may see."""

from collections.abc import Iterable, Iterator

from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.record.access import Access
from sabacc.record.entries import Entry, PublicKey, Signer
from sabacc.record.export import export_chunks
from sabacc.views import view
from sabacc_api.auth.tokens import Caller


class Redactor:
    """One game, at one moment, for one caller. It needs no store; a `Reader` adds one."""

    last_hand: int | None = None  # if set, the secrets of every later hand stay closed
    only_hand: int | None = None  # if set, so does every secret that does not serve this hand

    def __init__(self, game: str, caller: Caller, state: State) -> None:
        self.game, self.caller, self.state = game, caller, state

    def view(self) -> View:
        return view(self.game, self.state, self.caller.place_in(self.state))

    def redacted(self, entries: Iterable[Entry], access: Access | None = None) -> list[Entry]:
        """The entries, with every secret closed that the caller, or `access`, may not see."""
        entries = list(entries)
        access = access or self._access_to(entries)
        return [access.redact(entry) for entry in entries]

    def seen_while_playing(self, player: str | None, entries: Iterable[Entry]) -> list[Entry]:
        """Of entries that are already redacted, only what this player saw at the time."""
        return self.redacted(entries, Access.while_playing(player))

    def exported(
        self, entries: Iterable[Entry], keys: list[PublicKey], signer: Signer, hand: int | None
    ) -> Iterator[bytes]:
        """A signed export, which states every hand that had been disclosed."""
        access = self._access(self._disclosed(1, self.state.table.hand))
        return export_chunks(entries, access, keys, signer, hand)

    def is_revealed(self, hand: int, disclosed: bool | None = None) -> bool:
        """Whether the caller may see all of a hand. Pass `disclosed` if it is known."""
        if disclosed is None:
            return self.access([hand]).released(hand)
        return self._access([hand] if disclosed else []).released(hand)

    def access(self, hands: Iterable[int | None]) -> Access:
        """What the caller may see of the secrets that serve these hands."""
        access, finished = self._access(()), self.state.finished_hands
        closed = [hand for hand in hands if hand and hand <= finished and not access.released(hand)]
        return self._access(self._disclosed(min(closed), max(closed))) if closed else access

    def _access_to(self, entries: list[Entry]) -> Access:
        if entries and entries[0]["seq"] + len(entries) - 1 == self.state.seq:
            # A hand is disclosed after its secrets are written, so the newest entries hold every
            # disclosure that bears on them, and a play's reply needs no query.
            return self._access(e["data"]["hand"] for e in entries if e["type"] == "hand_disclosed")
        return self.access({secret["hand"] for entry in entries for secret in entry["secrets"]})

    def _access(self, disclosed: Iterable[int]) -> Access:
        viewer, hands = self.caller.viewer, frozenset(disclosed)
        return Access.of(viewer, self.state, hands, self.last_hand, self.only_hand)

    def _disclosed(self, first: int, last: int) -> frozenset[int]:
        """Which of these hands the host has disclosed. With no store to ask, none is."""
        return frozenset()
