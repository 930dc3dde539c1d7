"""A game at one step: the table, the hand in play, and whose turn it is."""

from collections.abc import Iterable
from typing import Any, Final, TypeVar

from msgspec import field

from sabacc.model.cards import Cards
from sabacc.model.chance import HandChance, Script
from sabacc.model.options import Options
from sabacc.model.table import Settings, Table
from sabacc.model.types import HIDDEN, Value, replace

BETWEEN_HANDS: Final = "between_hands"
DEALING: Final = "dealing"
ENDED: Final = "ended"

DRAW: Final = "draw"
DISCARD: Final = "discard"
POOL: Final = "pool"  # the cards lost to a shift that deals them out again (HOU-11)


class SeatInHand(Value, frozen=True):
    """One seat's part in a hand."""

    cards: Cards = ()
    field: Cards = ()  # set aside for the rest of the hand
    field_up: bool = False
    shown: bool = False
    folded: bool = False
    stood: bool = False  # a rule set that asks who is standing clears it on a draw
    skipped_ante: bool = False  # the sabacc ante, so it cannot win that pot (HOU-22)
    stake: int = 0  # all that the seat has put in the hand pot
    bet: int = 0  # the part of the stake that was put in during this betting round
    acted_at: int | None = None  # the amount to match after its last action of this round
    raises: int = 0  # in the whole hand (BET-10)
    timed_out: bool = False  # at least once in this hand


class HandProgress(Value, frozen=True):
    """The base of what a rule set remembers during a hand, such as who called it."""


Progress = TypeVar("Progress", bound=HandProgress)


class Hand(Value, frozen=True):
    chance: HandChance
    seats: dict[int, SeatInHand]  # the seats dealt in, from the dealer's left
    opening: Table  # the table as the hand began, to restore if the hand is voided
    opening_kept: dict[str, Cards]  # `State.kept` as the hand began
    piles: dict[str, Cards] = field(default_factory=dict)  # top card first
    pot: int = 0
    step: int = -1  # the index of the current step in the rule set's schedule
    round: int = 0
    order: tuple[int, ...] = ()  # the order of turns in this phase
    to_match: int = 0
    full_raise: int = 0
    raises: int = 0  # since the latest bet, or the blinds
    big_blind: int | None = None  # the seat that posted it, until the first round is over
    unposted: int = 0  # how much of the blinds their seats were too short to post (HOU-19)
    dice: tuple[int, ...] = ()  # the last roll
    progress: HandProgress | None = None

    @property
    def live(self) -> list[int]:
        """The seats still in, from the dealer's left."""
        return [seat for seat, in_hand in self.seats.items() if not in_hand.folded]

    def pile(self, name: str) -> Cards:
        return self.piles.get(name, ())


class State(Value, frozen=True):
    table: Table
    seq: int = 0
    hand: Hand | None = None
    phase: str = BETWEEN_HANDS
    turn: int | None = None
    turn_seq: int = 0  # the seq of the event that began this turn; a time-out refers to it
    moves: tuple[str, ...] = ()  # the moves made so far in this turn
    deadline: str | None = None
    frozen_ms: int | None = None  # the time that was left on the clock when the game paused
    last_play: int = 0  # the seq of the last event that moved play on; an older `seen_seq` is stale
    next_seed: str = HIDDEN
    scripts: dict[int, Script | None] = field(default_factory=dict)  # by hand; None is hidden
    game_seed: str | None = None  # for chance that must stay secret after a hand
    kept: dict[str, Cards] = field(default_factory=dict)  # secrets that outlast a hand, by player
    rules_version: int = 1  # fixed at creation, and repeated by each deal
    deal_seq: int = 0  # the seq of the latest `hand_started`
    last_proofs: dict[str, int] = field(default_factory=dict)  # by key, its latest `seen_seq`
    head: str | None = None  # the hash of event `seq`, set by whoever seals or reads the entries

    @property
    def options(self) -> Options:
        return self.table.settings.options

    @property
    def live_hand(self) -> Hand:
        """The hand, for code that runs only during one."""
        if self.hand is None:
            raise LookupError("No hand is in play.")
        return self.hand

    @property
    def finished_hands(self) -> int:
        return self.table.hand - (self.hand is not None)

    def predates(self, rules_version: int) -> bool:
        """Whether the game is older than this version of the rules, and so plays without it."""
        return self.rules_version < rules_version

    def progress(self, kind: type[Progress]) -> Progress | None:
        """What the rule set remembers of the live hand, if there is one and it has anything."""
        progress = self.hand.progress if self.hand else None
        return progress if progress is not None and isinstance(progress, kind) else None

    def stack(self, seat: int) -> int:
        return self.table.seats[seat].stack

    def with_table(self, **changes: Any) -> "State":
        return replace(self, table=replace(self.table, **changes))

    def with_seat(self, seat: int, **changes: Any) -> "State":
        table = self.table
        return replace(self, table=table.with_seat(seat, replace(table.seats[seat], **changes)))

    def with_hand(self, **changes: Any) -> "State":
        return replace(self, hand=replace(self.live_hand, **changes))

    def with_seat_in_hand(self, seat: int, **changes: Any) -> "State":
        hand = self.live_hand
        seats_in_hand = hand.seats.copy()
        seats_in_hand[seat] = replace(hand.seats[seat], **changes)
        return replace(self, hand=replace(hand, seats=seats_in_hand))

    def with_pile(self, name: str, cards: Cards) -> "State":
        hand = self.live_hand
        return replace(self, hand=replace(hand, piles={**hand.piles, name: cards}))

    def with_kept(self, seat: int, kept: Cards) -> "State":
        player = self.table.seats[seat].player or ""
        others = {name: held for name, held in self.kept.items() if name != player}
        changed = replace(self, kept={**others, player: kept} if kept else others)
        return changed.with_seat(seat, kept=len(kept))

    def with_proof(self, seat: int, seen_seq: int) -> "State":
        """Notes that the seat's key, if it has one, can no longer sign at this event or before."""
        key = self.table.seats[seat].public_key
        return replace(self, last_proofs={**self.last_proofs, key: seen_seq}) if key else self

    def with_move(self, move: str) -> "State":
        return replace(self, moves=(*self.moves, move))


BLANK: Final = State(Table(Settings("", "", {}, "referee"), "active", (), 0, None, 0, 0))


def left_of(seat: int, seats: Iterable[int]) -> list[int]:
    """The seats in clockwise order from the left of `seat`, which comes last if it is included."""
    return sorted(seats, key=lambda other: (other <= seat, other))
