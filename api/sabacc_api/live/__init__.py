"""What a worker does between requests: waking readers, running clocks and playing for bots."""

import gevent

from sabacc_api.live.bots import Bots
from sabacc_api.live.channels import Channels
from sabacc_api.live.clocks import Clocks
from sabacc_api.live.deliveries import Deliveries
from sabacc_api.live.feed_readers import FeedReaders
from sabacc_api.live.following import Followers
from sabacc_api.live.loops import forever, logging_faults
from sabacc_api.live.relay import Relay
from sabacc_api.service import Service

SECONDS_BETWEEN_SWEEPS = 60
SECONDS_BETWEEN_FOLDS = 1


class Live:
    """One worker's background loops. Nothing runs until `start`."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.channels = Channels(service)
        self.followers = Followers(service, self.channels)
        self.feed_readers = FeedReaders(service, self.channels)
        self.deliveries = Deliveries(service)
        self.relay = Relay(service, self.channels)
        self.bots = Bots(service)
        self.clocks = Clocks(service, self.bots)
        self._loops: list[gevent.Greenlet[..., None]] = []

    def start(self) -> None:
        self.clocks.heartbeat.start()
        steps = [
            *self.relay.steps(),
            *self.bots.steps(),
            self.clocks.tick,
            self.feed_readers.poll,
            self.deliveries.count,
            self.deliveries.poll,
            self._sweep,
            self._fold_totals,
        ]
        self._loops = [gevent.spawn(forever, step) for step in steps]

    def stop(self) -> None:
        """Ends every stream and long-poll. Work that is left undone falls to another worker."""
        self.channels.close()
        self.feed_readers.close()
        self.clocks.heartbeat.stop()
        gevent.killall(self._loops, block=False)
        self.deliveries.stop()

    def _sweep(self) -> None:
        """Deletes what is no longer kept. After a failure, the next sweep is soon enough."""
        for forget_some in (
            self.service.log.forget_old_keys,
            self.service.feed.items.forget_old,
            self.deliveries.queue.forget_stopped,
        ):
            with logging_faults():
                while forget_some():
                    gevent.sleep(0.1)
        gevent.sleep(SECONDS_BETWEEN_SWEEPS)

    def _fold_totals(self) -> None:
        gevent.sleep(SECONDS_BETWEEN_FOLDS)
        with logging_faults():
            self.service.account_totals.catch_up()
