"""Reading an export for study. Nothing here checks it: that is the audit's job."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile

import msgspec

from sabacc.audit import read_export
from sabacc.events.base import Event
from sabacc.library.arguments import Json, read_json
from sabacc.library.unsigned_game import Past, UnsignedGame, derived_seed
from sabacc.model import timestamps
from sabacc.model.refusal import Invalid
from sabacc.model.types import HIDDEN, replace
from sabacc.record.codec import read_event, replay
from sabacc.record.entries import Entry, appends_in
from sabacc.study.card_trail import Contradiction
from sabacc.study.hand_record import HandRecord
from sabacc.study.what_if import playable

_WHOLE_TABLE = ("game_created", "hand_started")  # the events that a replay can start from
_MALFORMED = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    StopIteration,
    msgspec.DecodeError,
    Contradiction,
)


@contextmanager
def refusing_malformed(field: str, message: str) -> Iterator[None]:
    """Raises Invalid if input that has the right form turns out not to make sense."""
    try:
        yield
    except _MALFORMED:
        raise Invalid(field, message) from None


@contextmanager
def entries_in(export: Json) -> Iterator[list[Entry]]:
    """An export's entries. Raises Invalid, also if the caller then cannot replay them."""
    events = read_json("export", export, read_export).events
    with refusing_malformed("export", "Its events do not replay. audit() will say what is wrong."):
        yield [msgspec.json.decode(event) for event in events]


def game_at(
    entries: list[Entry], at: int | None, seed: int | str
) -> tuple[UnsignedGame, list[Event]]:
    """The game just after event `at`, and the events since its latest deal."""
    entries = list(dropwhile(lambda entry: entry["type"] not in _WHOLE_TABLE, entries))
    first, last = entries[0]["seq"], entries[-1]["seq"]
    at = last if at is None else at
    if not first <= at <= last:
        raise Invalid("at", f"Must be an event of this export, from {first} to {last}.")
    past, coming = entries[: at - first + 1], entries[at - first + 1 :]
    start = max(index for index, entry in enumerate(past) if entry["type"] in _WHOLE_TABLE)
    state = replay(past[start:])
    if state.next_seed == HIDDEN:
        state = replace(state, next_seed=derived_seed(seed, "next"))
    if state.game_seed == HIDDEN:
        state = replace(state, game_seed=derived_seed(seed, "game"))
    ends_a_play = "signature" in past[-1] or coming[0]["type"] in (
        "action_signed",
        "turn_timed_out",
    )
    if ends_a_play and state.hand and state.table.status == "active":
        state = playable(state)  # the record may go on with a turn that the server played
    game = UnsignedGame(
        past[0]["game"],
        state,
        Past(past),
        seed,
        frozenset(e["data"]["hand"] for e in past if e["type"] == "hand_disclosed"),
        now=timestamps.from_text(past[-1]["at"]),
        at_rest=ends_a_play,
    )
    return game, [read_event(entry) for entry in past[start:]]


def hand_in(entries: list[Entry], hand: int) -> HandRecord:
    """From the hand's deal to the end of the command that ends it."""
    dealt = {e["hand"]: at for at, e in enumerate(entries) if e["type"] == "hand_started"}
    if hand not in dealt:
        held = f"hands {min(dealt)} to {max(dealt)}" if dealt else "no hand"
        raise Invalid("hand", f"The export holds {held}.")
    own: list[Entry] = []
    for append in appends_in(entries[dealt[hand] :]):
        own += append
        if any(entry["type"] == "hand_ended" for entry in append):
            break
    return HandRecord(own)
