"""What one viewer sees of a game: all that a client needs, so it never has to know a rule."""

from typing import Any, Literal

from sabacc.model.cards import Cards
from sabacc.model.table import BotLevel, Result, Reveal, SeatKind, Status
from sabacc.model.types import Value

SeatState = Literal["in_hand", "all_in", "folded", "waiting", "sitting_out", "out", "open", "empty"]


class Stakes(Value, frozen=True):
    """What the seat on turn may put in. With no `min_to`, it may not bet or raise."""

    to_call: int
    min_to: int | None
    max_to: int | None


class Pot(Value, frozen=True):
    chips: int
    seats: tuple[int, ...]  # the seats that can win it, from the dealer's left


class SeatView(Value, frozen=True):
    """`cards` are oldest first, and a hidden one is null. `stake` includes this round's `bet`."""

    seat: int
    name: str | None
    player: str | None
    kind: SeatKind
    bot: BotLevel | None
    state: SeatState
    sitting_out: bool
    leaving: bool
    stack: int
    bet: int
    stake: int
    cards: list[str | None]
    field: list[str | None]
    total: int | None
    hand_name: str | None
    details: dict[str, Any]


class PileView(Value, frozen=True):
    """`cards`, top first, are there only for a pile that lies face up."""

    count: int
    cards: Cards | None


class ResultView(Result, frozen=True):
    """How a hand ended. `net` and `stacks` have one entry for each seat of the table."""

    explanation: str


class View(Value, frozen=True):
    """A game as one viewer sees it. Each of `legal_actions` can be posted as it is."""

    id: str
    ruleset: str
    options: dict[str, Any]
    reveal: Reveal
    turn_seconds: int | None
    auto_deal: bool
    metadata: dict[str, str]
    status: Status
    ending: bool
    scripted: bool
    seq: int
    hand: int
    round: int | None
    phase: str
    dealer: int | None
    turn: int | None
    deadline: str | None
    hand_pot: int
    sabacc_pot: int
    pots: list[Pot]
    piles: dict[str, PileView]
    dice: tuple[int, ...]
    details: dict[str, Any]
    seats: list[SeatView]
    you: int | None
    total: int | None
    hand_name: str | None
    betting: Stakes | None
    legal_actions: list[dict[str, Any]]
    last_hand: ResultView | None
    winners: tuple[int, ...]
