"""The tables that are derived from the log. To add one, write its module and list it here."""

from collections.abc import Sequence
from functools import cache

from sabacc.model.state import State
from sabacc.record.entries import Entry
from sabacc.rulesets import EVENTS
from sabacc_api.store.changes import Change
from sabacc_api.store.projections.base import Append, Projection
from sabacc_api.store.projections.deadlines import DEADLINES, bot_to_play
from sabacc_api.store.projections.disputes import DISPUTES
from sabacc_api.store.projections.games import GAMES
from sabacc_api.store.projections.hands import HANDS

__all__ = ["PROJECTIONS", "TABLES", "bot_to_play", "changes", "following"]

PROJECTIONS = (GAMES, HANDS, DISPUTES, DEADLINES)
TABLES = tuple(projection.table for projection in PROJECTIONS)


def changes(before: State, after: State, entries: Sequence[Entry]) -> list[Change]:
    """What one append does to the derived tables. For most plays, nothing."""
    append = Append(before, after, entries)
    return [change for projection in following(entries) for change in projection.changes(append)]


def following(entries: Sequence[Entry]) -> list[Projection]:
    """The projections that follow any of these entries."""
    places = {place for entry in entries for place in _followers(entry["type"])}
    return [PROJECTIONS[place] for place in sorted(places)]


@cache
def _followers(event_type: str) -> list[int]:
    kind = EVENTS[event_type]
    return [place for place, each in enumerate(PROJECTIONS) if issubclass(kind, each.follows)]
