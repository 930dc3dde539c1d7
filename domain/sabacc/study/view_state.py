"""A state that stands for a view of a hand, with HIDDEN for each card that the view hides."""

from typing import Final

from sabacc.model.cards import Cards
from sabacc.model.chance import HandChance, Script
from sabacc.model.state import Hand, SeatInHand, State, left_of
from sabacc.model.table import Seat, Settings, Table
from sabacc.model.types import HIDDEN
from sabacc.model.view import View
from sabacc.rulesets import find_ruleset
from sabacc.rulesets.base import RuleSet
from sabacc.rulesets.house.rounds.schedule import SHOWDOWN, position_of, split_opening, step_at
from sabacc.rulesets.played_in_rounds import PlayedInRounds

_DEALT_IN: Final = ("in_hand", "all_in", "folded")
_MOST_STEPS: Final = 1000


def state_of(view: View) -> State:
    """It can be played to a showdown, but lacks whatever only betting or a later hand needs."""
    rules = find_ruleset(view.ruleset)
    seats = tuple(Seat(seat.kind, seat.stack, seat.name, seat.player) for seat in view.seats)
    settings = Settings("", view.ruleset, view.options, view.reveal)
    table = Table(settings, "active", seats, view.hand, view.dealer, view.sabacc_pot, len(seats))
    dealt_in = {
        seat.seat: SeatInHand(
            _cards(seat.cards),
            _cards(seat.field),
            field_up=None not in seat.field,
            folded=seat.state == "folded",
            stake=seat.stake,
            bet=seat.bet,
        )
        for seat in view.seats
        if seat.state in _DEALT_IN
    }
    hand = Hand(
        HandChance(HIDDEN, (), Script()),
        {seat: dealt_in[seat] for seat in left_of(view.dealer or 0, dealt_in)},
        opening=table,
        opening_kept={},
        piles={name: pile.cards or (HIDDEN,) * pile.count for name, pile in view.piles.items()},
        pot=view.hand_pot,
        round=view.round or 0,
        to_match=max(seat.bet for seat in view.seats),
        dice=view.dice,
    )
    version = view.rules_version or rules.version
    state = State(table, view.seq, hand, view.phase, view.turn, rules_version=version)
    bare = state.with_hand(step=_step(rules, state, view))
    state = rules.inference.resumed(bare, view)
    # The step in which the hand was called keeps the order that it had before the call.
    began = bare if _may_finish_drawing(view) else state
    return state.with_hand(order=tuple(rules.phases[view.phase].order(began)))


def _cards(shown: list[str | None]) -> Cards:
    return tuple(card or HIDDEN for card in shown)


def step_is_clear(view: View) -> bool:
    """Whether the view shows which steps are still to come. If not, `state_of` takes the first."""
    if not isinstance(find_ruleset(view.ruleset), PlayedInRounds):
        return True
    if view.details.get("caller") is None:
        return len(_steps_that_fit(view)) < 2
    may_draw = any(action["type"] == "draw" for action in view.legal_actions)
    return may_draw or not (
        _may_finish_drawing(view) and "last_trade" in view.options["after_call"]
    )


def _may_finish_drawing(view: View) -> bool:
    """Whether this could be the rest of the drawing step in which the hand was called (HOU-4)."""
    caller, order = view.details.get("caller"), left_of(view.dealer or 0, range(len(view.seats)))
    return (
        caller is not None
        and view.phase == "drawing"
        and "finish_drawing" in view.options["after_call"]
        and view.turn in order[order.index(caller) + 1 :]
    )


def _step(rules: RuleSet, state: State, view: View) -> int:
    if isinstance(rules, PlayedInRounds):
        # Steps after a call are counted from the call, so any index will do.
        return 0 if view.details.get("caller") is not None else _steps_that_fit(view)[0]
    now = view.round, rules.phases[view.phase]
    return next((index for index in range(_MOST_STEPS) if rules.step(state, index) == now), 0)


def _steps_that_fit(view: View) -> list[int]:
    """A round may have a phase more than once, and an earlier release's view has no `step_index`.

    Steps with only betting or announcing between them come to the same, and count as one.
    """
    done = split_opening(view.options)[0]
    told = view.details.get("step_index")
    found: dict[int, int] = {}
    for index in range(_MOST_STEPS):
        round, name = step_at(view.options, index)
        if round > (view.round or 0) or name == SHOWDOWN:
            break
        as_told = told is None or told == position_of(view.options, index)
        if as_told and (round, name) == (view.round, view.phase) and _could_follow(view, done):
            found.setdefault(len(done), index)
        if name not in ("betting", "announce"):
            done = [*done, name]
    return list(found.values())


def _could_follow(view: View, done: list[str]) -> bool:
    """Dice show once a shift has been rolled for, and until the drawing all hold what was dealt."""
    dealt = 2 * done.count("deal") + done.count("deal_up")
    held = {len(s.cards + s.field) for s in view.seats if s.state in ("in_hand", "all_in")}
    drawn = "drawing" in (*done, view.phase)
    return bool(view.dice) == ("shift" in done) and (drawn or held == {dealt})
