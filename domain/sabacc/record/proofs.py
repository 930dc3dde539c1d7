"""Signed plays: what a seat signs, and checking its proof before the action is recorded.

`decide` knows nothing of proofs, as they rest on the record's hashes. An audit checks them apart.
"""

from collections.abc import Callable
from typing import Any, Final

import msgspec

from sabacc.commands.disputes import OpenDispute
from sabacc.engine import Decision, decide_as_written
from sabacc.events.base import Secret, evolve
from sabacc.events.proofs import ActionSigned, ProofSalt
from sabacc.model.proof import Proof
from sabacc.model.refusal import Refusal
from sabacc.model.state import State
from sabacc.play.bare_values import card_fields
from sabacc.play.command import SEAT, CommandEnvelope, Play
from sabacc.record.entries import commitment, is_signed

PLAY_FORMAT: Final = "sabacc-play/1"
PROOF_EVENT: Final = "action_signed"
NEVER_SIGNED: Final = OpenDispute.kind()  # a player who has lost their key can still complain

HashOf = Callable[[int], str]  # the hash of the game's event with this seq


def action_commit(salt: str, action: dict[str, Any]) -> str:
    return commitment(bytes.fromhex(salt), action)


def play_statement(game: str, seen_hash: str, commit: str) -> bytes:
    """The text that a seat signs."""
    return f"{PLAY_FORMAT} {game} {seen_hash} {commit}".encode()


def hand_of_salt(hand: int, secret_all_game: bool) -> int | None:
    """The hand that a proof's salt serves, so that it opens no sooner than its action does."""
    return None if secret_all_game else max(hand, 1)


def decide_with_proof(
    game: str, state: State, written: CommandEnvelope, proof: Proof | None, hash_of: HashOf
) -> tuple[CommandEnvelope, Decision | Refusal]:
    """As `decide_as_written`, but a seat with a key must have signed, and its proof is recorded."""
    envelope, decision = decide_as_written(state, written)
    key, seen_seq = _key_to_sign_with(state, envelope), envelope.seen_seq
    if key is None:
        if proof and isinstance(decision, Decision):
            message = "Only a seat that already has a key sends a proof. Leave it out."
            return envelope, Refusal("invalid", message, field="proof")
        return envelope, decision
    if proof is None or seen_seq is None:
        return envelope, _unsigned("This seat has a key, so each action needs seen_seq and proof.")
    if refusal := _out_of_date(state, key, seen_seq, isinstance(envelope.command, Play)):
        return envelope, refusal
    if isinstance(decision, Refusal) and card_fields(type(envelope.command)):
        return envelope, decision  # its cards may have no codes to check the proof against
    commit = action_commit(proof.salt, msgspec.to_builtins(envelope.command))
    if not is_signed(play_statement(game, hash_of(seen_seq), commit), proof.signature, key):
        return envelope, _unsigned(
            f"The proof is not this seat's signature of this action at event {seen_seq}."
            " Sign the action as legal_actions spells it, with the head of that view."
        )
    if isinstance(decision, Refusal):
        return envelope, decision
    seat = int(envelope.by)
    hand = hand_of_salt(decision.state.table.hand, envelope.command.SECRET == "game")
    salt = Secret(state.table.seats[seat].player, hand, ProofSalt(proof.salt))
    signed = ActionSigned(seat, seen_seq, commit, proof.signature, (salt,))
    return envelope, Decision([*decision.events, signed], evolve(decision.state, signed))


def _key_to_sign_with(state: State, envelope: CommandEnvelope) -> str | None:
    by, seats, command = envelope.by, state.table.seats, envelope.command
    key = seats[by].public_key if isinstance(by, int) and 0 <= by < len(seats) else None
    return key if key and SEAT in command.SENDERS and command.kind() != NEVER_SIGNED else None


def _out_of_date(state: State, key: str, seen_seq: int, is_play: bool) -> Refusal | None:
    oldest = max(state.last_play, state.turn_seq) if is_play else state.deal_seq
    if not max(oldest, 1) <= seen_seq <= state.seq:
        message = f"The game is at event {state.seq}, not {seen_seq}. Look again, and sign anew."
        return Refusal("stale", message)
    if seen_seq <= (used := state.last_proofs.get(key, 0)):
        return _unsigned(f"This seat has already signed at event {used}. Sign from a newer view.")
    return None


def _unsigned(message: str) -> Refusal:
    return Refusal("unsigned", message)
