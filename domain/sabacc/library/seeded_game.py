"""A game in memory whose every byte follows from one seed."""

import copy
import hmac
from collections import deque
from hashlib import sha256

from sabacc.commands.create import CreateGame
from sabacc.commands.keys import SetKey
from sabacc.engine import Decision, decide
from sabacc.library.local_game import LocalGame
from sabacc.library.shared_list import SharedList
from sabacc.model.state import BLANK, State
from sabacc.play.command import Command, CommandEnvelope, Sender
from sabacc.record.access import Viewer
from sabacc.record.entries import Entry, Signer


class SeededGame(LocalGame):
    """Each hand's deck depends on the seed and the hand's number, never on earlier play.

    Sealing costs more than playing, and most such games are never exported. So it keeps only the
    commands, and decides them again for an export, or once a seat has a key and needs hashes.
    """

    def __init__(self, create: CreateGame, seed: int | str) -> None:
        self._key = sha256(f"sabacc {seed}".encode(errors="surrogatepass")).digest()
        self._salts_drawn = 0
        self._game_seed = self._derive("game").hex()
        self._next_seed = (0, "")  # with the number of its hand
        self._unsealed: SharedList[CommandEnvelope] = SharedList()
        self._sealed_state = BLANK
        super().__init__(
            create,
            id=_as_uuid(self._derive("id").hex()),
            signer=Signer(self._derive("signer")),
            random_bytes=self._salt,
        )
        self.entries: SharedList[Entry] = SharedList(self.entries)  # type: ignore[assignment]

    def copy(self) -> "SeededGame":
        other = copy.copy(self)
        other.entries, other._unsealed = self.entries.copy(), self._unsealed.copy()
        other.random_bytes = other._salt
        return other

    def envelope(
        self, by: Sender, command: Command, seen_seq: int | None = None
    ) -> CommandEnvelope:
        # Creation commits to the seed of hand 1, and the deal of hand n to that of hand n + 1.
        hand = self.state.table.hand + 2 if self.state.seq else 1
        if self._next_seed[0] != hand:
            self._next_seed = hand, self._derive(f"hand/{hand}").hex()
        return CommandEnvelope(command, by, self.now, self._next_seed[1], self._game_seed, seen_seq)

    def record(self, before: State, envelope: CommandEnvelope, decision: Decision) -> None:
        if before.head or (type(envelope.command) is SetKey):
            self._seal_waiting()
            super().record(before, envelope, decision)
        else:
            self._unsealed.append(envelope)

    def export(self, viewer: Viewer) -> bytes:
        self._seal_waiting()
        return super().export(viewer)

    def entries_after(self, seq: int) -> list[Entry]:
        self._seal_waiting()
        return self.entries.after(seq)

    def _seal_waiting(self) -> None:
        waiting = deque(self._unsealed)
        try:
            while waiting:
                decision = decide(self._sealed_state, waiting[0])
                assert isinstance(decision, Decision)
                super().record(self._sealed_state, waiting[0], decision)
                self._sealed_state = decision.state
                waiting.popleft()
        finally:  # an export that is interrupted loses no play
            self._unsealed = SharedList(waiting)

    def _derive(self, label: str) -> bytes:
        return hmac.digest(self._key, label.encode(), "sha256")

    def _salt(self, count: int) -> bytes:
        self._salts_drawn += 1
        return self._derive(f"salt/{self._salts_drawn}")[:count]


def _as_uuid(digits: str) -> str:
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-8{digits[17:20]}-{digits[20:32]}"
