"""The chain check: form, order, hashes, and each opened secret against its commitment."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from domain.audit.notes import Fault, Notes, quoted
from domain.record.entries import NO_HASH, Entry, Signature, commitment, entry_hash

Number = Annotated[int, Meta(ge=0, le=2**53)]


class _Secret(Struct):
    player: str | None = field(name="for")
    hand: Number | None
    commit: str
    # Of one length only, or a commitment could be opened in two ways.
    salt: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")] | UnsetType = UNSET


class _Envelope(Struct):
    game: Annotated[str, Meta(max_length=100)]
    seq: Number
    hand: Number
    type: str
    at: str
    by: int | str
    data: dict[str, Any]
    secrets: list[_Secret]
    prev: str
    hash: str
    command: dict[str, Any] | UnsetType = UNSET
    signature: Signature | UnsetType = UNSET


class Chain:
    def __init__(self, notes: Notes, game: str | None, hand: int | None) -> None:
        self.notes = notes
        self.game = game
        self.hand = hand
        self.first: Entry | None = None
        self.last: Entry | None = None

    @property
    def first_seq(self) -> int:
        return self.first["seq"] if self.first else 0

    @property
    def last_seq(self) -> int:
        return self.last["seq"] if self.last else 0

    def admit(self, given: Any) -> Entry | None:
        """Checks the next entry, and returns it if it has the form that the other checks need."""
        try:
            entry: Entry = msgspec.json.decode(given) if isinstance(given, bytes) else given
            msgspec.convert(entry, _Envelope)
            hashed = entry_hash(entry)
            spoiled = [s for s in entry["secrets"] if ("salt" in s or "value" in s) and _false(s)]
        except (ValueError, TypeError, RecursionError, msgspec.MsgspecError) as error:
            seq = self.last_seq + 1
            self.notes.fail("chain", seq, f"Event {seq} does not have an event's form: {error}.")
            return None
        problem = self._misplaced(entry, self.last) if self.last else self._false_start(entry)
        if self.game is None:
            self.game = entry["game"]
        if entry["game"] != self.game:
            problem = f"expected the game {quoted(self.game)}, recorded {quoted(entry['game'])}"
        if not problem and hashed != entry["hash"]:
            problem = f"its contents hash to {hashed}, but it records {quoted(entry['hash'])}"
        if not problem and spoiled:
            problem = f"a secret is not what was committed to as {quoted(spoiled[0]['commit'])}"
        if problem:
            self.notes.add(Fault("chain", entry, problem))
        self.first, self.last = self.first or entry, entry
        return entry

    def finish(self, head: tuple[int, str] | None) -> None:
        if self.last is None:
            self.notes.fail("chain", 1, "The record has no events.")
        elif head and head != (self.last_seq, self.last["hash"]):
            ends = f"event {self.last_seq} with the hash {quoted(self.last['hash'])}"
            message = f"The record should end at event {head[0]} with the hash {quoted(head[1])}"
            self.notes.fail("chain", min(head[0], self.last_seq + 1), f"{message}, not at {ends}.")
        elif self.hand is not None and self.last["hand"] != self.hand:
            problem = f"the record of hand {self.hand} ends here, in hand {self.last['hand']}"
            self.notes.add(Fault("chain", self.last, problem))

    def _false_start(self, entry: Entry) -> str | None:
        if self.hand is None or self.hand <= 1:
            if (entry["seq"], entry["type"], entry["prev"]) != (1, "game_created", NO_HASH):
                return "the record should begin with event 1, game_created, after a hash of zeros"
        elif (entry["type"], entry["hand"]) != ("hand_started", self.hand - 1):
            return f"the record should begin as hand {self.hand - 1} does, with the next seed"
        return None

    def _misplaced(self, entry: Entry, last: Entry) -> str | None:
        if entry["seq"] != last["seq"] + 1:
            return f"expected event {last['seq'] + 1} here"
        if entry["prev"] != last["hash"]:
            return f"expected it to follow {quoted(last['hash'])}, recorded {quoted(entry['prev'])}"
        if entry["at"] < last["at"]:
            return f"time runs backwards, from {quoted(last['at'])} to {quoted(entry['at'])}"
        return None


def _false(secret: dict[str, Any]) -> bool:
    if "salt" not in secret or "value" not in secret:
        return True
    return bool(commitment(bytes.fromhex(secret["salt"]), secret["value"]) != secret["commit"])
