"""What a worker does between requests: feeding readers, running clocks and playing for bots."""

import gevent

from sabacc_api.live.bots import Bots
from sabacc_api.live.clocks import Clocks
from sabacc_api.live.feeds import Feeds
from sabacc_api.live.loops import forever
from sabacc_api.live.relay import Relay
from sabacc_api.live.tickets import Tickets
from sabacc_api.service import Service

SECONDS_BETWEEN_SWEEPS = 60


class Live:
    """Nothing runs until `start`."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.tickets = Tickets(service.settings.secret)
        self.feeds = Feeds(service)
        self.relay = Relay(service, self.feeds)
        self.bots = Bots(service)
        self.clocks = Clocks(service, self.bots)
        self._loops: list[gevent.Greenlet[..., None]] = []

    def start(self) -> None:
        steps = [*self.relay.steps(), *self.bots.steps(), self.clocks.tick, self._sweep]
        self._loops = [gevent.spawn(forever, step) for step in steps]

    def stop(self) -> None:
        """Ends every stream and long-poll. Work that is left undone falls to another worker."""
        self.feeds.close()
        gevent.killall(self._loops, block=False)

    def _sweep(self) -> None:
        while self.service.log.forget_old_keys():
            gevent.sleep(0.1)
        gevent.sleep(SECONDS_BETWEEN_SWEEPS)
