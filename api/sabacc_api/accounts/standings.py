"""A game's results, the leaderboard, and an account's hands."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from sabacc.model.types import Value
from sabacc.rulesets import find_ruleset
from sabacc_api.access.players import StoredResults
from sabacc_api.accounts.account_list import AccountHand, AccountList, AccountRow
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.log.event_log import EventLog
from sabacc_api.problems import Unavailable, bad_cursor
from sabacc_api.scheduling.background import Background

__all__ = ["AccountHandsPage", "AccountRow", "AccountsPage", "Standings"]

SECONDS_BETWEEN_FOLDS = 1


class AccountsPage(Value, frozen=True):
    """Highest `net` first. For more, pass `next` as `after`; it is null on the last page."""

    accounts: list[AccountRow]
    next: str | None


class AccountHandsPage(Value, frozen=True):
    """Newest first. For more, pass `next` as `after`; it is null on the last page."""

    hands: list[AccountHand]
    next: str | None


class Standings:
    def __init__(self, log: EventLog, totals: AccountTotals, background: Background) -> None:
        background.every(SECONDS_BETWEEN_FOLDS, totals.catch_up)
        self._log, self._totals = log, totals
        self._stored, self._accounts = StoredResults(log.database), AccountList(log.database)

    def leaderboard(
        self,
        host: str,
        limit: int,
        after: str | None = None,
        ruleset: str | None = None,
        **filters: Any,
    ) -> AccountsPage:
        start = None if after is None else _place_in_leaderboard(after)
        filters["ruleset"] = None if ruleset is None else find_ruleset(ruleset).id
        # So that a hand which has just ended counts. A read-only database gives the totals it has.
        with suppress(Unavailable):
            self._totals.catch_up(host)
        rows = self._accounts.best(host, limit + 1, start, **filters)
        page = [row for row, _ in rows[:limit]]
        more = len(rows) > limit
        return AccountsPage(page, f"{page[-1].net}_{rows[limit - 1][1].hex()}" if more else None)

    def hands(self, host: str, account: str, limit: int, after: str | None) -> AccountHandsPage:
        start = None if after is None else _place_in_hands(after)
        rows = self._accounts.hands(host, account, limit + 1, start)
        if len(rows) <= limit:
            return AccountHandsPage(rows, None)
        last = rows[limit - 1]
        return AccountHandsPage(rows[:limit], f"{last.ended_at}_{last.game}_{last.hand}")


def _place_in_leaderboard(cursor: str) -> tuple[int, bytes]:
    if parts := re.fullmatch(r"(-?[0-9]{1,30})_([0-9a-f]{32})", cursor):
        return int(parts[1]), bytes.fromhex(parts[2])
    raise bad_cursor()


def _place_in_hands(cursor: str) -> tuple[datetime, str, int]:
    if parts := re.fullmatch(r"([-0-9T:.]{23}Z)_(.{36})_([0-9]{1,9})", cursor):
        with suppress(ValueError):
            return datetime.fromisoformat(parts[1]), str(UUID(parts[2])), int(parts[3])
    raise bad_cursor()
