"""The chain check: form, order, hashes, and each opened secret against its commitment."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from sabacc.audit.findings import CheckFailure, Findings, quoted
from sabacc.model.canonical import canonical
from sabacc.record.entries import NO_HASH, Entry, Signature, commitment, entry_hash

Number = Annotated[int, Meta(ge=0, le=2**53)]

REWRITTEN = ". If another program has saved this file, download the export again and check that"

_is_instant = re.compile(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z", re.ASCII).fullmatch


class _Secret(Struct):
    player: str | None = field(name="for")
    hand: Number | None
    commit: str
    # Of one length only, or a commitment could be opened in two ways.
    salt: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")] | UnsetType = UNSET


class _Envelope(Struct, forbid_unknown_fields=True):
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


class ChainCheck:
    """If the entries are `stored`, each must be canonical bytes with all its secrets open.

    If they come `from_elsewhere`, a JSON tool may have rewritten them, and a finding says so.
    """

    def __init__(
        self,
        findings: Findings,
        game: str | None,
        hand: int | None,
        stored: bool,
        from_elsewhere: bool,
        first_type: str = "game_created",
    ) -> None:
        self.findings = findings
        self.game = game
        self.hand = hand
        self.stored = stored
        self.first_type = first_type
        self.hint = REWRITTEN if from_elsewhere else ""
        self.from_the_start = hand is None or hand <= 1
        self.first_seq = 0
        self.last_seq = 0
        self.last: Entry | None = None

    def admit(self, given: Any) -> Entry | None:
        """Checks the next entry. Returns it, or None if it is too broken for the other checks."""
        seq = self.last_seq + 1
        try:
            entry: Entry = msgspec.json.decode(given) if isinstance(given, bytes) else given
            msgspec.convert(entry, _Envelope)
            content_problem = self._content_problem(entry, given)
        except (ValueError, TypeError, RecursionError, msgspec.MsgspecError) as error:
            message = f"Event {seq} does not have an event's form: {error}{self.hint}."
            self.findings.fail("chain", seq, message)
            return None
        last, self.last = self.last, entry
        if last is None:
            self.first_seq = seq = 1 if self.from_the_start else entry["seq"]
            self.game = entry["game"] if self.game is None else self.game
        self.last_seq = seq
        if entry["seq"] != seq:
            message = f"Event {seq} should come next, but the record has event {entry['seq']}."
            self.findings.fail("chain", seq, message)
            if entry["prev"] != (last["hash"] if last else NO_HASH):
                self.last_seq = entry["seq"]
                return None
            return {**entry, "seq": seq}  # it is in its place, under a wrong number
        if (
            problem := (self._order_problem(entry, last) if last else self._start_problem(entry))
            or content_problem
        ):
            self.findings.add(CheckFailure("chain", entry, problem))
        return entry

    def finish(self, last_seq: int | None) -> None:
        if self.last is None:
            self.findings.fail("chain", 1, "The record has no events.")
        elif last_seq is not None and last_seq != self.last_seq:
            message = f"The record should end at event {last_seq}, not at event {self.last_seq}."
            self.findings.fail("chain", min(last_seq, self.last_seq) + 1, message)
        elif self.hand is not None and self.last["hand"] != self.hand:
            problem = f"the record of hand {self.hand} ends here, in hand {self.last['hand']}"
            self.findings.add(CheckFailure("chain", self.last, problem))

    def _start_problem(self, entry: Entry) -> str | None:
        if self.from_the_start:
            if (entry["type"], entry["prev"]) != (self.first_type, NO_HASH):
                return f"the record should begin with {self.first_type}, after a hash of zeros"
        elif (entry["type"], entry["hand"] + 1) != ("hand_started", self.hand):
            return f"the record should begin with the deal that commits hand {self.hand}'s seed"
        return None

    def _order_problem(self, entry: Entry, last: Entry) -> str | None:
        if entry["prev"] != last["hash"]:
            return f"expected it to follow {quoted(last['hash'])}, recorded {quoted(entry['prev'])}"
        if entry["at"] < last["at"]:
            return f"time runs backwards, from {quoted(last['at'])} to {quoted(entry['at'])}"
        return None

    def _content_problem(self, entry: Entry, given: Any) -> str | None:
        """What is wrong with the entry by itself."""
        if (self.last is None or entry["at"] != self.last["at"]) and not _is_instant(entry["at"]):
            return f"{quoted(entry['at'])} is not a time as the record writes it{self.hint}"
        if self.game is not None and entry["game"] != self.game:
            return f"expected the game {quoted(self.game)}, recorded {quoted(entry['game'])}"
        if (hashed := entry_hash(entry)) != entry["hash"]:
            return (
                f"its contents hash to {hashed}, but it records {quoted(entry['hash'])}{self.hint}"
            )
        for secret in entry["secrets"]:
            if ("salt" in secret or "value" in secret or self.stored) and not _opens(secret):
                return f"a secret is not what was committed to as {quoted(secret['commit'])}"
        if self.stored and canonical(entry) != given:
            return "it is not stored as the canonical text that the server writes"
        return None


def _opens(secret: dict[str, Any]) -> bool:
    if "salt" not in secret or "value" not in secret:
        return False
    return bool(commitment(bytes.fromhex(secret["salt"]), secret["value"]) == secret["commit"])
