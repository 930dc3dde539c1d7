"""A game's results, the leaderboard, and an account's hands."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from sabacc.model.types import Value, replace
from sabacc.play.command import HOST
from sabacc.record.codec import read_event, replay
from sabacc.record.entries import appends_in
from sabacc.results import Results, results, results_of
from sabacc.rulesets import find_ruleset
from sabacc_api.background import Background
from sabacc_api.damage import Damaged
from sabacc_api.problems import bad_cursor
from sabacc_api.service.pacing import paced
from sabacc_api.service.reading import Reader
from sabacc_api.store.account_list import AccountHand, AccountList, AccountRow
from sabacc_api.store.account_totals import AccountTotals
from sabacc_api.store.database import Unavailable
from sabacc_api.store.event_log import EventLog
from sabacc_api.store.results import StoredResults
from sabacc_api.store.stored_accounts import read_account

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

    def results(self, reader: Reader) -> Results:
        game, state = reader.game, reader.state
        if reader.grant.limit:  # the stored sums have moved on, so these are counted from the log
            appends = appends_in(reader.each_entry(1, state.seq))
            return results_of([read_event(entry) for entry in append] for append in paced(appends))
        sums = self._stored.sums(game)
        if sums.seq != state.seq:  # a command came between the two reads
            state = replay(paced(self._log.up_to(game, sums.seq)))
        # A game that could not be indexed has only rows that later hands began, with no name.
        if sum(tally.name is not None for tally in sums.tallies) != state.table.players:
            raise Damaged.derived(game, "players")
        [created] = reader.entries(1, 1)
        found = results(state, sums.tallies, sums.owed, created["data"]["table"]["sabacc_pot"])
        if reader.caller.holder != HOST:
            return found
        database, host = self._log.database, reader.caller.scope
        accounts = {
            player: read_account(database, host, game, text)
            for player, text in sums.ciphertexts.items()
        }
        players = [replace(row, account=accounts.get(row.player)) for row in found.players]
        return replace(found, players=players)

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
