"""Drawing from a pile whose discards lie face up (SPK-6)."""

from sabacc.model.cards import Cards
from sabacc.model.state import DRAW
from sabacc.play.context import Flow
from sabacc.play.dealing import draw_pile
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets.spike.events import CardTurnedUp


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
