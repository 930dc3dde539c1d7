"""A classic table's rule sheet."""

from collections.abc import Iterator, Sequence
from typing import Final

from sabacc.events.narrator import counted, listed
from sabacc.model.cards import Deck
from sabacc.model.options import Options
from sabacc.model.sheet import SheetItem, SheetSection, section, sentences
from sabacc.rulesets.classic.calling import calls_allowed
from sabacc.rulesets.classic.phases import prices_of
from sabacc.rulesets.classic.style import TurnStyle
from sabacc.rulesets.house.named_hands.listing import ListedHand
from sabacc.rulesets.house.named_hands.sheet import (
    TIE_BREAKS,
    comparisons,
    hands_section,
    sabacc_pot_winner,
)
from sabacc.rulesets.house.rounds.sheet import (
    RESHUFFLE,
    any_price,
    course_of_a_hand,
    in_order,
    paying,
    play_items,
)
from sabacc.rulesets.house.stakes_sheet import Stakes, amount

_NO_HAND_LIMIT: Final = 76
_TRIGGERS: Final = {
    "even": "Roll one die. An even number brings a shift.",
    "six": "Roll one die. A 6 brings a shift.",
    "doubles": "Roll two dice. Doubles bring a shift.",
    "one_or_two": "Roll one die. A 1 or a 2 brings a shift.",
}
_SIGNS: Final = {
    "negative": "Of two totals that differ only in sign, the negative one wins.",
    "positive": "Of two totals that differ only in sign, the positive one wins.",
    "level": "Two totals that differ only in sign are equal.",
    "signed": "Every positive total beats every negative one.",
}
_EXTRA_CARDS: Final = {
    "sudden_demise": "This goes on until one is ahead.",
    "one_card": "Those who are still tied share the win.",
    "two_cards": "Those who are still tied get a second card, and after that they share the win.",
}
_ALL_TIED_BOMB: Final = {
    "split": "they share the pot",
    "sabacc_pot": "the pot joins the sabacc pot",
    "next_best": "the best hand that was not in the tie wins, and with none the pot joins the "
    "sabacc pot",
}


class ClassicSheet:
    def __init__(self, options: Options, style: TurnStyle) -> None:
        self.options, self.style = options, style
        self.prices = prices_of(options)
        self.called = calls_allowed(options, options["max_rounds"])
        self.steps = {*options["opening"], *options["round"], *options["after_call"] * self.called}
        self.protects = options["field_size"] != 0

    def sections(
        self, deck: Deck, hands: Sequence[ListedHand], chips_needed: int, funded: bool
    ) -> Iterator[SheetSection]:
        options, stakes = self.options, self._stakes(chips_needed, funded)
        target = "23" if options["sign_tie"] == "signed" else "23 or -23"
        yield section(
            "aim",
            "The aim",
            f"Add up your cards, and get as near to {target} as you can without going past. You "
            "may go past during the hand: only your total at the showdown counts.",
        )
        yield _cards(deck, options)
        yield stakes.antes()
        yield course_of_a_hand(options, called=self.called)
        yield self._turn()
        yield stakes.bets(f"the dealer's {'right' if self.style.bets_from_the_right else 'left'}")
        if "shift" in self.steps:
            yield section("shift", "The shift", self._shift())
        if self.called:
            yield section("calling", "Calling the hand", *self._calling())
        yield hands_section(hands, _SIGNS[options["sign_tie"]])
        order = list(comparisons(options, keyed=False))
        compared = "Between hands that are still equal, the first of these wins:" * bool(order)
        yield section("order", "Hands of one name", compared, items=order, ordered=True)
        yield section("ties", "Ties", self._ties())
        all_bomb = "If every hand bombs out, the hand pot joins the sabacc pot." * stakes.hand_pot
        winner = sentences(sabacc_pot_winner(hands), all_bomb)
        yield stakes.payout(winner, can_leave="junk" in self.prices)
        fines = list(self._fines())
        paid = sentences(
            "Fines go into the sabacc pot before it can be won, as far as your chips go.",
            "If you owe both, pay only the larger." * (len(fines) > 1),
        )
        yield section("fines", "Fines", paid * bool(fines), items=fines)
        yield stakes.ending()

    def _stakes(self, chips_needed: int, funded: bool) -> Stakes:
        options, betting = self.options, "betting" in self.steps
        fee = options["fold_fee"] if "junk" in self.prices else None
        hand_pot = betting or options["hand_ante"] or any_price(options, self.prices)
        hand_pot = bool(hand_pot or (fee and fee["chips"]))
        sabacc_pot = funded or hand_pot or options["sabacc_ante"] or any(self._fines())
        return Stakes(options, chips_needed, betting, hand_pot, bool(sabacc_pot))

    def _turn(self) -> SheetSection:
        most = self.options["max_hand_size"]
        limited = "draw" in self.prices and most < _NO_HAND_LIMIT
        once = " or ".join(play for play in ("trade", "discard") if play in self.prices)
        ways = ["draw as often as you like"] * ("draw" in self.prices) + [f"{once} once"] * bool(
            once
        )
        how = "Make one of these plays."
        if self.style.long_turns:
            how = "Your turn lasts until you stand."
            how += f" Before that you may {', or else '.join(ways)}." * bool(ways)
        items = [*play_items(self.options, self.prices)]
        if self.protects:
            items.append(SheetItem("Protect", self._protecting()))
        text = sentences(
            how,
            "Discards lie face down.",
            f"You may hold at most {most} cards." * limited,
            paying(self.options, self.prices),
        )
        return section("turn", "Your turn", text, items=items)

    def _protecting(self) -> str:
        size, face = self.options["field_size"], "up" if self.options["field_face_up"] else "down"
        when = "This does not use up your turn."
        if self.style.protecting_ends_turn:
            when = "This is your whole turn."
        elif self.style.protects_while_betting:
            on_bets = ", and also before a betting play" * ("betting" in self.steps)
            when = f"You may do this before your play{on_bets}."
        return sentences(
            f"Lay one card face {face} in the interference field. It still counts in your hand, "
            f"but you cannot give it up{', and no shift touches it' * ('shift' in self.steps)}.",
            when,
            f"You may protect one card a turn{f', and {size} in a hand' if size else ''}.",
        )

    def _shift(self) -> str:
        card = "unprotected card" if self.protects else "card"
        one = self.options["shift_cards"] == "one"
        lost = f"one {card}, picked at random" if one else f"all their {card}s"
        new = "Each is dealt as many from the draw pile."
        if self.options["shift_source"] == "pool":
            new = "These are shuffled together and dealt back, as many to each player as they lost."
        elif one:
            new = "Each is dealt a new one from the draw pile."
        trigger = _TRIGGERS[self.options["shift_trigger"]]
        return f"{trigger} Everyone still in then loses {lost}. {new}"

    def _calling(self) -> Iterator[str]:
        first, after = self.options["call_from_round"], self.options["after_call"]
        when = f"From round {first} on" if first > 1 else "In any round"
        how = "you may call the hand on your turn, in place of changing your cards"
        if "calling" in self.options["round"]:
            how = "the players are asked in turn whether they call the hand"
        yield f"{when}, {how}. A call ends the round, and brings on the showdown."
        if after:
            opener = "The caller bets first." * ("betting" in after)
            yield sentences(f"Between the call and the showdown: {in_order(after)}.", opener)

    def _ties(self) -> str:
        tie_break = self.options["tie_break"]
        if tie_break not in _EXTRA_CARDS:
            return TIE_BREAKS[tie_break]
        return sentences(
            "Tied players are each dealt one more card, and their new hands are compared.",
            _EXTRA_CARDS[tie_break],
            f"If they all bomb out, {_ALL_TIED_BOMB[self.options['all_tied_bomb']]}.",
        )

    def _fines(self) -> Iterator[SheetItem]:
        options = self.options
        if fine := _fine(options, "bomb_fine"):
            extra = ""
            if options["tie_break"] in _EXTRA_CARDS:
                spared = options["all_tied_bomb"] == "next_best"
                extra = f"This {'does not hold' if spared else 'holds too'} for a tie's extra card."
            yield SheetItem("Bombing out", sentences(f"Pay {fine}.", extra))
        if self.called and (fine := _fine(options, "call_fine")):
            folding = ", even by folding" * ("betting" in options["after_call"])
            yield SheetItem("Calling the hand and losing", f"Pay {fine}{folding}.")


def _fine(options: Options, name: str) -> str:
    """The fine in words, or nothing if it is always 0."""
    fine = options[name]
    if isinstance(fine, int):
        return amount(fine) if fine else ""
    return amount(fine) + ", rounded up" * (fine["percent"] < 100) if fine["percent"] else ""


def _cards(deck: Deck, options: Options) -> SheetSection:
    suited = [card for card in deck.cards.values() if card.suit]
    others = [card for card in deck.cards.values() if not card.suit]
    suits = listed(dict.fromkeys(card.suit or "" for card in suited))
    values = [card.value or 0 for card in suited]
    copies = "is one" if others[0].copies == 1 else "are two"
    return section(
        "cards",
        "The cards",
        sentences(
            f"The deck has {counted(len(deck.codes), 'card')}. Each of the suits {suits} has the "
            f"values {min(values)} to {max(values)}.",
            "An Ace is worth 1 or 15, whichever is better for you."
            if options.get("flexible_ace")
            else "The Ace is the 15.",
        ),
        f"There {copies} of each card without a suit: "
        f"{listed(f'{card.name} ({card.value})' for card in others)}. {RESHUFFLE}",
    )
