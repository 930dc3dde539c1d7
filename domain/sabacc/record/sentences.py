"""A sentence for every event, from anywhere in a game."""

from collections.abc import Iterable

from sabacc.events.base import evolve
from sabacc.model.one_line import one_line
from sabacc.model.state import State
from sabacc.model.view import Line
from sabacc.record.codec import blank_before, read_event
from sabacc.record.entries import Entry, closed
from sabacc.record.names import Names, named_entry, named_state, no_names
from sabacc.rulesets import rules_of

# Each of these holds the whole table, so it can be told with no earlier entry.
FRESH_STARTS = ("game_created", "hand_started")


def all_closed(entry: Entry) -> Entry:
    """The entry as a spectator sees it while its hand is in play."""
    return {**entry, "secrets": [closed(secret) for secret in entry["secrets"]]}


def public_state(entries: Iterable[Entry], state: State | None = None) -> State | None:
    """The state after these entries, with every secret closed. So all readers can share it."""
    for entry in entries:
        state = evolve(state or blank_before(entry), read_event(all_closed(entry)))
    return state


def sentences(
    entries: Iterable[Entry], state: State | None, names: Names = no_names
) -> tuple[list[Line], State | None]:
    """One line for each entry, and the public state after the last.

    `state` is the public state before the first, or None if that is one of FRESH_STARTS. So a
    line can name only the secrets that its own entry shows. The state holds none of `names`.
    """
    lines = []
    for entry in entries:
        named = named_entry(entry, names)
        event = read_event(named)
        public = read_event(all_closed(entry)) if entry["secrets"] or named is not entry else event
        before, state = state, evolve(state or blank_before(entry), public)
        narrator = rules_of(state).wording.narrator(
            named_state(before or state, names), entry["by"]
        )
        text = event.tell(narrator) or event.tell_briefly(narrator)
        lines.append(Line(entry["seq"], one_line(text)))
    return lines, state
