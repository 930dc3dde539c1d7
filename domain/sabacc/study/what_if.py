"""Playing a finished hand on from one of its steps, with its real deck and dice."""

from collections import defaultdict
from itertools import groupby
from typing import Annotated, Final, Literal

import msgspec

from sabacc.bots import suggest
from sabacc.engine import decide_as_written
from sabacc.events.base import evolve
from sabacc.model import timestamps
from sabacc.model.refusal import Invalid, Refusal
from sabacc.model.state import State
from sabacc.model.table import BotLevel
from sabacc.model.types import ActionJson, Value, about, replace
from sabacc.model.view import View
from sabacc.play.command import HOST, CommandEnvelope, Deal, Play
from sabacc.play.context import DecisionContext
from sabacc.play.knock_out import played_by_server
from sabacc.record.prose import Line
from sabacc.rulesets import EVENTS, rules_of
from sabacc.study.hand_record import HandRecord, PlayMade, Step, told
from sabacc.views import view

MOST_BOT_PLAYS: Final = 1000

Finish = Literal[BotLevel, "as_played"]
Occasion = tuple[int | None, int, str]  # a seat on turn, the round and the phase


class WhatIf(Value, frozen=True):
    """What would have followed. None of it is in the record, whatever its `seq`."""

    game: Annotated[
        View,
        about("Every card is open, and `you` is the seat on turn. No turn means the hand is over."),
    ]
    history: list[Line]
    plays: Annotated[list[ActionJson], about("The plays that were made, then those of `finish`.")]


class Branch:
    """A hand that leaves its record after event `at`. The record must be revealed."""

    def __init__(self, record: HandRecord, at: int) -> None:
        """Raises Invalid if no seat could play at that step."""
        step = _step_at(record, at)
        self._game, self._now = step.entry["game"], timestamps.from_text(step.entry["at"])
        self._history: list[Line] = []
        self._plays: list[Play] = []
        self.state = playable(record.with_known_tokens(step.after))
        self._real_turns = _turns_after(record, at)
        self._real_turn: tuple[int, list[PlayMade]] | None = None  # with our turn's `turn_seq`

    def play(self, play: Play) -> Refusal | None:
        """Makes a play for the seat on turn, or says why that cannot be."""
        if self.state.turn is None:
            return Refusal("invalid", "The hand is over before this play.")
        real = self._real_plays()
        envelope = CommandEnvelope(play, self.state.turn, self._now)
        envelope, decision = decide_as_written(self.state, envelope)
        if isinstance(decision, Refusal):
            return decision
        self._plays.append(envelope.command)  # type: ignore[arg-type]
        if real and real[0].play == envelope.command:
            del real[0]
        for event in decision.events:
            self._history += told(self.state, [event])
            self.state = evolve(self.state, event)
            if self.state.hand is None:
                break
        return None

    def finish(self, how: Finish) -> None:
        """Bots play every seat, each from that seat's own view.

        With `as_played`, `hard` plays only where a seat has no real play left that is legal.
        """
        level: BotLevel = "hard" if how == "as_played" else how
        for _ in range(MOST_BOT_PLAYS):
            if self.state.turn is None:
                return
            if how == "as_played" and self._repeat_a_real_play():
                continue
            refusal = self.play(suggest(view(self._game, self.state, self.state.turn), level))
            assert refusal is None, "a bot chooses among the legal plays"

    def _repeat_a_real_play(self) -> bool:
        state, real = self.state, self._real_plays()
        assert state.turn is not None
        while real:
            play = real[0].play
            if play is None:  # the server played this turn, and does so again
                context = DecisionContext(state, CommandEnvelope(Deal(), HOST, self._now))
                play = rules_of(state).phases[state.phase].fallback(context, state.turn)
            if self.play(play) is None:
                return True
            del real[0]
        return False

    def _real_plays(self) -> list[PlayMade]:
        """What is left of the real turn that this one stands for."""
        if self._real_turn is None or self._real_turn[0] != self.state.turn_seq:
            turns = self._real_turns[_occasion(self.state)]
            self._real_turn = self.state.turn_seq, turns.pop(0) if turns else []
        return self._real_turn[1]

    def outcome(self) -> WhatIf:
        state = replace(self.state, deadline=None)
        seen = view(self._game, state, state.turn, all_cards=True)
        return WhatIf(seen, self._history, msgspec.to_builtins(self._plays))


def _occasion(state: State) -> Occasion:
    return state.turn, state.live_hand.round, state.phase


def _turns_after(record: HandRecord, at: int) -> dict[Occasion, list[list[PlayMade]]]:
    turns: dict[Occasion, list[list[PlayMade]]] = defaultdict(list)
    later = (play for play in record.plays() if play.seqs[0] > at and play.before.hand)
    for _, group in groupby(later, key=lambda play: play.before.turn_seq):
        plays = list(group)
        turns[_occasion(plays[0].before)].append(plays)
    return turns


def _step_at(record: HandRecord, at: int) -> Step:
    if at not in record.seqs:
        hand, seqs = record.entries[0]["hand"], record.seqs
        raise Invalid("at", f"Hand {hand} runs from event {seqs[0]} to {seqs[-1]}.")
    others = []
    for step in filter(_awaits_a_play, record.steps()):
        if step.after.seq == at:
            return step
        others.append(step.after.seq)
    nearest = min(others, key=lambda seq: abs(seq - at), default=None)
    advice = f"The nearest such step is {nearest}." if nearest else "This hand had no such step."
    raise Invalid("at", f"Must be a step at which a seat was to play. {advice}")


def _awaits_a_play(step: Step) -> bool:
    """Whether a seat is on turn, and nothing is left to happen before that turn is played."""
    if step.after.hand is None or step.after.turn is None:
        return False
    rest = [entry["type"] for entry in step.rest_of_append]
    if step.entry["type"] == "turn_started" or rest[:1] == ["turn_timed_out"]:
        return True
    return not any(kind == "turn_started" or EVENTS[kind].IN_PLAY for kind in rest)


def playable(state: State) -> State:
    """The seat on turn may play, even if the game was paused or its player was away."""
    if state.turn is not None and played_by_server(state, state.turn):
        state = state.with_seat(state.turn, leaving=False, invitation=None, sitting_out=False)
    return state.with_table(status="active")
