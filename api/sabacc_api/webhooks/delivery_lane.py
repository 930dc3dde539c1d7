"""How many of a webhook's games are sent at once."""

import time
from collections import deque

from sabacc_api.webhooks.queue import DueGame

CONCURRENT_GAMES = 8
SECONDS_TO_HANG = 0.5  # in which no call starts or ends
MOST_HUNG_IN_A_WORKER = 2048


class Lane:
    """The games that wait to be sent, and those being sent. Only a few are sent at once.

    When all of those hang, they stop counting, and as many more may start as now hang. So a game
    gets past hundreds that hang within seconds, while an endpoint that keeps answering sees few.
    """

    def __init__(self, most_hung: int, hung_in_worker: set[object]) -> None:
        self.waiting: deque[DueGame] = deque()
        self._most_hung, self._hung_in_worker = most_hung, hung_in_worker
        self._prompt: set[str] = set()
        self._hung: set[str] = set()
        self._changed_at = 0.0

    def take(self) -> DueGame | None:
        """The next game, if there is room to send it."""
        if not self.waiting:
            return None
        if self._is_full() and time.monotonic() > self._changed_at + SECONDS_TO_HANG:
            self._set_aside()
        if self._is_full():
            return None
        game = self.waiting.popleft()
        self._prompt.add(game.game)
        self.note_activity()
        return game

    def note_activity(self) -> None:
        self._changed_at = time.monotonic()

    def finish(self, game: str) -> None:
        self._prompt.discard(game)
        self._hung.discard(game)
        self._hung_in_worker.discard((self, game))

    def _is_full(self) -> bool:
        return len(self._prompt) >= max(CONCURRENT_GAMES, min(len(self._hung), self._room()))

    def _room(self) -> int:
        in_worker = MOST_HUNG_IN_A_WORKER - len(self._hung_in_worker)
        return min(self._most_hung - len(self._hung), in_worker)

    def _set_aside(self) -> None:
        if len(self._prompt) <= self._room():
            self._hung |= self._prompt
            self._hung_in_worker.update((self, game) for game in self._prompt)
            self._prompt = set()
