"""Building a view from a state, for one viewer."""

from typing import Any

import msgspec

from sabacc.commands.ruled_out import ruled_out, ruled_out_by_deal
from sabacc.engine import legal_plays
from sabacc.model.cards import Cards
from sabacc.model.one_line import one_line
from sabacc.model.ranking import Rank
from sabacc.model.seat_labels import seat_labels
from sabacc.model.state import Hand, SeatInHand, State
from sabacc.model.table import Result, Table
from sabacc.model.types import HIDDEN, Hidden, Value, replace
from sabacc.model.view import PileView, Pot, ResultView, SeatState, SeatView, View
from sabacc.play.command import HOST, Play, Sender
from sabacc.play.game_end import hands_left
from sabacc.play.pots import cut_pots
from sabacc.real_cards.view import real_cards_view
from sabacc.rulesets import rules_of
from sabacc.rulesets.base import RuleSet

_EXPLANATIONS_KEPT = 1000
_EXPLAINED: dict[int, tuple[Result, object, ResultView]] = {}


class _TableFacts(Value, frozen=True):
    """The parts of a view that follow from its table alone, and are the same for every viewer."""

    table: Table
    labels: tuple[str, ...]
    pending_options: dict[str, Any]
    last_hand: ResultView | None
    ruled_out: tuple[str, ...]
    ruled_out_by_deal: tuple[str, ...]


_latest_facts: _TableFacts | None = None


def view(
    game: str,
    state: State,
    viewer: Sender | None,
    *,
    at_rest: bool = True,
    all_cards: bool = False,
    labels: bool = False,
) -> View:
    """The game as `viewer` sees it: a seat, the host, or None for the public.

    `at_rest` is False for a state part-way through a command, in which nobody can play. With
    `all_cards` the view shows every card that the state knows. With `labels` each legal
    action has its `label`.
    """
    rules, table, hand = rules_of(state), state.table, state.hand
    settings, facts = table.settings, _table_facts(rules, state)
    you = viewer if isinstance(viewer, int) else None
    seats = _seats(rules, state, facts.labels, you, all_cards)
    playing = at_rest and (viewer == HOST or (you is not None and you == state.turn))
    actions = legal_actions(state, viewer, labels) if playing and viewer is not None else []
    phase = rules.phases.get(state.phase)
    piles = {}
    for name, cards in hand.piles.items() if hand else ():
        piles[name] = PileView(len(cards), cards if name in rules.open_piles else None)
    # By position, since Python gathers more than 15 keywords in a dict, which is slow.
    return View(
        game,
        settings.ruleset,
        settings.options,
        facts.pending_options,
        table.levels[0] if table.levels and table.status != "ended" else None,
        settings.wait_for_invited,
        settings.reveal,
        settings.turn_seconds,
        settings.auto_deal,
        settings.metadata,
        table.status,
        table.ending,
        settings.scripted,
        state.seq,
        state.head,
        table.hand,
        hand.round if hand else None,
        state.phase,
        table.dealer,
        state.turn,
        state.deadline,
        hand.pot if hand else 0,
        table.sabacc_pot,
        _pots(state),
        piles,
        hand.dice if hand else (),
        rules.details(state),
        seats,
        you,
        None if you is None else seats[you].total,
        None if you is None else seats[you].hand_name,
        phase.stakes(state, you) if actions and phase and you is not None else None,
        actions,
        facts.last_hand,
        table.winners,
        table.places[::-1],
        ruled_out=facts.ruled_out,
        ruled_out_by_deal=facts.ruled_out_by_deal,
        tournament=settings.tournament.id if settings.tournament else None,
        real_cards=real_cards_view(rules, table) if settings.real_cards else None,
        rules_version=state.rules_version if state.predates(rules.version) else None,
        ends=settings.ends,
        hands_left=hands_left(state),
        timer=table.timer,
    )


def legal_actions(state: State, by: Sender, labels: bool = False) -> list[dict[str, Any]]:
    plays, actions = legal_plays(state, by), []
    for at, action in enumerate(msgspec.to_builtins(plays)):
        if HIDDEN not in action.values():
            action["seen_seq"] = state.seq
            if labels:
                action["label"] = _label(state, plays[at])
            actions.append(action)
    return actions


def _label(state: State, play: Play) -> str:
    rules = rules_of(state)
    phase, seat = rules.phases.get(state.phase), state.turn
    price = phase.price(state, seat, play) if phase and seat is not None else 0
    label = one_line(play.label(rules.wording.narrator(state)))
    return f"{label} (pay {price:,})" if price else label


def explained(state: State, result: Result) -> ResultView:
    if replaced := state.table.replaced_options:  # the result's hand was judged under these
        options = {**state.options, **replaced}
        state = state.with_table(settings=replace(state.table.settings, options=options))
    explanation = rules_of(state).wording.narrator(state).result(result)
    return ResultView(*msgspec.structs.astuple(result), explanation)  # type: ignore[call-arg]


def _table_facts(rules: RuleSet, state: State) -> _TableFacts:
    """A play that moves no chips leaves the table as it is, so the latest facts are kept."""
    global _latest_facts
    facts, table = _latest_facts, state.table
    if facts is None or facts.table is not table:
        facts = _latest_facts = _TableFacts(
            table,
            seat_labels(tuple([seat.name for seat in table.seats])),
            _pending_options(rules, table),
            _last_hand(state, table.last_result) if table.last_result else None,
            ruled_out(rules, table),
            ruled_out_by_deal(rules, table),
        )
    return facts


def _last_hand(state: State, result: Result) -> ResultView:
    """Every view of a hand explains the hand before, so recent explanations are kept."""
    # All that an explanation reads, beside the result.
    inputs = state.table.settings, [(s.name, s.player, s.since) for s in state.table.seats]
    kept = _EXPLAINED.get(id(result))
    if kept is None or kept[1] != inputs:
        if len(_EXPLAINED) >= _EXPLANATIONS_KEPT:
            _EXPLAINED.clear()
        # Holding the result keeps its id from being used again.
        kept = _EXPLAINED[id(result)] = result, inputs, explained(state, result)
    return kept[2]


def _pending_options(rules: RuleSet, table: Table) -> dict[str, Any]:
    now, coming = table.settings.options, rules.next_options(table)
    if coming is now or table.status == "ended":
        return {}
    return {name: value for name, value in coming.items() if value != now[name]}


def _seats(
    rules: RuleSet, state: State, labels: tuple[str, ...], you: int | None, all_cards: bool
) -> list[SeatView]:
    table, views = state.table, []
    dealt_in = state.hand.seats if state.hand else {}
    for number, seat in enumerate(table.seats):
        held, own = dealt_in.get(number, _NOT_DEALT_IN), all_cards or number == you
        visible, rank = own or held.shown, None
        if held is _NOT_DEALT_IN:
            seat_state = _state_outside_hand(rules, state, number)
        elif held.folded:
            seat_state = "folded"
        else:
            seat_state = "all_in" if held.stake and not seat.stack else "in_hand"
            rank = _holding(rules, state, number) if visible else None
        views.append(
            SeatView(
                number,
                seat.name,
                labels[number],
                seat.player,
                seat.kind,
                seat.kind == "claimed" and table.reclaimed(number),
                seat.public_key,
                seat.bot,
                seat_state,
                seat.sitting_out,
                seat.leaving,
                seat.stack,
                held.bet,
                held.stake,
                _faces(held.cards) if visible else [None] * len(held.cards),
                _field(held, visible) if held.field else [],
                rank.total if rank else None,
                rank.name if rank else None,
                rules.seat_details(state, number, own),
                seat.incoming,
                seat.kind == "claimed" and seat.invitation is not None,
                seat.owes_blind,
            )
        )
    return views


_NOT_DEALT_IN = SeatInHand()


def _state_outside_hand(rules: RuleSet, state: State, number: int) -> SeatState:
    seat = state.table.seats[number]
    if seat.kind == "open" or seat.kind == "empty":
        return seat.kind
    if _is_out(rules, state, number):
        return "out"
    return "sitting_out" if seat.sitting_out else "waiting"


def _is_out(rules: RuleSet, state: State, seat: int) -> bool:
    """Whether a seat that is in no hand is out of the game for good."""
    table = state.table
    if table.is_knock_out:
        return table.is_placed(seat) and seat not in table.winners
    return bool(rules.closed_by(table) and (state.hand or seat not in rules.dealt_in(table)))


def _field(held: SeatInHand, visible: bool) -> list[str | None]:
    return _faces(held.field) if visible or held.field_up else [None] * len(held.field)


def _faces(cards: Cards) -> list[str | None]:
    return [None if card == HIDDEN else card for card in cards] if HIDDEN in cards else list(cards)


def _holding(rules: RuleSet, state: State, seat: int) -> Rank | None:
    try:
        return rules.holding(state, seat)
    except Hidden:
        return None


def _pots(state: State) -> list[Pot]:
    """The main and side pots so far. Only an all-in makes a side pot: others can still match."""
    hand = state.hand
    if hand is None or not hand.pot:
        return []
    staked, live, with_chips = 0, [], []
    for number, held in hand.seats.items():
        staked += held.stake
        if not held.folded:
            live.append(number)
            if state.table.seats[number].stack:
                with_chips.append(number)
    if hand.pot < staked:
        return []  # it is being paid out
    if len(with_chips) == len(live) or not rules_of(state).side_pots:
        return [Pot(hand.pot, tuple(live))]
    return _side_pots(hand, live, with_chips)


def _side_pots(hand: Hand, live: list[int], with_chips: list[int]) -> list[Pot]:
    top = max(hand.seats[seat].stake for seat in live)
    levels = sorted({top, *(hand.seats[seat].stake for seat in live if seat not in with_chips)})
    return [
        Pot(pot.chips, tuple(seat for seat in live if seat in pot.seats or seat in with_chips))
        for pot in cut_pots(hand, levels)
    ]
