"""Listing a host's games."""

from contextlib import suppress
from datetime import datetime
from uuid import UUID

import msgspec

from sabacc.model.table import Status
from sabacc.model.types import Value
from sabacc.rulesets import find_ruleset
from sabacc_api.problems import Problem
from sabacc_api.service.pacing import paced
from sabacc_api.service.reading import LARGEST_PAGE
from sabacc_api.store.listings import GameRow, Listings


class GamesPage(Value, frozen=True):
    """Newest first. For more, pass `next` as `after`; it is null on the last page."""

    games: list[GameRow]
    next: str | None


class Lobby:
    def __init__(self, listings: Listings) -> None:
        self.listings = listings

    def games(
        self,
        host: str,
        limit: int,
        status: Status | None = None,
        ruleset: str | None = None,
        created_after: datetime | None = None,
        created_before: datetime | None = None,
        metadata: dict[str, str] | None = None,
        after: str | None = None,
    ) -> GamesPage:
        rows = self.listings.games(
            host,
            limit + 1,
            status=status,
            ruleset=None if ruleset is None else find_ruleset(ruleset).id,
            created_after=created_after,
            created_before=created_before,
            metadata=msgspec.json.encode(metadata).decode() if metadata else None,
            after=None if after is None else self._cursor(host, after),
        )
        page: list[GameRow] = []
        size = 0
        for row in paced(rows):
            if len(page) == limit or size >= LARGEST_PAGE:
                return GamesPage(page, page[-1].id)
            page.append(row)
            size += len(msgspec.json.encode(row))
        return GamesPage(page, None)

    def _cursor(self, host: str, text: str) -> str:
        with suppress(ValueError):
            if self.listings.hosts(host, game := str(UUID(text))):
                return game
        raise Problem("invalid", "Must be the `next` of the page before.", field="after")
