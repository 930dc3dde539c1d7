"""Drawing from a pile whose discards lie face up (SPK-6)."""

from sabacc.model.cards import Cards
from sabacc.model.state import DRAW
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import draw_pile
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.spike.events import CardTurnedUp


def restocked(context: DecisionContext) -> Cards:
    """The draw pile. If it had to be made anew, its first card starts the discards again."""
    if not context.state.live_hand.pile(DRAW):
        context.emit(CardTurnedUp(draw_pile(context)[0]))
    return context.state.live_hand.pile(DRAW)


def turn_up(context: DecisionContext) -> None:
    context.emit(CardTurnedUp(restocked(context)[0]))


class SpikeTieBreaks(TieBreaks):
    def card(self, seat: int) -> str:
        restocked(self.context)
        return super().card(seat)
