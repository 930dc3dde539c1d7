"""The seats' part of the signatures check: each action of a seat with a key, against its proof."""

from collections.abc import Iterable
from typing import Annotated, Any, Final

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from sabacc.audit.findings import CheckFailure, Findings, quoted
from sabacc.audit.reader import SeatKey
from sabacc.audit.stays import CHANGE_SEATS, Stay, Stays
from sabacc.engine import TABLE_ACTIONS
from sabacc.play.command import Play
from sabacc.record.entries import Entry, is_signed
from sabacc.record.proofs import (
    NEVER_SIGNED,
    PROOF_EVENT,
    action_commit,
    hand_of_salt,
    play_statement,
)
from sabacc.rulesets import RULESETS

HASH_BYTES: Final = 32

_NEED_NO_TURN: Final = frozenset(c.kind() for c in TABLE_ACTIONS if not issubclass(c, Play))
_SECRET_ALL_GAME: Final = frozenset(
    play.kind() for rules in RULESETS.values() for play in rules.plays if play.SECRET == "game"
)
_NOTED: Final = CHANGE_SEATS | {"turn_started", "turn_timed_out", PROOF_EVENT}


class _Signed(Struct):
    seat: int
    seen_seq: int
    commit: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    signature: str


class _Salt(Struct, forbid_unknown_fields=True):
    salt: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class _SaltSecret(Struct, forbid_unknown_fields=True):
    player: str | None = field(name="for")
    hand: int | None
    commit: str
    salt: str = ""
    value: _Salt | UnsetType = UNSET


class _Action(Struct):
    """An append that must end with a proof, and how far play had got before it."""

    first: Entry
    kind: str
    stay: Stay
    key: str
    deal_seq: int
    turn_seq: int


class ProofsCheck:
    """If one `hand` is audited, what is closed or missing in the hand before is left to its own."""

    def __init__(
        self,
        findings: Findings,
        hand: int | None,
        player_keys: Iterable[str],
        seat_key: SeatKey | None,
    ) -> None:
        self.findings = findings
        self.stays = Stays(findings, player_keys, seat_key)
        self._from_hand = hand or 0
        self._following = False
        self._action: _Action | None = None
        self._proven = False  # whether this append has had its proof
        self._deal_seq = 0
        self._turn_seq = 0  # the latest turn's start, or the latest play's
        self._last_proofs: dict[str, int] = {}  # each key's latest `seen_seq`
        self._hashes = bytearray()  # of the events from `_hashes_from` on
        self._hashes_from = 0

    def feed(self, entry: Entry) -> None:
        try:
            self._follow(entry)
        except CheckFailure as failure:
            self.findings.add(failure)
        except (LookupError, TypeError, ValueError, msgspec.ValidationError):
            self.lose_track(entry["seq"])  # the chain or the rules say what is wrong with it

    def lose_track(self, seq: int) -> None:
        """No proof is checked until the next hand, whose first event has every key."""
        self._following, self._action = False, None
        message = f"The seats' proofs could not be followed from event {seq} to the next hand."
        self.findings.skip("lost", seq, message, "signatures")

    def finish(self, last_seq: int) -> None:
        self._end_append()
        self.stays.finish(last_seq)

    def _follow(self, entry: Entry) -> None:
        kind, joining = entry["type"], not self._following
        if joining:
            if kind not in ("game_created", "hand_started"):
                return
            self.stays.feed(entry, self._is_audited(entry), following=False)
            self._following, self._hashes, self._hashes_from = True, bytearray(), entry["seq"]
        digest = bytes.fromhex(entry["hash"])
        if len(digest) != HASH_BYTES:
            raise ValueError(digest)
        self._hashes += digest
        if "command" in entry:
            self._end_append()
            self._begin_append(entry)
        elif self._proven:
            self._proven = False
            self._fail(entry, "it follows a proof, which must end its append")
        if kind not in _NOTED:
            return
        if kind == PROOF_EVENT:
            self._check_proof(entry)
        elif kind == "turn_started":
            self._turn_seq = entry["seq"]
        elif kind == "turn_timed_out":
            self.stays.seated[entry["data"]["seat"]].by_server += self._is_audited(entry)
        elif not joining:
            self.stays.feed(entry, self._is_audited(entry), following=True)
        if kind == "hand_started":
            self._deal_seq = entry["seq"]

    def _is_audited(self, entry: Entry) -> bool:
        return bool(entry["hand"] >= self._from_hand)

    def _begin_append(self, first: Entry) -> None:
        if self._hashes_from < self._deal_seq:  # no proof may now name an earlier event
            del self._hashes[: (self._deal_seq - self._hashes_from) * HASH_BYTES]
            self._hashes_from = self._deal_seq
            self._last_proofs.clear()
        stay, kind = self.stays.seated.get(first["by"]), str(first["command"].get("type"))
        if stay is None or kind == NEVER_SIGNED:
            return
        if stay.public_key:
            self._action = _Action(
                first, kind, stay, stay.public_key, self._deal_seq, self._turn_seq
            )
        elif stay.kind == "bot":
            stay.by_server += self._is_audited(first)
        elif kind != "set_key":
            stay.unsigned += self._is_audited(first)
        if kind not in _NEED_NO_TURN:
            self._turn_seq = first["seq"]

    def _end_append(self) -> None:
        action, self._action, self._proven = self._action, None, False
        if action:
            action.stay.unsigned += self._is_audited(action.first)
            problem = f"seat {action.stay.seat} has a key, but did not sign {quoted(action.kind)}"
            self._fail(action.first, problem)

    def _check_proof(self, entry: Entry) -> None:
        action, self._action, self._proven = self._action, None, True
        if action is None or "command" in entry:
            raise CheckFailure("signatures", entry, "it follows no action of a seat with a key")
        try:
            self._check(action, entry)
        except CheckFailure:
            action.stay.unsigned += self._is_audited(entry)
            raise
        action.stay.signed += self._is_audited(entry)

    def _check(self, action: _Action, entry: Entry) -> None:
        proof, salt = _read_proof(action, entry)
        used = self._last_proofs.get(action.key, 0)
        self._last_proofs[action.key] = max(used, proof.seen_seq)
        if problem := _timing_problem(action, proof.seen_seq, used):
            raise _disowned(action, f"its proof is for event {proof.seen_seq}, {problem}")
        at = (proof.seen_seq - self._hashes_from) * HASH_BYTES
        if at < 0:
            self._leave_unchecked(entry, "seen", "signs an event that the record lacks")
        else:
            seen = self._hashes[at : at + HASH_BYTES].hex()
            statement = play_statement(entry["game"], seen, proof.commit)
            if not is_signed(statement, proof.signature, action.key):
                problem = f"its proof is not the seat's signature after event {proof.seen_seq}"
                raise _disowned(action, f"{problem}, as this record has the game up to there")
            action.stay.has_signed = True
        recorded = _recorded_action(action)
        if salt is None or recorded is None:
            problem = "has a salt that is closed to this viewer, so it may be for any action"
            self._leave_unchecked(entry, "salt", problem)
        elif action_commit(salt, recorded) != proof.commit:
            raise _disowned(action, "its proof was made for some other action")

    def _leave_unchecked(self, entry: Entry, cause: str, why: str) -> None:
        if self._is_audited(entry):
            message = f"The proof at event {entry['seq']} {why}."
            self.findings.skip(cause, entry["seq"], message, "signatures")

    def _fail(self, entry: Entry, problem: str) -> None:
        self.findings.add(CheckFailure("signatures", entry, problem))


def _read_proof(action: _Action, entry: Entry) -> tuple[_Signed, str | None]:
    """The proof, and its salt if that is open."""
    try:
        proof = msgspec.convert(entry["data"], _Signed)
        (secret,) = msgspec.convert(entry["secrets"], tuple[_SaltSecret])
    except msgspec.ValidationError as error:
        problem = f"it does not have a proof's form: {quoted(str(error))[1:-1]}"
        raise CheckFailure("signatures", entry, problem) from None
    first = action.first
    if (proof.seat, entry["by"], entry["at"]) != (first["by"], first["by"], first["at"]):
        raise CheckFailure("signatures", entry, "its seat or its time is not that of its action")
    # With another label, the salt could be kept from the one player who would miss it.
    hand = hand_of_salt(entry["hand"], action.kind in _SECRET_ALL_GAME)
    if (secret.player, secret.hand) != (action.stay.player, hand):
        label = f"{quoted(action.stay.player)} and hand {quoted(hand)}"
        raise CheckFailure("signatures", entry, f"its salt should be a secret for {label}")
    return proof, None if secret.value is UNSET else secret.value.salt


def _timing_problem(action: _Action, seen_seq: int, used: int) -> str | None:
    if not 1 <= seen_seq < action.first["seq"]:
        return "which is no earlier event"
    if seen_seq <= used:
        return f"but the key had signed at event {used}, so it is used twice or out of order"
    if seen_seq < action.deal_seq:
        return f"before the deal at event {action.deal_seq}"
    if seen_seq < action.turn_seq and action.kind not in _NEED_NO_TURN:
        return f"so for an earlier turn: play had moved on at event {action.turn_seq}"
    return None


def _recorded_action(action: _Action) -> dict[str, Any] | None:
    """The action as the seat should have signed it, or None if its fields are closed."""
    command: dict[str, Any] = action.first["command"]
    if not command.get("secret"):
        return command
    secret = (action.first["secrets"] or [{}])[-1]
    if secret.get("for") != action.stay.player or not isinstance(secret.get("value", {}), dict):
        raise _disowned(action, "its fields are not a secret of the seat's player")
    return {**secret["value"], "type": command["type"]} if "value" in secret else None


def _disowned(action: _Action, problem: str) -> CheckFailure:
    what = f"seat {action.stay.seat} did not sign this {quoted(action.kind)}"
    return CheckFailure("signatures", action.first, f"{what}: {problem}")
