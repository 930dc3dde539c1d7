"""The one place where stored entries become what a caller may see."""

from collections.abc import Callable, Iterable, Iterator

from sabacc.model.state import State
from sabacc.model.view import View
from sabacc.record.access import Access
from sabacc.record.entries import Entry, PublicKey, Signer
from sabacc.record.export import export_chunks
from sabacc.record.names import Names, named_state, no_names
from sabacc.views import view
from sabacc_api.access.grants import Grant

# Which of the hands from a first to a last the host had disclosed by an event's seq.
Disclosures = Callable[[int, int, int], frozenset[int]]


def _none_disclosed(first: int, last: int, seq: int) -> frozenset[int]:
    return frozenset()


class Redactor:
    """Applies a grant to entries. The reply to a command needs no `disclosures`."""

    def __init__(
        self, grant: Grant, disclosures: Disclosures = _none_disclosed, names: Names = no_names
    ) -> None:
        self._grant, self._disclosures, self._names = grant, disclosures, names

    def view(self) -> View:
        grant = self._grant
        return view(grant.game, named_state(grant.state, self._names), grant.place_in(grant.state))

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
        """A signed export, which states every hand that had been disclosed.

        A whole game's must agree with its own events, so it reveals nothing that came after them.
        """
        moment = self._grant.state if hand is None else self._grant.as_of
        disclosed = self._disclosures(1, self._grant.state.table.hand, moment.seq)
        return export_chunks(
            entries, self._access(disclosed, moment), keys, signer, hand, self._names
        )

    def disclosed(self, first: int, last: int) -> frozenset[int]:
        return self._disclosures(first, last, self._grant.as_of.seq)

    def is_revealed(self, hand: int, disclosed: bool | None = None) -> bool:
        """Whether the caller may see all of a hand. Pass `disclosed` if it is known."""
        if disclosed is None:
            return self.access([hand]).released(hand)
        return self.access_given([hand] if disclosed else []).released(hand)

    def access(self, hands: Iterable[int | None]) -> Access:
        """What the caller may see of the secrets that serve these hands."""
        access, finished = self.access_given(()), self._grant.state.finished_hands
        closed = [hand for hand in hands if hand and hand <= finished and not access.released(hand)]
        return self.access_given(self.disclosed(min(closed), max(closed))) if closed else access

    def access_given(self, disclosed: Iterable[int]) -> Access:
        """What the caller may see if just these hands have been disclosed."""
        return self._access(frozenset(disclosed), self._grant.as_of)

    def _access_to(self, entries: list[Entry]) -> Access:
        if entries and entries[0]["seq"] + len(entries) - 1 == self._grant.as_of.seq:
            # A hand is disclosed after its secrets are written, so the newest entries hold every
            # disclosure that bears on them, and a play's reply needs no query.
            disclosures = (entry for entry in entries if entry["type"] == "hand_disclosed")
            return self.access_given(entry["data"]["hand"] for entry in disclosures)
        return self.access({secret["hand"] for entry in entries for secret in entry["secrets"]})

    def _access(self, disclosed: frozenset[int], moment: State) -> Access:
        grant, dealt = self._grant, self._grant.state.table.hand
        last_hand = dealt if dealt < moment.table.hand else None
        return Access.of(grant.viewer, moment, disclosed, last_hand, grant.only_hand)
