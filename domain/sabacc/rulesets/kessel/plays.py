"""What a Kessel player can do."""

from sabacc.model.chance import Die
from sabacc.model.types import CardCode, SeatNumber
from sabacc.play.command import Play
from sabacc.rulesets.kessel.deck import Pile
from sabacc.rulesets.kessel.tokens import Token


class PickToken(Play, frozen=True, tag="pick_token"):
    """Before the first deal, choose a shift token. Nobody else sees which."""

    SECRET = "game"

    token: Token


class PlayToken(Play, frozen=True, tag="play_token"):
    """Spend a shift token, before you stand or draw. Some need a seat as their `target`."""

    token: Token
    target: SeatNumber | None = None


class DrawFromPile(Play, frozen=True, tag="draw"):
    """Invest a chip and take the top card of a pile. A discard must follow."""

    pile: Pile


class DiscardOne(Play, frozen=True, tag="discard"):
    """Lay down, face up, the card just drawn or your other card of that deck."""

    card: CardCode


class PickDie(Play, frozen=True, tag="pick_die"):
    """Choose one of the two dice just rolled, by the number that it shows."""

    value: Die
