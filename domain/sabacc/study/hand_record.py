"""One hand's entries, as the steps at which a seat decided and the plays that it made."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import dropwhile, takewhile
from typing import Any, Literal

import msgspec

from sabacc.events.base import Event, evolve
from sabacc.events.game import HandEnded
from sabacc.model.state import BLANK, State
from sabacc.model.table import Result
from sabacc.model.types import HIDDEN, Value, replace
from sabacc.play.command import Play
from sabacc.record.codec import command_fields, read_event
from sabacc.record.entries import Entry, appends_in
from sabacc.record.prose import Line
from sabacc.rulesets import rules_of

SentBy = Literal["seat", "bot", "clock", "away"]


class Step(Value, frozen=True):
    """An entry, with the states on either side and the rest of its append."""

    before: State
    after: State
    entry: Entry
    append: Sequence[Entry]

    @property
    def rest_of_append(self) -> Sequence[Entry]:
        return self.append[self.entry["seq"] - self.append[0]["seq"] + 1 :]


class PlayMade(Value, frozen=True):
    """A seat's play, or a whole turn that the server played for it, with the entries of that."""

    before: State
    seat: int
    entries: Sequence[Entry]
    signed: bool

    @property
    def seqs(self) -> range:
        return range(self.entries[0]["seq"], self.entries[-1]["seq"] + 1)

    @property
    def sent_by(self) -> SentBy:
        first = self.entries[0]
        if first["type"] == "turn_timed_out":
            return "clock" if first["data"]["cause"] == "clock" else "away"
        return "bot" if self.before.table.seats[self.seat].bot else "seat"

    @property
    def action(self) -> dict[str, Any] | None:
        """What was posted, or only its type if the rest is hidden. None if the server played."""
        if self.sent_by in ("clock", "away"):
            return None
        first = self.entries[0]
        return command_fields(first) or {"type": first["command"]["type"]}

    @property
    def play(self) -> Play | None:
        """The action as a value. None if the server played, or if its fields are hidden."""
        if self.action is None or (fields := command_fields(self.entries[0])) is None:
            return None
        kinds = {kind.kind(): kind for kind in rules_of(self.before).plays}
        return msgspec.convert(fields, kinds[fields["type"]])

    @property
    def history(self) -> list[Line]:
        return told(self.before, [read_event(entry) for entry in self.entries])


class HandRecord:
    """`entries` run from a hand's first to the end of an append."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._events = {entry["seq"]: read_event(entry) for entry in entries}
        self._spent = {seq: spent for seq, e in self._events.items() if (spent := e.spends())}

    @property
    def seqs(self) -> range:
        return range(self.entries[0]["seq"], self.entries[-1]["seq"] + 1)

    @property
    def result(self) -> Result | None:
        ends = (event for event in self._events.values() if isinstance(event, HandEnded))
        return next((event.result for event in ends), None)

    def events_to(self, seq: int) -> list[Event]:
        return [self._events[each] for each in range(self.seqs[0], seq + 1)]

    def state_at(self, seq: int) -> State:
        return reduce(evolve, self.events_to(seq), replace(BLANK, seq=self.seqs[0] - 1))

    def steps(self) -> Iterator[Step]:
        state = replace(BLANK, seq=self.seqs[0] - 1)
        for append in appends_in(self.entries):
            for entry in append:
                before, state = state, evolve(state, self._events[entry["seq"]])
                yield Step(before, state, entry, append)

    def plays(self) -> Iterator[PlayMade]:
        for step in self.steps():
            if (seat := step.before.turn) is not None and _begins_a_play(step):
                signed = "command" in step.entry and step.append[-1]["type"] == "action_signed"
                own = _entries_of_play(step, seat)
                yield PlayMade(self.with_known_tokens(step.before), seat, own, signed)

    def with_known_tokens(self, state: State) -> State:
        """A seat whose shift tokens are closed holds only those that it goes on to play."""
        for seat, player in enumerate(state.table.seats):
            if HIDDEN in state.kept.get(player.player or "", ()):
                later = [spent for seq, spent in self._spent.items() if seq > state.seq]
                state = state.with_kept(seat, tuple(token for by, token in later if by == seat))
        return state


def told(state: State, events: Sequence[Event]) -> list[Line]:
    """The prose for events that follow this state."""
    lines = []
    for event in events:
        if text := event.tell(rules_of(state).wording.narrator(state)):
            lines.append(Line(state.seq + 1, text))
        state = evolve(state, event)
    return lines


def _begins_a_play(step: Step) -> bool:
    if step.entry["type"] == "turn_timed_out":
        return True
    kind = step.entry.get("command", {}).get("type")
    return any(play.kind() == kind for play in rules_of(step.before).plays)


def _entries_of_play(step: Step, seat: int) -> list[Entry]:
    """The play's first entry, and those after it that are about the seat."""

    def in_the_turn(entry: Entry) -> bool:
        return entry["type"] not in ("turn_started", "phase_started", "hand_ended", "action_signed")

    def about_the_seat(entry: Entry) -> bool:
        return bool(entry["data"].get("seat") == seat)

    turn = [step.entry, *takewhile(in_the_turn, step.rest_of_append)]
    # A draw may begin with a reshuffle, which names no seat.
    own = list(takewhile(about_the_seat, dropwhile(lambda e: not about_the_seat(e), turn)))
    return [entry for entry in turn if entry["seq"] <= (own or turn[:1])[-1]["seq"]]
