"""Getting a database ready, for the server and for the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sabacc_api.service import Service
from sabacc_api.settings import Settings, SetupError
from sabacc_api.store.database import Unavailable
from sabacc_api.store.migrate import migrate


@contextmanager
def connected(settings: Settings) -> Iterator[Service]:
    """A service on the database as it is."""
    service = Service(settings)
    with closing(service.database):
        try:
            yield service
        except Unavailable as error:
            raise SetupError(f"Cannot use the database: {error}") from None


@contextmanager
def prepared(settings: Settings) -> Iterator[Service]:
    """A service on a migrated database that was set up with this secret."""
    with connected(settings) as service:
        migrate(service.database)
        service.signing_keys.prepare()
        yield service
