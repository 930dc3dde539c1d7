"""The events that all rule sets share."""

from collections.abc import Iterable
from types import ModuleType

from sabacc.events import (
    accounts,
    bets,
    cards,
    disputes,
    game,
    options,
    payouts,
    proofs,
    reports,
    seats,
    turns,
)
from sabacc.events.base import Event


def by_tag(kinds: Iterable[type[Event]]) -> dict[str, type[Event]]:
    """Raises TypeError if two events have one tag, since a record could not tell them apart."""
    found: dict[str, type[Event]] = {}
    for kind in kinds:
        tag = str(kind.__struct_config__.tag)
        if found.setdefault(tag, kind) is not kind:
            raise TypeError(f"{found[tag].__name__} and {kind.__name__} are both tagged {tag!r}.")
    return found


def events_in(*modules: ModuleType) -> dict[str, type[Event]]:
    """The events that these modules define, by their `type`."""
    return by_tag(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, Event)
        and kind.__module__ == module.__name__
        # A base class is tagged with its own name.
        and kind.__struct_config__.tag not in (None, kind.__name__)
    )


SHARED_EVENTS = events_in(
    game, turns, cards, bets, payouts, seats, disputes, accounts, options, proofs, reports
)
