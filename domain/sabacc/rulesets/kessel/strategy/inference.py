"""What Kessel's two decks, its tokens and a stand tell of a hand."""

from collections.abc import Hashable
from typing import Final

from sabacc.events.base import Event
from sabacc.model.cards import Cards, Deck
from sabacc.model.state import State
from sabacc.model.types import HIDDEN, replace
from sabacc.model.view import View
from sabacc.rulesets.kessel.card_events import HandsExchanged
from sabacc.rulesets.kessel.deck import DECK, SUITS, slot_of
from sabacc.rulesets.kessel.progress import InForce, Progress
from sabacc.rulesets.kessel.showdown import ValuingImposter
from sabacc.rulesets.kessel.tokens import TOKENS, played_tokens, with_played
from sabacc.strategy.inference import Inference

_BY_SLOT: Final = [tuple(card for card in DECK.codes if DECK[card].suit == suit) for suit in SUITS]


class KesselInference(Inference):
    grade_length = 4  # as far as the difference
    plays_for_one_deal = 6

    def stock(self, deck: Deck, place: str | int) -> Cards:
        slot = slot_of(place) if isinstance(place, str) else place
        return _BY_SLOT[slot] if slot < len(SUITS) else deck.codes

    def possible_kept(self, state: State, seat: int) -> Cards:
        played = played_tokens(state, seat)
        return tuple(token for token in TOKENS if token not in played)

    def exchanged(self, event: Event) -> tuple[int, int] | None:
        return (event.seat, event.target) if isinstance(event, HandsExchanged) else None

    def signs(self, state: State, seat: int) -> Hashable:
        """Whether the seat stands though it could pay for a draw."""
        return state.live_hand.seats[seat].stood and state.stack(seat) > 0

    def resumed(self, state: State, view: View) -> State:
        seats = {number: view.seats[number].details for number in state.live_hand.seats}
        valuing = view.phase == ValuingImposter.name
        for seat, details in seats.items():
            state = state.with_kept(seat, tuple(token or HIDDEN for token in details["tokens"]))
            state = state.with_seat_in_hand(seat, stood=details["standing"], shown=valuing)
            for token in details["played_tokens"]:
                state = with_played(state, seat, token)
            if details["token_this_turn"]:
                state = state.with_move(details["token_this_turn"])
        in_force = InForce(tuple(view.details["tokens_in_force"]), view.details["prime"])
        naming_prime = "prime-sabacc" in state.moves and all(
            action["type"] == "pick_die" for action in view.legal_actions
        )
        rolled = valuing or naming_prime
        hand = state.live_hand
        return state.with_hand(
            step=hand.round - 1,
            chance=replace(hand.chance, dice=2 * rolled),
            progress=Progress(
                in_force,
                immune=tuple(seat for seat in seats if seats[seat]["immune"]),
                embargoes=tuple((seat, hand.round) for seat in seats if seats[seat]["embargoed"]),
                imposters={
                    (seat, slot): value
                    for seat in seats
                    for slot, value in enumerate(seats[seat]["imposters"])
                    if value
                },
            ),
        )
