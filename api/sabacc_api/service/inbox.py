"""The disputes in all of a host's games."""

import re
from collections.abc import Callable

from msgspec.structs import asdict

from sabacc.model.types import Value
from sabacc_api.auth.tokens import Caller
from sabacc_api.problems import bad_cursor
from sabacc_api.service.disputes import Dispute, Disputes, DisputeStatus
from sabacc_api.service.lobby import Lobby
from sabacc_api.service.pacing import paced
from sabacc_api.service.reading import Reader


class DisputeInGame(Dispute, frozen=True):
    """A dispute, with the id of its `game`."""

    game: str

    @classmethod
    def of(cls, dispute: Dispute, game: str) -> "DisputeInGame":
        return cls(**asdict(dispute), game=game)


class InboxPage(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page."""

    disputes: list[DisputeInGame]
    next: str | None


class Inbox:
    def __init__(
        self, lobby: Lobby, disputes: Disputes, reader: Callable[[str, Caller], Reader]
    ) -> None:
        self._lobby, self._disputes, self._reader = lobby, disputes, reader

    def page(
        self, host: Caller, status: DisputeStatus | None, after: str | None, limit: int
    ) -> InboxPage:
        start = {} if after is None else self._place(host, after)
        found = self._lobby.game_list.disputes(host.scope, limit + 1, status=status, **start)
        page = [
            DisputeInGame.of(self._disputes.one(self._reader(game, host), number), game)
            for game, number in paced(found[:limit])
        ]
        return InboxPage(page, f"{page[-1].game}_{page[-1].id}" if len(found) > limit else None)

    def _place(self, host: Caller, cursor: str) -> dict[str, object]:
        if not (parts := re.fullmatch(r"(.*)_([0-9]{1,9})", cursor)):
            raise bad_cursor()
        game = self._lobby.game_in_cursor(host.scope, parts[1])
        return {"after_game": game, "after_dispute": int(parts[2])}
