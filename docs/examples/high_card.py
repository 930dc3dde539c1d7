"""A whole rule set. Each seat antes and gets one card, which it may redraw. The highest wins."""

from typing import ClassVar

from sabacc.events.cards import CardsShown, SeatStood
from sabacc.model.cards import Card, Deck
from sabacc.model.options import Number
from sabacc.model.ranking import Rank, best_of
from sabacc.model.refusal import illegal
from sabacc.model.table import ShownHand
from sabacc.play.antes import collect_antes
from sabacc.play.command import Play, Stand
from sabacc.play.dealing import deal_round, discard, draw_card, shuffle_deck
from sabacc.play.phase import Phase
from sabacc.play.pots import cut_pots, pay_pot
from sabacc.play.settlement_rules import ByCardsAlone
from sabacc.play.tie_breaks import TieBreaks
from sabacc.play.wording import Wording
from sabacc.rulesets.base import RuleSet


class Redraw(Play, frozen=True, tag="redraw"):
    """Give up your card for the top one."""


class Redrawing(Phase):
    name = "redrawing"

    def candidates(self, state, seat):
        return Stand(), Redraw()

    def refusal(self, state, seat, play):  # lists the legal plays, and guards each one
        if isinstance(play, Redraw) and seat == state.table.dealer:
            return illegal("TOY-1", "The dealer must stand")
        return None

    def perform(self, context, seat, play):  # changes the game only by emitting events
        if isinstance(play, Redraw):
            discard(context, seat, [0], "trade")
            draw_card(context, seat)
        else:
            context.emit(SeatStood(seat))
        return True  # the turn is over

    def fallback(self, context, seat):  # when time runs out
        return Stand()


class HighCard(RuleSet):
    id, title, summary = "high-card", "High Card", "One card each, and the highest wins."
    deck = Deck(Card(f"toy:{n}", f"a {n}", n, "toy", copies=2) for n in range(1, 11))
    options = (Number("hand_ante", "What each seat pays to play.", 5, least=1),)
    phases: ClassVar = {"redrawing": Redrawing()}
    plays = (Stand, Redraw)
    rule_text: ClassVar = {
        "TOY-1": "Each seat but the dealer may redraw once.",
        "TOY-2": "The highest card wins, and equal cards share.",
    }
    wording = Wording(deck, rule_text, describe=lambda name, total: f"a {total}")
    tie_rule = "TOY-2"

    def __init__(self):
        self.settlement = ByCardsAlone(self, hand_sizes=range(1, 2), rank=self.rank)

    def has_betting(self, options):
        return False

    def open_hand(self, context):
        collect_antes(context, 0, context.state.options["hand_ante"])
        shuffle_deck(context, self.deck.codes)
        deal_round(context, 1)

    def step(self, state, index):  # a phase, or a function that needs no decision
        steps = self.phases["redrawing"], lambda context: self.showdown(context, TieBreaks(context))
        return 1, steps[index]

    def rank(self, cards, options):
        total = self.deck.total(cards)
        return Rank("card", total, key=(total,), rules=("TOY-2",))

    def holding(self, state, seat):  # for the view
        cards = state.live_hand.seats[seat].cards
        return self.rank(cards, state.options) if cards else None

    def showdown(self, context, tie_breaks):  # serves games and settlements
        ranks, shown = {}, []
        for seat, in_hand in context.state.live_hand.seats.items():
            ranks[seat] = rank = self.rank(in_hand.cards, context.state.options)
            context.emit(CardsShown(seat, in_hand.cards, (), rank.name, rank.total))
            shown.append(ShownHand(seat, in_hand.cards, rank.name, rank.total))
        for number, pot in enumerate(cut_pots(context.state.live_hand)):
            pay_pot(context, number, pot.chips, best_of({s: ranks[s] for s in pot.seats}), "TOY-2")
        context.end_hand("showdown", "TOY-2", tuple(best_of(ranks)), tuple(shown))
