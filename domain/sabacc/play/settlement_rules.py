"""How a rule set judges hands that were played with real cards, for verdicts and settlements."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar

from sabacc.events.base import Event
from sabacc.events.reports import SpendingReported
from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import NoTerms, Rank, Terms, parted_by_suit
from sabacc.model.refusal import Invalid
from sabacc.model.state import DRAW, State
from sabacc.play.rules import Rules
from sabacc.play.unknown_suits import suits_matter

T = TypeVar("T", bound=Terms)

PostedHand = Sequence[str | int]  # card codes, or bare values


class SettlementRules(ABC, Generic[T]):
    terms: type[T]
    term_choices: Mapping[str, dict[str, Any]] = {}  # for a client to offer, like options' ranges

    def __init__(self, rules: Rules, hand_sizes: range) -> None:
        self.rules = rules
        self.hand_sizes = hand_sizes

    @abstractmethod
    def rank_hands(self, hands: Sequence[PostedHand], options: Options, terms: T) -> list[Rank]:
        """Ranks hands as people write them. Raises Invalid if they cannot have been dealt."""

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, PostedHand],
        top: PostedHand,
        caller: int | None,
        terms: T,
    ) -> State:
        """Puts the posted cards into a state that has its chips, ready for the showdown.

        The cards of `top` go on top of the draw pile. Raises Invalid if the hand cannot have been
        played.
        """
        self.refuse_caller(caller)
        deck = self.rules.deck_for(state.options)
        *held, on_top = supplied = deck.supply([*hands.values(), top], "seats")
        for seat, cards in zip(hands, held, strict=True):
            state = state.with_seat_in_hand(seat, cards=cards)
        rest = Counter(deck.codes) - Counter(card for cards in supplied for card in cards)
        return state.with_pile(DRAW, (*on_top, *rest.elements()))

    def announcements(self, laid_out: State) -> Iterable[Event]:
        """For a report, the events that tell what came before the showdown, such as a call."""
        return ()

    def spending(self, seat: int, chips: int) -> Event:
        """The event for what a reported seat has `spent`."""
        return SpendingReported(seat, chips)

    def embezzlements(
        self, gains: Mapping[int, int], refunds: Mapping[int, int]
    ) -> Iterable[Event]:
        """The events that move these chips between stakes, and on to stacks. Raises Invalid."""
        raise Invalid(f"seats.{min(gains)}.embezzled", f"{self.rules.title} has no Embezzlement.")

    def real_cards(self, hands: Sequence[PostedHand], options: Options) -> list[Cards]:
        """Cards for the hands of a verdict, all out of one deck. Raises Invalid."""
        for hand in hands:
            self.check_size(hand, options, "hands")
        return self.rules.deck_for(options).supply(hands, "hands")

    def check_size(self, hand: PostedHand, options: Options, field: str) -> None:
        """Raises Invalid unless a seat can bring this many cards to a showdown."""
        least, most = self.hand_sizes[0], options.get("max_hand_size", self.hand_sizes[-1])
        if not least <= len(hand) <= most:
            wanted = f"{least} to {most}" if least < most else str(least)
            limit = " (max_hand_size)" if len(hand) > most and "max_hand_size" in options else ""
            raise Invalid(field, f"A hand has {wanted} cards{limit}, not {len(hand)}.")

    def check_suits(
        self,
        ranks: Mapping[int, Rank],
        hands: Mapping[int, PostedHand],
        options: Options,
        field: str,
    ) -> None:
        """Raises Invalid if the suit of a bare value could change who wins (HOU-15).

        `field` names a hand, with {} in place of its number.
        """

    def refuse_caller(self, caller: int | None) -> None:
        if caller is not None:
            raise Invalid("caller", f"Nobody calls the hand in {self.rules.title}.")


class ByCardsAlone(SettlementRules[NoTerms]):
    """For a rule set in which a hand's rank depends only on its cards and the options."""

    terms = NoTerms

    def __init__(
        self, rules: Rules, hand_sizes: range, rank: Callable[[Cards, Options], Rank]
    ) -> None:
        super().__init__(rules, hand_sizes)
        self.rank = rank

    def rank_hands(
        self, hands: Sequence[PostedHand], options: Options, terms: NoTerms
    ) -> list[Rank]:
        return [self.rank(cards, options) for cards in self.real_cards(hands, options)]

    def check_suits(
        self,
        ranks: Mapping[int, Rank],
        hands: Mapping[int, PostedHand],
        options: Options,
        field: str,
    ) -> None:
        deck = self.rules.deck_for(options)
        suited = {str(card.value) for card in deck.cards.values() if card.suit}
        bare = [
            (field.format(number), card)
            for number in chain.from_iterable(parted_by_suit(ranks))
            for written in hands[number]
            if (card := deck.read(written, field.format(number))) in suited
        ]
        if bare and suits_matter(deck, hands.values(), lambda cards: self.rank(cards, options)):
            where, card = bare[0]
            raise Invalid(where, f"Suits decide here, so give the suit of the {card} (HOU-15).")
