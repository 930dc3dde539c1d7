"""Drawing from a pile whose discards lie face up (SPK-6)."""

from sabacc.model.cards import Cards
from sabacc.model.state import DRAW
from sabacc.play.context import DecisionContext
from sabacc.play.dealing import draw_pile
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.spike.events import CardTurnedUp
from sabacc.rulesets.spike.plays import uses_top_discard


def restocked(context: DecisionContext) -> Cards:
    """The draw pile. If it had to be made anew, its first card starts the discards again."""
    if not context.state.live_hand.pile(DRAW):
        draw_pile(context)
        turn_up(context)
    return context.state.live_hand.pile(DRAW)


def turn_up(context: DecisionContext) -> None:
    """Turns the top card onto the discards, at a table where a play can take it (HOU-7)."""
    if uses_top_discard(context.state.options):
        context.emit(CardTurnedUp(restocked(context)[0]))


class SpikeTieBreaks(TieBreaks):
    def card(self, seat: int) -> str:
        restocked(self.context)
        return super().card(seat)
