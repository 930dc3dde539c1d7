"""Getting a database ready, for the server and for the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sabacc_api.service import Service
from sabacc_api.settings import Settings, SetupError
from sabacc_api.store.database import Unavailable
from sabacc_api.store.migrate import migrate
from sabacc_api.store.projections import SINCE_1_0
from sabacc_api.store.rebuilding import games_of_release_1_0, rebuild_games
from sabacc_api.telemetry.logs import log

MANY_GAMES = 100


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
        index_older_games(service)
        yield service


def index_older_games(service: Service) -> None:
    """Gives the games that release 1.0 stored their summaries and results. It can be resumed.

    The older projections are left alone, as they are what an audit finds a shortened log by.
    """
    games = games_of_release_1_0(service.database)
    if len(games) >= MANY_GAMES:
        log.warning(
            "Indexing %d games that an earlier release stored. It is done once.", len(games)
        )
    rebuild_games(service.log, games, SINCE_1_0)
