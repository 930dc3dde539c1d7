"""Phases, turns and clocks."""

from typing import Literal

from sabacc.events.base import Event, TableEvent
from sabacc.events.narrator import Narrator, counted
from sabacc.model.state import BETWEEN_HANDS, State
from sabacc.model.table import MINUTE_MS, Timer
from sabacc.model.types import replace


class PhaseStarted(Event, frozen=True, tag="phase_started"):
    """A phase of the hand begins. `order` is the order of its turns."""

    phase: str
    round: int
    step: int
    order: tuple[int, ...]

    def apply(self, state: State) -> State:
        hand = state.live_hand
        # The blinds are posted before the first phase, and stand as its bets.
        if hand.step >= 0:
            seats_in_hand = {s: replace(p, bet=0, acted_at=None) for s, p in hand.seats.items()}
            hand = replace(hand, seats=seats_in_hand, to_match=0, full_raise=0, big_blind=None)
        hand = replace(hand, step=self.step, round=self.round, order=self.order)
        return replace(state, hand=hand, phase=self.phase, turn=None, deadline=None)

    def tell(self, narrator: Narrator) -> str | None:
        return narrator.heading(self.phase, self.round)

    def tell_briefly(self, narrator: Narrator) -> str:
        return f"{self.phase.replace('_', ' ').capitalize()}:"


class TurnStarted(TableEvent, frozen=True, tag="turn_started"):
    """It is this seat's turn until `deadline`; with no seat, no hand can be dealt."""

    seat: int | None
    phase: str
    deadline: str | None = None

    def apply(self, state: State) -> State:
        seq = state.seq + 1
        return replace(
            state,
            turn=self.seat,
            phase=self.phase,
            turn_seq=seq,
            moves=(),
            deadline=self.deadline,
            frozen_ms=None,
            # A turn that follows a play counts as part of it. Any other makes no view stale.
            last_play=seq if state.last_play == state.seq else state.last_play,
        )

    def tell_briefly(self, narrator: Narrator) -> str:
        if self.seat is None:
            return "No hand can be dealt for now."
        to_deal = " to deal" if self.phase == BETWEEN_HANDS else ""
        return f"It is {narrator.name(self.seat)}'s turn{to_deal}."


class TurnTimedOut(Event, frozen=True, tag="turn_timed_out"):
    """The server plays this turn, as the seat's time ran out or its player is away."""

    seat: int
    cause: Literal["clock", "away"]

    def apply(self, state: State) -> State:
        if self.cause == "away":
            return state
        if state.hand and self.seat in state.hand.seats:
            state = state.with_seat_in_hand(self.seat, timed_out=True)
        return state.with_seat(self.seat, timeouts=state.table.seats[self.seat].timeouts + 1)

    def tell(self, narrator: Narrator) -> str:
        why = "runs out of time" if self.cause == "clock" else "is away"
        return f"{narrator.name(self.seat)} {why}, so the server plays."


class PlayerReturned(TableEvent, frozen=True, tag="player_returned"):
    """A player who had timed out plays again, which ends their run of time-outs."""

    seat: int

    def apply(self, state: State) -> State:
        return state.with_seat(self.seat, timeouts=0)

    def tell_briefly(self, narrator: Narrator) -> str:
        return f"{narrator.name(self.seat)} is back after timing out."


class ClockRestarted(TableEvent, frozen=True, tag="clock_restarted"):
    """The service was down, so the turn gets its full time again."""

    deadline: str | None

    def apply(self, state: State) -> State:
        return replace(state, deadline=self.deadline)

    def tell(self, narrator: Narrator) -> str:
        return "The clock starts again after an outage."


class TimerRead(TableEvent, frozen=True, tag="timer_read"):
    """How long a timed game has been played. It is read as a hand ends, and around a pause."""

    timer: Timer

    def apply(self, state: State) -> State:
        return state.with_table(timer=self.timer)

    def tell_briefly(self, narrator: Narrator) -> str:
        return f"Play has lasted {counted(self.timer.played_ms // MINUTE_MS, 'minute')}."


class GamePaused(TableEvent, frozen=True, tag="game_paused"):
    """Nobody may play, and the clock stops with `frozen_ms` left."""

    frozen_ms: int | None

    def apply(self, state: State) -> State:
        return replace(state.with_table(status="paused"), deadline=None, frozen_ms=self.frozen_ms)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.official} pauses the game."


class GameResumed(TableEvent, frozen=True, tag="game_resumed"):
    """Play and the clock go on."""

    deadline: str | None

    def apply(self, state: State) -> State:
        return replace(state.with_table(status="active"), deadline=self.deadline, frozen_ms=None)

    def tell(self, narrator: Narrator) -> str:
        return f"{narrator.official} resumes the game."


class DealsHeld(TableEvent, frozen=True, tag="deals_held"):
    """While its tournament is paused, a table pauses too, as soon as no hand is in play."""

    held: bool

    def apply(self, state: State) -> State:
        return state.with_table(held=self.held)

    def tell(self, narrator: Narrator) -> str:
        if self.held:
            return "The tournament is paused, so no new hand is dealt (TRN-11)."
        return "The tournament goes on."
