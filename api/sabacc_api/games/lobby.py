"""Listing a host's games."""

from contextlib import suppress
from typing import Any
from uuid import UUID

import msgspec

from sabacc.model.types import Value
from sabacc.rulesets import find_ruleset
from sabacc_api.games.game_list import GameList, GameRow
from sabacc_api.history.reading import LARGEST_PAGE
from sabacc_api.problems import bad_cursor
from sabacc_api.scheduling.pacing import paced


class GamesPage(Value, frozen=True):
    """Newest first. For more, pass `next` as `after`; it is null on the last page."""

    games: list[GameRow]
    next: str | None


class Lobby:
    def __init__(self, game_list: GameList) -> None:
        self.game_list = game_list

    def games(
        self,
        host: str,
        limit: int,
        after: str | None = None,
        ruleset: str | None = None,
        **filters: Any,
    ) -> GamesPage:
        rows = self.game_list.games(
            host,
            limit + 1,
            ruleset=None if ruleset is None else find_ruleset(ruleset).id,
            after=None if after is None else self.game_in_cursor(host, after),
            **filters,
        )
        page: list[GameRow] = []
        size = 0
        for row in paced(rows):
            if len(page) == limit or size >= LARGEST_PAGE:
                return GamesPage(page, page[-1].id)
            page.append(row)
            size += len(msgspec.json.encode(row))
        return GamesPage(page, None)

    def game_in_cursor(self, host: str, text: str) -> str:
        with suppress(ValueError):
            if self.game_list.hosts(host, game := str(UUID(text))):
                return game
        raise bad_cursor()
