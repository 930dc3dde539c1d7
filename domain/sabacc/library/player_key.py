"""A player's own key, which signs their actions."""

import hmac
import re
import secrets
from collections.abc import Mapping
from typing import Any

import msgspec

from sabacc.library.arguments import read_action
from sabacc.library.refused import Refused, refusing_invalid
from sabacc.model.canonical import canonical
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.state import SeatInHand
from sabacc.model.view import View
from sabacc.play.bare_values import with_codes
from sabacc.record.entries import Signer
from sabacc.record.proofs import action_commit, play_statement
from sabacc.record.seal import SALT_BYTES
from sabacc.rulesets import find_ruleset


class _SeenSeat(msgspec.Struct):
    cards: tuple[str | None, ...]
    field: tuple[str | None, ...]


class _SeenGame(msgspec.Struct):
    """The parts of a view that signing needs. The rest may be of any release."""

    id: str
    ruleset: str
    options: dict[str, Any]
    seq: int
    head: str | None
    you: int | None
    seats: list[_SeenSeat]


class PlayerKey:
    """An Ed25519 key: a new one, or the one whose `private_key` is given. Raises Refused.

    Give a seat its `public_key` with the action `set_key`, or when joining.
    """

    def __init__(self, private_key: str | None = None) -> None:
        self.private_key = secrets.token_hex(32) if private_key is None else private_key
        if not (isinstance(self.private_key, str) and _is_key(self.private_key)):
            raise Refused(Refusal("invalid", "Must be 64 hex digits.", field="private_key"))
        self._signer = Signer(bytes.fromhex(self.private_key))
        self.public_key = self._signer.public.public_key

    def sign(self, view: View | Mapping[str, Any], action: Mapping[str, Any]) -> dict[str, Any]:
        """The action as the record spells it, with `seen_seq` and `proof`, ready to be sent.

        `view` is the seat's newest, from a `Game` or from the API. Sign one action for each view.
        """
        with refusing_invalid():
            seen, own = _read_view(view)
            rules = find_ruleset(seen.ruleset)
            command, seen_seq, _ = read_action(rules, action)
            if seen_seq not in (None, seen.seq):
                raise Invalid("seen_seq", f"Must be that of the view, {seen.seq}, or left out.")
            deck = rules.deck_for(rules.pin({}) | seen.options)
            spelled = msgspec.json.decode(canonical(with_codes(deck, own, command)))
        # Derived as Ed25519 derives its nonce, so that a seeded game stays the same game.
        unique = b"sabacc-salt/1 " + canonical([seen.id, seen.head, spelled])
        salt = hmac.digest(bytes.fromhex(self.private_key), unique, "sha256")[:SALT_BYTES].hex()
        statement = play_statement(seen.id, seen.head or "", action_commit(salt, spelled))
        proof = {"salt": salt, "signature": self._signer.sign(statement)["value"]}
        return {**spelled, "seen_seq": seen.seq, "proof": proof}

    def __repr__(self) -> str:
        return f"<PlayerKey {self.public_key}>"


_is_key = re.compile(r"[0-9a-fA-F]{64}").fullmatch


def _read_view(view: View | Mapping[str, Any]) -> tuple[_SeenGame, SeatInHand]:
    """The view, and the viewer's own cards."""
    try:
        seen = msgspec.convert(view, _SeenGame, from_attributes=True)
    except msgspec.ValidationError as error:
        raise Invalid("view", f"Must be a view of a game: {error}.") from None
    if seen.you is None or not 0 <= seen.you < len(seen.seats):
        raise Invalid("view", "Must be a seat's own view.")
    if seen.head is None:
        raise Invalid("view", "Has no head. Send set_key first, then take a new view.")
    seat = seen.seats[seen.you]
    return seen, SeatInHand(tuple(filter(None, seat.cards)), tuple(filter(None, seat.field)))
