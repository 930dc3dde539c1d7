"""Getting a database ready, for the server and for the command line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from sabacc_api.access.app_keys import AppKeys
from sabacc_api.access.tokens import Tokens
from sabacc_api.accounts.totals import AccountTotals
from sabacc_api.db.database import Database
from sabacc_api.db.migrate import migrate, stored_revision
from sabacc_api.db.schema import OWN_REVISION
from sabacc_api.games.service import Games
from sabacc_api.log.event_log import EventLog
from sabacc_api.log.rebuilding import rebuild_games, unindexed_games
from sabacc_api.log.signing_keys import SigningKeys
from sabacc_api.parts import Parts
from sabacc_api.problems import Unavailable
from sabacc_api.recovery.reseeding import recover_if_copy, replace_clear_seeds
from sabacc_api.recovery.secret_rotation import is_leak_unanswered
from sabacc_api.settings import Settings, SetupError, require_secret_for_new_database
from sabacc_api.telemetry.logs import log
from sabacc_api.telemetry.progress import with_progress
from sabacc_api.wiring import GAME_STREAM, SINCE_1_0, wire


@contextmanager
def connected(settings: Settings) -> Iterator[Parts]:
    """The parts, on the database as it is."""
    parts = wire(settings)
    with closing(parts[Database]):
        try:
            yield parts
        except Unavailable as error:
            raise SetupError(f"Cannot use the database: {error}") from None


@contextmanager
def opened(settings: Settings, *, set_up: bool = False) -> Iterator[Parts]:
    """The parts, on a database of this release. With `set_up`, an empty one will do."""
    with connected(settings) as parts:
        revision = stored_revision(parts[Database])
        if revision is None and not set_up:
            raise SetupError("This database has never been set up. Run `sabacc migrate` first.")
        if revision not in (None, OWN_REVISION):
            raise SetupError(
                "This database is an earlier release's, and was left as it is. To upgrade it for "
                "good, stop every node, take a backup, and run `sabacc migrate`."
            )
        if revision is None:
            _migrate(parts)
        parts[SigningKeys].prepare()
        yield parts


@contextmanager
def prepared(settings: Settings) -> Iterator[Parts]:
    """The parts, on a migrated database that was set up with this secret."""
    with connected(settings) as parts:
        _migrate(parts)
        parts[SigningKeys].prepare()
        index_older_games(parts)
        replace_clear_seeds(parts[Games])
        yield parts


@contextmanager
def ready_to_serve(settings: Settings, *, reseed: bool = True) -> Iterator[Parts]:
    """As `prepared`. A restored copy is first reseeded, unless `reseed` is false."""
    with prepared(settings) as parts:
        if is_leak_unanswered(parts[Database]):
            raise SetupError(
                "`sabacc rotate-secret --leaked` was interrupted, so the games have yet to be "
                "reseeded. Run it again, with the same secrets, to finish."
            )
        recovery = recover_if_copy(parts, reseed=reseed)
        if recovery.said:
            log.warning("This database is a restored copy. %s", " ".join(recovery.said))
        for game in recovery.damaged:
            log.error("Game %s is damaged, and was not reseeded.", game)
        yield parts


def _migrate(parts: Parts) -> None:
    migrate(parts[Database], if_new=partial(require_secret_for_new_database, parts[Settings]))


def index_older_games(parts: Parts) -> None:
    """Gives the games of earlier releases their results and scores. It can be resumed.

    The projections of release 1.0 are left alone, as an audit finds a shortened log by them.
    """
    games = unindexed_games(parts[Database])
    for game in rebuild_games(
        parts[EventLog], GAME_STREAM, with_progress("Indexing older games", games), SINCE_1_0
    ):
        log.error("Game %s is damaged, and has no results. Run `sabacc audit --all`.", game)
    parts[AccountTotals].count_if_missing()


def create_app_key(parts: Parts, name: str) -> str:
    return parts[Tokens].for_host(parts[AppKeys].create(name))
