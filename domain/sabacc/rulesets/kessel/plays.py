"""What a Kessel player can do."""

from sabacc.events.narrator import Narrator
from sabacc.model.chance import Die
from sabacc.model.types import CardCode, SeatNumber
from sabacc.play.command import Play
from sabacc.rulesets.kessel.deck import DISCARD_PILES, Pile, pile_name
from sabacc.rulesets.kessel.tokens import Token, token_names

LONGEST_NAME = 40  # in a label


class PickToken(Play, frozen=True, tag="pick_token"):
    """Before the first deal, choose a shift token. Nobody else sees which."""

    SECRET = "game"

    token: Token

    def label(self, narrator: Narrator) -> str:
        return f"Pick {token_names((self.token,))}"


class PlayToken(Play, frozen=True, tag="play_token"):
    """Spend a shift token, before you stand or draw. Some need a seat as their `target`."""

    token: Token
    target: SeatNumber | None = None

    def label(self, narrator: Narrator) -> str:
        play = f"Play {token_names((self.token,))}"
        if self.target is None:
            return play
        name = narrator.name(self.target)
        return f"{play} on {name if len(name) <= LONGEST_NAME else f'seat {self.target}'}"


class DrawFromPile(Play, frozen=True, tag="draw"):
    """Invest a chip and take the top card of a pile. A discard must follow."""

    pile: Pile

    def label(self, narrator: Narrator) -> str:
        if self.pile in DISCARD_PILES:
            return f"Take {narrator.cards(narrator.state.live_hand.pile(self.pile)[:1])}"
        return f"Draw from {pile_name(self.pile)}"


class DiscardOne(Play, frozen=True, tag="discard"):
    """Lay down, face up, the card just drawn or your other card of that deck."""

    card: CardCode

    def label(self, narrator: Narrator) -> str:
        return f"Discard {narrator.cards((self.card,))}"


class PickDie(Play, frozen=True, tag="pick_die"):
    """Choose one of the two dice just rolled, by the number that it shows."""

    value: Die

    def label(self, narrator: Narrator) -> str:
        return f"Pick the {self.value}"
