"""A game's last showdown, written down as someone at a real table would post it."""

from collections import defaultdict

from sabacc.calculators.settlements import PlayedHand, PlayedSeat
from sabacc.events.base import evolve
from sabacc.events.cards import CardsShown
from sabacc.events.game import HandEnded, HandStarted
from sabacc.model.state import BLANK
from sabacc.play.tie_breaks import TieBreaks
from sabacc.rulesets import rules_of
from sabacc.rulesets.kessel.progress import progress
from sabacc.rulesets.kessel.settlement import KesselTerms, written_tokens
from sabacc.rulesets.kessel.showdown import pair_of

# By rule set, where the cards alone do not say it all. Each takes the state just before the
# hand ends, and gives the rule set's terms, or a seat's cards as they are written.
TERMS = {
    "coruscant-shift": lambda state: state.live_hand.progress,
    "kessel": lambda state: kessel_terms(progress(state).in_force),
}
WRITTEN = {"kessel": pair_of}


def kessel_terms(in_force):
    return KesselTerms(written_tokens(in_force.tokens, in_force.prime))


def noted_tie_breaks(monkeypatch):
    """From now on, the cards and dice that break ties in dealt games, by seat."""
    taken = {"card": defaultdict(list), "die": defaultdict(list)}
    for name, noted in taken.items():

        def noting(self, seat, take=getattr(TieBreaks, name), noted=noted):  # noqa: B008
            noted[seat].append(take(self, seat))
            return noted[seat][-1]

        monkeypatch.setattr(TieBreaks, name, noting)
    return taken


def played_hand(events, tie_cards, tie_dice):
    """The hand and its terms. The tie-breaks are lists by seat."""
    start = max(n for n, event in enumerate(events) if isinstance(event, HandStarted))
    state, shown = BLANK, {}
    for event in events[start:]:
        if isinstance(event, HandEnded):
            break
        state = evolve(state, event)
        if isinstance(event, CardsShown):
            shown[event.seat], before = event.cards + event.field, state
    rules, hand, numbers = rules_of(state), before.live_hand, sorted(before.live_hand.seats)
    written = WRITTEN.get(rules.id, lambda state, seat: shown[seat])
    seats = tuple(
        PlayedSeat(
            stack=before.stack(seat),
            stake=hand.seats[seat].stake,
            cards=written(state, seat) if seat in shown else (),
            folded=hand.seats[seat].folded,
            tie_cards=tuple(tie_cards.get(seat, ())),
            skipped_ante=hand.seats[seat].skipped_ante,
            tie_dice=tuple(tie_dice.get(seat, ())),
        )
        for seat in numbers
    )
    caller = rules.details(before).get("caller")
    played = PlayedHand(
        seats,
        rules.id,
        dict(state.options),
        dealer=numbers.index(before.table.dealer),
        caller=None if caller is None else numbers.index(caller),
        sabacc_pot=before.table.sabacc_pot,
        dead_chips=hand.pot - sum(seat.stake for seat in seats),
    )
    return played, TERMS[rules.id](state) if rules.id in TERMS else rules.settlement.terms()
