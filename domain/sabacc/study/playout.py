"""Playing a hand to its showdown under the one assumption that all estimates share.

Nobody folds or bets again: each seat checks or calls, and plays its cards as the `easy` bot does.
"""

from collections.abc import Hashable
from typing import Final

from sabacc.engine import legal_plays
from sabacc.model.chance import Stream
from sabacc.model.state import State
from sabacc.model.table import BotLevel
from sabacc.model.types import replace
from sabacc.play.betting import Betting, Call, Check, Fold
from sabacc.play.command import HOST, CommandEnvelope, Deal, Play
from sabacc.play.context import DecisionContext
from sabacc.play.turn_loop import end_turn
from sabacc.rulesets import rules_of
from sabacc.strategy.bot_turn import BotTurn
from sabacc.views import view

MOST_ROUNDS_AHEAD: Final = 4

_NO_COMMAND: Final = CommandEnvelope(Deal(), HOST, 0)


def ready_to_play_out(state: State) -> State:
    """The hand with no clock or pause, and with a showdown that is not too far off."""
    options = state.options
    if options.get("max_rounds", 0) > (last := state.live_hand.round + MOST_ROUNDS_AHEAD):
        options = {**options, "max_rounds": last}
    settings = replace(state.table.settings, options=options, turn_seconds=None)
    return state.with_table(settings=settings, status="active", last_result=None)


def after(state: State, play: Play) -> State:
    """The state once the seat on turn has made a legal play. It stops at the hand's end."""
    rules, context = rules_of(state), DecisionContext(state, _NO_COMMAND)
    assert state.turn is not None
    if rules.phases[state.phase].perform(context, state.turn, play):
        end_turn(rules, context)
    return context.state


def checked_round(state: State) -> State | None:
    """The state once all have checked, or None unless it is a betting round with nothing owed."""
    rules, hand = rules_of(state), state.live_hand
    if not isinstance(rules.phases[state.phase], Betting):
        return None
    if any(held.bet < hand.to_match and not held.folded for held in hand.seats.values()):
        return None
    context = DecisionContext(replace(state, turn=None, hand=replace(hand, order=())), _NO_COMMAND)
    end_turn(rules, context)
    return context.state


def same_turn(before: State, state: State) -> bool:
    return state.hand is not None and state.turn_seq == before.turn_seq


def is_free(before: State, state: State) -> bool:
    """Whether a play left its seat on turn with nothing new to go by, as `protect` does."""
    if not same_turn(before, state):
        return False
    was, now = before.live_hand, state.live_hand
    if now.chance != was.chance or now.piles != was.piles:
        return False
    old, new = (hand.seats[before.turn or 0] for hand in (was, now))
    return sorted(old.cards + old.field) == sorted(new.cards + new.field)


class Stayer:
    """A bot that stays in for as little as it can. With the same cards it repeats its play."""

    def __init__(self, level: BotLevel, stream: Stream) -> None:
        self._level, self._stream = level, stream
        self._played: dict[Hashable, Play] = {}

    @property
    def decisions(self) -> int:
        """How many times it has had to think."""
        return len(self._played)

    def play(self, state: State) -> Play:
        rules, hand, seat = rules_of(state), state.live_hand, state.turn
        assert seat is not None
        phase, held = rules.phases[state.phase], hand.seats[seat]
        if isinstance(phase, Betting):
            stay = Call() if hand.to_match > held.bet else Check()
            return Fold() if phase.refusal(state, seat, stay) else stay
        tops = [hand.pile(name)[:1] for name in rules.open_piles]
        position = (seat, hand.step, state.moves, held.cards, held.field, hand.dice, *tops)
        play = self._played.get(position)
        if play is None or phase.refusal(state, seat, play):
            legal = legal_plays(state, seat)
            seen = view("", state, seat, at_rest=False)
            turn = BotTurn(seen, self._level, self._stream, seen.seats[seat], legal)
            play = self._played[position] = rules.bot_play(turn) if legal[1:] else legal[0]
        return play
