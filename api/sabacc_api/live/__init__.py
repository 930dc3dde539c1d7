"""What a worker does between requests: waking readers, running clocks and playing for bots."""

from sabacc_api.live.bots import Bots
from sabacc_api.live.channels import Channels
from sabacc_api.live.clocks import Clocks
from sabacc_api.live.deliveries import Deliveries
from sabacc_api.live.feed_readers import FeedReaders
from sabacc_api.live.following import Followers
from sabacc_api.live.relay import Relay
from sabacc_api.service import Service


class Live:
    """Each part registers its work with the service's `background`. Nothing runs until `start`."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.channels = Channels(service)
        self.followers = Followers(service, self.channels)
        self.feed_readers = FeedReaders(service, self.channels)
        self.deliveries = Deliveries(service)
        self.relay = Relay(service, self.channels)
        self.clocks = Clocks(service, Bots(service))

    def start(self) -> None:
        self.service.background.start()

    def stop(self) -> None:
        """Also ends every stream and long poll."""
        self.service.background.stop()
