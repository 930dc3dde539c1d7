"""Delivering the feed to webhooks. Any worker may, in a round under a webhook's lease."""

import random
import time
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256

import msgspec
from gevent.event import Event
from gevent.pool import Pool

from sabacc_api.feed.service import Feed, FeedItem, position_of
from sabacc_api.scheduling.allowance import QuotaKey
from sabacc_api.scheduling.background import Background, logging_faults
from sabacc_api.scheduling.pacing import give_way, work_for
from sabacc_api.telemetry import metrics
from sabacc_api.webhooks.addresses import Url
from sabacc_api.webhooks.delivery_lane import Lane
from sabacc_api.webhooks.endpoint import Attempt, Endpoint
from sabacc_api.webhooks.queue import DueGame, Lease, Progress
from sabacc_api.webhooks.service import WebhookMessage, Webhooks
from sabacc_api.webhooks.signatures import WebhookSigner

POLL_SECONDS = 0.1
SECONDS_BETWEEN_COUNTS = 1
SECONDS_BETWEEN_RENEWALS = 1
CONCURRENT_WEBHOOKS = 128
ROUND_SECONDS = 2  # after which a full worker lets other webhooks have a turn

GAMES_AT_ONCE = 100
ITEMS_OF_A_GAME = 20
MOST_HUNG_GAMES = 512  # of one webhook, for first tries
MOST_HUNG_RETRIES = 32

LONGEST_DELAY = 3600  # seconds between the tries of one item
SHORTEST_PAUSE, LONGEST_PAUSE = 5, 60  # seconds in which an endpoint that answers 429 gets no call


def retry_delay(failures: int, retry_after: float = 0) -> float:
    """Seconds to wait: twice as long after each failure, with jitter, or as the endpoint asked."""
    doubled = min(2 ** min(failures, 20), LONGEST_DELAY) * random.uniform(0.75, 1)
    return max(doubled, min(retry_after, LONGEST_DELAY))


class Deliveries:
    def __init__(self, webhooks: Webhooks, feed: Feed, background: Background) -> None:
        self._webhooks, self._feed, self.queue = webhooks, feed, webhooks.queue
        self._rounds = Pool(CONCURRENT_WEBHOOKS)
        self._hung: set[object] = set()
        self._any_active = Event()
        self._round_ended = Event()
        background.every(SECONDS_BETWEEN_COUNTS, self.count)
        background.repeat(self.poll)
        background.sweep(self.queue.forget_stopped)
        background.on_stop.append(self.stop)

    def count(self) -> None:
        active, backlog = self._webhooks.stored.totals()
        metrics.WEBHOOK_BACKLOG.set(backlog)
        (self._any_active.set if active else self._any_active.clear)()

    def poll(self) -> None:
        """Starts a round for each webhook that has something to deliver."""
        self._any_active.wait()
        self._round_ended.wait(POLL_SECONDS)
        self._round_ended.clear()
        self._feed.catch_up(unless_within=POLL_SECONDS)
        for lease in self.queue.claim(self._rounds.free_count()):
            self._rounds.spawn(self._run_round, lease)

    def stop(self) -> None:
        self._rounds.kill(block=False)

    def _run_round(self, lease: Lease) -> None:
        with logging_faults():
            _Round(self._webhooks, self._feed, lease, self._hung).run(self._rounds.full)
            self._round_ended.set()


class _Round:
    """Sends one webhook's items until none is due: games at once, and each game's one by one.

    Retries have a lane of their own, so that no new item waits behind another game's.
    """

    def __init__(
        self, webhooks: Webhooks, feed: Feed, lease: Lease, hung_in_worker: set[object]
    ) -> None:
        self._clock = webhooks.clock
        self._feed, self._queue, self._lease = feed, webhooks.queue, lease
        url, made_with = webhooks.stored.read_url(lease.encrypted_url, lease.webhook, lease.host)
        self._endpoint = Endpoint(Url.read(url), webhooks.guard)
        self._signer = WebhookSigner(made_with, lease.webhook)
        self._first_tries = Lane(MOST_HUNG_GAMES, hung_in_worker)
        self._retries = Lane(MOST_HUNG_RETRIES, hung_in_worker)
        self._senders = Pool()
        self._sending: set[str] = set()
        self._unrecorded: dict[str, Progress] = {}
        self._renewed_at = self._pause = 0.0
        self._yielding = False
        self._error: str | None = None
        self._stopped: str | None = None

    def run(self, worker_is_full: Callable[[], bool]) -> None:
        turn_ends = time.monotonic() + ROUND_SECONDS
        with closing(self._endpoint):
            try:
                while self._keeps_lease():
                    self._record()
                    self._yielding |= worker_is_full() and time.monotonic() > turn_ends
                    if self._may_go_on():
                        self._start_due_games()
                    if not self._senders:
                        break
                    self._senders.join(POLL_SECONDS)
            finally:
                self._yielding = True
                self._senders.kill()
                for game in self._sending:
                    self._first_tries.finish(game)
                    self._retries.finish(game)
                progress = list(self._unrecorded.values())
                self._queue.settle(
                    self._lease,
                    progress,
                    pause=self._pause,
                    error=self._error,
                    stopped=self._stopped,
                )

    def _keeps_lease(self) -> bool:
        if time.monotonic() < self._renewed_at + SECONDS_BETWEEN_RENEWALS:
            return True
        self._renewed_at = time.monotonic()
        return self._queue.renew(self._lease)

    def _record(self) -> None:
        progress, error = list(self._unrecorded.values()), self._error
        self._unrecorded, self._error = {}, None
        if progress:
            self._queue.record(self._lease, progress, error=error, stopped=self._stopped)

    def _may_go_on(self) -> bool:
        return not (self._stopped or self._pause or self._yielding)

    def _start_due_games(self) -> None:
        self._queue.enqueue(self._lease)
        for lane in (self._first_tries, self._retries):
            if len(lane.waiting) < GAMES_AT_ONCE // 2:
                lane.waiting += self._due_games(retries=lane is self._retries)
            self._fill(lane)

    def _due_games(self, *, retries: bool) -> list[DueGame]:
        waiting = [each.game for each in self._first_tries.waiting + self._retries.waiting]
        busy = {*waiting, *self._sending, *self._unrecorded}
        games = self._queue.due_games(
            self._lease, GAMES_AT_ONCE, ITEMS_OF_A_GAME, retries=retries, busy=busy
        )
        if any(game.too_old for game in games):
            self._stopped = "given_up"
        return games

    def _fill(self, lane: Lane) -> None:
        while self._may_go_on() and (game := lane.take()):
            self._sending.add(game.game)
            self._senders.spawn(self._send, game, lane)

    def _send(self, game: DueGame, lane: Lane) -> None:
        work_for(lambda: QuotaKey(self._lease.host, "", self._lease.webhook))
        # Schedule a retry, in case the items cannot be read or sent.
        outcome = Progress(game.game, 0, game.failures + 1, retry_delay(game.failures + 1))
        with logging_faults():
            outcome = self._send_items(game, lane)
        self._unrecorded[game.game] = outcome
        self._sending.discard(game.game)
        lane.finish(game.game)
        if not (game.failures and outcome.failures):  # after a failed retry, the next can wait
            self._fill(lane)

    def _send_items(self, game: DueGame, lane: Lane) -> Progress:
        progress, failures = Progress(game.game, 0, 0, 0), game.failures
        for item in self._feed.told_items(self._lease.host, game.positions):
            give_way()
            attempt = self._post(item)
            lane.note_activity()
            if attempt.error:
                self._note_failure(attempt)
                delay = retry_delay(failures + 1, attempt.retry_after)
                return Progress(game.game, progress.delivered, failures + 1, delay)
            progress, failures = Progress(game.game, position_of(item.cursor), 0, 0), 0
            self._unrecorded[game.game] = progress
            if not self._may_go_on():
                return progress
        return Progress(game.game, max(game.positions, default=0), 0, 0)

    def _post(self, item: FeedItem) -> Attempt:
        body = msgspec.json.encode(
            WebhookMessage("game.updated" if item.game else "tournament.updated", item.at, item)
        )
        # A restore can give an item another position, or its seqs to another command.
        identity = f"{self._lease.webhook} {item.game or item.tournament} {item.last_seq} {item.at}"
        message_id = f"msg_{sha256(identity.encode()).hexdigest()[:32]}"
        seconds = self._clock.now() // 1000
        return self._endpoint.post(self._signer.headers(message_id, seconds, body), body)

    def _note_failure(self, attempt: Attempt) -> None:
        self._error = attempt.error
        if attempt.status == 410:
            self._stopped = "gone"
        elif attempt.status == 429:
            self._pause = min(attempt.retry_after or SHORTEST_PAUSE, LONGEST_PAUSE)
