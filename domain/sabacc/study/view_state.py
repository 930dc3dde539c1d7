"""A state that stands for a view of a hand, with HIDDEN for each card that the view hides."""

from typing import Final

from sabacc.model.cards import Cards
from sabacc.model.chance import HandChance, Script
from sabacc.model.state import Hand, SeatInHand, State, left_of
from sabacc.model.table import Seat, Settings, Table
from sabacc.model.types import HIDDEN
from sabacc.model.view import View
from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet

_DEALT_IN: Final = ("in_hand", "all_in", "folded")
_MOST_STEPS: Final = 1000


def state_of(view: View) -> State:
    """It can be played to a showdown, but lacks whatever only betting or a later hand needs."""
    rules = find_ruleset(view.ruleset)
    seats = tuple(Seat(seat.kind, seat.stack, seat.name, seat.player) for seat in view.seats)
    settings = Settings("", view.ruleset, view.options, view.reveal)
    table = Table(settings, "active", seats, view.hand, view.dealer, view.sabacc_pot, len(seats))
    dealt_in = {
        seat.seat: SeatInHand(
            _cards(seat.cards),
            _cards(seat.field),
            field_up=None not in seat.field,
            folded=seat.state == "folded",
            stake=seat.stake,
            bet=seat.bet,
        )
        for seat in view.seats
        if seat.state in _DEALT_IN
    }
    hand = Hand(
        HandChance(HIDDEN, (), Script()),
        {seat: dealt_in[seat] for seat in left_of(view.dealer or 0, dealt_in)},
        opening=table,
        opening_kept={},
        piles={name: pile.cards or (HIDDEN,) * pile.count for name, pile in view.piles.items()},
        pot=view.hand_pot,
        round=view.round or 0,
        to_match=max(seat.bet for seat in view.seats),
        dice=view.dice,
    )
    version = view.rules_version or rules.version
    state = State(table, view.seq, hand, view.phase, view.turn, rules_version=version)
    state = rules.inference.resumed(state.with_hand(step=_step(rules, state)), view)
    return state.with_hand(order=tuple(rules.phases[view.phase].order(state)))


def _cards(shown: list[str | None]) -> Cards:
    return tuple(card or HIDDEN for card in shown)


def _step(rules: RuleSet, state: State) -> int:
    """A view does not say which of a round's two betting steps it is in, so this takes the first.

    In the opening it takes the second, if the cards are out.
    """
    hand, phase, found = state.live_hand, rules.phases[state.phase], 0
    for index in range(_MOST_STEPS):
        round, step = rules.step(state, index)
        if round > hand.round:
            break
        if round == hand.round and step is phase:
            found = index
            if round or not hand.piles:
                break
    return found
