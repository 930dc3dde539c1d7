"""A record told as prose that a player could paste in a chat."""

from collections.abc import Iterable, Iterator

from sabacc.events.base import evolve
from sabacc.model.state import State
from sabacc.model.view import Line as Line
from sabacc.record.codec import blank_before, read_event
from sabacc.record.entries import Entry
from sabacc.rulesets import rules_of


def tell(entries: Iterable[Entry]) -> Iterator[tuple[Line, State]]:
    """Each line, with the state after it. It names only the cards that the entries show."""
    state = None
    for entry in entries:
        event = read_event(entry)
        before, state = state, evolve(state or blank_before(entry), event)
        if text := event.tell(rules_of(state).wording.narrator(before or state, entry["by"])):
            yield Line(entry["seq"], text), state


def prose(entries: Iterable[Entry]) -> Iterator[str]:
    """Lines of text, each hand under a heading."""
    hand = None
    for line, state in tell(entries):
        table = state.table
        if table.hand != hand:
            if hand is not None:
                yield ""
            hand = table.hand
            part = f"hand {hand}" if hand else "before the first hand"
            scripted = " (scripted)" if table.settings.scripted else ""
            yield f"{rules_of(state).title}, {part}{scripted}"
        yield line.text
