"""Judging Kessel hands that were played with real cards."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Final

from msgspec import Meta

from sabacc.events.base import Event
from sabacc.events.cards import CardsShown
from sabacc.model.cards import Cards
from sabacc.model.options import Options
from sabacc.model.ranking import Rank, Terms
from sabacc.model.refusal import Invalid, unknown
from sabacc.model.spelling import name_meant, plain
from sabacc.model.state import State
from sabacc.play.settlement_rules import PostedHand, SettlementRules
from sabacc.rulesets.kessel.card_events import ImposterValued
from sabacc.rulesets.kessel.chip_events import ChipEmbezzled, InvestmentReturned, TaxPaid
from sabacc.rulesets.kessel.deck import DECK, IMPOSTER, SUITS, VALUES, face_of
from sabacc.rulesets.kessel.progress import TURNS, InForce, progress, with_progress
from sabacc.rulesets.kessel.ranking import FRAUD_VALUE, Pair, rank_pairs
from sabacc.rulesets.kessel.showdown import current_rank
from sabacc.rulesets.kessel.tokens import BINDING, TOKENS

TokenInForce = Annotated[str, Meta(max_length=64, examples=["markdown", "prime-sabacc:5"])]


class KesselTerms(Terms, frozen=True):
    """`tokens` are the shift tokens in force. Prime Sabacc comes with its pair: prime-sabacc:5."""

    tokens: Annotated[tuple[TokenInForce, ...], Meta(max_length=16)] = ()


def written_tokens(tokens: Sequence[str], prime: int | None) -> tuple[str, ...]:
    """The tokens in force as a request writes them. Prime Sabacc counts once it has a pair."""
    plain = tuple(token for token in tokens if token != "prime-sabacc")
    return (*plain, f"prime-sabacc:{prime}") if prime else plain


_IN_FORCE: Final = (*written_tokens(BINDING, None), *(f"prime-sabacc:{n}" for n in VALUES))
TERM_CHOICES: Final = {"tokens": {"type": "list", "choices": _IN_FORCE}}


def read_tokens(texts: Sequence[str]) -> InForce:
    """The tokens in force that a request names. Those that change no rank are ignored."""
    tokens, prime = [], None
    for text in texts:
        name, pair = _token_and_pair(plain(text).strip())
        token = name_meant(name, TOKENS)
        if token == "prime-sabacc":
            if pair not in [str(value) for value in VALUES]:
                message = "Give Prime Sabacc its pair, from 1 to 6, as in 'prime-sabacc:5'."
                raise Invalid("tokens", message)
            prime = int(pair)
        elif token is None or pair:
            raise Invalid("tokens", unknown("token", text if token else name, TOKENS))
        tokens.append(token)
    return InForce(tuple(token for token in BINDING if token in tokens), prime)


def _token_and_pair(text: str) -> tuple[str, str]:
    """Splits "prime-sabacc:5" or "prime sabacc (5)" into the name and the number."""
    parts = re.fullmatch(r"(.*?)[\s_:=(-]*([0-9]*)\)?", text, re.DOTALL)
    assert parts is not None
    return parts[1], parts[2]


def read_card(card: str | int, slot: int, field: str) -> str:
    """The code of the sand or blood card that was meant."""
    suit = SUITS[slot]
    code = DECK.read(card, field)
    if code not in DECK.cards:
        if f"{suit}:{code}" not in DECK.cards:
            raise Invalid(field, f"A value is from 1 to 6, not {code}. Write a sylop as 'sylop'.")
        code = f"{suit}:{code}"
    if DECK[code].suit != suit:
        raise Invalid(field, f"A hand is [sand, blood], so {code} cannot be its {suit} card.")
    return code


def read_hands(
    hands: Sequence[Sequence[str | int]], in_force: InForce, field: str
) -> list[tuple[Cards, Pair]]:
    """Real cards for each hand, all out of one deck, and the faces that they count as."""
    written = []
    for index, hand in enumerate(hands):
        if len(hand) != 2:
            raise Invalid(field, f"A hand has 2 cards, [sand, blood], not {len(hand)}.")
        for slot, card in enumerate(hand):
            bare = DECK.read(card, field) not in DECK.cards
            written.append((bare, index, slot, read_card(card, slot, field)))
    left, fraud = Counter(DECK.codes), "major-fraud" in in_force.tokens
    cards, faces = {}, {}
    # Named cards go first, so that a bare value never takes one of them.
    for bare, index, slot, code in sorted(written):
        face, imposter = face_of(code), f"{SUITS[slot]}:{IMPOSTER}"
        if face == IMPOSTER and not fraud:
            raise Invalid(field, f"Write {code} as the value that it took, from 1 to 6.")
        could_be_imposter = bare and (face == FRAUD_VALUE if fraud else face in VALUES)
        taken = imposter if could_be_imposter and not left[code] else code
        if not left[taken]:
            more = ", and no imposter is left to take that value" if could_be_imposter else ""
            raise Invalid(field, f"The deck has only {DECK[code].copies} of {code}{more}.")
        left[taken] -= 1
        cards[index, slot], faces[index, slot] = taken, face
    return [((cards[n, 0], cards[n, 1]), Pair(faces[n, 0], faces[n, 1])) for n in range(len(hands))]


def laid_out(state: State, hands: Mapping[int, Sequence[str | int]], terms: KesselTerms) -> State:
    """A round that was played with real cards, as it stands once its imposters have values."""
    _check_chips(state)
    in_force, imposters = read_tokens(terms.tokens), {}
    read = read_hands(list(hands.values()), in_force, "seats")
    for seat, (cards, pair) in zip(hands, read, strict=True):
        state = state.with_seat_in_hand(seat, cards=cards, shown=True)
        for slot, face in enumerate(pair):
            if face != face_of(cards[slot]):
                imposters[seat, slot] = face
    return with_progress(state, in_force=in_force, imposters=imposters)


def _check_chips(state: State) -> None:
    seats_in_hand = state.live_hand.seats
    invested, most = (
        sum(in_hand.stake for in_hand in seats_in_hand.values()),
        TURNS + len(seats_in_hand) - 1,
    )
    if state.table.sabacc_pot:
        raise Invalid("sabacc_pot", "Kessel Sabacc has no sabacc pot.")
    if state.live_hand.pot != invested:
        raise Invalid("dead_chips", "Every chip invested in Kessel Sabacc is some seat's stake.")
    for seat, in_hand in sorted(seats_in_hand.items()):
        if in_hand.folded:
            raise Invalid(f"seats.{seat}.folded", "Nobody folds in Kessel Sabacc.")
        if in_hand.stake > most:
            message = f"A seat invests at most {most} chips here, Embezzlement included (KES-5)."
            raise Invalid(f"seats.{seat}.stake", message)
    if invested > (limit := TURNS * len(seats_in_hand)):
        message = f"{len(seats_in_hand)} seats invest at most {limit} chips in all (KES-5)."
        raise Invalid("seats", message)


class KesselSettlement(SettlementRules[KesselTerms]):
    terms = KesselTerms
    term_choices = TERM_CHOICES

    def rank_hands(
        self, hands: Sequence[PostedHand], options: Options, terms: KesselTerms
    ) -> list[Rank]:
        in_force = read_tokens(terms.tokens)
        return rank_pairs([pair for _, pair in read_hands(hands, in_force, "hands")], in_force)

    def announcements(self, laid_out: State) -> Iterable[Event]:
        for (seat, slot), value in progress(laid_out).imposters.items():
            yield ImposterValued(seat, SUITS[slot], value)
        for seat, in_hand in laid_out.live_hand.seats.items():
            if rank := current_rank(laid_out, seat):
                yield CardsShown(seat, in_hand.cards, (), rank.name, rank.total)

    def spending(self, seat: int, chips: int) -> Event:
        return TaxPaid(seat, chips, "REA-2")

    def embezzlements(
        self, gains: Mapping[int, int], refunds: Mapping[int, int]
    ) -> Iterable[Event]:
        if sum(gains.values()):
            raise Invalid("seats", "What the seats embezzled must add up to 0 (KES-17).")
        thieves = Counter(gains).elements()
        victims = Counter({seat: -chips for seat, chips in gains.items()}).elements()
        for seat, victim in zip(thieves, victims, strict=True):
            yield ChipEmbezzled(seat, 1, victim)
        for seat, chips in refunds.items():
            yield InvestmentReturned(seat, chips, "REA-2")

    def lay_out(
        self,
        state: State,
        hands: Mapping[int, PostedHand],
        top: PostedHand,
        caller: int | None,
        terms: KesselTerms,
    ) -> State:
        self.refuse_caller(caller)
        if top:
            raise Invalid("seats", "No card breaks a tie: all the best hands win (KES-10).")
        return laid_out(state, hands, terms)
