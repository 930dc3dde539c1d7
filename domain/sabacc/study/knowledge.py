"""What one seat knows of a game, and games that fit it."""

from collections.abc import Iterable, Sequence
from typing import Final

from sabacc.events.base import ChipsMoved, Event, TableEvent
from sabacc.events.cards import PileShuffled
from sabacc.events.game import HandStarted
from sabacc.events.turns import PhaseStarted
from sabacc.model.cards import Cards
from sabacc.model.chance import Script, Stream
from sabacc.model.state import BLANK, State
from sabacc.model.types import HIDDEN, replace
from sabacc.rulesets import rules_of
from sabacc.study.card_trail import CardTrail, Contradiction

# A pile's name, or a seat with "cards" or "field".
Place = str | tuple[int, str]

_MOVE_NO_CARDS: Final = (ChipsMoved, TableEvent, PhaseStarted)


def as_seen_by(player: str | None, event: Event) -> Event:
    """The event with only that player's secrets open."""
    secrets = getattr(event, "secrets", None)
    if not secrets:
        return event
    seen = [s if player and s.player == player else replace(s, value=None) for s in secrets]
    return replace(event, secrets=tuple(seen))


class Knowledge:
    """Of `state` it reads only what is public, and the seat's own cards and tokens.

    A deal is every card of the hand in one list. `spans` says which part of it is in each place.
    """

    def __init__(self, state: State, seat: int, events: Iterable[Event] | None) -> None:
        """`events` are the hand's so far. With None, `state` must be that of the seat's view."""
        self.state, self.seat = state, seat
        self._rules = rules_of(state)
        self._trail = CardTrail()
        self._slots: dict[Place, list[int]] = {}
        if state.hand is not None:
            if events is None:
                self._look_at(state)
            else:
                self._follow(events)
        self._trail.close()
        self._order = [slot for slots in self._slots.values() for slot in slots]
        self.spans: dict[Place, slice] = {}
        start = 0
        for place, slots in self._slots.items():
            self.spans[place] = slice(start, start := start + len(slots))
        seen = self._trail.seen
        self.unseen = [at for at, slot in enumerate(self._order) if seen[slot] == HIDDEN]
        self._first_cards = frozenset(self._stock(0))

    def sample(self, stream: Stream) -> State:
        return self.state_with(self.deal(stream), stream)

    def deal(self, stream: Stream) -> list[str]:
        cards = self._trail.draw(stream)
        deal = [cards[slot] for slot in self._order]
        for place, span in self.spans.items():
            # A mix forgets the order of a hand, which matters where it has a card of each deck.
            if isinstance(place, tuple) and span.stop - span.start > 1:
                first = span.start
                if deal[first] not in self._first_cards:
                    deal[first], deal[first + 1] = deal[first + 1], deal[first]
        return deal

    def state_with(self, deal: list[str], stream: Stream) -> State:
        """The game with these cards, and with new seeds and rivals' tokens."""
        state, kept = self.state, self._kept(stream)
        hand_seed, next_seed, game_seed = (_seed(stream) for _ in range(3))
        if hand := state.hand:
            cards = {place: tuple(deal[span]) for place, span in self.spans.items()}
            seats = {
                seat: replace(held, cards=cards[seat, "cards"], field=cards[seat, "field"])
                for seat, held in hand.seats.items()
            }
            hand = replace(
                hand,
                chance=replace(hand.chance, seed=hand_seed, script=Script()),
                seats=seats,
                piles={name: cards[name] for name in hand.piles},
                opening_kept=self._opening_kept(kept),
            )
        return replace(
            state,
            hand=hand,
            kept=kept,
            next_seed=next_seed,
            game_seed=state.game_seed and game_seed,
            scripts={},
            head=None,
        )

    def _kept(self, stream: Stream) -> dict[str, Cards]:
        state, kept = self.state, {}
        for seat, player in enumerate(state.table.seats):
            if player.player and (held := state.kept.get(player.player)):
                if seat != self.seat or HIDDEN in held:
                    possible = self._rules.inference.possible_kept(state, seat)
                    held = stream.shuffled(possible)[: len(held)]
                kept[player.player] = held
        return kept

    def _opening_kept(self, kept: dict[str, Cards]) -> dict[str, Cards]:
        """What a void would give back: all that a seat holds, and what it spent in this hand."""
        state, possible = self.state, self._rules.inference.possible_kept
        opening, restored = replace(state, table=state.live_hand.opening), {}
        for seat, player in enumerate(opening.table.seats):
            if player.player and player.player in state.live_hand.opening_kept:
                left = possible(state, seat)
                spent = [each for each in possible(opening, seat) if each not in left]
                restored[player.player] = (*kept.get(player.player, ()), *spent)
        return restored

    def _stock(self, place: str | int) -> Cards:
        return self._rules.inference.stock(self._rules.deck, place)

    def _look_at(self, state: State) -> None:
        """Gives every card a slot straight from its deck."""
        decks = {
            stock: self._trail.deck(stock) for stock in map(self._stock, state.live_hand.piles)
        }
        places = _places(state)
        spots = [(place, at) for place, cards in places.items() for at in range(len(cards))]
        stocks = {(p, at): self._stock(p if isinstance(p, str) else at) for p, at in spots}
        slots = {}
        # A card that could be of any deck comes last, from the deck that has one left.
        for spot in sorted(spots, key=lambda spot: stocks[spot] not in decks):
            deck = decks.get(stocks[spot]) or max(decks.values(), key=len, default=None)
            if not deck:
                raise Contradiction
            slots[spot] = deck.pop()
        for place, cards in places.items():
            self._slots[place] = [slots[place, at] for at in range(len(cards))]
            self._trail.see(self._slots[place], cards)
        self._note(self._rules.inference.announced_in(state))

    def _follow(self, events: Iterable[Event]) -> None:
        """Replays the hand as the seat saw it, and moves slots as the cards moved."""
        player, inference = self.state.table.seats[self.seat].player, self._rules.inference
        state = BLANK
        places: dict[Place, Cards] = {}
        for event in events:
            if isinstance(event, _MOVE_NO_CARDS):
                continue
            before, state = state.hand, as_seen_by(player, event).apply(state)
            hand = state.live_hand
            self._note(inference.announced(state, event))
            if isinstance(event, HandStarted):
                self._slots = {place: [] for place in _places(state)}
            elif isinstance(event, PileShuffled):
                gathered = self._slots.get(event.source or event.pile)
                self._slots[event.source or event.pile] = []
                self._slots[event.pile] = (
                    self._trail.mix(gathered)
                    if gathered
                    else self._trail.deck(self._stock(event.pile))
                )
            elif pair := inference.exchanged(event):
                one, other = ((seat, "cards") for seat in pair)
                self._slots[one], self._slots[other] = self._slots[other], self._slots[one]
                for seat in pair:
                    self._rearrange((seat, "cards"), hand.seats[seat].cards)
            elif before and before.seats is hand.seats and before.piles is hand.piles:
                continue
            else:
                self._move(places, places := _places(state))
                continue
            places = _places(state)
        # In a game that is itself a sample, a seat may hold cards that no event told it of.
        if own := self.state.live_hand.seats.get(self.seat):
            self._rearrange((self.seat, "cards"), own.cards)
            self._rearrange((self.seat, "field"), own.field)

    def _rearrange(self, place: Place, cards: Cards) -> None:
        """The viewer sees these cards in a place, which may hold its slots in another order."""
        slots = self._slots[place]
        if set(cards) != {HIDDEN} and cards != tuple(self._trail.seen[slot] for slot in slots):
            self._slots[place] = self._trail.mix(slots)
            self._trail.see(self._slots[place], cards)

    def _move(self, before: dict[Place, Cards], after: dict[Place, Cards]) -> None:
        """Follows one event. Piles change at the top, and a hand gains cards at its end.

        A hand that changes in any other way is mixed with all else that moved.
        """
        moving: list[int] = []
        arrivals: list[tuple[Place, Cards]] = []
        chosen = False
        for place, cards in after.items():
            slots = self._slots.setdefault(place, [])  # a pile may be new and still empty
            if cards == (old := before.get(place, ())):
                continue
            more = len(cards) - len(old)
            if isinstance(place, str):
                if more < 0:
                    moving += slots[:-more]
                    del slots[:-more]
                else:
                    arrivals.append((place, cards[:more]))
            elif cards[: len(old)] == old:
                arrivals.append((place, cards[len(old) :]))
            else:
                moving += slots
                self._slots[place], chosen = [], True
                arrivals.append((place, cards))
        if chosen:
            moving = self._trail.mix(moving)
        for place, cards in arrivals:
            slots, moving = moving[: len(cards)], moving[len(cards) :]
            self._trail.see(slots, cards)
            held = self._slots[place]
            self._slots[place] = slots + held if isinstance(place, str) else held + slots

    def _note(self, announced: dict[int, Sequence[Cards]]) -> None:
        for seat, hands in announced.items():
            slots = self._slots[seat, "cards"] + self._slots[seat, "field"]
            self._trail.clues.append((slots, hands))


def _places(state: State) -> dict[Place, Cards]:
    hand = state.live_hand
    places: dict[Place, Cards] = dict(hand.piles.items())
    for seat, held in hand.seats.items():
        places[seat, "cards"], places[seat, "field"] = held.cards, held.field
    return places


def _seed(stream: Stream) -> str:
    return bytes([stream.below(256) for _ in range(16)]).hex()
