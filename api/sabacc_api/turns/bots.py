"""Playing the bots' turns, after the request that led to them has been answered."""

from contextlib import suppress

from gevent.queue import Queue

from sabacc.bots import choose, legal_in
from sabacc.model.chance import Stream
from sabacc.model.state import State
from sabacc.views import view
from sabacc_api.games.service import Appended, Games, Intent
from sabacc_api.log.keyring import Keyring
from sabacc_api.problems import Problem
from sabacc_api.scheduling.background import Background
from sabacc_api.telemetry.logs import log_fault
from sabacc_api.turns.projection import bot_to_play

CONCURRENT_BOTS = 4


class Bots:
    def __init__(self, games: Games, keyring: Keyring, background: Background) -> None:
        self.games = games
        # A bot's chance does not come from a hand's seed, as a bot must know nothing of the deck.
        self._key = keyring.current.key("bots")
        self._queue: Queue[str] = Queue()
        self._queued: set[str] = set()
        self.games.on_append.append(self._on_append)
        background.repeat(*[self.play_next] * CONCURRENT_BOTS)

    def wake(self, game: str) -> None:
        """Queues the game, for a bot to play its turn."""
        if game not in self._queued:
            self._queued.add(game)
            self._queue.put(game)

    def _on_append(self, appended: Appended) -> None:
        if bot_to_play(appended.state):
            self.wake(appended.game)

    def play_next(self) -> None:
        game = self._queue.get()
        self._queued.discard(game)
        seen = self.games.last_seen(game)
        with suppress(Problem):
            self.games.submit(
                game,
                lambda state: self._choose_play(game, state),
                None,
                seen.seq if seen else None,
            )

    def _choose_play(self, game: str, state: State) -> Intent:
        seat = state.turn
        if seat is None or not bot_to_play(state):
            raise Problem("stale", "It is no bot's turn.")
        seen, level = view(game, state, seat), state.table.seats[seat].bot or "easy"
        try:
            play = choose(seen, level, Stream(self._key, f"{game}/{state.seq}"))
        except Exception as error:  # it would fail the same way again, and strand the table
            log_fault(error)
            play = legal_in(seen)[0]
        return Intent(play, seat)
