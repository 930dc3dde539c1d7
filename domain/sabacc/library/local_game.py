"""A game held in memory, decided and sealed as the service would do it."""

from collections.abc import Callable

from sabacc.commands.create import CreateGame
from sabacc.engine import Decision
from sabacc.library.refused import Refused
from sabacc.model.proof import Proof
from sabacc.model.refusal import Refusal
from sabacc.model.state import BLANK, State
from sabacc.model.types import replace
from sabacc.model.view import View
from sabacc.play.command import HOST, Command, CommandEnvelope, Sender
from sabacc.record.access import Access, Viewer
from sabacc.record.entries import NO_HASH, Entry, Signer
from sabacc.record.export import export_chunks
from sabacc.record.proofs import decide_with_proof
from sabacc.record.seal import seal
from sabacc.views import view

SEED_BYTES = 32


class LocalGame:
    """Takes any command from any sender. Its owner supplies the chance, and moves `now` on."""

    def __init__(
        self,
        create: CreateGame,
        *,
        id: str,
        signer: Signer,
        random_bytes: Callable[[int], bytes],
        now: int = 0,
    ) -> None:
        self.id = id
        self.signer = signer
        self.random_bytes = random_bytes
        self.now = now  # milliseconds since 1970
        self.state = BLANK
        self.entries: list[Entry] = []
        self.submit(HOST, create)

    def submit(
        self, by: Sender, command: Command, seen_seq: int | None = None, proof: Proof | None = None
    ) -> Decision:
        """Carries out a command and records it. Raises Refused."""
        written = self.envelope(by, command, seen_seq)
        envelope, decision = decide_with_proof(self.id, self.state, written, proof, self._hash_of)
        if isinstance(decision, Refusal):
            raise Refused(decision)
        self.record(self.state, envelope, decision)
        self.state = decision.state
        if len(self.entries) == self.state.seq:  # a subclass may put off sealing
            self.state = replace(self.state, head=self.entries[-1]["hash"])
        return decision

    def envelope(
        self, by: Sender, command: Command, seen_seq: int | None = None
    ) -> CommandEnvelope:
        seed, game_seed = self.random_bytes(SEED_BYTES), self.random_bytes(SEED_BYTES)
        return CommandEnvelope(command, by, self.now, seed.hex(), game_seed.hex(), seen_seq)

    def record(self, before: State, envelope: CommandEnvelope, decision: Decision) -> None:
        prev = self.entries[-1]["hash"] if self.entries else NO_HASH
        self.entries += seal(
            self.id, before, prev, envelope, decision, self.signer, self.random_bytes
        )

    def view(self, viewer: Sender | None = None, *, labels: bool = False) -> View:
        return view(self.id, self.state, viewer, labels=labels)

    def access(self, viewer: Viewer) -> Access:
        """Which of the record's secrets the viewer may see now."""
        disclosed = (e["data"]["hand"] for e in self.entries if e["type"] == "hand_disclosed")
        return Access.of(viewer, self.state, frozenset(disclosed))

    def export(self, viewer: Viewer) -> bytes:
        keys = [self.signer.public]
        return b"".join(export_chunks(self.entries, self.access(viewer), keys, self.signer))

    def _hash_of(self, seq: int) -> str:
        return str(self.entries[seq - 1]["hash"])
