"""What one viewer sees of a game: all that a client needs, so it never has to know a rule."""

from typing import Any, Literal

import msgspec

from sabacc.engine import legal_plays
from sabacc.model.cards import Cards
from sabacc.model.ranking import Rank
from sabacc.model.state import Place, State
from sabacc.model.table import BotLevel, Result, Reveal, SeatKind, Status
from sabacc.model.types import HIDDEN, Hidden, Value
from sabacc.play.command import HOST, Sender
from sabacc.play.phase import Stakes
from sabacc.play.pots import Pot, cut_pots
from sabacc.play.rules import RuleSet
from sabacc.rulesets import rules_of

SeatState = Literal["in_hand", "all_in", "folded", "waiting", "sitting_out", "out", "open", "empty"]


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


def view(
    game: str, state: State, viewer: Sender | None, *, at_rest: bool = True, all_cards: bool = False
) -> View:
    """`viewer` is a seat, the host, or None for the public.

    Part-way through a command the game is not `at_rest`, and nobody can play.
    With `all_cards` it shows every card that the state knows.
    """
    rules, table, hand = rules_of(state), state.table, state.hand
    settings = table.settings
    you = viewer if isinstance(viewer, int) else None
    seats = [
        _seat(rules, state, seat, all_cards or seat == you) for seat in range(len(table.seats))
    ]
    playing = at_rest and (viewer == HOST or (you is not None and you == state.turn))
    actions = legal_actions(state, viewer) if playing and viewer is not None else []
    phase = rules.phases.get(state.phase)
    return View(
        id=game,
        ruleset=settings.ruleset,
        options=settings.options,
        reveal=settings.reveal,
        turn_seconds=settings.turn_seconds,
        auto_deal=settings.auto_deal,
        metadata=settings.metadata,
        status=table.status,
        ending=table.ending,
        scripted=settings.scripted,
        seq=state.seq,
        hand=table.hand,
        round=hand.round if hand else None,
        phase=state.phase,
        dealer=table.dealer,
        turn=state.turn,
        deadline=state.deadline,
        hand_pot=hand.pot if hand else 0,
        sabacc_pot=table.sabacc_pot,
        pots=_pots(state),
        piles={
            name: PileView(len(cards), cards if name in rules.open_piles else None)
            for name, cards in (hand.piles.items() if hand else ())
        },
        dice=hand.dice if hand else (),
        details=rules.details(state),
        seats=seats,
        you=you,
        total=None if you is None else seats[you].total,
        hand_name=None if you is None else seats[you].hand_name,
        betting=phase.stakes(state, you) if actions and phase and you is not None else None,
        legal_actions=actions,
        last_hand=explained(state, table.last_result) if table.last_result else None,
        winners=table.winners,
    )


def legal_actions(state: State, by: Sender) -> list[dict[str, Any]]:
    plays = msgspec.to_builtins(legal_plays(state, by))
    return [{**play, "seen_seq": state.seq} for play in plays if HIDDEN not in play.values()]


def explained(state: State, result: Result) -> ResultView:
    explanation = rules_of(state).voice(state).result(result)
    return ResultView(*msgspec.structs.astuple(result), explanation)  # type: ignore[call-arg]


def _seat(rules: RuleSet, state: State, number: int, own: bool) -> SeatView:
    seat = state.table.seats[number]
    place = state.hand.places.get(number) if state.hand else None
    held = place or _NO_PLACE
    visible = own or held.shown
    rank = _holding(rules, state, number) if place and visible and not place.folded else None
    return SeatView(
        number,
        seat.name,
        seat.player,
        seat.kind,
        seat.bot,
        _seat_state(rules, state, number, place),
        seat.sitting_out,
        seat.leaving,
        seat.stack,
        held.bet,
        held.stake,
        _faces(held.cards, visible),
        _faces(held.field, visible or held.field_up),
        rank.total if rank else None,
        rank.name if rank else None,
        rules.seat_details(state, number, own),
    )


_NO_PLACE = Place()


def _seat_state(rules: RuleSet, state: State, number: int, place: Place | None) -> SeatState:
    seat = state.table.seats[number]
    if place:
        return (
            "folded" if place.folded else "all_in" if place.stake and not seat.stack else "in_hand"
        )
    if seat.kind == "open" or seat.kind == "empty":
        return seat.kind
    if rules.closed_by(state.table) and (state.hand or number not in rules.dealt_in(state.table)):
        return "out"
    return "sitting_out" if seat.sitting_out else "waiting"


def _faces(cards: Cards, visible: bool) -> list[str | None]:
    if not cards or not visible:
        return [None] * len(cards)
    return [None if card == HIDDEN else card for card in cards]


def _holding(rules: RuleSet, state: State, seat: int) -> Rank | None:
    try:
        return rules.holding(state, seat)
    except Hidden:
        return None


def _pots(state: State) -> list[Pot]:
    """The main and side pots so far. Only an all-in seat cuts one: the others can still match."""
    hand = state.hand
    if hand is None or not hand.pot or hand.pot < sum([p.stake for p in hand.places.values()]):
        return []  # it is empty, or being paid out
    live = hand.live
    with_chips = [seat for seat in live if state.stack(seat)]
    if len(with_chips) == len(live) or not rules_of(state).side_pots:
        return [Pot(hand.pot, tuple(live))]
    top = max(hand.places[seat].stake for seat in live)
    levels = sorted({top, *(hand.places[seat].stake for seat in live if seat not in with_chips)})
    return [
        Pot(pot.chips, tuple(seat for seat in live if seat in pot.seats or seat in with_chips))
        for pot in cut_pots(hand, levels)
    ]
