"""Turning a bare value in a play, such as "7", into the code of the sender's card that has it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, get_args

import msgspec

from sabacc.model.cards import Cards, Deck
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.state import SeatInHand, State
from sabacc.model.types import replace
from sabacc.play.command import Command, CommandEnvelope
from sabacc.play.rules import Rules


@cache
def card_fields(kind: type[Command]) -> tuple[str, ...]:
    """The names of a command's fields that hold a card, or a list of cards."""
    return tuple(field.name for field in msgspec.structs.fields(kind) if _holds_cards(field.type))


def _holds_cards(annotation: Any) -> bool:
    if isinstance(annotation, msgspec.Meta):
        return "card" in (annotation.extra or {})
    return any(map(_holds_cards, get_args(annotation)))


def with_own_cards(
    rules: Rules,
    state: State,
    envelope: CommandEnvelope,
    refusal_of: Callable[[CommandEnvelope], Refusal | None],
) -> CommandEnvelope | Refusal:
    """The envelope with a code for each card. Only the sender's own cards are looked at.

    Where a value fits no one card, `refusal_of` is asked about the play with a stand-in, so that
    a play which is stale or out of turn is refused for that reason first.
    """
    command, by = envelope.command, envelope.by
    own = state.hand.seats.get(by) if state.hand and isinstance(by, int) else None
    matcher = _Matcher(rules.deck_for(state.options), own or SeatInHand())
    try:
        envelope = replace(envelope, command=matcher.coded(command))
    except Invalid as invalid:
        return invalid.refusal()
    if not matcher.stand_ins and not matcher.ambiguity:
        return envelope
    refusal = refusal_of(envelope)
    if refusal is None or (matcher.ambiguity and refusal.code == "illegal_action"):
        # With an ambiguous value, the rules may have refused only the card that stood in.
        return matcher.ambiguity or Refusal("invalid", "You hold no card of that value.")
    message = refusal.message
    for code, value in matcher.stand_ins.items():
        message = re.sub(rf"\b{re.escape(code)}\b", f"card of the value {value}", message)
    return replace(refusal, message=message)


def with_codes(deck: Deck, own: SeatInHand, command: Command) -> Command:
    """The command with a code for each card, as `with_own_cards` records it. Raises Invalid."""
    matcher = _Matcher(deck, own)
    coded = matcher.coded(command)
    if matcher.ambiguity:
        raise Invalid(matcher.ambiguity.field or "card", matcher.ambiguity.message)
    for value in matcher.stand_ins.values():
        raise Invalid(card_fields(type(command))[0], f"You hold no card of the value {value}.")
    return coded


class _Matcher:
    """Matches written cards to those of one seat, and notes each value that fits no one card."""

    def __init__(self, deck: Deck, own: SeatInHand) -> None:
        self.deck, self.own = deck, own
        self.stand_ins: dict[str, str] = {}  # by stand-in code, each value that the seat lacks
        self.ambiguity: Refusal | None = None

    def coded(self, command: Command) -> Command:
        for name in card_fields(type(command)):
            written = getattr(command, name)
            if isinstance(written, str):
                command = replace(command, **{name: self.codes((written,), name)[0]})
            elif written:
                command = replace(command, **{name: self.codes(written, name)})
        return command

    def codes(self, written: Cards, field: str) -> Cards:
        cards = [self.deck.read(card, field) for card in written]
        unnamed = Counter(self.own.cards) - Counter(cards)
        matches = {
            value: self._matches(value, count, unnamed, field)
            for value, count in Counter(cards).items()
            if value not in self.deck.cards
        }
        return tuple(matches[card].pop(0) if card in matches else card for card in cards)

    def _matches(self, value: str, count: int, unnamed: Counter[str], field: str) -> list[str]:
        """At least `count` codes. Any that the seat cannot supply make the rules refuse."""
        possible = self.deck.with_value(value, field)
        held = [code for code in unnamed.elements() if code in possible]
        if len(held) > count and len(set(held)) > 1:
            choices = " and ".join(dict.fromkeys(held))
            message = f"You hold {choices}, so {value} is not enough. Name the card."
            self.ambiguity = Refusal("invalid", message, field=field)
        spare = next((code for code in self.own.cards + self.own.field if code in possible), None)
        if spare is None:
            spare = possible[0]
            self.stand_ins[spare] = value
        return held + [spare] * count
