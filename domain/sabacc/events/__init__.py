"""The events that all rule sets share."""

from types import ModuleType

from sabacc.events import bets, cards, disputes, game, payouts, seats, turns
from sabacc.events.base import Event


def events_in(*modules: ModuleType) -> dict[str, type[Event]]:
    """The events that these modules define, by their `type`."""
    return {
        kind.__struct_config__.tag: kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, Event)
        and kind.__module__ == module.__name__
        and isinstance(kind.__struct_config__.tag, str)
        # A base class is tagged with its own name.
        and kind.__struct_config__.tag != kind.__name__
    }


SHARED_EVENTS = events_in(game, turns, cards, bets, payouts, seats, disputes)
