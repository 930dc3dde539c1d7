"""Deals in which each rival's hand is as good as such a rival's usually is by then.

A rival who has drawn twice and stands holds better cards than chance would give it. So bots first
play some hands under the table's rules, to learn which hands go with which situation.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Final

import msgspec

from sabacc.model.canonical import canonical
from sabacc.model.chance import Stream
from sabacc.model.state import State
from sabacc.model.table import Seat, Settings, Table
from sabacc.model.types import MAX_CHIPS
from sabacc.play.betting import Betting
from sabacc.play.command import HOST, CommandEnvelope, Deal
from sabacc.play.context import DecisionContext
from sabacc.play.turn_loop import start_hand
from sabacc.rulesets import RULESETS, rules_of
from sabacc.study.card_trail import below
from sabacc.study.knowledge import Knowledge
from sabacc.study.playout import Stayer, after, ready_to_play_out

PLAYS_TO_LEARN_FROM: Final = 4000
FEWEST_CASES: Final = 20  # of a situation, or else a broader one is used
MOST_DEALS: Final = 200
_TRIES: Final = 5  # to give a rival a hand whose cards no other rival has
_ROUNDS_TOLD_APART: Final = 3

Grade = tuple[int, ...] | None  # the start of a rank's key, or None for a hand with no rank yet
Holding = list[str]  # a rival's unseen cards


def likely_deals(knowledge: Knowledge, stream: Stream) -> Iterator[list[str]]:
    """Deals that fit what the seat knows."""
    state = knowledge.state
    deals = [knowledge.deal(stream) for _ in range(MOST_DEALS)]
    rivals = [
        _likely_holdings(knowledge, seat, deals)
        for seat in state.live_hand.live
        if seat != knowledge.seat
    ]
    for drawn in deals:
        deal, free = drawn.copy(), knowledge.unseen
        for places, cases in rivals:
            for _ in range(_TRIES if cases else 0):
                alike = cases[below(stream, len(cases))]
                if _swap_in(deal, free, places, alike[below(stream, len(alike))]):
                    break
            free = [at for at in free if at not in places]
        yield deal


def _likely_holdings(
    knowledge: Knowledge, seat: int, deals: list[list[str]]
) -> tuple[list[int], list[list[Holding]]]:
    """Where the rival's unseen cards lie, and for each learnt case the holdings of its grade."""
    state, cards, field = knowledge.state, *(knowledge.spans[seat, p] for p in ("cards", "field"))
    places = [at for at in knowledge.unseen if any(s.start <= at < s.stop for s in (cards, field))]
    table = state.table
    learnt = _learnt(table.settings.ruleset, canonical(state.options), len(state.live_hand.seats))
    situations = _situations(state, seat)
    if not places or situations[-1] not in learnt:  # nobody has chosen a card by then
        return places, []
    by_grade: dict[Grade, list[Holding]] = defaultdict(list)
    for deal in deals:
        held = state.with_seat_in_hand(seat, cards=tuple(deal[cards]), field=tuple(deal[field]))
        by_grade[_grade(held, seat)].append([deal[at] for at in places])
    cases: list[list[Holding]] = []
    for situation in situations:
        cases = [by_grade[grade] for grade in learnt.get(situation, ()) if grade in by_grade]
        if len(cases) >= FEWEST_CASES:
            break
    return places, cases


def _swap_in(deal: list[str], free: list[int], places: list[int], holding: Holding) -> bool:
    """Brings these cards to the places, by swaps among the free ones. Or else changes nothing."""
    changed, free = deal.copy(), free.copy()
    for place, card in zip(places, holding, strict=True):
        source = next((at for at in (place, *free) if changed[at] == card), None)
        if source is None:
            return False
        changed[source], changed[place] = changed[place], card
        free.remove(place)
    deal[:] = changed
    return True


def _grade(state: State, seat: int) -> Grade:
    rules = rules_of(state)
    rank = rules.holding(state, seat)
    return None if rank is None else () if rank.bombed else rank.key[: rules.inference.grade_length]


def _situations(state: State, seat: int) -> tuple[Hashable, ...]:
    """What everyone can see of a seat's position: in full, and then in two broader ways."""
    rules, hand = rules_of(state), state.live_hand
    held, order = hand.seats[seat], hand.order
    waiting = not isinstance(rules.phases[state.phase], Betting) and (
        state.turn in order and seat in order[order.index(state.turn) :]
    )
    stage = min(hand.round, _ROUNDS_TOLD_APART), state.phase, waiting
    look = len(held.cards), len(held.field), rules.inference.signs(state, seat)
    return (stage, look), (look,), stage


@lru_cache(maxsize=32)
def _learnt(ruleset: str, options: bytes, players: int) -> dict[Hashable, list[Grade]]:
    """By situation, the grades that seats held in it, once they had had a choice of cards."""
    rules, pinned = RULESETS[ruleset], msgspec.json.decode(options)
    stack = rules.starting_stack(pinned, 100 * MAX_CHIPS)
    seats = tuple(Seat("given", stack, player=f"p{seat}") for seat in range(players))
    table = Table(Settings("", ruleset, pinned, "referee"), "active", seats, 0, None, 0, players)
    stream, plays = Stream(b"rivals", ruleset), 0
    learnt: dict[Hashable, list[Grade]] = defaultdict(list)
    while plays < PLAYS_TO_LEARN_FROM:
        blank = State(table, next_seed=f"{plays:064x}", rules_version=rules.version)
        context = DecisionContext(blank, CommandEnvelope(Deal(), HOST, 0))
        start_hand(rules, context)
        state, easy, plays = context.state, Stayer("easy", stream), plays + 1
        chosen: set[int | None] = set()
        noted: set[Hashable] = set()
        state = ready_to_play_out(state) if state.hand else state
        while state.hand is not None:
            for seat in state.hand.live:
                if seat in chosen and seat != state.turn:
                    situations = _situations(state, seat)
                    if (case := (seat, state.hand.step, situations[0])) not in noted:
                        noted.add(case)
                        grade = _grade(state, seat)
                        for situation in situations:
                            learnt[situation].append(grade)
            if not isinstance(rules.phases[state.phase], Betting):
                chosen.add(state.turn)
            state, plays = after(state, easy.play(state)), plays + 1
    return dict(learnt)
