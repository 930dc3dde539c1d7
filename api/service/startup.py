"""Getting a database ready, for the server and for the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from api.service import Service
from api.settings import Settings, SetupError
from api.store.database import Unavailable
from api.store.schema import migrate


@contextmanager
def prepared(settings: Settings) -> Iterator[Service]:
    """A service on a migrated database that was set up with this secret."""
    service = Service(settings)
    try:
        migrate(service.database)
        service.signing_keys.prepare()
        yield service
    except Unavailable as error:
        raise SetupError(f"Cannot use the database: {error}") from None
    finally:
        service.database.close()
