"""Getting a database ready, for the server and for the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from sabacc_api.service import Service
from sabacc_api.service.reseeding import recover_if_copy, replace_clear_seeds
from sabacc_api.settings import Settings, SetupError, require_secret_for_new_database
from sabacc_api.store.database import Unavailable
from sabacc_api.store.migrate import migrate, stored_revision
from sabacc_api.store.projections import SINCE_1_0
from sabacc_api.store.rebuilding import games_of_release_1_0, rebuild_games
from sabacc_api.store.schema import OWN_REVISION
from sabacc_api.telemetry.logs import log
from sabacc_api.telemetry.progress import with_progress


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
def opened(settings: Settings, *, set_up: bool = False) -> Iterator[Service]:
    """A service on a database of this release. With `set_up`, an empty one will do."""
    with connected(settings) as service:
        revision = stored_revision(service.database)
        if revision is None and not set_up:
            raise SetupError("This database has never been set up. Run `sabacc migrate` first.")
        if revision not in (None, OWN_REVISION):
            raise SetupError(
                "This database is an earlier release's, and was left as it is. To upgrade it for "
                "good, stop every node, take a backup, and run `sabacc migrate`."
            )
        if revision is None:
            _migrate(service)
        service.signing_keys.prepare()
        yield service


@contextmanager
def prepared(settings: Settings) -> Iterator[Service]:
    """A service on a migrated database that was set up with this secret."""
    with connected(settings) as service:
        _migrate(service)
        service.signing_keys.prepare()
        index_older_games(service)
        replace_clear_seeds(service.games)
        yield service


@contextmanager
def ready_to_serve(settings: Settings, *, reseed: bool = True) -> Iterator[Service]:
    """As `prepared`. A restored copy is first reseeded, unless `reseed` is false."""
    with prepared(settings) as service:
        recovery = recover_if_copy(service.games, reseed=reseed)
        if recovery.said:
            log.warning("This database is a restored copy. %s", " ".join(recovery.said))
        for game in recovery.damaged:
            log.error("Game %s is damaged, and was not reseeded.", game)
        yield service


def _migrate(service: Service) -> None:
    migrate(service.database, if_new=partial(require_secret_for_new_database, service.settings))


def index_older_games(service: Service) -> None:
    """Gives the games that release 1.0 stored their summaries and results. It can be resumed.

    The older projections are left alone, as they are what an audit finds a shortened log by.
    """
    games = games_of_release_1_0(service.database)
    for game in rebuild_games(service.log, with_progress("Indexing older games", games), SINCE_1_0):
        log.error("Game %s is damaged, and has no results. Run `sabacc audit --all`.", game)
