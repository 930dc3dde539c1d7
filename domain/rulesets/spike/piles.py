"""Drawing from a pile whose discards lie face up (SPK-6)."""

from domain.cards import Cards
from domain.dealing import draw_pile
from domain.flow import Flow
from domain.rulesets.spike.events import CardTurnedUp
from domain.state import DRAW
from domain.tie_breaks import TieBreaks


def restocked(flow: Flow) -> Cards:
    """The draw pile. If it had to be made anew, its first card starts the discards again."""
    if not flow.state.play.pile(DRAW):
        flow.emit(CardTurnedUp(draw_pile(flow)[0]))
    return flow.state.play.pile(DRAW)


def turn_up(flow: Flow) -> None:
    flow.emit(CardTurnedUp(restocked(flow)[0]))


class SpikeTieBreaks(TieBreaks):
    def card(self, seat: int) -> str:
        restocked(self.flow)
        return super().card(seat)
