"""One recorded command, decided again in step with the events that were recorded for it."""

from collections.abc import Callable, Sequence
from typing import Final

from sabacc.audit import limits
from sabacc.audit.appends import Append
from sabacc.audit.differences import differences
from sabacc.audit.findings import CheckFailure, quoted
from sabacc.events.base import Event, evolve
from sabacc.events.cards import CardsShown
from sabacc.events.game import GameCreated, HandStarted
from sabacc.model.cards import Cards
from sabacc.model.chance import HandChance, Script
from sabacc.model.state import BLANK, State
from sabacc.model.types import HIDDEN, Hidden
from sabacc.play.command import CommandEnvelope
from sabacc.play.context import DecisionContext
from sabacc.record.codec import read_event, write_command
from sabacc.record.entries import Entry
from sabacc.record.proofs import PROOF_EVENT
from sabacc.record.seal import draft_entry

CHECK_EVERY: Final = 16


class HiddenChance(HandChance, frozen=True, kw_only=True):
    """Stands in for a hand's hidden seed, by taking the dice and picks from the record."""

    upcoming: Callable[[], Entry]

    def shuffled(self, cards: Sequence[str]) -> Cards:
        return (HIDDEN,) * len(cards)

    def roll(self, dice: int) -> tuple[int, ...]:
        entry = self.upcoming()
        faces = entry["data"].get("dice")
        if entry["type"] != "dice_rolled" or not isinstance(faces, list) or len(faces) != dice:
            raise Hidden
        if any(face not in (1, 2, 3, 4, 5, 6) for face in faces):
            raise CheckFailure("shuffle", entry, f"no dice can show {quoted(faces)}")
        return tuple(faces)

    def pick(self, choices: int) -> int:
        match self.upcoming():
            case {"secrets": [{"value": {"positions": [int(position)]}}]}:
                return position % choices
            case {"type": "cards_discarded"}:
                return 0  # whichever it was, this reader sees the same
        raise Hidden


class Replay:
    """The state as far as the record has been followed, and the append that is being followed."""

    def __init__(self, on_event: Callable[[Entry, Event, State], None]) -> None:
        self.state = BLANK
        self.on_event = on_event
        self.entries = Append()
        self.done = 0
        self.unseen: set[str | None] = set()  # the players with closed secrets in this hand
        self.game_closed = False  # whether a secret that serves the whole game is closed
        self.unchecked = 0  # entries folded since the state was held to its limits
        self.guessed: Entry | None = None  # the first of this append with a value taken on trust

    @property
    def blind(self) -> bool:
        return self.state.hand is not None and isinstance(self.state.hand.chance, HiddenChance)

    def begin(self, entries: Append) -> None:
        self.entries, self.done, self.guessed = entries, 0, None
        if entries[0]["type"] == "hand_started":
            self.unseen.clear()
            self.game_closed = False
        for entry in entries:
            limits.check_entry(entry)
            for secret in entry["secrets"]:
                if "value" in secret or entry["type"] == PROOF_EVENT:  # no rule reads a salt
                    continue
                if secret["hand"] == entry["hand"]:
                    self.unseen.add(secret["for"] if len(self.unseen) < 16 else None)
                elif secret["hand"] is None:
                    self.game_closed = True

    def upcoming(self) -> Entry:
        if self.done == len(self.entries):
            raise CheckFailure(
                "rules", self.entries[-1], "the rules go on, but the append ends here"
            )
        return self.entries[self.done]

    def fold(self) -> None:
        """Applies the next entry as it is recorded, without deciding it again."""
        entry = self.upcoming()
        try:
            event = read_event(entry)
            state = evolve(self.state, event)
            self.unchecked += 1
            if self.unchecked >= CHECK_EVERY or (not self.done and "table" in entry["data"]):
                self.check_limits(state, entry)
        except CheckFailure:
            raise
        except Exception as error:  # a forged event can break the fold in any way
            raise CheckFailure(
                "rules", entry, f"it cannot have happened: {_cause(error)}"
            ) from None
        if entry["hand"] != state.table.hand:
            problem = f"its hand should be {state.table.hand}, but the record has {entry['hand']}"
            raise CheckFailure("rules", entry, problem)
        if self.done and type(event) in (GameCreated, HandStarted):
            # Otherwise a stacked deal could hide in an append that is never decided again.
            raise CheckFailure("rules", entry, "it should begin an append, but has no command")
        self.advance(event, state)

    def check_limits(self, state: State, entry: Entry) -> None:
        """Checks the size of a state that came from the record, before the rules run on it."""
        if self.unchecked:
            self.unchecked = 0
            limits.check_state(state, entry)

    def advance(self, event: Event, state: State) -> None:
        entry = self.entries[self.done]
        if type(event) is HandStarted and any(
            "value" not in secret and secret["hand"] == entry["hand"] for secret in entry["secrets"]
        ):
            state = state.with_hand(
                chance=HiddenChance(HIDDEN, (), Script(), upcoming=self.upcoming)
            )
        self.on_event(entry, event, state)
        self.state = state
        self.done += 1

    def look_ahead(self) -> None:
        """Learns the closed cards that are about to be shown, so that a showdown can be judged."""
        for at in range(self.done, min(self.done + 8, len(self.entries))):
            if self.entries[at]["type"] != "cards_shown" or self.state.hand is None:
                return
            shown, state = read_event(self.entries[at]), self.state
            if isinstance(shown, CardsShown) and shown.seat in state.live_hand.seats:
                in_hand = state.live_hand.seats[shown.seat]
                fits = len(in_hand.cards + in_hand.field) == len(shown.cards + shown.field)
                if fits and state.table.seats[shown.seat].player in self.unseen:
                    self.state = state.with_seat_in_hand(
                        shown.seat, cards=shown.cards, field=shown.field
                    )


class Rerun(DecisionContext):
    """Compares each event with the record as it is emitted, and raises at the first difference."""

    __slots__ = ("replay",)

    def __init__(self, replay: Replay, state: State, envelope: CommandEnvelope) -> None:
        super().__init__(state, envelope)
        self.replay = replay

    def emit(self, event: Event) -> None:
        replay, before = self.replay, self.state
        entry, after = replay.upcoming(), evolve(before, event)
        at = replay.entries[0]["at"]
        expected = draft_entry(event, after.seq, after.table.hand, at, self.envelope.by)
        if not replay.done:
            write_command(before, self.envelope, expected)
        self.events.append(event)
        if unknown := differences(expected, entry):
            if not unknown[-1].is_unknowable:
                raise unknown[-1].fault(entry)
            replay.guessed = replay.guessed or entry
            replay.fold()
            replay.check_limits(replay.state, entry)
            if any(not d.in_secret for d in unknown):
                raise Hidden  # a card has come face up, and the rules went on without knowing it
        else:
            replay.advance(event, after)
        if replay.unseen:
            replay.look_ahead()
        self.state = replay.state


def _cause(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"nothing here is called {quoted(str(error))[1:-1]}"
    return quoted(str(error))[1:-1]
