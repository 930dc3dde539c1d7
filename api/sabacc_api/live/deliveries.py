"""Delivering the feed to webhooks. Any worker may, in short rounds under a webhook's lease."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256

import gevent
import msgspec
from gevent.event import Event
from gevent.pool import Pool

from sabacc_api.limits.allowance import Customer
from sabacc_api.live.loops import logging_faults
from sabacc_api.service import Service
from sabacc_api.service.feed import FeedItem, position_of
from sabacc_api.service.pacing import give_way, work_for
from sabacc_api.service.webhooks import WebhookMessage
from sabacc_api.store.webhook_queue import DueGame, Lease, Progress, WebhookQueue
from sabacc_api.telemetry import metrics
from sabacc_api.webhooks.addresses import Url
from sabacc_api.webhooks.endpoint import Attempt, Endpoint

POLL_SECONDS = 0.1
SECONDS_BETWEEN_COUNTS = 1
SECONDS_BETWEEN_RENEWALS = 1
CONCURRENT_WEBHOOKS = 128

CONCURRENT_GAMES = 8
GAMES_IN_A_ROUND = 100
ITEMS_OF_A_GAME = 20
ROUND_SECONDS = 2  # no post starts later than this

LONGEST_DELAY = 3600  # seconds between the tries of one item
SHORTEST_PAUSE, LONGEST_PAUSE = 5, 60  # seconds in which an endpoint in trouble gets no call
OVERLOADED = (429, 502, 504)


def retry_delay(failures: int, retry_after: float = 0) -> float:
    """Seconds to wait: twice as long after each failure, with jitter, or as the endpoint asked."""
    doubled = min(2 ** min(failures, 20), LONGEST_DELAY) * random.uniform(0.75, 1)
    return max(doubled, min(retry_after, LONGEST_DELAY))


class Deliveries:
    def __init__(self, service: Service) -> None:
        self._service, self.queue = service, WebhookQueue(service.database)
        self._rounds = Pool(CONCURRENT_WEBHOOKS)
        self._any_active = Event()
        self._round_ended = Event()

    def count(self) -> None:
        active, backlog = self._service.webhooks.stored.totals()
        metrics.WEBHOOK_BACKLOG.set(backlog)
        (self._any_active.set if active else self._any_active.clear)()
        gevent.sleep(SECONDS_BETWEEN_COUNTS)

    def poll(self) -> None:
        """Starts a round for each webhook that has something to deliver."""
        self._any_active.wait()
        self._round_ended.wait(POLL_SECONDS)
        self._round_ended.clear()
        self._service.feed.catch_up(unless_within=POLL_SECONDS)
        for lease in self.queue.claim(self._rounds.free_count()):
            self._rounds.spawn(self._run_round, lease)

    def stop(self) -> None:
        self._rounds.kill(block=False)

    def _run_round(self, lease: Lease) -> None:
        with logging_faults():
            _Round(self._service, self.queue, lease).run()
            self._round_ended.set()


class _Round:
    """One webhook's due items: several games at once, and each game's items one by one."""

    def __init__(self, service: Service, queue: WebhookQueue, lease: Lease) -> None:
        self._service, self._queue, self._lease = service, queue, lease
        webhooks = service.webhooks
        url = webhooks.stored.url_cipher.decrypt(lease.encrypted_url, lease.webhook)
        self._endpoint = Endpoint(Url.read(url), webhooks.guard)
        self._signer = webhooks.signer(lease.webhook)
        self._progress: dict[str, Progress] = {}
        self._ends = self._pause = 0.0
        self._failures_in_a_row = 0
        self._error: str | None = None
        self._stopped: str | None = None

    def run(self) -> None:
        self._queue.enqueue(self._lease)
        games = self._queue.due_games(self._lease, GAMES_IN_A_ROUND, ITEMS_OF_A_GAME)
        if any(game.too_old for game in games):
            self._stopped = "given_up"
        self._ends, senders, waiting = time.monotonic() + ROUND_SECONDS, Pool(), iter(games)
        with closing(self._endpoint):
            try:
                if games and self._queue.renew(self._lease):
                    for _ in games[:CONCURRENT_GAMES]:
                        senders.spawn(self._send_games, waiting)
                while not senders.join(SECONDS_BETWEEN_RENEWALS):
                    if not self._queue.renew(self._lease):
                        break
            finally:
                senders.kill()
                self._settle()

    def _settle(self) -> None:
        progress = list(self._progress.values())
        self._queue.settle(
            self._lease, progress, pause=self._pause, error=self._error, stopped=self._stopped
        )

    def _may_go_on(self) -> bool:
        return not (self._stopped or self._pause) and time.monotonic() < self._ends

    def _send_games(self, waiting: Iterator[DueGame]) -> None:
        work_for(lambda: Customer(self._lease.host, "", self._lease.webhook))
        while self._may_go_on() and (game := next(waiting, None)):
            # This stands if the game's items cannot even be read.
            self._progress[game.game] = Progress(game.game, 0, game.failures, SHORTEST_PAUSE)
            with logging_faults():
                self._send_game(game)

    def _send_game(self, game: DueGame) -> None:
        items = self._service.feed.told_items(self._lease.host, game.positions)
        delivered, failures = 0, game.failures
        for item in items:
            give_way()
            attempt = self._post(item)
            if attempt.error:
                delay = retry_delay(failures + 1, attempt.retry_after)
                self._progress[game.game] = Progress(game.game, delivered, failures + 1, delay)
                self._note_failure(attempt)
                return
            delivered, failures, self._failures_in_a_row = position_of(item.cursor), 0, 0
            self._progress[game.game] = Progress(game.game, delivered, 0, 0)
            if not self._may_go_on():
                return

    def _post(self, item: FeedItem) -> Attempt:
        body = msgspec.json.encode(WebhookMessage("game.updated", item.at, item))
        # A restore can give an item another position, or its seqs to another command.
        identity = f"{self._lease.webhook} {item.game} {item.last_seq} {item.at}"
        message_id = f"msg_{sha256(identity.encode()).hexdigest()[:32]}"
        seconds = self._service.database.clock.now() // 1000
        return self._endpoint.post(self._signer.headers(message_id, seconds, body), body)

    def _note_failure(self, attempt: Attempt) -> None:
        self._error = attempt.error
        self._failures_in_a_row += 1
        if attempt.status == 410:
            self._stopped = "gone"
        elif attempt.retry_after:
            self._pause = min(attempt.retry_after, LONGEST_PAUSE)
        elif attempt.status in OVERLOADED or self._failures_in_a_row >= CONCURRENT_GAMES:
            self._pause = max(self._pause, SHORTEST_PAUSE)
