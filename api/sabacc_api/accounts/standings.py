"""The leaderboard, one account's page, and its hands."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from sabacc.model.types import Value
from sabacc.rulesets import find_ruleset
from sabacc_api.accounts.account_hands import AccountHand, account_hands
from sabacc_api.accounts.identities import Identities
from sabacc_api.accounts.leaderboard import AccountPage, AccountRow, Leaderboard
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.log.event_log import EventLog
from sabacc_api.problems import Problem, Unavailable, bad_cursor
from sabacc_api.scheduling.background import Background

__all__ = ["AccountHandsPage", "AccountPage", "AccountRow", "AccountsPage", "Standings"]

SECONDS_BETWEEN_FOLDS = 1


class AccountsPage(Value, frozen=True):
    """In order of `rank`. For more, pass `next` as `after`; it is null on the last page."""

    accounts: list[AccountRow]
    next: str | None


class AccountHandsPage(Value, frozen=True):
    """Newest first, unless sorted. For more, pass `next` as `after`; it is null at the end."""

    hands: list[AccountHand]
    next: str | None


class Standings:
    def __init__(self, log: EventLog, totals: AccountTotals, background: Background) -> None:
        background.every(SECONDS_BETWEEN_FOLDS, totals.catch_up)
        self._database, self._totals = log.database, totals
        self._identities = Identities(log.people)
        self._leaderboard = Leaderboard(log.database, self._identities)

    def leaderboard(
        self, host: str, limit: int, after: str | None = None, sort: str = "net", **filters: Any
    ) -> AccountsPage:
        prefix = "" if sort == "net" else f"{sort}_"  # so that no other sort takes its cursor
        start = None if after is None else _place_in_leaderboard(after, prefix)
        self._catch_up(host)
        rows, end = self._leaderboard.page(host, sort, limit, start, **_with_ruleset_id(filters))
        return AccountsPage(rows, f"{prefix}{end[0]}_{end[1].hex()}" if end else None)

    def account(self, host: str, account: str, sort: str = "net", **filters: Any) -> AccountPage:
        self._catch_up(host)
        page = self._leaderboard.account(host, account, sort, **_with_ruleset_id(filters))
        if page is None:
            raise Problem("not_found", "No seat in your games has this account.")
        return page

    def hands(
        self,
        host: str,
        account: str,
        limit: int,
        after: str | None = None,
        sort: str | None = None,
        showdown: bool | None = None,
    ) -> AccountHandsPage:
        start = None if after is None else _place_in_hands(after, sort)
        self._catch_up(host)
        digest = self._identities.digest(host, account)
        rows = account_hands(self._database, digest, limit + 1, start, sort=sort, showdown=showdown)
        if len(rows) <= limit:
            return AccountHandsPage(rows, None)
        last = rows[limit - 1]
        value = last.net if sort else last.ended_at
        return AccountHandsPage(rows[:limit], f"{value}_{last.game}_{last.hand}")

    def _catch_up(self, host: str) -> None:
        """So that a hand which has just ended counts. A read-only database gives what it has."""
        with suppress(Unavailable):
            self._totals.catch_up(host)


def _with_ruleset_id(filters: dict[str, Any]) -> dict[str, Any]:
    ruleset = filters.get("ruleset")
    return filters | {"ruleset": None if ruleset is None else find_ruleset(ruleset).id}


def _place_in_leaderboard(cursor: str, prefix: str) -> tuple[int, bytes]:
    if parts := re.fullmatch(prefix + r"(-?[0-9]{1,30})_([0-9a-f]{32})", cursor):
        return int(parts[1]), bytes.fromhex(parts[2])
    raise bad_cursor()


def _place_in_hands(cursor: str, sort: str | None) -> tuple[datetime | int, str, int]:
    value = r"-?[0-9]{1,18}" if sort else r"[-0-9T:.]{23}Z"
    if parts := re.fullmatch(f"({value})" + r"_(.{36})_([0-9]{1,9})", cursor):
        with suppress(ValueError):
            start = int(parts[1]) if sort else datetime.fromisoformat(parts[1])
            return start, str(UUID(parts[2])), int(parts[3])
    raise bad_cursor()
