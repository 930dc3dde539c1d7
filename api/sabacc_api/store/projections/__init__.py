"""The tables that are derived from the log. To add one, write its module and list it here."""

from collections.abc import Sequence
from functools import cache

from sabacc.model.state import State
from sabacc.record.entries import Entry
from sabacc.rulesets import EVENTS
from sabacc_api.cipher import Cipher
from sabacc_api.store.changes import Change
from sabacc_api.store.projections.base import Append, Projection
from sabacc_api.store.projections.deadlines import DEADLINES, bot_to_play
from sabacc_api.store.projections.debts import DEBTS
from sabacc_api.store.projections.disputes import DISPUTES
from sabacc_api.store.projections.games import GAMES
from sabacc_api.store.projections.hands import HANDS
from sabacc_api.store.projections.players import PLAYER_HANDS, PLAYERS, UNCOUNTED
from sabacc_api.store.projections.seat_accounts import SEAT_ACCOUNTS
from sabacc_api.store.projections.summaries import SUMMARIES

__all__ = ["PROJECTIONS", "SINCE_1_0", "TABLES", "bot_to_play", "changes", "following"]

# A rebuild fills them in this order, so each may read those before it.
SINCE_1_0 = (SUMMARIES, SEAT_ACCOUNTS, PLAYERS, PLAYER_HANDS, DEBTS, UNCOUNTED)
PROJECTIONS = (GAMES, HANDS, DISPUTES, DEADLINES, *SINCE_1_0)
TABLES = tuple(projection.table for projection in PROJECTIONS)


def changes(
    before: State, after: State, entries: Sequence[Entry], account_cipher: Cipher
) -> list[Change]:
    """What one append does to the derived tables. Most plays change only the summary."""
    append = Append(before, after, entries, account_cipher)
    return [change for projection in following(entries) for change in projection.changes(append)]


def following(entries: Sequence[Entry]) -> list[Projection]:
    """The projections that follow any of these entries."""
    places = {place for entry in entries for place in _followers(entry["type"])}
    return [PROJECTIONS[place] for place in sorted(places)]


@cache
def _followers(event_type: str) -> list[int]:
    kind = EVENTS[event_type]
    return [place for place, each in enumerate(PROJECTIONS) if issubclass(kind, each.follows)]
