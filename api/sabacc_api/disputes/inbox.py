"""The disputes in all of a host's games."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec.structs import asdict

from sabacc.model.types import Value, about
from sabacc_api.access.tokens import Caller
from sabacc_api.disputes.service import Dispute, Disputes, DisputeStatus
from sabacc_api.games.lobby import Lobby
from sabacc_api.history.reading import Reader
from sabacc_api.log.row_codec import DAMAGE
from sabacc_api.problems import bad_cursor
from sabacc_api.scheduling.pacing import paced
from sabacc_api.telemetry.logs import log_fault


class DisputeInGame(Dispute, frozen=True):
    """A dispute, with the id of its `game`."""

    game: str

    @classmethod
    def of(cls, dispute: Dispute, game: str) -> "DisputeInGame":
        return cls(**asdict(dispute), game=game)


class InboxPage(Value, frozen=True):
    """Oldest first. For more, pass `next` as `after`; it is null on the last page.

    A game whose log is too damaged to open is left out, but its row still has `open_disputes`.
    """

    disputes: list[DisputeInGame]
    next: str | None
    open: Annotated[int, about("How many await a ruling in all, whatever the page and `status`.")]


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
        page = list(self._readable(host, found[:limit]))
        waiting = self._lobby.game_list.open_disputes(host.scope)
        if len(found) <= limit:
            return InboxPage(page, None, waiting)
        game, number = found[limit - 1]
        return InboxPage(page, f"{game}_{number}", waiting)

    def _readable(self, host: Caller, found: list[tuple[str, int]]) -> Iterator[DisputeInGame]:
        for game, number in paced(found):
            try:
                yield DisputeInGame.of(self._disputes.one(self._reader(game, host), number), game)
            except DAMAGE as error:  # one damaged game must not hide the disputes of the others
                log_fault(error)

    def _place(self, host: Caller, cursor: str) -> dict[str, object]:
        if not (parts := re.fullmatch(r"(.*)_([0-9]{1,9})", cursor)):
            raise bad_cursor()
        game = self._lobby.game_in_cursor(host.scope, parts[1])
        return {"after_game": game, "after_dispute": int(parts[2])}
