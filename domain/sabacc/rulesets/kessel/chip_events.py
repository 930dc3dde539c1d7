"""How Kessel's chips move. A seat's invested chips are its stake in the hand pot."""

from sabacc.events.base import ChipsMoved, Event
from sabacc.events.bets import Staked
from sabacc.events.narrator import Narrator, counted
from sabacc.model.state import State


def _add_to_stake(state: State, seat: int, chips: int) -> State:
    return state.with_seat_in_hand(seat, stake=state.live_hand.seats[seat].stake + chips)


class ChipInvested(Staked, frozen=True, tag="chip_invested"):
    """A seat invests a chip from its stock, to draw."""

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} invests {counted(self.chips, 'chip')}."


class Divested(ChipsMoved, frozen=True):
    """Chips leave a seat's investment in the hand pot."""

    SOURCE = "hand_pot"

    rule: str

    def apply(self, state: State) -> State:
        return _add_to_stake(super().apply(state), self.seat, -self.chips)


class InvestmentReturned(Divested, frozen=True, tag="investment_returned"):
    """Invested chips go back to the seat's stock."""

    TARGET = "stack"

    def tell(self, narrator: Narrator) -> str:
        chips = counted(self.chips, "invested chip")
        return f"{narrator.name(self.seat)} takes back {chips} ({self.rule})."


class InvestmentLost(Divested, frozen=True, tag="investment_lost"):
    """A loser's invested chips leave the game."""

    TARGET = "outside"

    def tell(self, narrator: Narrator) -> str:
        chips = counted(self.chips, "invested chip")
        return f"{narrator.name(self.seat)} forfeits {chips} ({self.rule})."


class ChipEmbezzled(ChipsMoved, frozen=True, tag="chip_embezzled"):
    """One of the invested chips of `victim` becomes one of those of `seat`."""

    SOURCE = "hand_pot"
    TARGET = "hand_pot"

    victim: int

    def apply(self, state: State) -> State:
        return _add_to_stake(_add_to_stake(state, self.victim, -self.chips), self.seat, self.chips)

    def tell(self, narrator: Narrator) -> str:
        chips = counted(self.chips, "invested chip")
        return (
            f"{narrator.name(self.seat)} takes {chips} from {narrator.name(self.victim)} (KES-17)."
        )


class TaxPaid(ChipsMoved, frozen=True, tag="tax_paid"):
    """Chips from a seat's stock leave the game."""

    SOURCE = "stack"
    TARGET = "outside"

    rule: str

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} is taxed {counted(self.chips, 'chip')} ({self.rule})."


class StockReduced(ChipsMoved, frozen=True, tag="stock_reduced"):
    """Before the first deal, the host lowers `starting_chips`, and the difference leaves."""

    SOURCE = "stack"
    TARGET = "outside"

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} hands back {counted(self.chips, 'chip')} (HOU-27)."


class PlayerEliminated(Event, frozen=True, tag="player_eliminated"):
    """A seat has no stock once the round is settled, so it is out of the game."""

    seat: int

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} has no chips left, and is out (KES-12)."
