"""A game that goes on from some state with no signed record: a sample, or a loaded export."""

import copy
from hashlib import sha256
from typing import Any, Protocol

from sabacc.engine import Decision, decide_as_written
from sabacc.library.refused import Refused
from sabacc.library.shared_list import SharedList
from sabacc.model.proof import Proof
from sabacc.model.refusal import Refusal, conflict
from sabacc.model.state import State
from sabacc.model.types import HIDDEN, Hidden
from sabacc.model.view import View
from sabacc.play.command import Command, CommandEnvelope, Sender
from sabacc.record.access import Access, Viewer
from sabacc.record.entries import Entry
from sabacc.record.seal import draft
from sabacc.views import view

_HIDDEN_CARDS = conflict(
    "The export hides cards or tokens that play would need."
    " Play on from sample(seat), which draws them afresh."
)


class HasEntries(Protocol):
    def entries_after(self, seq: int) -> list[Entry]: ...


class Past:
    """The entries that came before, which a sample fetches from its game only if it is asked."""

    def __init__(self, source: list[Entry] | tuple[HasEntries, Access]) -> None:
        self._source = source

    def entries(self) -> list[Entry]:
        if isinstance(self._source, tuple):
            game, access = self._source
            self._source = [access.redact(entry) for entry in game.entries_after(0)]
        return self._source

    def __reduce__(self) -> tuple[Any, ...]:
        return Past, (self.entries(),)  # so that a pickled sample holds none of the real cards


class UnsignedGame:
    """Its new events have no hashes, so no seat signs its plays."""

    def __init__(
        self,
        id: str,
        state: State,
        past: Past,
        seed: int | str,
        disclosed: frozenset[int],
        *,
        now: int = 0,
        at_rest: bool = True,
    ) -> None:
        self.id, self.state, self.now, self.disclosed = id, state, now, disclosed
        self.at_rest = at_rest  # False part-way through a command, when nobody can play
        self._past, self._seed, self._first_seq = past, seed, state.seq
        self._played: SharedList[tuple[State, CommandEnvelope, Decision]] = SharedList()

    def copy(self) -> "UnsignedGame":
        other = copy.copy(self)
        other._played = self._played.copy()
        return other

    def submit(
        self, by: Sender, command: Command, seen_seq: int | None = None, proof: Proof | None = None
    ) -> Decision:
        state = self.state
        if not self.at_rest:
            message = f"Event {state.seq} is in the middle of a play. Load a step where one ends."
            raise Refused(conflict(message))
        if state.hand and state.hand.chance.seed == HIDDEN:
            raise Refused(_HIDDEN_CARDS)
        seed = derived_seed(self._seed, f"hand/{state.table.hand + 2}")
        written = CommandEnvelope(command, by, self.now, seed, seen_seq=seen_seq)
        try:
            envelope, decision = decide_as_written(state, written)
        except Hidden:
            raise Refused(_HIDDEN_CARDS) from None
        if isinstance(decision, Refusal):
            raise Refused(decision)
        self._played.append((state, envelope, decision))
        self.state = decision.state
        return decision

    def view(self, viewer: Sender | None = None, *, labels: bool = False) -> View:
        return view(self.id, self.state, viewer, at_rest=self.at_rest, labels=labels)

    def entries_after(self, seq: int) -> list[Entry]:
        past = self._past.entries() if seq < self._first_seq else []
        new = [
            entry | {"game": self.id}
            for played in self._played
            if played[2].state.seq > seq
            for entry in draft(*played)
        ]
        return [entry for entry in (*past, *new) if entry["seq"] > seq]

    def export(self, viewer: Viewer) -> bytes:
        message = "Nobody signs a sample or a loaded game, so it has no export. Use events()."
        raise Refused(conflict(message))


def derived_seed(seed: int | str, label: str) -> str:
    return sha256(f"sabacc {seed} {label}".encode(errors="surrogatepass")).hexdigest()
